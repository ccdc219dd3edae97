//! The pieces of a finding's sentences.

use crate::recording::one_line;
use crate::secrets::mask;
use crate::text::turns_text;

pub const LOST_RECORDS: &str =
    "Some records of the log could not be read, so steps may be missing.";

const MOST_NAMED: usize = 3;

/// Text from a log, between backticks. Markdown gives no meaning to anything that stands there.
pub fn quoted(text: &str) -> String {
    let is_invisible = |c: char| turns_text(c) || c == '\u{200b}';
    let text = one_line(&mask(text)).replace('`', "'").replace(is_invisible, "\u{fffd}");
    format!("`{}`", if text.is_empty() { " " } else { &text })
}

/// The first few that differ, quoted, and how many more there are.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names = distinct(names);
    let shown = if names.len() > MOST_NAMED { MOST_NAMED - 1 } else { names.len() };
    let mut parts: Vec<_> = names[..shown].iter().map(|name| quoted(name)).collect();
    parts.extend((shown < names.len()).then(|| format!("{} more", names.len() - shown)));
    match parts.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => parts.concat(),
    }
}

/// In the order in which they first come.
pub fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = foldhash::HashSet::default();
    names.into_iter().filter(|name| seen.insert(*name)).collect()
}

/// Whether `text` holds `name`, and not merely as part of a longer one.
pub fn mentions(text: &str, name: &str) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    !name.is_empty()
        && text.match_indices(name).any(|(at, _)| {
            !text[..at].ends_with(is_part) && !text[at + name.len()..].starts_with(is_part)
        })
}
