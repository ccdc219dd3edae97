//! The sessions that edited a file. The index names them, and each is read once while it stays the same.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Finder, Indexing, Library, Row};
use crate::adapters::{Log, Source, Stamp};
use crate::assembly::Repository;
use crate::recording::fingerprint;
use crate::trace::{Outcome, Session, StepId, Touch};

/// A session that edited a file.
pub struct Editor {
    pub session: Session,
    pub edits: Edits,
    /// Differs once its logs have changed.
    pub stamp: u64,
}

#[derive(Clone, Copy)]
pub struct Edits {
    pub count: u32,
    pub last: StepId,
}

/// By a log, and the root that it was read against.
pub(super) type Tallies = HashMap<(Source, PathBuf), Tally>;

/// One session's edits.
pub(super) struct Tally {
    session: Session,
    /// That of its row, and those of its logs, as they were when it was read.
    stamp: Stamp,
    logs: Vec<(PathBuf, Stamp)>,
    by_path: HashMap<String, Edits>,
    /// Kept while the session runs, so that only what it appends is read.
    log: Option<Log>,
}

impl Library {
    /// Of the sessions that ran in the repository at `root`, newest first.
    pub fn editors_of(&self, root: &Path, path: &str) -> Vec<Editor> {
        let all = self.current();
        let rows: Vec<_> = all.iter().filter(|row| row.ran_in(root)).collect();
        let likely = self.likely_editors(&root.join(path), &rows);
        let key = |row: &Row| (row.source.clone(), root.to_owned());
        let mut tallies = self.tallies.lock();
        let mut unread = Vec::new();
        for &row in &likely {
            if !tallies.get(&key(row)).is_some_and(|tally| tally.is_of(row)) {
                unread.push((row, tallies.remove(&key(row)).and_then(|tally| tally.log)));
            }
        }
        for (own, tally) in tallies.iter_mut().filter(|(_, tally)| tally.log.is_some()) {
            let is_running = |row: &Row| row.listed.running && row.source == own.0;
            tally.log.take_if(|_| !all.iter().any(is_running));
        }
        let read = unread.into_par_iter();
        let read: Vec<_> =
            read.filter_map(|(row, log)| Some((key(row), Tally::of(row, root, log)?))).collect();
        tallies.extend(read);
        likely.iter().filter_map(|row| tallies.get(&key(row))?.editor(path)).collect()
    }

    /// It waits for the indexing that it needs. A running log would soon need it again, so it is
    /// taken as it is.
    fn likely_editors<'a>(&self, file: &Path, rows: &[&'a Row]) -> Vec<&'a Row> {
        let (running, ended): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.listed.running);
        let mut indexing = Indexing::of(ended.iter().copied());
        while indexing.advance(self) {}
        let found = Finder::file(file).find(self, &ended, usize::MAX).into_iter();
        let edited = found.filter(|(_, found)| found[0].touch == Some(Touch::Edit));
        running.into_iter().chain(edited.map(|(row, _)| row)).collect()
    }
}

impl Tally {
    fn of(row: &Row, root: &Path, earlier: Option<Log>) -> Option<Self> {
        let log = Log::read_on(earlier, &row.source.path, row.store_id());
        let log = log.inspect_err(|error| tracing::warn!("{error}")).ok()?;
        let trace = log.trace(Some(Repository { root, files: &[] }));
        let mut by_path = HashMap::<String, Edits>::default();
        for step in trace.steps() {
            // Without results, every edit is a guess. With them, only a formatter's is.
            let has_no_result = step.event.outcome == Outcome::Unknown;
            for target in step.event.edits().filter(|edit| !edit.contact.weak || has_no_result) {
                let count = by_path.get(&target.path).map_or(0, |edits| edits.count);
                by_path.insert(target.path.clone(), Edits { count: count + 1, last: step.id });
            }
        }
        let logs = log.stamps().map(|(log, stamp)| (log.to_owned(), stamp.clone())).collect();
        let log = row.listed.running.then_some(log);
        Some(Self { session: trace.session, stamp: row.stamp.clone(), logs, by_path, log })
    }

    fn is_of(&self, row: &Row) -> bool {
        self.stamp == row.stamp && self.logs.iter().all(|(log, stamp)| Stamp::of(log) == *stamp)
    }

    fn editor(&self, path: &str) -> Option<Editor> {
        let stamps = self.logs.iter().map(|(_, stamp)| stamp).chain([&self.stamp]);
        let stamp = fingerprint(stamps.map(|stamp| &stamp.0).collect::<Vec<_>>());
        Some(Editor { edits: *self.by_path.get(path)?, session: self.session.clone(), stamp })
    }
}
