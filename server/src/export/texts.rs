//! The texts that an export reads from the log and the repository.

use anyhow::Result;
use foldhash::HashSet;
use rayon::prelude::*;

use super::room::Room;
use crate::pattern::pattern;
use crate::recording::one_line;
use crate::replay::{Past, Replay};
use crate::rpc::protocol::{
    ChangedFile, Changes, ExportedDetail, ExportedDiff, ExportedPrompt, Extras, Spot, StepMark,
    StepsPage, Stretch,
};
use crate::secrets::{WITHHELD, handles_secret_file, is_secret_file};
use crate::trace::{Action, AgentStep, Change, Contact, Event, MarkKind, StepDetail, Trace};

/// As many as the page asks for.
const MOST_OUTLINES: usize = 300;

pub fn details(
    replay: &Replay,
    trace: &Trace,
    extras: Extras,
    room: &Room,
) -> Result<Vec<ExportedDetail>> {
    let is_wanted = |step: &AgentStep| {
        extras.prompts || extras.outputs || (extras.diffs && may_edit(step.event))
    };
    let read = |AgentStep { id, event }: AgentStep| {
        let detail = room.admit(chosen(replay.step(id.agent, id.seq)?, event, extras))?;
        let is_empty = detail == StepDetail::default();
        Ok((!is_empty).then_some(ExportedDetail { agent: id.agent, seq: id.seq, detail }))
    };
    trace
        .steps()
        .into_par_iter()
        .filter(is_wanted)
        .map(read)
        .filter_map(Result::transpose)
        .collect()
}

/// An edit's arguments and its receipt spell out its diff, so they need both choices.
fn chosen(whole: StepDetail, event: &Event, extras: Extras) -> StepDetail {
    let mut detail = StepDetail::default();
    if extras.prompts {
        (detail.said_before, detail.said_after) = (whole.said_before, whole.said_after);
    }
    if handles_secret_file(event) {
        detail.output = extras.outputs.then(|| format!("[{WITHHELD}]"));
        return detail;
    }
    let hides_edit = !extras.diffs && (may_edit(event) || !whole.diffs.is_empty());
    if extras.outputs {
        detail.input = if hides_edit { String::new() } else { whole.input };
        detail.output = whole.output.filter(|_| !hides_edit || event.check.is_some());
    }
    if extras.diffs {
        detail.diffs = whole.diffs;
    }
    detail.truncated = whole.truncated && detail != StepDetail::default();
    detail
}

fn may_edit(event: &Event) -> bool {
    event.action == Action::Edit || event.edits().next().is_some()
}

pub fn prompts(replay: &Replay, steps: &[StepsPage], room: &Room) -> Result<Vec<ExportedPrompt>> {
    let marks = steps.iter().flat_map(|page| &page.marks);
    let read = |&StepMark { agent, index, .. }: &StepMark| {
        room.admit(ExportedPrompt { agent, index, prompt: replay.prompt(agent, index)? })
    };
    marks.filter(|mark| mark.kind == MarkKind::UserMessage).map(read).collect()
}

/// The summaries and subagents' labels that are the start of a prompt or a message, for want of a
/// shorter name. An agent often hands the user's own words on in these.
pub fn spoken<'a>(replay: &Replay, trace: &'a Trace) -> Result<HashSet<&'a str>> {
    let quoted_by = |AgentStep { id, event }: AgentStep<'a>| {
        let input = replay.step(id.agent, id.seq)?.input;
        // A long input is cut short, and is then no JSON as a whole.
        let fields = pattern!(r#""(?:prompt|message|explanation)": ?"((?:[^"\\]|\\.)*)"#);
        let is_spoken = fields.captures_iter(&input).any(|field| {
            let text = serde_json::from_str::<String>(&format!("\"{}\"", &field[1]));
            text.ok().is_none_or(|text| one_line(&text) == *event.summary)
        });
        anyhow::Ok(is_spoken.then_some(&*event.summary))
    };
    let steps = trace.steps().into_par_iter();
    let others =
        steps.filter(|step| step.event.action == Action::Other && !step.event.summary.is_empty());
    let summaries: Vec<_> = others.map(quoted_by).collect::<Result<_>>()?;
    // A label that no launch gave may be the subagent's first prompt.
    let marks = trace.agents.iter().flat_map(|agent| &agent.marks).chain(&trace.marks);
    let launches = marks.filter(|mark| mark.kind == MarkKind::Subagent);
    let tasks: HashSet<_> = launches.filter_map(|mark| mark.note.as_deref()).collect();
    let labels = trace.agents.iter().map(|agent| agent.label.as_str());
    Ok(summaries
        .into_iter()
        .flatten()
        .chain(labels.filter(|label| !tasks.contains(label)))
        .collect())
}

/// The files that the session changed, but for secret ones. One that cannot be compared, as when it
/// is too large, has no diff.
pub fn changes(past: &Past, room: &Room) -> Result<(Changes, Vec<ExportedDiff>)> {
    let mut changes = past.changes(Stretch::Session)?;
    changes.files.retain(|ChangedFile { before, after, .. }| {
        !is_secret_file(&before.spot.path) && !is_secret_file(&after.spot.path)
    });
    let sides = changes.files.par_iter().map(|file| (&file.before.spot, &file.after.spot));
    let diffs = sides.filter_map(|(before, after)| compared(past, before.clone(), after.clone()));
    let diffs = diffs.map(|diff| room.admit(diff)).collect::<Result<_>>()?;
    Ok((changes, diffs))
}

/// Where the log omits an edit's lines, the page finds them in a diff. It needs only the signs.
pub fn outlines(past: &Past, trace: &Trace) -> Vec<ExportedDiff> {
    let is_unplaced = |contact: &Contact| {
        matches!(contact.change, None | Some(Change::Modify))
            && !contact.whole
            && contact.splices.is_empty()
    };
    let edits = trace.steps().into_iter().zip(0..).flat_map(|(step, position)| {
        let unplaced = step.event.edits().filter(|target| is_unplaced(&target.contact));
        unplaced.map(move |target| (&target.path, position))
    });
    let edits: Vec<(_, u32)> = edits.collect();
    let outline = |&(path, position): &(&String, u32)| {
        let spot = |played, ahead| Spot { path: path.clone(), played, ahead };
        let mut outline = compared(past, spot(position, true), spot(position + 1, false))?;
        outline.diff.hunks = outline.diff.hunks.lines().map(sign).collect();
        (outline.diff.before.reason, outline.diff.after.reason) = (None, None);
        Some(outline)
    };
    edits[edits.len().saturating_sub(MOST_OUTLINES)..].par_iter().filter_map(outline).collect()
}

fn compared(past: &Past, before: Spot, after: Spot) -> Option<ExportedDiff> {
    Some(ExportedDiff { diff: past.diff(&before, &after).ok()?, before, after })
}

fn sign(line: &str) -> String {
    let kept = if line.starts_with("@@") { line } else { line.get(..1).unwrap_or(" ") };
    format!("{kept}\n")
}
