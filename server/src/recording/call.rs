//! One call of the model, and what came of it.

use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use thin_vec::ThinVec;

use super::{Position, Request};
use crate::clue::Reach;
use crate::effect::{Deed, Effect, Extent, Subject};
use crate::log_path::LogPath;
use crate::shell::Checks;
use crate::trace::{Action, Outcome};

/// A log has many, so here and in `Finding` the lists that are mostly empty take one word each.
#[derive(Debug)]
pub struct Call {
    /// The fingerprint of the log's id for it.
    pub key: u64,
    pub tool: Arc<str>,
    pub time: Option<Timestamp>,
    pub summary: Arc<str>,
    pub result_bytes: u64,
    pub undone: bool,
    pub is_launch: bool,
    /// The ids of the subagents that it launched.
    pub launched: ThinVec<String>,
    pub records: Vec<Position>,
    pub said_before: ThinVec<Position>,
    pub said_after: ThinVec<Position>,
    /// The number of its recording's write that last changed it.
    pub last_write: u32,
    /// Tells apart the calls of one record where they have no ids.
    pub(super) place_in_record: u32,
    pub(super) intent: Action,
    /// Dropped once the result has come.
    pub(super) request: Option<Box<Request>>,
    /// A script does several things, and a later record may say more about any of them.
    pub(super) parts: Vec<(u32, Part)>,
}

#[derive(Debug)]
pub(super) enum Part {
    /// Filled when the command has been interpreted.
    Command(Arc<OnceLock<Finding>>),
    Plain(Box<Finding>),
}

/// What one part of a call came to.
#[derive(Debug)]
pub struct Finding {
    pub outcome: Outcome,
    pub action: Option<Action>,
    pub checks: Option<Box<Checks>>,
    pub reach: Reach,
    pub effects: Box<[Effect]>,
    pub attempted: ThinVec<LogPath>,
    pub unknown_programs: ThinVec<String>,
    pub destructive: ThinVec<Box<str>>,
    /// Files that it measured without showing them, and their lengths.
    pub lengths: ThinVec<(LogPath, u32)>,
}

impl Call {
    pub(super) fn new(
        key: u64,
        tool: Arc<str>,
        time: Option<Timestamp>,
        request: Request,
        said_before: Vec<Position>,
    ) -> Self {
        Self {
            key,
            tool,
            time,
            summary: request.summary().into(),
            result_bytes: 0,
            undone: false,
            is_launch: matches!(request, Request::Launch { .. }),
            launched: ThinVec::new(),
            last_write: 0,
            records: Vec::with_capacity(2),
            said_before: said_before.into(),
            said_after: ThinVec::new(),
            place_in_record: 0,
            intent: request.action(),
            request: Some(Box::new(request)),
            parts: Vec::new(),
        }
    }

    /// The same however much of the log is read.
    pub(super) fn identity(&self) -> (u64, Position, u32) {
        (self.key, self.records.first().copied().unwrap_or_default(), self.place_in_record)
    }

    pub fn has_result(&self) -> bool {
        self.request.is_none()
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.parts.iter().filter_map(|(_, part)| part.finding())
    }

    pub fn action(&self) -> Action {
        self.findings().filter_map(|finding| finding.action).max().unwrap_or(self.intent)
    }

    pub fn outcome(&self) -> Outcome {
        let gravity = |outcome: &Outcome| match outcome {
            Outcome::Ok => 0,
            Outcome::Unknown | Outcome::Running => 1,
            Outcome::Failed => 2,
            Outcome::Interrupted => 3,
        };
        self.findings()
            .map(|finding| finding.outcome)
            .max_by_key(gravity)
            .unwrap_or(Outcome::Unknown)
    }
}

impl Part {
    pub(super) fn finding(&self) -> Option<&Finding> {
        match self {
            Self::Command(finding) => finding.get(),
            Self::Plain(finding) => Some(finding),
        }
    }
}

impl Finding {
    pub fn new(outcome: Outcome, effects: Vec<Effect>) -> Self {
        let edits = effects.iter().any(|effect| !matches!(effect.deed, Deed::Hit | Deed::Read));
        Self {
            outcome,
            action: edits.then_some(Action::Edit),
            checks: None,
            reach: Reach::empty(),
            effects: compact(effects),
            attempted: ThinVec::new(),
            unknown_programs: ThinVec::new(),
            destructive: ThinVec::new(),
            lengths: ThinVec::new(),
        }
    }

    /// The same intent, of which nothing happened.
    pub fn undone(self, outcome: Outcome) -> Self {
        let attempted = self.effects.into_iter().filter_map(|effect| match effect.subject {
            Subject::File(file) if effect.deed != Deed::Hit => Some(file),
            _ => None,
        });
        Self {
            action: self.action,
            attempted: attempted.collect(),
            ..Self::new(outcome, Vec::new())
        }
    }
}

/// Without spare room. Lists are copied, since the allocator keeps a block that shrinks by half or less.
fn compact(mut effects: Vec<Effect>) -> Box<[Effect]> {
    fn trim<T: Clone>(list: &mut Vec<T>) {
        if list.capacity() > list.len() {
            *list = list.clone();
        }
    }
    for effect in &mut effects {
        if let Subject::File(file) = &mut effect.subject {
            file.share();
        }
        if let Extent::Lines(lines) = &mut effect.extent {
            trim(lines);
        }
        if let Deed::Modify(splices) = &mut effect.deed {
            trim(splices);
        }
    }
    let mut exact = Vec::with_capacity(effects.len());
    exact.append(&mut effects);
    exact.into()
}
