//! What the results of the file tools show of files' texts. They all hide CRLF.

use crate::adapters::numbered::{numbered_run, sighting};
use crate::adapters::results::{hunks_of, take_replacements};
use crate::clue::{Clue, Fact, Fidelity, Indents, Patch, Sighting};
use crate::effect::Subject;
use crate::log_path::LogPath;

/// opencode may format these once it has written them, with no configuration and without a word.
const FORMATTED: [&str; 2] = [".go", ".rs"];

/// `text` is the numbered lines, and a notice after them.
pub fn of_read(text: &str) -> Option<Sighting> {
    let (first, mut lines, notice) = numbered_run(text.trim_start_matches('\n'))?;
    let is_at_end = notice.trim_start().starts_with("(End of file");
    // Older versions split at line breaks, and newer ones do not show whether the last is there.
    let is_split = text.trim_start_matches('\n').starts_with('0');
    if is_split && is_at_end {
        return Some(sighting(first, lines, true));
    }
    lines.pop_if(|last| is_split && last.is_empty());
    let is_padded = !notice.contains("offset");
    (!lines.is_empty()).then(|| Sighting {
        reaches_end: is_at_end,
        is_padded,
        ..sighting(first, lines, false)
    })
}

/// The tool takes near matches, so only its diff counts. `clues` are those of the request.
pub fn of_edit(clues: &mut Vec<Clue>, file: &LogPath, diff: &str) {
    let (replacements, hunks) = (take_replacements(clues), hunks_of(diff).to_owned());
    // A new text for an empty `oldString` is compared with nothing, whatever the file held.
    let fact = match &replacements[..] {
        [only] if only.old.is_empty() => Fact::became(&only.new, Fidelity::Normalised),
        [_] => Fact::Patched(Patch {
            hunks,
            fidelity: Fidelity::Normalised,
            indents: Indents::Dedented,
            replacements,
        }),
        _ => Fact::Changed(None),
    };
    clues.push(Clue::sure(file.clone(), fact));
}

/// `clues` are those of the request.
pub fn of_write(clues: &mut Vec<Clue>, file: &LogPath, existed: Option<bool>) {
    clues.splice(..0, (existed == Some(false)).then(|| Clue::sure(file.clone(), Fact::IsAbsent)));
    clues.extend(formatting(file));
}

/// Of a file that has just been written.
pub fn formatting(file: &LogPath) -> Option<Clue> {
    let is_formatted = FORMATTED.iter().any(|extension| file.file_name().ends_with(extension));
    is_formatted.then(|| Clue::perhaps(Subject::File(file.clone())))
}
