//! What a file tool that worked did, where its result says more than its request.

use crate::clue::{Clue, Fact, Replacement};
use crate::effect::{Deed, Effect, Extent};
use crate::log_path::LogPath;
use crate::patch::{self, FilePatch, Operation};
use crate::recording::{CallWriter, Request};
use crate::trace::LineRange;

/// An edit or a write. `diff` is unified, with or without a file header, and empty if there is none.
pub fn changed(call: &mut CallWriter, request: Request, diff: &str, is_new: Option<bool>) {
    let (file, lines) = match request {
        Request::Edit { file } => (file, None),
        Request::Write { file, lines } => (file, Some(lines)),
        request => return call.succeeded(request, ""),
    };
    let hunks = hunks_of(diff);
    if !hunks.is_empty() {
        let patch = FilePatch::new(file.as_str(), Operation::Update);
        call.diff(&LogPath::default(), || vec![FilePatch { hunks: hunks.to_owned(), ..patch }]);
    }
    let effect = match (is_new, lines) {
        (Some(true), _) => Effect::new(file, Deed::Create, Extent::Whole),
        (None, Some(_)) if hunks.is_empty() => Effect::new(file, Deed::Write, Extent::Whole),
        (_, Some(_)) if hunks.is_empty() => {
            Effect::new(file, Deed::Modify(Vec::new()), Extent::Whole)
        }
        _ => patch::modification(file, patch::unified::splices(hunks)),
    };
    call.did(vec![Effect { file_lines: lines, ..effect }]);
}

/// A unified diff without its file header.
pub fn hunks_of(diff: &str) -> &str {
    let start = if diff.starts_with("@@") { Some(0) } else { diff.find("\n@@").map(|at| at + 1) };
    start.map_or("", |start| &diff[start..])
}

/// Takes the replacements that the request's clues hold.
pub fn take_replacements(clues: &mut Vec<Clue>) -> Vec<Replacement> {
    let asked = clues.drain(..).filter_map(|clue| match clue {
        Clue::File { fact: Fact::Replaced(replacements, _), .. } => Some(replacements),
        _ => None,
    });
    asked.flatten().collect()
}

pub fn read(file: LogPath, shown: LineRange, file_lines: Option<u32>) -> Effect {
    let extent = if file_lines == Some(0) { Extent::Whole } else { Extent::Lines(vec![shown]) };
    Effect { file_lines, ..Effect::new(file, Deed::Read, extent) }
}

/// A read of unnumbered text that went on to the end of the file.
pub fn read_to_end(file: LogPath, asked: &Extent, text: &str) -> Effect {
    let first = first_line(asked);
    let last = (first - 1).saturating_add(text.lines().count().try_into().unwrap_or(u32::MAX));
    read(file, LineRange(first, last), Some(last))
}

pub fn first_line(asked: &Extent) -> u32 {
    match asked {
        Extent::Lines(ranges) => ranges.first().map_or(1, |range| range.0),
        Extent::From(first) => *first,
        _ => 1,
    }
}

/// One effect for each run of matches in one file.
pub fn hits(matches: impl IntoIterator<Item = (LogPath, u32)>) -> Vec<Effect> {
    let mut files: Vec<(LogPath, Vec<LineRange>)> = Vec::new();
    for (file, line) in matches {
        match files.last_mut() {
            Some((last, lines)) if *last == file => lines.push(LineRange(line, line)),
            _ => files.push((file, vec![LineRange(line, line)])),
        }
    }
    let hit = |(file, lines)| Effect::new(file, Deed::Hit, Extent::Lines(lines));
    files.into_iter().map(hit).collect()
}
