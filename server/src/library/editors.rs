//! The sessions that edited a file. A log is read again only when its size or its time has changed.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Library, list, ran_in};
use crate::adapters::{Adapter, Log, Source};
use crate::assembly::Repository;
use crate::recording::fingerprint;
use crate::trace::{Outcome, Session, StepId};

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

pub(super) type Digests = HashMap<Source, Digest>;

/// What is remembered of one log.
#[derive(Default)]
pub(super) struct Digest {
    /// Its own, and those of its subagents once it has been read.
    logs: Vec<PathBuf>,
    stamp: u64,
    /// Absent if it is no session.
    session: Option<Session>,
    /// The root that it was read against, and its edits by their paths from there.
    edits: Option<(PathBuf, HashMap<String, Edits>)>,
}

impl Library {
    /// Of the sessions that ran in the repository at `root`, newest first.
    pub fn editors_of(&self, root: &Path, path: &str) -> Vec<Editor> {
        let mut digests = self.digests.lock();
        let mut found = Vec::new();
        for (adapter, folder) in &self.folders {
            let sources = adapter.sources_in(folder).into_iter();
            found.extend(
                sources
                    .map(|source| (*adapter, digests.remove(&source).unwrap_or_default(), source)),
            );
        }
        found
            .par_iter_mut()
            .for_each(|(adapter, digest, source)| digest.refresh(*adapter, source, root));
        *digests = found.into_iter().map(|(_, digest, source)| (source, digest)).collect();

        let mut editors: Vec<_> =
            digests.values().filter_map(|digest| digest.editor(root, path)).collect();
        editors
            .sort_by_key(|editor| Reverse((editor.session.ended_at, editor.session.path.clone())));
        let mut keys = HashSet::default();
        editors.retain(|editor| keys.insert(editor.session.key.clone()));
        editors
    }
}

impl Digest {
    fn refresh(&mut self, adapter: &dyn Adapter, source: &Source, root: &Path) {
        if self.logs.is_empty() {
            self.logs.push(source.path.clone());
            // A store's newest rows are beside it.
            self.logs.extend(source.session.as_ref().map(|_| source.path.with_extension("db-wal")));
        }
        let stamp = stamp_of(&self.logs);
        if std::mem::replace(&mut self.stamp, stamp) != stamp {
            self.session =
                list(adapter, Path::new(""), vec![source.clone()]).pop().map(|found| found.session);
            self.edits = None;
        }
        let is_read = self.edits.as_ref().is_some_and(|(read_against, _)| read_against == root);
        if !is_read && self.session.as_ref().is_some_and(|session| ran_in(session, root)) {
            self.edits = Some((root.to_owned(), self.read(source, root).unwrap_or_default()));
        }
    }

    fn read(&mut self, source: &Source, root: &Path) -> Option<HashMap<String, Edits>> {
        let log = Log::read(&source.path, source.session.as_deref())
            .inspect_err(|error| tracing::warn!("{error}"))
            .ok()?;
        // With these the stamp differs, so that what they gained meanwhile is read next time.
        let new_logs: Vec<_> = log
            .paths()
            .filter(|path| !self.logs.iter().any(|known| known == path))
            .map(Path::to_owned)
            .collect();
        self.logs.extend(new_logs);
        let trace = log.trace(Some(Repository { root, files: &[] }));
        let mut edits = HashMap::<String, Edits>::default();
        for step in trace.steps() {
            // Without results, every edit is a guess. With them, only a formatter's is.
            for target in step
                .event
                .edits()
                .filter(|target| !target.contact.weak || step.event.outcome == Outcome::Unknown)
            {
                let count = edits.get(&target.path).map_or(0, |edits| edits.count);
                edits.insert(target.path.clone(), Edits { count: count + 1, last: step.id });
            }
        }
        self.session = Some(trace.session);
        Some(edits)
    }

    fn editor(&self, root: &Path, path: &str) -> Option<Editor> {
        let (_, edits) = self.edits.as_ref().filter(|(read_against, _)| read_against == root)?;
        Some(Editor { edits: *edits.get(path)?, session: self.session.clone()?, stamp: self.stamp })
    }
}

fn stamp_of(logs: &[PathBuf]) -> u64 {
    let facts = |log: &PathBuf| log.metadata().ok().map(|file| (file.len(), file.modified().ok()));
    fingerprint(logs.iter().map(facts).collect::<Vec<Option<(u64, Option<SystemTime>)>>>())
}
