//! Finds the user's sessions in the agents' log folders.

mod copies;
mod editors;
mod folders;

pub use editors::Editor;
pub use folders::LogFolders;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use parking_lot::Mutex;
use rayon::prelude::*;

use crate::adapters::{Adapter, Log, LogError, Source};
use crate::log_path::{LogPath, worktree};
use crate::recording::{Facts, Purpose, Recording, TitleRank};
use crate::trace::Session;

pub struct Library {
    folders: Vec<(&'static dyn Adapter, PathBuf)>,
    digests: Mutex<editors::Digests>,
}

struct Found {
    session: Session,
    facts: Facts,
}

impl Library {
    pub fn new(folders: LogFolders) -> Self {
        Self { folders: folders.resolve(), digests: Mutex::default() }
    }

    /// Newest first, each once, without subagents and without logs that hold no conversation.
    pub fn sessions(&self) -> Vec<Session> {
        let mut found: Vec<_> = self
            .folders
            .iter()
            .flat_map(|(adapter, folder)| list(*adapter, folder, adapter.sources_in(folder)))
            .collect();
        found.sort_by_key(|found| Reverse(found.session.ended_at));
        let mut keys = HashSet::new();
        found.retain(|found| keys.insert(found.session.key.clone()));
        copies::link(&mut found);
        found.into_iter().map(|found| found.session).collect()
    }

    /// Whether the log lies in one of the user's own log folders.
    pub fn holds(&self, log: &Path) -> bool {
        let Ok(log) = log.canonicalize() else { return false };
        self.folders
            .iter()
            .filter_map(|(_, folder)| folder.canonicalize().ok())
            .any(|folder| log.starts_with(folder))
    }
}

/// Whether the session ran in this folder or below it, or in a worktree of the same repository.
pub fn ran_in(session: &Session, folder: &Path) -> bool {
    let folder = LogPath::new(&folder.to_string_lossy());
    let folder = worktree::in_main_checkout(&folder);
    session.project.as_deref().is_some_and(|project| LogPath::new(project).below(&folder).is_some())
}

/// Newest first.
pub fn sessions_in(log: &Path) -> Result<Vec<Session>, LogError> {
    let (adapter, sources) = Log::sources_in(log)?;
    let mut sessions: Vec<_> =
        list(adapter, log, sources).into_iter().map(|found| found.session).collect();
    sessions.sort_by_key(|session| Reverse(session.ended_at));
    Ok(sessions)
}

fn list(adapter: &dyn Adapter, near: &Path, sources: Vec<Source>) -> Vec<Found> {
    let titles = adapter.titles_near(near);
    let glance = |source: Source| {
        let mut recording = Recording::new(Purpose::Listing);
        if let Err(fault) = adapter.reader(&source).glance(&mut recording) {
            tracing::warn!("{} {fault}", source.path.display());
        }
        let mut facts = recording.facts;
        if let Some(title) = facts.id.as_ref().and_then(|id| titles.get(id)) {
            facts.offer_title(TitleRank::GivenByUser, title);
        }
        let mut session = facts.session(adapter.harness(), &source.path);
        session.ended_at = session.ended_at.or_else(|| modified(&source.path));
        let is_session = !facts.is_subagent && (facts.cwd.is_some() || facts.title().is_some());
        is_session.then_some(Found { session, facts })
    };
    sources.into_par_iter().filter_map(glance).collect()
}

fn modified(path: &Path) -> Option<Timestamp> {
    fs::metadata(path).and_then(|file| file.modified()).ok()?.try_into().ok()
}
