//! Traces a log that has grown from near its end, so that an appended call costs little.

use std::iter::zip;

use super::ledger::{Learnt, Ledger};
use super::strand::Step;
use super::{Assembly, Repository, Root, event, order};
use crate::trace::{Event, Session, Trace};

/// Results, and the steps of agents that work side by side, come this far out of order.
const UNSETTLED_STEPS: usize = 128;

/// What one tracing of a log leaves for the next.
#[derive(Default)]
pub struct Bookmark {
    root: Option<Root>,
    steps: Vec<Revision>,
    /// A position that later records are unlikely to reach back to, and what was known there.
    settled: Option<(usize, Learnt)>,
}

/// Differs whenever the step at a position may.
#[derive(PartialEq)]
struct Revision {
    agent: u32,
    file: u32,
    write: u32,
    undone: bool,
    is_running: bool,
}

impl Bookmark {
    /// For a log that was read anew, whose writes are counted anew.
    pub fn lose_place(&mut self) {
        self.settled = None;
    }
}

impl Assembly<'_> {
    /// Reuses `events`: each agent's, as they were traced with this bookmark. Also gives how many
    /// steps, from the first, are as they were.
    pub fn retrace(
        &self,
        (session, repository): (Session, Option<Repository>),
        mut events: Vec<Vec<Event>>,
        bookmark: &mut Bookmark,
    ) -> (Trace, usize) {
        let root = Root::find(&self.files, repository);
        let listed = repository.map_or(&[][..], |repository| repository.files);
        let order = order::by_time(&self.strands);
        let revision = |&(agent, seq): &(usize, usize)| {
            let Step { file, call, undone, is_running, .. } = self.strands[agent].steps[seq];
            let (agent, file) = (agent as u32, file as u32);
            Revision { agent, file, write: call.last_write, undone, is_running }
        };
        let steps: Vec<_> = order.iter().map(revision).collect();
        let untouched = zip(&bookmark.steps, &steps).take_while(|(old, new)| old == new).count();
        let has_same_root = bookmark.root.as_ref() == Some(&root);
        let (start, mut ledger) = match bookmark.settled.take() {
            Some((start, learnt)) if start <= untouched && has_same_root => {
                (start, Ledger::knowing(&root, listed, learnt))
            }
            _ => (0, Ledger::new(&root, listed)),
        };

        let first_running = steps.iter().position(|step| step.is_running).unwrap_or(usize::MAX);
        let settled = steps.len().saturating_sub(UNSETTLED_STEPS).min(first_running).max(start);
        let mut same = start;
        events.resize_with(self.strands.len(), Vec::new);
        for (position, &(agent, seq)) in order.iter().enumerate().skip(start) {
            if position == settled {
                bookmark.settled = Some((settled, ledger.learnt()));
            }
            let new = event(self.strands[agent].steps[seq], seq, &root, &mut ledger);
            let was_its_turn =
                bookmark.steps.get(position).is_some_and(|old| old.agent as usize == agent);
            match events[agent].get_mut(seq) {
                Some(old) if was_its_turn && *old == new => same += usize::from(same == position),
                Some(old) => *old = new,
                None => events[agent].push(new),
            }
        }
        zip(&mut events, &self.strands).for_each(|(own, strand)| own.truncate(strand.steps.len()));
        let trace = self.bind(session, &root, listed.len(), order, events);
        (bookmark.root, bookmark.steps) = (Some(root), steps);
        (trace, same)
    }
}
