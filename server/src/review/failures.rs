//! Checks that failed, and the passes that cleared them.

use foldhash::HashMap;

use super::coverage::Coverage;
use crate::trace::{AgentStep, CheckRun, Event, Verdict};

/// A pass is compared with this many of the latest failures, besides its own command's.
const MOST_COMPARED: usize = 256;

/// One check, failing once or several times running.
pub struct Failure<'a> {
    pub check: &'a CheckRun,
    pub steps: Vec<usize>,
    /// The first pass of the same or a broader check.
    pub cleared_by: Option<usize>,
}

impl Failure<'_> {
    pub fn last(&self) -> usize {
        self.steps[self.steps.len() - 1]
    }

    /// It had failed before this step, and had not passed since.
    pub fn is_open_at(&self, position: usize) -> bool {
        self.steps[0] < position && self.cleared_by.is_none_or(|pass| position <= pass)
    }
}

pub fn of<'a>(steps: &[AgentStep<'a>]) -> Vec<Failure<'a>> {
    let mut failures: Vec<Failure> = vec![];
    let mut coverages = vec![];
    let mut latest: HashMap<_, usize> = HashMap::default();
    let mut open: Vec<usize> = vec![];
    for (position, step) in steps.iter().enumerate() {
        for check in &step.event.checks {
            let key = (&check.command, &check.folder);
            let same = || latest.get(&key).copied().filter(|&at| failures[at].cleared_by.is_none());
            if has_failed(step.event, check) {
                if let Some(same) = same() {
                    failures[same].steps.push(position);
                } else {
                    latest.insert(key, failures.len());
                    open.push(failures.len());
                    coverages.push(Coverage::of(check));
                    failures.push(Failure { check, steps: vec![position], cleared_by: None });
                }
            } else if check.verdict == Verdict::Passed && !open.is_empty() {
                if let Some(same) = same() {
                    failures[same].cleared_by = Some(position);
                }
                let passed = Coverage::of(check);
                let mut recent = open.split_off(open.len().saturating_sub(MOST_COMPARED));
                recent.retain(|&at| {
                    let cleared_by = &mut failures[at].cleared_by;
                    *cleared_by =
                        cleared_by.or(passed.includes(&coverages[at]).then_some(position));
                    cleared_by.is_none()
                });
                open.extend(recent);
            }
        }
    }
    failures
}

/// Where the log shows that one of several failed, but not which, each is in doubt until it passes.
fn has_failed(event: &Event, check: &CheckRun) -> bool {
    match check.verdict {
        Verdict::Failed => true,
        Verdict::Passed => false,
        Verdict::Unknown => {
            event.check == Some(Verdict::Failed)
                && event.checks.iter().all(|other| other.verdict != Verdict::Failed)
        }
    }
}
