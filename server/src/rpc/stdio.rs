//! The transport for editors: LSP's frames on stdin and stdout.

use std::sync::Arc;

use futures_util::{sink, stream};
use tokio::io::{self, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Stdin, Stdout};

use super::Setup;
use super::service::{Parting, Service};
use crate::pattern::pattern;

/// Returns soon after `exit` or the end of stdin, whatever the handlers are doing.
pub async fn serve_stdio(setup: Setup) -> Parting {
    let incoming = stream::unfold(BufReader::new(io::stdin()), read_frame);
    Service::new(Arc::new(setup)).run(incoming, sink::unfold(io::stdout(), write_frame)).await
}

/// Whatever is no length is passed over, so the next frame is found after a broken one.
async fn read_frame(mut stdin: BufReader<Stdin>) -> Option<(String, BufReader<Stdin>)> {
    let mut length = None;
    let length = loop {
        let mut line = vec![];
        stdin.read_until(b'\n', &mut line).await.ok().filter(|read| *read > 0)?;
        match (String::from_utf8_lossy(&line).trim_end(), length) {
            ("", Some(length)) => break length,
            (line, _) => {
                let header = pattern!("(?i-u)content-length: *([0-9]+)$").captures(line);
                length = header.and_then(|header| header[1].parse().ok()).or(length);
            }
        }
    };
    let mut message = vec![];
    (&mut stdin).take(length).read_to_end(&mut message).await.ok()?;
    Some((String::from_utf8_lossy(&message).into_owned(), stdin))
}

async fn write_frame(mut stdout: Stdout, message: String) -> io::Result<Stdout> {
    let frame = format!("Content-Length: {}\r\n\r\n{message}", message.len());
    stdout.write_all(frame.as_bytes()).await?;
    stdout.flush().await.map(|()| stdout)
}
