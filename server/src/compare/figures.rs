//! The figures of a whole session, with the work of all its agents together.

use std::iter;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::files::uses;
use crate::review::Review;
use crate::trace::{CHURN_EDITS, Certainty, Event, Tokens, Touch, Trace, Verdict};

#[derive(Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Figures {
    pub steps: u32,
    pub user_turns: u32,
    pub subagents: u32,
    pub compactions: u32,
    /// From the log's first record to its last, pauses included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u32>,
    /// Each file counts once, by its deepest touch.
    pub edited: u32,
    pub read: u32,
    pub seen: u32,
    /// Files with three or more edits.
    pub churn_files: u32,
    /// Absent if nothing was edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps_before_first_edit: Option<u32>,
    /// Steps whose call or check failed. Absent if the log has no results.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_steps: Option<u32>,
    /// Steps whose check passed, and those whose check failed.
    pub checks_passed: u32,
    pub checks_failed: u32,
    /// Checks that failed and were never cleared.
    pub still_failing: u32,
    /// Code and configuration files that changed after the last passing check.
    pub unverified_files: u32,
    /// Absent if the log counts none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<Tokens>,
}

impl Figures {
    pub fn of(trace: &Trace) -> Self {
        let review = Review::of(trace.steps());
        let files = uses(&review.steps);
        let stats = || iter::once(&trace.stats).chain(trace.agents.iter().map(|one| &one.stats));
        let events = || review.steps.iter().map(|step| step.event);
        let touched = |touch| count(files.values().filter(|file| file.touch == touch));
        let checks = |verdict| count(events().filter(|event| event.check == Some(verdict)));
        let span = trace.session.started_at.zip(trace.session.ended_at);
        let first_edit = events().position(|event: &Event| event.edits().next().is_some());
        Self {
            steps: count(events()),
            user_turns: trace.stats.user_turns,
            subagents: count(trace.agents.iter()),
            compactions: stats().map(|stats| stats.compactions).sum(),
            seconds: span
                .and_then(|(start, end)| end.duration_since(start).as_secs().try_into().ok()),
            edited: touched(Touch::Edit),
            read: touched(Touch::Read),
            seen: touched(Touch::Hit),
            churn_files: count(files.values().filter(|file| file.edits >= CHURN_EDITS)),
            steps_before_first_edit: first_edit.map(|steps| steps as u32),
            failed_steps: (trace.stats.observability.errors != Certainty::Unavailable)
                .then(|| count(events().filter(|event| event.is_failure()))),
            checks_passed: checks(Verdict::Passed),
            checks_failed: checks(Verdict::Failed),
            still_failing: count(review.failing()),
            unverified_files: count(review.unverified()),
            tokens: stats().filter_map(|stats| stats.tokens).reduce(|sum, more| sum + more),
        }
    }
}

fn count<T>(items: impl Iterator<Item = T>) -> u32 {
    items.count() as u32
}
