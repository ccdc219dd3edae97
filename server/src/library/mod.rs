//! Finds the user's sessions in the agents' log folders, lists them from cheap reads, and searches
//! them through an index that is only a cache.

mod card;
mod catalog;
mod checkout;
mod contents;
mod copies;
mod editors;
mod folders;
mod index;
mod indexing;
mod lookout;
mod search;

pub use catalog::{FolderCensus, Row};
pub use editors::Editor;
pub use folders::LogFolders;
pub use indexing::Indexing;
pub use lookout::{Lookout, Report};
pub use search::Finder;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use jiff::SignedDuration;
use parking_lot::Mutex;
use rayon::prelude::*;

use crate::adapters::{Adapter, Log, LogError, is_plain_name};
use crate::log_path::{LogPath, worktree};
use crate::rpc::protocol::{ListedSession, Resumption};
use crate::trace::Session;
use card::Card;
use catalog::Catalog;
use index::Index;

/// A session counts as running for so long after its log was last written to.
pub const RUNS_FOR: SignedDuration = SignedDuration::from_mins(2);

pub struct Library {
    folders: Vec<(&'static dyn Adapter, PathBuf)>,
    catalog: Mutex<Catalog>,
    index: Index,
    tallies: Mutex<editors::Tallies>,
}

impl Library {
    /// Nothing is read until something asks.
    pub fn new(folders: LogFolders) -> Self {
        Self {
            folders: folders.resolve(),
            catalog: Mutex::default(),
            index: Index::default(),
            tallies: Mutex::default(),
        }
    }

    /// Newest first, each once, without subagents and without logs that hold no conversation.
    /// Only logs that have changed are read.
    pub fn list(&self) -> Arc<[Row]> {
        let mut catalog = self.catalog.lock();
        catalog.walk(&self.folders, &self.index);
        catalog.rows(&self.index)
    }

    /// The same, without a look at the disk if it is being watched.
    pub fn current(&self) -> Arc<[Row]> {
        let mut catalog = self.catalog.lock();
        if catalog.lookouts == 0 {
            catalog.walk(&self.folders, &self.index);
        }
        catalog.rows(&self.index)
    }

    /// What each log folder holds now.
    pub fn census(&self) -> Vec<FolderCensus> {
        let mut catalog = self.catalog.lock();
        catalog.walk(&self.folders, &self.index);
        catalog.census()
    }

    /// With its size in bytes. There is none while the index is kept in memory.
    pub fn index_file(&self) -> Option<(PathBuf, u64)> {
        self.index.file()
    }

    /// Goes up whenever the index has been lost, with all that was in it.
    pub fn generation(&self) -> u32 {
        self.index.generation()
    }

    pub fn find(&self, key: &str) -> Result<Row> {
        let among = |rows: &[Row]| rows.iter().find(|row| row.listed.session.key == key).cloned();
        // A watched list is half a second behind the disk.
        let is_watched = self.catalog.lock().lookouts > 0;
        let watched = is_watched.then(|| self.current());
        let row = watched.and_then(|rows| among(&rows)).filter(|row| row.source.path.exists());
        row.or_else(|| among(&self.list())).context("That session is in none of your log folders.")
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

impl Row {
    /// Whether it ran in this folder or below it, or in a worktree of the same repository.
    pub fn ran_in(&self, folder: &Path) -> bool {
        let folder = LogPath::new(&folder.to_string_lossy());
        let folder = worktree::in_main_checkout(&folder);
        let mut own = [&self.listed.session.project, &self.listed.repository].into_iter().flatten();
        own.any(|own| LogPath::new(own).below(&folder).is_some())
    }

    pub fn seen_from(&self, workspace: &[PathBuf]) -> ListedSession {
        let in_workspace = workspace.iter().any(|folder| self.ran_in(folder));
        ListedSession { in_workspace, ..self.listed.clone() }
    }

    pub fn resumption(&self) -> Result<Resumption> {
        let Session { id, cwd, project, .. } = &self.listed.session;
        let command = self
            .adapter
            .discovery()
            .resume
            .context("This agent has no command that resumes a session.")?;
        ensure!(
            is_plain_name(id) && !id.starts_with('-'),
            "This session's id is not safe to type into a terminal."
        );
        let mut folders = [cwd, project].into_iter().flatten();
        let folder =
            folders.find(|folder| Path::new(folder).is_absolute() && Path::new(folder).is_dir());
        Ok(Resumption { command: format!("{command} {id}"), folder: folder.cloned() })
    }
}

/// The workspace's own first.
pub fn ordered<'a>(rows: &'a [Row], workspace: &[PathBuf]) -> Vec<&'a Row> {
    let mut rows: Vec<_> = rows.iter().collect();
    rows.sort_by_cached_key(|row| !workspace.iter().any(|folder| row.ran_in(folder)));
    rows
}

/// Those of one log, wherever it lies. Newest first.
pub fn sessions_in(log: &Path) -> Result<Vec<Row>, LogError> {
    let (adapter, sources) = Log::sources_in(log)?;
    let titles = adapter.titles_near(log);
    let row = |source| Some(Row::new(adapter, Card::of(adapter, &source)?.titled(&titles), source));
    let mut rows: Vec<_> = sources.into_par_iter().filter_map(row).collect();
    rows.sort_by_key(|row| Reverse(row.listed.session.ended_at));
    Ok(rows)
}
