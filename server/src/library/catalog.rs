//! Every log that was found, as it was last seen.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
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
        let mut known: HashMap<_, _> = self
            .shelves
            .drain(..)
            .flat_map(|shelf| shelf.logs)
            .map(|log| (log.source.clone(), log))
            .collect();
        let find =
            |(adapter, folder): &Folder| (adapter.sources_in(folder), adapter.titles_near(folder));
        let found: Vec<_> = folders.par_iter().map(find).collect();
        for ((adapter, folder), (sources, titles)) in folders.iter().zip(found) {
            let recall = |source: Source| {
                known.remove(&source).unwrap_or(Known {
                    source,
                    filed: Filed::default(),
                    is_indexed: false,
                    changed_at: None,
                })
            };
            let logs = sources.into_iter().map(recall).collect();
            let mut shelf = Shelf { adapter: *adapter, folder: folder.clone(), titles, logs };
            shelf.update(|_| true, !is_first, index);
            self.shelves.push(shelf);
        }
        if is_first || !known.is_empty() {
            index.prune(self.shelves.iter().flat_map(|shelf| &shelf.logs).map(|log| &log.source));
        }
    }

    /// Looks at these files alone. A subagent's log counts as a sign of its session's life.
    /// Says whether each was a known log, or a part of one.
    pub fn revisit(&mut self, paths: &HashSet<PathBuf>, index: &Index) -> bool {
        let mut unknown: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let mut is_whole = true;
        let owners: HashMap<_, _> = (paths.iter().filter(|path| path.is_file()))
            .flat_map(|path| {
                path.ancestors()
                    .skip(1)
                    .take(3)
                    .filter_map(move |above| Some((above.file_name()?, path)))
            })
            .collect();
        for shelf in &mut self.shelves {
            for log in &mut shelf.logs {
                let id = log.filed.card.as_ref().map(|card| card.session.id.as_ref());
                let part = id
                    .and_then(|id: &std::ffi::OsStr| owners.get(id))
                    .filter(|part| ***part != log.source.path);
                if let Some(part) = part {
                    (log.changed_at, log.is_indexed) = (Some(Timestamp::now()), false);
                    unknown.remove(part.as_path());
                }
                // A store may have gained or lost sessions.
                if log.source.session.is_none() && paths.contains(&log.source.path) {
                    unknown.remove(log.source.path.as_path());
                    is_whole &= log.source.path.exists();
                }
            }
            if paths.iter().any(|path| path.starts_with(&shelf.folder)) {
                shelf.titles = shelf.adapter.titles_near(&shelf.folder);
                shelf.update(|source| paths.contains(&source.path), true, index);
            }
        }
        is_whole && unknown.is_empty()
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
            row.active_at =
                row.active_at.filter(|ended| *ended < now + RUNS_FOR).max(log.changed_at);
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
