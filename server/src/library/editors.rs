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
}

impl Library {
    /// Of the sessions that ran in the repository at `root`, newest first.
    pub fn editors_of(&self, root: &Path, path: &str) -> Vec<Editor> {
        let rows = self.current();
        let rows: Vec<_> = rows.iter().filter(|row| row.ran_in(root)).collect();
        let rows = self.likely_editors(&root.join(path), &rows);
        let key = |row: &Row| (row.source.clone(), root.to_owned());
        let mut tallies = self.tallies.lock();
        let is_read = |row: &Row| tallies.get(&key(row)).is_some_and(|tally| tally.is_of(row));
        let unread = rows.par_iter().filter(|row| !is_read(row));
        let read: Vec<_> =
            unread.filter_map(|row| Some((key(row), Tally::of(row, root)?))).collect();
        tallies.extend(read);
        rows.iter().filter_map(|row| tallies.get(&key(row))?.editor(path)).collect()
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
    fn of(row: &Row, root: &Path) -> Option<Self> {
        let log = Log::read(&row.source.path, row.store_id());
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
        Some(Self { session: trace.session, stamp: row.stamp.clone(), logs, by_path })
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
