//! What the results of the file tools show of files' texts. They all hide CRLF.

use super::record::Display;
use crate::adapters::json::{self, Text};
use crate::adapters::numbered::sighting;
use crate::clue::{Clue, Fact, Fidelity, Indents, Patch, Sighting};
use crate::effect::{Effect, Extent};
use crate::log_path::LogPath;

/// `read` is what the result came to.
pub fn of_read(read: &Effect, output: &str) -> Option<Sighting> {
    let Some(notice) =
        output.trim_start().strip_prefix("IMPORTANT: The file content has been truncated.")
    else {
        let is_from_top = matches!(&read.extent, Extent::Lines(shown) if shown[0].0 == 1)
            || read.extent == Extent::Whole;
        return is_from_top.then(|| sighting(1, output.split('\n'), true));
    };
    let (notice, text) = notice.split_once("--- FILE CONTENT (truncated) ---\n")?;
    let mut numbers =
        notice.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse::<u32>().ok());
    let (first, last, total) = (numbers.next()?, numbers.next()?, numbers.next()?);
    let is_as_counted = last.checked_sub(first)? as usize + 1 == text.split('\n').count();
    is_as_counted.then(|| sighting(first, text.split('\n'), last == total))
}

/// The tool may correct what it was asked for, so only its own account counts.
pub fn of_change(file: &LogPath, is_new: bool, display: &Display) -> Vec<Clue> {
    let text = |field| json::field::<Text>(field);
    let facts = match (text(display.original_content), text(display.new_content)) {
        (_, Some(new)) if is_new => vec![Fact::IsAbsent, Fact::became(&new, Fidelity::Normalised)],
        (Some(old), Some(new)) => {
            // As a patch, it keeps the file's line ends.
            let hunks = similar::TextDiff::configure()
                .timeout(std::time::Duration::from_secs(1))
                .diff_lines(&*old, &*new);
            let (hunks, fidelity) = (hunks.unified_diff().to_string(), Fidelity::Normalised);
            let change = match hunks.is_empty() || old.contains('\r') || new.contains('\r') {
                true => Fact::became(&new, fidelity),
                false => Fact::Patched(Patch {
                    hunks,
                    fidelity,
                    indents: Indents::Kept,
                    replacements: Vec::new(),
                }),
            };
            vec![Fact::shows_whole(&old, fidelity), change, Fact::shows_whole(&new, fidelity)]
        }
        (None, Some(new)) => vec![Fact::became(&new, Fidelity::Normalised)],
        (_, None) => Vec::new(),
    };
    facts.into_iter().map(|fact| Clue::sure(file.clone(), fact)).collect()
}
