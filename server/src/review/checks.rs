//! How a session's checks stand at its end: the one verdict that every report opens with.

use super::case::Case;
use super::{Failure, Trodden};
use crate::rpc::protocol::{ChecksState, ChecksSummary};
use crate::secrets::mask;
use crate::trace::{AgentStep, CheckRun, Outcome, Verdict};

impl<'a> Case<'a> {
    pub fn checks(&self) -> ChecksSummary {
        let summary = |state, position: Option<usize>, run: Option<&CheckRun>| ChecksSummary {
            state,
            position: position.map(|at| at as u32),
            command: run.map(|run| mask(&run.command).into_owned()),
        };
        if let Some(failure) = self.failing().max_by_key(|failure| failure.last()) {
            return summary(ChecksState::Failing, Some(failure.last()), Some(failure.check));
        }
        let review = &self.review;
        let last = review.steps.iter().rposition(|step| step.event.check.is_some());
        let (state, position) = match last.map(|at| self.event(at).check) {
            None => (ChecksState::None, None),
            _ if self.last_edit_of_code() > review.last_pass.max(self.last_unheard_check()) => {
                (ChecksState::Unverified, review.last_pass)
            }
            Some(Some(Verdict::Passed)) => (ChecksState::Passed, last),
            _ => (ChecksState::Unknown, last),
        };
        summary(state, position, position.and_then(|at| self.event(at).checks.last()))
    }

    /// Checks that were never cleared, and that the user did not rewind.
    pub fn failing(&self) -> impl Iterator<Item = &Failure<'a>> {
        let stands = |failure: &&Failure| failure.steps.iter().any(|&at| !self.event(at).undone);
        self.review.failing().filter(stands)
    }

    /// The log omits its verdict, so it may have passed.
    pub fn last_unheard_check(&self) -> Option<usize> {
        self.review.steps.iter().rposition(|AgentStep { event, .. }| {
            event.check == Some(Verdict::Unknown) && event.outcome != Outcome::Interrupted
        })
    }

    /// Only an edit after the last passing check is sure to be found.
    fn last_edit_of_code(&self) -> Option<usize> {
        let last_edit = |file: &Trodden<'a>| Some(self.edits(file).last()?.0);
        let named = self.review.unverified().filter(|file| !file.moved).filter_map(last_edit);
        named.chain(self.unnamed_edits()).max()
    }
}
