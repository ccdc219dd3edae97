//! The lines that a read tool showed, told from the numbers that it put before them.

use crate::trace::LineRange;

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

fn split_number(line: &str) -> Option<(u32, &str)> {
    let line = line.trim_start_matches(' ');
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
    let text = ["\t", "→", ": ", "| ", ". "].iter().find_map(|mark| rest.strip_prefix(mark))?;
    Some((digits.parse().ok()?, text))
}
