//! What the results of the file tools show of files' texts. They all hide CRLF.

use super::record::ResultDetail;
use super::results::DEFAULT_LIMIT;
use crate::adapters::json::{self, Text};
use crate::adapters::numbered::{numbered_run, sighting};
use crate::adapters::results::take_replacements;
use crate::clue::{Clue, Fact, Fidelity, Indents, Matching, Patch, Replacement, Sighting};
use crate::effect::Extent;
use crate::log_path::LogPath;

pub fn of_read(file: &LogPath, asked: &Extent, output: &str, detail: &ResultDetail) -> Vec<Clue> {
    let about = |fact| Clue::sure(file.clone(), fact);
    let stated = detail.file.object().and_then(|shown| {
        let content: Text = json::field(shown.content)?;
        let (first, total) =
            (json::count::<u32>(shown.start_line)?, json::count::<u32>(shown.total_lines)?);
        let count = content.split('\n').count();
        // A read that starts past the end shows no line, not a blank one.
        let is_as_counted = json::count(shown.num_lines) == Some(count) && first <= total;
        let reaches_end = first.saturating_sub(1) as usize + count == total as usize;
        let shown =
            is_as_counted.then(|| Fact::Shows(sighting(first, content.split('\n'), reaches_end)));
        Some(shown.into_iter().chain([Fact::Counts(total.saturating_sub(1))]).map(about).collect())
    });
    match stated {
        _ if file.file_name().ends_with(".ipynb") => Vec::new(),
        Some(clues) => clues,
        None => numbered(asked, output).map(Fact::Shows).map(about).into_iter().collect(),
    }
}

/// A subagent's log has only what the model saw.
fn numbered(asked: &Extent, output: &str) -> Option<Sighting> {
    let (first, lines, rest) = numbered_run(output)?;
    let limit = match asked {
        Extent::Lines(ranges) => ranges.first().map_or(0, |range| range.1 - range.0 + 1),
        _ => DEFAULT_LIMIT,
    };
    let has_notice = ["truncat", "offset", "PARTIAL"].iter().any(|word| rest.contains(word));
    let is_plain =
        !has_notice && (rest.trim().is_empty() || rest.trim().starts_with("<system-reminder>"));
    let reaches_end = is_plain && lines.len() < limit as usize;
    let shown = sighting(first, lines, reaches_end);
    // The last line may be the blank one that follows the file's last break.
    let (text, is_padded) = match shown.text.strip_suffix("\n\n") {
        Some(text) if !reaches_end => (format!("{text}\n"), false),
        _ => (shown.text, !reaches_end),
    };
    Some(Sighting { text, is_padded, ..shown }).filter(|shown| shown.text != "\n" || reaches_end)
}

/// `clues` are those of the request.
pub fn of_write(clues: &mut Vec<Clue>, file: &LogPath, is_new: bool, detail: &ResultDetail) {
    if let Some(content) = json::field::<Text>(detail.content) {
        *clues = vec![Clue::sure(file.clone(), Fact::became(&content, Fidelity::Normalised))];
    }
    let before = if is_new { Some(Fact::IsAbsent) } else { original(detail) };
    clues.splice(..0, before.map(|fact| Clue::sure(file.clone(), fact)));
}

/// `clues` are those of the request.
pub fn of_edit(clues: &mut Vec<Clue>, file: &LogPath, hunks: &str, detail: &ResultDetail) {
    let mut replacements = take_replacements(clues);
    let stated: Option<(Text, Text)> =
        json::field(detail.old_string).zip(json::field(detail.new_string));
    // It finds a text in other quotes, and then gives the new one such quotes too.
    let is_as_asked = json::field(detail.user_modified) != Some(true)
        && match (&stated, &replacements[..]) {
            (Some((old, _)), [asked]) => **old == *asked.old,
            _ => true,
        };
    if let (Some((_, new)), [asked]) = (stated, &mut replacements[..]) {
        asked.new = new.to_string();
    }
    replacements.retain(|_| is_as_asked);
    let fact = match &replacements[..] {
        [Replacement { old, new, .. }] if old.is_empty() => Fact::became(new, Fidelity::Normalised),
        _ if !hunks.is_empty() => {
            let (fidelity, indents) = (Fidelity::Normalised, Indents::TabsAsSpaces);
            Fact::Patched(Patch { hunks: hunks.to_owned(), fidelity, indents, replacements })
        }
        [] => Fact::Changed(None),
        _ => Fact::Replaced(replacements, Matching::ExactTakingBreak),
    };
    clues.extend(
        original(detail).into_iter().chain([fact]).map(|fact| Clue::sure(file.clone(), fact)),
    );
}

/// That of a large file is left out.
fn original(detail: &ResultDetail) -> Option<Fact> {
    let text: Text = json::field(detail.original_file)?;
    (!text.is_empty()).then(|| Fact::shows_whole(&text, Fidelity::Normalised))
}
