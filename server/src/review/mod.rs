//! What a reviewer should know about a session, by rule. `Review` is cheap, and needs the trace
//! alone. A `Reviewer` applies the rules, which also read steps' details and the repository.

mod case;
mod checks;
mod companions;
mod coverage;
mod failures;
mod footprint;
mod found;
mod hunks;
mod printed;
mod report;
mod risk;
mod rules;
mod scope;
mod stored;
mod tally;
pub mod words;

pub use case::{Case, parents};
pub use failures::Failure;
pub use footprint::Trodden;
pub use report::{Memo, Reviewer};
use scope::Scope;
use stored::Stored;

use crate::role::Role;
use crate::trace::{AgentStep, Verdict};

pub struct Review<'a> {
    /// The steps of all agents, by time. Everything else names steps by their positions here.
    pub steps: Vec<AgentStep<'a>>,
    /// In the order of their first touches.
    pub files: Vec<Trodden<'a>>,
    /// Checks that failed, by their first failures.
    pub failures: Vec<Failure<'a>>,
    pub last_pass: Option<usize>,
}

impl<'a> Review<'a> {
    pub fn of(steps: Vec<AgentStep<'a>>) -> Self {
        let passes = |step: &AgentStep| step.event.check == Some(Verdict::Passed);
        Self {
            files: footprint::of(&steps),
            failures: failures::of(&steps),
            last_pass: steps.iter().rposition(passes),
            steps,
        }
    }

    /// Checks that failed and were never cleared.
    pub fn failing(&self) -> impl Iterator<Item = &Failure<'a>> {
        self.failures.iter().filter(|failure| failure.cleared_by.is_none())
    }

    /// Code and configuration that changed after the last passing check. A step that edits and
    /// checks is taken to check last.
    pub fn unverified(&self) -> impl Iterator<Item = &Trodden<'a>> {
        self.files.iter().filter(|file| {
            file.edits.last().copied() > self.last_pass
                && !file.was_scratch()
                && matches!(Role::of(file.path), Role::Source | Role::Test | Role::Config)
        })
    }
}
