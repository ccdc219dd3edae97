//! Brings an open replay up to date with its log, and says what has changed.

use std::collections::BTreeMap;
use std::iter::zip;
use std::path::Path;

use jiff::{SignedDuration, Timestamp};

use super::timeline::Timeline;
use super::{Replay, Run, touched};
use crate::adapters::{Change, Log, LogError};
use crate::assembly::Repository;
use crate::assistant::Survey;
use crate::citymap::{MAX_DEPTH, Size};
use crate::confine::file_inside;
use crate::history::History;
use crate::rpc::protocol::{ChangedLot, Growth, LogState, ReplayId};
use crate::trace::{Event, Outcome, StepId, Touch, Trace};

/// A call that has had no result for this long was abandoned.
pub const LONGEST_CALL: SignedDuration = SignedDuration::from_mins(30);

/// What a replay was before it was traced anew. Freeing it takes a while, so it outlives the news.
pub struct Before {
    trace: Trace,
    timeline: Timeline,
}

impl Replay {
    pub fn log(&self) -> Option<&Log> {
        self.run.as_ref().map(|run| &run.log)
    }

    /// Only appended bytes are read, unless the log has become another or is now at `moved_to`.
    /// Says whether anything was read. On an error the replay stays as it was.
    pub fn read_on(&mut self, moved_to: Option<&Path>) -> Result<bool, LogError> {
        let Some(Run { log, .. }) = &mut self.run else { return Ok(false) };
        let change = log.change();
        if change == Change::Rewritten || moved_to.is_some() {
            *log = log.read_again(moved_to)?;
            return Ok(true);
        }
        Ok(log.read_appended()? || change == Change::Appended)
    }

    /// With `calls_run`, the latest calls that have no result count as running.
    pub fn trace_anew(&mut self, calls_run: bool) -> Option<Before> {
        let run = self.run.as_mut()?;
        let repository = self.ground.trusted().map(|root| Repository { root, files: &run.listed });
        let mut trace = run.log.trace(repository);
        let since = trace.session.ended_at.and_then(|end| end.checked_sub(LONGEST_CALL).ok());
        for step in if calls_run { run.log.unanswered() } else { vec![] } {
            if let Some(event) = trace.event_mut(step).filter(|event| is_pending(event, since)) {
                event.outcome = Outcome::Running;
            }
        }
        let timeline = Timeline::of(&trace);
        self.survey = Survey::default();
        run.history = History::default();
        Some(Before {
            trace: std::mem::replace(&mut run.trace, trace),
            timeline: std::mem::replace(&mut run.timeline, timeline),
        })
    }

    pub fn has_running_calls(&self) -> bool {
        let mut threads = self.trace().into_iter().flat_map(super::timeline::threads);
        threads.any(|thread| thread.events.iter().any(|event| event.outcome == Outcome::Running))
    }

    /// Gives new files their lots. `None` when a viewer would see no difference.
    pub fn growth(&mut self, id: ReplayId, before: &Before, state: LogState) -> Option<Growth> {
        let Run { trace, timeline, .. } = self.run.as_ref()?;
        let is_same = |(old, new): &(&(u32, u32), &(u32, u32))| {
            let step = StepId { agent: new.0, seq: new.1 };
            old == new && before.trace.event(step) == trace.event(step)
        };
        let same_steps = zip(&before.timeline.steps, &timeline.steps).take_while(is_same).count();
        let same_marks = zip(&before.timeline.marks, &timeline.marks)
            .take_while(|(old, new)| old == new)
            .count();
        let other_marks =
            [&before.timeline, timeline].map(|own| own.marks.get(same_marks).map(|mark| mark.step));
        let from = other_marks.into_iter().flatten().fold(same_steps as u32, u32::min);
        let has_same_steps =
            [&before.timeline, timeline].iter().all(|own| own.steps.len() == same_steps);
        let has_same_head = (&before.trace.session, &before.trace.problems)
            == (&trace.session, &trace.problems)
            && before.trace.agents.len() == trace.agents.len();
        if has_same_steps && other_marks == [None, None] && has_same_head {
            return None;
        }
        let lots = self.place_touched(from as usize);
        Some(Growth { lots, ..self.as_growth(id, from, state) })
    }

    pub fn as_growth(&self, id: ReplayId, from: u32, state: LogState) -> Growth {
        Growth { header: self.header(id), state, from, page: self.steps(from), lots: vec![] }
    }

    /// The files that the steps from `first` on touched. Gives the older lots that this changes.
    fn place_touched(&mut self, first: usize) -> Vec<ChangedLot> {
        let Some(Run { trace, timeline, .. }) = &self.run else { return vec![] };
        let events = timeline.steps[first..]
            .iter()
            .filter_map(|&(agent, seq)| trace.event(StepId { agent, seq }));
        let mut files = BTreeMap::<&str, Size>::new();
        for target in events.flat_map(|event| &event.targets) {
            let lot = self.city.id(&target.path).map(|id| &self.city.buildings()[id as usize]);
            if (lot.is_none() || target.contact.touch == Touch::Edit)
                && target.path.split('/').count() <= MAX_DEPTH
            {
                let size = files
                    .entry(&target.path)
                    .or_insert(lot.map(|lot| lot.size).unwrap_or_default());
                size.lines = touched::length_after(&target.contact, size.lines);
            }
        }
        let mut changed = vec![];
        for (path, logged) in files {
            let size = match self.ground.trusted() {
                Some(root) => file_inside(root, path).ok().map(|file| Size::of(&file)),
                None => Some(logged),
            };
            match self.city.id(path) {
                None => self.city.add(path, size.unwrap_or(logged), size.is_none()),
                Some(id) => {
                    self.city.update(path, size);
                    let lot = &self.city.buildings()[id as usize];
                    changed.push(ChangedLot { id, lines: lot.size.lines, ghost: lot.ghost });
                }
            }
        }
        changed
    }
}

fn is_pending(event: &Event, since: Option<Timestamp>) -> bool {
    event.outcome == Outcome::Unknown && (event.ts.is_none() || event.ts >= since)
}
