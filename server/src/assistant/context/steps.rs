//! A step as a model reads it, in a line or in detail.

use anyhow::Result;
use serde_json::{Value, json};

use crate::assistant::Sight;
use crate::assistant::text::{excerpt, tokens};
use crate::secrets::{WITHHELD, handles_secret_file, safe_summary};
use crate::trace::{AgentStep, Change, LineRange, Outcome, Target, Touch};

const MOST_FILES: usize = 6;
const MOST_RANGES: usize = 4;
const MOST_DIFFS: usize = 4;
const LONGEST_TOOL: usize = 40;

pub fn digest(AgentStep { id, event }: AgentStep) -> Value {
    let outside = event.outside.iter().map(|file| format!("{} {}", verb(file.touch), file.path));
    let mut files: Vec<_> =
        event.targets.iter().map(target).chain(outside).take(MOST_FILES).collect();
    let unlisted = event.targets.len() + event.outside.len() - files.len();
    files.extend((unlisted > 0).then(|| format!("and {unlisted} more")));
    // A summary that only names the file would say it twice.
    let repeats_file = event.targets.iter().any(|target| target.path.ends_with(&*event.summary));
    json!({
        "step": id.to_string(),
        "tool": excerpt(&event.tool, LONGEST_TOOL),
        "summary": (!repeats_file).then(|| safe_summary(event)),
        "files": (!files.is_empty()).then_some(files),
        "outcome": (event.outcome != Outcome::Ok).then_some(event.outcome),
        "check": event.check,
        "undone": event.undone.then_some(true),
    })
}

/// Its texts share `most_tokens`: the short ones stay whole, and the long ones split the rest.
pub fn detailed(sight: &Sight, step: AgentStep, most_tokens: usize) -> Result<Value> {
    let detail = sight.replay.step(step.id.agent, step.id.seq)?;
    let event = step.event;
    let is_secret = handles_secret_file(event);
    let diffs =
        detail.diffs.iter().take(MOST_DIFFS).map(|diff| format!("{}\n{}", diff.path, diff.hunks));
    let diff = diffs.reduce(|all, next| all + &next);
    // A diff says all that an edit's arguments and its result do.
    let is_plain_edit = diff.is_some() && !event.is_failure() && event.check.is_none();
    let input = Some(detail.input).filter(|input| !is_plain_edit && **input != *event.summary);
    let mut texts: Vec<_> = [
        ("input", input),
        ("output", detail.output.filter(|_| !is_plain_edit)),
        ("diff", diff),
        ("said_before", detail.said_before),
        ("said_after", detail.said_after),
    ]
    .into_iter()
    .filter_map(|(name, text)| Some((name, text.filter(|text| !text.trim().is_empty())?)))
    .collect();
    texts.sort_by_key(|(_, text)| text.len());

    let (mut value, mut room) = (digest(step), most_tokens);
    for (index, (name, text)) in texts.iter().enumerate() {
        let text = if is_secret && !name.starts_with("said") { WITHHELD } else { text };
        let text = excerpt(text, room / (texts.len() - index));
        room = room.saturating_sub(tokens(&text));
        value[name] = text.into();
    }
    Ok(value)
}

/// `read src/a.py:1-40`
fn target(Target { path, contact }: &Target) -> String {
    let verb = match contact.change {
        Some(Change::Create) => "create",
        Some(Change::Delete) => "delete",
        Some(Change::Rename) => "rename to",
        Some(Change::Modify) | None => verb(contact.touch),
    };
    let ranges = contact.lines.iter().filter(|_| !contact.whole).take(MOST_RANGES);
    let ranges: Vec<_> = ranges.map(|LineRange(first, last)| format!("{first}-{last}")).collect();
    let (colon, guess) =
        (if ranges.is_empty() { "" } else { ":" }, if contact.weak { " (a guess)" } else { "" });
    format!("{verb} {path}{colon}{}{guess}", ranges.join(","))
}

fn verb(touch: Touch) -> &'static str {
    match touch {
        Touch::Hit => "hit",
        Touch::Read => "read",
        Touch::Edit => "edit",
    }
}
