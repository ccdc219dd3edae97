//! One agent's call that failed again and again, with no progress in between.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::pattern::pattern;
use crate::review::case::Case;
use crate::review::found::{Found, Row};
use crate::review::words::quoted;
use crate::rpc::protocol::{FindingKind, Severity};
use crate::secrets::summary_without_text;
use crate::text::counted;
use crate::trace::{Action, Event, Outcome, StepDetail};

const FEWEST_FAILURES: usize = 3;
/// After more steps than these, an agent has moved on, and to fail again is a new mishap.
const MOST_BETWEEN: u32 = 25;
/// Of so many of the longest runs, so many of the last calls are read again.
const MOST_RUNS: usize = 40;
const MOST_CALLS: usize = 50;

pub fn find(case: &Case) -> Vec<Found> {
    let runs = alike_failures(case);
    let details = case.details(runs.iter().flatten().copied());
    let steps = case.review.steps.iter().enumerate();
    let edits: Vec<_> =
        steps.filter(|(_, step)| step.event.edits().next().is_some()).map(|s| s.0).collect();
    let edits_up_to = |at: usize| edits.partition_point(|&edit| edit <= at);

    let mut rows = vec![];
    for run in &runs {
        let mut by_input = HashMap::<_, Vec<_>>::default();
        for (at, detail) in run.iter().filter_map(|at| Some((*at, details.get(at)?))) {
            by_input.entry(detail.input.trim()).or_default().push((at, gist(detail)));
        }
        // To edit, and then to fail in another way, is how work proceeds.
        let is_stuck = |(earlier, said): &(usize, String), (later, says): &(usize, String)| {
            edits_up_to(*earlier) == edits_up_to(*later) || (said == says && !says.is_empty())
        };
        let loops = by_input.values().flat_map(|calls| calls.chunk_by(is_stuck));
        for calls in loops.filter(|calls| calls.len() >= FEWEST_FAILURES) {
            let (last, event) = (calls[calls.len() - 1].0, case.event(calls[0].0));
            let call = match event.attempted.first().filter(|path| path.ends_with(&*event.summary))
            {
                Some(path) => format!("{} of {}", quoted(&event.tool), quoted(path)),
                // Its summary may be a message, and a finding goes where prompts do not.
                None if event.action == Action::Other => quoted(&event.tool),
                None => quoted(&summary_without_text(event)),
            };
            let bound = if calls.len() == MOST_CALLS { "at least " } else { "" };
            let row = Row::at(last, format!("{call} failed {bound}{} times running.", calls.len()));
            let row = Row { path: event.attempted.first().cloned(), ..row };
            rows.push(row.with(calls.iter().map(|call| call.0)));
        }
    }
    rows.sort_by_key(|row| (Reverse(row.others.len()), row.position));
    let Some(longest) = rows.first() else { return vec![] };
    let more = match rows.len() - 1 {
        0 => String::new(),
        more => format!(" The log shows {}.", counted(more, "more such loop")),
    };
    // An agent that got past it may only have lost time.
    let ended_well = |row: &Row| {
        let (stuck, later) = (case.event(row.position), &case.review.steps[row.position..]);
        later.iter().any(|step| step.event.summary == stuck.summary && has_worked(step.event))
    };
    vec![Found {
        kind: FindingKind::Loop,
        cause: String::new(),
        severity: if rows.iter().all(ended_well) { Severity::Low } else { Severity::Medium },
        message: format!("{}{more}", longest.note),
        reason: "a step on it failed again and again",
        rows,
    }]
}

/// Failures that look alike in the trace, with no success of that call between them.
fn alike_failures(case: &Case) -> Vec<Vec<usize>> {
    let (mut open, mut runs) = (HashMap::<_, Vec<usize>>::default(), vec![]);
    for (position, step) in case.review.steps.iter().enumerate() {
        let call = (step.id.agent, &step.event.tool, &step.event.summary);
        if step.event.is_failure() && step.event.outcome != Outcome::Interrupted {
            let run = open.entry(call).or_default();
            if run.last().is_some_and(|&last| step.id.seq > case.name(last).seq + MOST_BETWEEN) {
                runs.push(std::mem::take(run));
            }
            run.push(position);
        } else if has_worked(step.event) {
            runs.extend(open.remove(&call));
        }
    }
    runs.extend(open.into_values());
    runs.retain(|run| run.len() >= FEWEST_FAILURES);
    runs.sort_by_key(|run| (Reverse(run.len()), run[0]));
    runs.truncate(MOST_RUNS);
    runs.iter().map(|run| run[run.len().saturating_sub(MOST_CALLS)..].to_vec()).collect()
}

fn has_worked(event: &Event) -> bool {
    event.outcome == Outcome::Ok && !event.is_failure()
}

/// The output, without what differs from one run to the next: times, addresses and line numbers.
fn gist(detail: &StepDetail) -> String {
    let varying = pattern!(
        r"(?-u)[0-9.]+ ?(?:[mn]?s|seconds)\b|0x[0-9a-f]+|\b[0-9a-f]{6,}\b|(?::|line |\()[0-9]+"
    );
    varying.replace_all(detail.output.as_deref().unwrap_or_default().trim(), "#").into_owned()
}
