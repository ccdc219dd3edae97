//! Whether today's file is the session's final text, and since when.

use jiff::{SignedDuration, Timestamp};

use super::family::Family;
use crate::clue::Clue;
use crate::history::Sources;
use crate::history::index::Index;
use crate::history::witness::Today;

/// Between the clock of a log and that of a disk.
const SLACK: SignedDuration = SignedDuration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Dating {
    /// Nothing wrote the file from this step on.
    pub step: u32,
    /// As in `Anchor`.
    pub is_early: bool,
    /// The last edit does not account for its date.
    pub is_late: bool,
}

/// `None` unless it was last written between the last edit of it and the session's end.
pub fn date(
    today: &Today,
    key: &str,
    family: &Family,
    index: &Index,
    sources: Sources,
) -> Option<Dating> {
    let (start, end) = (sources.trace.session.started_at?, sources.log.ended_at()?);
    let is_within = |time: Timestamp, from: Timestamp| {
        from.duration_since(time) <= SLACK && time.duration_since(end) <= SLACK
    };
    let written = today.written;
    let steps_begun = |time: Timestamp| {
        let has_begun = |began: Timestamp| began.duration_since(time) <= SLACK;
        index.starts.partition_point(|began| began.is_none_or(has_begun)) as u32
    };
    // `tar`, `mv` and `cp -p` put a file in place with an old time of writing.
    let placed = today.handled.filter(|time| time.duration_since(written) > SLACK);
    let placed_within = placed.filter(|time| is_within(*time, start));

    let edits = family.accounts().flat_map(|account| {
        let facts = account.clues.iter().filter_map(|clue| match clue {
            (Clue::File { fact, .. }, Some(scope)) if fact.is_write() => {
                Some(scope.applied(fact, key)?.0)
            }
            _ => None,
        });
        let edits = facts.filter(|fact| !fact.is_suspicion());
        edits.map(move |fact| (account, fact.extracts().next().is_some()))
    });
    let Some((edit, may_be_move)) = edits.max_by_key(|(account, _)| account.step) else {
        let arrived = placed.unwrap_or(written);
        let is_late = written > start || placed_within.is_some();
        let step = if is_late || arrived > start { steps_begun(arrived) } else { 0 };
        return is_within(written, written).then_some(Dating { step, is_early: false, is_late });
    };
    let began = index.starts[edit.step as usize]?;
    // A move keeps the time of writing.
    let was_moved =
        may_be_move && written < began && today.handled.is_some_and(|time| is_within(time, began));
    let arrived = placed_within.unwrap_or(written);
    (was_moved || is_within(written, began)).then(|| Dating {
        step: steps_begun(arrived).max(edit.step + 1),
        is_early: written < began,
        is_late: arrived.duration_since(edit.ended.unwrap_or(began)) > SLACK,
    })
}
