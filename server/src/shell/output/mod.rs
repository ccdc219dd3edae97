//! Reads what a command printed. All stages print into one text, so nothing is taken on sight.

mod complaints;
mod excerpts;
mod hits;
mod passages;
mod verdict;

use std::borrow::Cow;

pub use self::complaints::{Blame, Complaints, SHELL};
pub use self::excerpts::{lengths, reads};
pub use self::hits::{Company, hits, search_hits};
pub use self::passages::{Passage, Sighting, divide};
pub use self::verdict::Signs;

/// Drops the escape sequences that set colours and clear lines.
pub fn without_colours(output: &str) -> Cow<'_, str> {
    if memchr::memchr(0x1b, output.as_bytes()).is_none() {
        return Cow::Borrowed(output);
    }
    console::strip_ansi_codes(output)
}

/// Each line without its ending, and where it starts.
fn lines_at(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let unended = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    let mut next = 0;
    memchr::memchr_iter(b'\n', text.as_bytes()).chain(unended).map(move |end| {
        let start = std::mem::replace(&mut next, end + 1);
        let line = &text[start..end];
        (start, line.strip_suffix('\r').unwrap_or(line))
    })
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    lines_at(text).map(|(_, line)| line)
}

fn count_lines(text: &str) -> u32 {
    let unended = !text.is_empty() && !text.ends_with('\n');
    let count = memchr::memchr_iter(b'\n', text.as_bytes()).count() + usize::from(unended);
    u32::try_from(count).unwrap_or(u32::MAX)
}

/// The number that `text` starts with, and the rest.
fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}
