//! What the results of the file tools show.

use serde::Deserialize;

use super::clues;
use super::record::ResultDetail;
use crate::adapters::json::{self, Text};
use crate::adapters::numbered::{Numbered, numbered_lines};
use crate::adapters::results;
use crate::clue::{Clue, Fact};
use crate::effect::{Deed, Effect, Extent};
use crate::log_path::LogPath;
use crate::recording::{CallWriter, Request};
use crate::trace::LineRange;

/// The most lines that Read shows when it is given no limit.
pub const DEFAULT_LIMIT: u32 = 2000;

pub fn succeeded(call: &mut CallWriter, request: Request, output: &str, detail: &ResultDetail) {
    match request {
        Request::Read { file, extent } => {
            call.clues(|told| *told = clues::of_read(&file, &extent, output, detail));
            call.did(read(file, extent, output, detail).into_iter().collect())
        }
        request @ (Request::Edit { .. } | Request::Write { .. }) => {
            let (is_new, hunks) = (output.starts_with("File created"), hunks(detail));
            call.clues(|told| match &request {
                Request::Write { file, .. } => clues::of_write(told, file, is_new, detail),
                Request::Edit { file } => clues::of_edit(told, file, &hunks, detail),
                _ => {}
            });
            results::changed(call, request, &hunks, Some(is_new));
        }
        Request::Launch { .. } => {
            let stated: Option<Text> = json::field(detail.agent_id);
            let printed = || output.rsplit_once("agentId: ")?.1.split_whitespace().next();
            if let Some(agent) = stated.as_deref().or_else(printed) {
                call.launched(agent);
            }
            call.did(Vec::new());
        }
        request => call.succeeded(request, output),
    }
}

/// A refusal may reveal that the file is no longer as the agent knew it.
pub fn failed(call: &mut CallWriter, request: Request, output: &str) {
    if let Request::Edit { file } | Request::Write { file, .. } = &request {
        let is_stale = || {
            ["modified since read", "unexpectedly modified"]
                .iter()
                .any(|words| output.contains(words))
        };
        call.clues(|told| {
            told.extend(is_stale().then(|| Clue::sure(file.clone(), Fact::WasTamperedWith)))
        });
    }
    call.failed(request);
}

fn read(file: LogPath, asked: Extent, output: &str, detail: &ResultDetail) -> Option<Effect> {
    let Some(Numbered { range: LineRange(first, last), ends_blank }) = numbered_lines(output)
    else {
        // A picture, an empty file, or one unchanged since it was last shown.
        let past_the_end = output.contains("is shorter than the provided offset");
        return (!past_the_end).then(|| Effect::new(file, Deed::Read, asked));
    };
    let last_asked = match &asked {
        Extent::Lines(ranges) => ranges.last().map_or(last, |range| range.1),
        _ => first.saturating_add(DEFAULT_LIMIT - 1),
    };
    // The total counts a blank line after the last line break.
    let total = detail.file.object().and_then(|file| json::count::<u32>(file.total_lines));
    let file_lines = match total.or((last < last_asked).then_some(last)) {
        Some(total) if total <= last => Some(last.saturating_sub(ends_blank.into())),
        total => total.map(|total| total - 1),
    };
    Some(results::read(file, LineRange(first, last), file_lines))
}

fn hunks(detail: &ResultDetail) -> String {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
    struct Hunk<'a> {
        old_start: u32,
        old_lines: u32,
        new_start: u32,
        new_lines: u32,
        lines: Vec<Text<'a>>,
    }

    let hunks: Vec<Hunk> = json::field(detail.structured_patch).unwrap_or_default();
    let mut text = String::new();
    for Hunk { old_start, old_lines, new_start, new_lines, lines } in hunks {
        // In a unified diff, a hunk with no new lines names the line above itself.
        let new_start = new_start.saturating_sub((new_lines == 0).into());
        text.push_str(&format!("@@ -{old_start},{old_lines} +{new_start},{new_lines} @@\n"));
        text.extend(lines.iter().flat_map(|line| [line, "\n"]));
    }
    text
}
