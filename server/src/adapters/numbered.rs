//! The lines that a read tool showed, told from the numbers that it put before them.

use crate::clue::{Fidelity, Sighting, UNREADABLE};
use crate::trace::LineRange;

/// In UTF-16 units.
const LONGEST_LINE: usize = 2000;

pub struct Numbered {
    pub range: LineRange,
    /// Tools that split at line breaks show a blank line after a file's last one.
    pub ends_blank: bool,
}

/// Takes `12<TAB>text`, `  12→text`, `12: text`, `00012| text` and `12. text`.
pub fn numbered_lines(output: &str) -> Option<Numbered> {
    let (first, _) = output.lines().find_map(split_number)?;
    let (last, text) = output.lines().rev().find_map(split_number)?;
    (first <= last)
        .then_some(Numbered { range: LineRange(first, last), ends_blank: text.is_empty() })
}

/// The first number, the lines that follow on from it, and whatever comes after them.
pub fn numbered_run(output: &str) -> Option<(u32, Vec<&str>, &str)> {
    let (first, _) = split_number(output.lines().next()?)?;
    let (mut lines, mut rest) = (Vec::new(), output);
    for number in first.. {
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let Some((_, text)) = split_number(line).filter(|found| found.0 == number) else { break };
        lines.push(text);
        rest = after;
    }
    Some((first, lines, rest))
}

/// Lines as a tool shows them that splits a file at its line breaks, so that a last break gives
/// one more. Such tools cut long lines.
pub fn sighting<'a>(
    first: u32,
    lines: impl IntoIterator<Item = &'a str>,
    reaches_end: bool,
) -> Sighting {
    let may_be_cut =
        |line: &str| line.len() >= LONGEST_LINE && line.encode_utf16().count() >= LONGEST_LINE;
    let lines: Vec<_> =
        lines.into_iter().map(|line| if may_be_cut(line) { UNREADABLE } else { line }).collect();
    let text = lines.join("\n") + if reaches_end { "" } else { "\n" };
    Sighting::of(first.saturating_sub(1), text, reaches_end, Fidelity::Normalised)
}

fn split_number(line: &str) -> Option<(u32, &str)> {
    let line = line.trim_start_matches(' ');
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
    let text = ["\t", "→", ": ", "| ", ". "].iter().find_map(|mark| rest.strip_prefix(mark))?;
    Some((digits.parse().ok()?, text))
}
