//! Bits of the prose and pseudo-XML in which agents wrap results.

use std::str::FromStr;

/// The text of the first `<tag>` element. It may hold any text, so it ends at the last closing tag.
pub fn between<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    let (_, inside) = text.split_once(&format!("<{tag}>"))?;
    Some(inside.rsplit_once(&format!("</{tag}>"))?.0)
}

/// The number that `text` starts with.
pub fn leading_number<T: FromStr>(text: &str) -> Option<T> {
    let text = text.trim_start();
    text[..text.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(text.len())].parse().ok()
}

/// The number after the last `label`.
pub fn number_after<T: FromStr>(text: &str, label: &str) -> Option<T> {
    leading_number(text.rsplit_once(label)?.1)
}

/// Faster than `str::contains` on long outputs.
pub fn mentions(text: &str, phrase: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), phrase.as_bytes()).is_some()
}
