//! A response as server-sent events, within bounds.

use eventsource_stream::{EventStreamError, Eventsource};
use futures_util::{Stream, StreamExt};
use reqwest::Response;

use super::Trouble;

/// A stream spends some hundred bytes on each word.
const MAX_BYTES: usize = 64 << 20;
/// The parser reads an unfinished line anew with each chunk.
const MAX_LINE_BYTES: usize = 2 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The data of each. `lost` explains a broken connection.
pub fn of(
    response: Response,
    lost: impl Fn(&reqwest::Error) -> Trouble,
) -> impl Stream<Item = Result<String, Trouble>> {
    let (mut received, mut in_line) = (0, 0);
    let chunks = response.bytes_stream().map(move |chunk| {
        let chunk = chunk.map_err(|error| lost(&error))?;
        // The format allows one, and the parser panics on it.
        let marked =
            chunk.iter().take_while(|byte| received == 0 && BYTE_ORDER_MARK.contains(byte));
        let chunk = chunk.slice(marked.count()..);
        received += chunk.len();
        in_line = match memchr::memrchr2(b'\n', b'\r', &chunk) {
            Some(end) => chunk.len() - end,
            None => in_line + chunk.len(),
        };
        if received > MAX_BYTES || in_line > MAX_LINE_BYTES {
            Err(Trouble::TooLong)
        } else {
            Ok(chunk)
        }
    });
    chunks.eventsource().map(|event| match event {
        Ok(event) => Ok(event.data),
        Err(EventStreamError::Transport(trouble)) => Err(trouble),
        Err(_) => Err(Trouble::CutShort),
    })
}
