//! Brings an open replay up to date with its log, and says what has changed.

use std::collections::BTreeMap;
use std::iter::once;
use std::mem::take;
use std::path::Path;

use jiff::SignedDuration;

use super::timeline::{Timeline, agent_headers};
use super::{Replay, Run, touched};
use crate::adapters::{Change, Log, LogError};
use crate::assembly::Repository;
use crate::assistant::Survey;
use crate::citymap::{MAX_DEPTH, Size};
use crate::confine::file_inside;
use crate::history::History;
use crate::review::Memo;
use crate::rpc::protocol::{ChangedLot, Growth, LogState, ReplayId};
use crate::trace::Loss;
use crate::trace::{Outcome, StepId, Touch};

/// A call that has had no result for this long was abandoned.
pub const LONGEST_CALL: SignedDuration = SignedDuration::from_mins(30);

impl Replay {
    pub fn log(&self) -> Option<&Log> {
        self.run.as_ref().map(|run| &run.log)
    }

    /// Only appended bytes are read, unless the log has become another or is now at `moved_to`.
    /// Says which it was. On an error the replay stays as it was.
    pub fn read_on(&mut self, moved_to: Option<&Path>) -> Result<Change, LogError> {
        let Some(run) = &mut self.run else { return Ok(Change::None) };
        if run.log.change() == Change::Rewritten || moved_to.is_some() {
            run.log = run.log.read_again(moved_to)?;
            run.bookmark.lose_place();
            return Ok(Change::Rewritten);
        }
        Ok(if run.log.read_appended()? { Change::Appended } else { Change::None })
    }

    /// With `calls_run`, the latest calls that have no result count as running, and half a line is
    /// no problem. Gives new files their lots. `None` when a viewer would see no difference.
    pub fn trace_anew(&mut self, id: ReplayId, calls_run: bool) -> Option<Growth> {
        let run = self.run.as_mut()?;
        let repository = self.ground.trusted().map(|root| Repository { root, files: &run.listed });
        let (session, mut assembly) = (run.log.session(), run.log.assembly());
        if calls_run {
            let since = session.ended_at.and_then(|end| end.checked_sub(LONGEST_CALL).ok());
            assembly.let_calls_run(since);
        }
        let subagents = run.trace.agents.iter_mut().map(|agent| &mut agent.events);
        let events = once(&mut run.trace.events).chain(subagents).map(take).collect();
        let (mut trace, same_steps) =
            assembly.retrace((session, repository), events, &mut run.bookmark);
        trace.problems.retain(|problem| !(calls_run && problem.loss == Loss::End));

        let timeline = Timeline::of(&trace);
        let from = run.timeline.first_difference(&timeline, same_steps);
        let [old, new] =
            [&run.trace, &trace].map(|own| (agent_headers(own), &own.session, &own.problems));
        let is_news = from.is_some() || old != new;
        let from = from.unwrap_or(timeline.steps.len() as u32);
        (run.trace, run.timeline) = (trace, timeline);
        self.survey = Survey::default();
        (run.history, run.findings) = (History::default(), Memo::default());
        is_news.then(|| {
            let lots = self.place_touched(from as usize);
            Growth { lots, ..self.as_growth(id, from, LogState::Running) }
        })
    }

    pub fn has_running_calls(&self) -> bool {
        let mut threads = self.trace().into_iter().flat_map(super::timeline::threads);
        threads.any(|thread| thread.events.iter().any(|event| event.outcome == Outcome::Running))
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
