//! Learns from the system when logs change, in folders that need not exist yet.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify::event::{EventKind, EventKindMask, ModifyKind, RemoveKind};
use notify::{Config, ErrorKind, Event, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;

const LOG_EXTENSIONS: [&str; 5] = ["jsonl", "json", "zst", "db", "db-wal"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// The folder's own entries.
    Shallow,
    Deep,
}

pub enum Sign {
    /// A log or a folder changed, came or went.
    Path(PathBuf),
    /// Events were lost, so anything may have changed.
    Anything,
}

pub struct Watch {
    /// Absent when the system has no more to give.
    watcher: Option<RecommendedWatcher>,
    folders: Arc<Mutex<Folders>>,
}

#[derive(Default)]
struct Folders {
    wanted: Vec<PathBuf>,
    /// A watch stays with a folder that is renamed, and so misses one that takes its name.
    renamed: HashSet<PathBuf>,
    /// One of them, or one that was made below them, got no watch.
    is_exhausted: bool,
}

impl Folders {
    fn concern(&self, path: &Path) -> bool {
        self.wanted.iter().any(|folder| path.starts_with(folder) || folder.starts_with(path))
    }
}

impl Watch {
    pub fn new(tell: impl Fn(Sign) + Send + 'static) -> Self {
        let folders = Arc::<Mutex<Folders>>::default();
        let shared = Arc::clone(&folders);
        let handle = move |event: notify::Result<Event>| match event {
            Ok(event) if !event.need_rescan() => {
                let mut folders = shared.lock();
                for path in event.paths.into_iter().filter(|path| is_telling(path, event.kind)) {
                    if matches!(event.kind, EventKind::Modify(ModifyKind::Name(_)))
                        && folders.wanted.iter().any(|folder| folder.starts_with(&path))
                    {
                        folders.renamed.insert(path.clone());
                    }
                    if folders.concern(&path) {
                        tell(Sign::Path(path));
                    }
                }
            }
            lost => {
                shared.lock().is_exhausted |= is_exhaustion(&lost);
                tell(Sign::Anything);
            }
        };
        // Reading a log must not count as an event.
        let kinds = EventKindMask::CORE - EventKindMask::MODIFY_META;
        let watcher = RecommendedWatcher::new(handle, Config::default().with_event_kinds(kinds));
        Self { watcher: watcher.ok(), folders }
    }

    /// The system's limit on watches is used up, so the owner must look now and then.
    pub fn is_blind(&self) -> bool {
        self.watcher.is_none() || self.folders.lock().is_exhausted
    }

    /// A folder that is missing is awaited in the nearest one above it. Call it again after each
    /// sign from a folder, and look at the files afterwards: they may have changed in between.
    pub fn aim(&mut self, wanted: &[(PathBuf, Reach)]) {
        self.folders.lock().wanted = wanted.iter().map(|(folder, _)| folder.clone()).collect();
        let Some(watcher) = &mut self.watcher else { return };
        let renamed = std::mem::take(&mut self.folders.lock().renamed);
        renamed.iter().for_each(|folder| drop(watcher.unwatch(folder)));
        let mut aimed = BTreeMap::new();
        // A folder may be made just before the one above it is watched.
        while let Some(folders) = Some(existing(wanted)).filter(|folders| *folders != aimed) {
            let watched = watcher.watched_paths().unwrap_or_default();
            let reach =
                |mode| if mode == RecursiveMode::Recursive { Reach::Deep } else { Reach::Shallow };
            let mut watched: BTreeMap<_, _> =
                watched.iter().map(|own| (own.path.clone(), reach(own.recursive_mode))).collect();
            watched.retain(|folder, reach| {
                folders.get(folder) == Some(reach) || watcher.unwatch(folder).is_err()
            });
            for (folder, reach) in
                folders.iter().filter(|(folder, _)| !watched.contains_key(*folder))
            {
                let mode = match reach {
                    Reach::Shallow => RecursiveMode::NonRecursive,
                    Reach::Deep => RecursiveMode::Recursive,
                };
                let watched = watcher.watch(folder, mode);
                self.folders.lock().is_exhausted |= is_exhaustion(&watched);
            }
            aimed = folders;
        }
    }
}

fn is_exhaustion<T>(result: &notify::Result<T>) -> bool {
    result.as_ref().is_err_and(|error| matches!(error.kind, ErrorKind::MaxFilesWatch))
}

/// Without those that a deep watch above them covers.
fn existing(wanted: &[(PathBuf, Reach)]) -> BTreeMap<PathBuf, Reach> {
    let mut folders = BTreeMap::new();
    for (folder, reach) in wanted {
        let Some(nearest) = folder.ancestors().find(|above| above.is_dir()) else { continue };
        let reach = if nearest == folder { *reach } else { Reach::Shallow };
        let held = folders.entry(nearest.to_owned()).or_insert(reach);
        *held = reach.max(*held);
    }
    let all = folders.clone();
    folders.retain(|folder, _| {
        !folder.ancestors().skip(1).any(|above| all.get(above) == Some(&Reach::Deep))
    });
    folders
}

/// Agents and editors keep busy files of other kinds beside their logs.
fn is_telling(path: &Path, kind: EventKind) -> bool {
    let is_log = path.extension().is_some_and(|own| LOG_EXTENSIONS.iter().any(|log| own == *log));
    let may_have_been_folder = matches!(
        kind,
        EventKind::Remove(RemoveKind::Folder | RemoveKind::Any)
            | EventKind::Modify(ModifyKind::Name(_))
    );
    is_log || path.is_dir() || (may_have_been_folder && !path.exists())
}
