//! Every log that was found, as it was last seen.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use rayon::prelude::*;

use super::card::Card;
use super::checkout::Checkout;
use super::contents::Summary;
use super::index::{Filed, Index};
use super::{RUNS_FOR, copies};
use crate::adapters::{Adapter, Source, Stamp};
use crate::rpc::protocol::ListedSession;
use crate::trace::{Harness, Session};

type Folder = (&'static dyn Adapter, PathBuf);

#[derive(Default)]
pub struct Catalog {
    /// For each log folder, its logs in the order in which they were found.
    shelves: Vec<Shelf>,
    checkouts: HashMap<String, Checkout>,
    /// That of the index when it last said what it holds.
    generation: u32,
    /// How many keep it fresh.
    pub lookouts: usize,
}

struct Shelf {
    adapter: &'static dyn Adapter,
    folder: PathBuf,
    titles: HashMap<String, String>,
    logs: Vec<Known>,
}

struct Known {
    source: Source,
    filed: Filed,
    /// Its text in the index is that of the log as it is now.
    is_indexed: bool,
    /// When it was seen to change, whatever time its records give.
    changed_at: Option<Timestamp>,
}

/// A session in the list.
#[derive(Clone)]
pub struct Row {
    pub listed: ListedSession,
    pub(super) adapter: &'static dyn Adapter,
    pub(super) source: Source,
    pub(super) stamp: Stamp,
    pub(super) is_indexed: bool,
    pub(super) active_at: Option<Timestamp>,
}

pub struct FolderCensus {
    pub harness: Harness,
    pub folder: PathBuf,
    pub logs: usize,
    /// Those of the logs that are listed.
    pub sessions: usize,
}

impl Row {
    pub fn is_indexed(&self) -> bool {
        self.is_indexed
    }

    /// What `--session` takes, for a session in a store of many.
    pub fn store_id(&self) -> Option<&str> {
        self.source.session.as_deref()
    }

    pub(super) fn new(adapter: &'static dyn Adapter, session: Session, source: Source) -> Self {
        let (repository, active_at) = (session.project.clone(), session.ended_at);
        let listed = ListedSession {
            session,
            in_workspace: false,
            repository,
            worktree: None,
            running: false,
            digest: None,
        };
        Self { listed, adapter, source, stamp: Stamp::default(), is_indexed: false, active_at }
    }
}

impl Catalog {
    pub fn walk(&mut self, folders: &[Folder], index: &Index) {
        let is_first = self.shelves.is_empty();
        if is_first {
            self.shelves = folders.iter().map(Shelf::empty).collect();
        }
        self.walk_shelves(|_| true, is_first, index);
    }

    /// Looks at these files alone, and walks a log folder only if one of them is new to it.
    pub fn revisit(&mut self, paths: &HashSet<PathBuf>, index: &Index) {
        let mut unknown: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
        // A subagent's log lies below a folder that is named after its session.
        let mut below = HashMap::<&OsStr, Vec<&Path>>::new();
        for path in paths.iter().filter(|path| path.is_file()) {
            let names = path.ancestors().skip(1).filter_map(Path::file_name);
            names.for_each(|name| below.entry(name).or_default().push(path));
        }
        for shelf in &mut self.shelves {
            let mut changed = HashSet::new();
            for log in &mut shelf.logs {
                let path = log.source.path.as_path();
                let id = log.filed.card.as_ref().map(|card| OsStr::new(&card.session.id));
                let parts = id.and_then(|id| below.get(id)).into_iter().flatten();
                for part in parts.filter(|part| **part != path) {
                    (log.changed_at, log.is_indexed) = (Some(Timestamp::now()), false);
                    changed.insert(path.to_owned());
                    unknown.remove(part);
                }
                // A store may have gained or lost sessions, so it stays unknown.
                if log.source.session.is_none() && paths.contains(path) && path.exists() {
                    changed.insert(path.to_owned());
                    unknown.remove(path);
                }
            }
            if !changed.is_empty() {
                shelf.titles = shelf.adapter.titles_near(&shelf.folder);
                shelf.update(|source| changed.contains(&source.path), true, index);
            }
        }
        self.walk_shelves(|shelf| unknown.iter().any(|path| shelf.is_near(path)), false, index);
    }

    fn walk_shelves(&mut self, is_wanted: impl Fn(&Shelf) -> bool, is_first: bool, index: &Index) {
        let mut shelves: Vec<_> = self.shelves.iter_mut().filter(|own| is_wanted(own)).collect();
        let has_lost =
            shelves.par_iter_mut().map(|shelf| shelf.restock()).reduce(|| false, bool::max);
        shelves.into_iter().for_each(|shelf| shelf.update(|_| true, !is_first, index));
        if is_first || has_lost {
            index.prune(self.shelves.iter().flat_map(|shelf| &shelf.logs).map(|log| &log.source));
        }
    }

    pub fn census(&self) -> Vec<FolderCensus> {
        let count = |Shelf { adapter, folder, logs, .. }: &Shelf| FolderCensus {
            harness: adapter.harness(),
            folder: folder.clone(),
            logs: logs.len(),
            sessions: logs.iter().filter(|log| log.filed.card.is_some()).count(),
        };
        self.shelves.iter().map(count).collect()
    }

    pub fn note_indexed(&mut self, mut summaries: HashMap<Source, Summary>, index: &Index) {
        self.notice_loss(index);
        for log in self.shelves.iter_mut().flat_map(|shelf| &mut shelf.logs) {
            if let Some(summary) = summaries.remove(&log.source) {
                log.is_indexed = summary.stamp == log.filed.stamp;
                log.filed.summary = Some(summary);
            }
        }
    }

    fn notice_loss(&mut self, index: &Index) {
        if std::mem::replace(&mut self.generation, index.generation()) != self.generation {
            self.shelves
                .iter_mut()
                .flat_map(|shelf| &mut shelf.logs)
                .for_each(|log| log.is_indexed = false);
        }
    }

    pub fn rows(&mut self, index: &Index) -> Arc<[Row]> {
        self.notice_loss(index);
        let now = Timestamp::now();
        let logs =
            self.shelves.iter().flat_map(|shelf| shelf.logs.iter().map(move |log| (shelf, log)));
        let row = |(shelf, log): (&Shelf, &Known),
                   card: &Card,
                   checkouts: &mut HashMap<String, Checkout>| {
            let mut row = Row::new(shelf.adapter, card.titled(&shelf.titles), log.source.clone());
            (row.stamp, row.is_indexed) = (log.filed.stamp.clone(), log.is_indexed);
            let logged = row.active_at.max(card.subagent_at);
            row.active_at = logged.filter(|time| *time < now + RUNS_FOR).max(log.changed_at);
            row.listed.running = row.active_at.is_some_and(|active| now < active + RUNS_FOR);
            if let Some(cwd) = &card.session.cwd {
                let checkout = checkouts.entry(cwd.clone()).or_insert_with(|| Checkout::of(cwd));
                row.listed.repository = Some(checkout.main.to_string());
                row.listed.worktree.clone_from(&checkout.worktree);
            }
            if let Some(Summary { digest: Some(digest), events, .. }) = &log.filed.summary {
                (row.listed.digest, row.listed.session.event_count) =
                    (Some(digest.clone()), Some(*events));
            }
            row
        };
        let mut found: Vec<_> = logs
            .filter_map(|own| {
                own.1.filed.card.as_ref().map(|card| (row(own, card, &mut self.checkouts), card))
            })
            .collect();
        found.sort_by_cached_key(|(_, card)| Reverse(card.session.ended_at));
        let mut keys = HashSet::new();
        found.retain(|(_, card)| keys.insert(&card.session.key));
        copies::link(&mut found);
        found.into_iter().map(|(row, _)| row).collect()
    }
}

impl Shelf {
    fn empty((adapter, folder): &Folder) -> Self {
        Self { adapter: *adapter, folder: folder.clone(), titles: HashMap::new(), logs: vec![] }
    }

    /// A store that is named in place of a folder has its journal beside it.
    fn is_near(&self, path: &Path) -> bool {
        let Self { folder, .. } = self;
        path.starts_with(folder) || folder.starts_with(path) || path.parent() == folder.parent()
    }

    /// Finds its logs anew, and keeps what is known of them. Says whether any has gone.
    fn restock(&mut self) -> bool {
        let mut known: HashMap<_, _> =
            self.logs.drain(..).map(|log| (log.source.clone(), log)).collect();
        let recall = |source: Source| {
            let filed = Filed::default();
            known.remove(&source).unwrap_or(Known {
                source,
                filed,
                is_indexed: false,
                changed_at: None,
            })
        };
        self.logs = self.adapter.sources_in(&self.folder).into_iter().map(recall).collect();
        self.titles = self.adapter.titles_near(&self.folder);
        !known.is_empty()
    }

    /// From memory if a log is as it was, else from the index, and only else from the log.
    fn update(&mut self, is_wanted: impl Fn(&Source) -> bool, is_news: bool, index: &Index) {
        let adapter = self.adapter;
        let mut logs: Vec<_> = self.logs.iter_mut().filter(|log| is_wanted(&log.source)).collect();
        let stamps = adapter.stamps(&logs.iter().map(|log| &log.source).collect::<Vec<_>>());
        let mut doubtful = vec![];
        for (log, stamp) in logs.iter_mut().zip(stamps) {
            if log.filed.stamp != stamp && log.filed.stamp != Stamp::default() && is_news {
                log.changed_at = Some(Timestamp::now());
            }
            if log.filed.stamp != stamp || !log.is_indexed {
                doubtful.push((log, stamp));
            }
        }
        let filed = index.filed(&doubtful.iter().map(|(log, _)| &log.source).collect::<Vec<_>>());
        let refresh = |((log, stamp), filed): (&mut (&mut &mut Known, Stamp), Option<Filed>)| {
            let summary =
                filed.as_ref().and_then(|filed| filed.summary.clone()).or(log.filed.summary.take());
            let is_filed = filed.as_ref().is_some_and(|filed| filed.stamp == *stamp);
            log.is_indexed =
                filed.iter().flat_map(|filed| &filed.summary).any(|summary| summary.is_of(stamp));
            let card = match filed {
                Some(filed) if is_filed => filed.card,
                _ if log.filed.stamp == *stamp => log.filed.card.take(),
                _ => Card::of(adapter, &log.source),
            };
            log.filed = Filed { stamp: stamp.clone(), card, summary };
            !is_filed
        };
        let is_new: Vec<_> = doubtful.par_iter_mut().zip(filed).map(refresh).collect();
        let new = doubtful.iter().zip(is_new).filter(|(_, is_new)| *is_new);
        index.file_cards(&new.map(|((log, _), _)| (&log.source, &log.filed)).collect::<Vec<_>>());
    }
}
