//! What the results of the file tools show.

use serde::Deserialize;

use super::record::ResultDetail;
use crate::adapters::json::{self, Text};
use crate::adapters::numbered::{Numbered, numbered_lines};
use crate::effect::{Deed, Effect, Extent};
use crate::log_path::LogPath;
use crate::patch::unified::SpliceWalk;
use crate::patch::{self, FilePatch, Operation};
use crate::recording::{CallWriter, Request};
use crate::trace::LineRange;

/// The most lines that Read shows when it is given no limit.
const DEFAULT_LIMIT: u32 = 2000;

pub fn succeeded(call: &mut CallWriter, request: Request, output: &str, detail: &ResultDetail) {
    match request {
        Request::Read { file, extent } => {
            call.did(read(file, extent, output, detail).into_iter().collect())
        }
        Request::Edit { file } => {
            let effect = edit(call, file, detail);
            call.did(vec![effect]);
        }
        Request::Write { file, lines } => {
            let mut effect = edit(call, file, detail);
            if output.starts_with("File created") {
                effect.deed = Deed::Create;
            }
            if effect.extent == Extent::Unknown {
                effect.extent = Extent::Whole;
            }
            call.did(vec![Effect { file_lines: Some(lines), ..effect }]);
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

fn read(file: LogPath, asked: Extent, output: &str, detail: &ResultDetail) -> Option<Effect> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct ShownFile {
        total_lines: u32,
    }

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
    let total = json::field::<ShownFile>(detail.file).map(|file| file.total_lines);
    let file_lines = match total.or((last < last_asked).then_some(last)) {
        Some(total) if total <= last => Some(last.saturating_sub(ends_blank.into())),
        total => total.map(|total| total - 1),
    };
    Some(Effect {
        file_lines,
        ..Effect::new(file, Deed::Read, Extent::Lines(vec![LineRange(first, last)]))
    })
}

fn edit(call: &mut CallWriter, file: LogPath, detail: &ResultDetail) -> Effect {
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
    let mut walk = SpliceWalk::default();
    for hunk in &hunks {
        walk.start_hunk(hunk.new_start);
        hunk.lines.iter().for_each(|line| walk.step(line));
    }
    if !hunks.is_empty() {
        call.diff(&LogPath::default(), || {
            let mut patch = FilePatch::new(file.as_str(), Operation::Update);
            for Hunk { old_start, old_lines, new_start, new_lines, lines } in &hunks {
                patch
                    .push_line(&format!("@@ -{old_start},{old_lines} +{new_start},{new_lines} @@"));
                lines.iter().for_each(|line| patch.push_line(line));
            }
            vec![patch]
        });
    }
    patch::modification(file, walk.splices)
}
