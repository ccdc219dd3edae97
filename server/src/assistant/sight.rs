//! What the assistant can see of a replay.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use parking_lot::{Mutex, MutexGuard, RwLock, RwLockReadGuard};

use super::reply::Names;
use crate::citymap::Listing;
use crate::confine::{file_inside, text_inside};
use crate::imports::{ImportGraph, Project};
use crate::replay::{Replay, Trust};
use crate::review::Review;
use crate::rpc::protocol::PastText;
use crate::secrets::is_secret_file;
use crate::trace::{StepId, Trace};

/// A replay, held for the length of an answer without holding its lock.
#[derive(Clone)]
pub struct Topic {
    replay: Arc<RwLock<Replay>>,
    root: Option<PathBuf>,
}

pub struct Sight<'a> {
    pub replay: RwLockReadGuard<'a, Replay>,
    /// Absent unless the repository is at hand and trusted.
    pub root: Option<&'a Path>,
}

/// What has been learned of a repository's sources. It lives as long as their map.
#[derive(Default)]
pub struct Survey {
    names: OnceLock<Names>,
    project: OnceLock<Project>,
    graph: Mutex<ImportGraph>,
}

impl Topic {
    pub fn new(replay: Arc<RwLock<Replay>>, trust: &Trust) -> Self {
        let root = replay.read().trusted_root(trust).ok().map(Path::to_owned);
        Self { replay, root }
    }

    pub fn sight(&self) -> Sight<'_> {
        Sight { replay: self.replay.read(), root: self.root.as_deref() }
    }
}

impl Sight<'_> {
    pub fn review(&self) -> Review<'_> {
        Review::of(self.replay.trace().map(Trace::steps).unwrap_or_default())
    }

    pub fn trusted_root(&self) -> Result<&Path> {
        self.root.context("The repository is missing or not trusted. Locate or confirm it first.")
    }

    /// The files on the map, but for ghosts.
    pub fn files(&self) -> impl Iterator<Item = &str> + Clone {
        self.replay.city().standing_files()
    }

    /// Without the repository, the map still holds the files that the session deleted.
    pub fn names(&self) -> &Names {
        self.replay.survey.names.get_or_init(|| {
            let review = self.root.is_none().then(|| self.review());
            let files = review.iter().flat_map(|review| &review.files);
            let deleted: HashSet<_> =
                files.filter(|file| file.deleted).map(|file| file.path).collect();
            Names::new(self.files().filter(|path| !deleted.contains(path)))
        })
    }

    pub fn project(&self, root: &Path) -> &Project {
        self.replay.survey.project.get_or_init(|| Project::new(root, self.files()))
    }

    /// With the links of these files in it.
    pub fn imports(&self, files: &[&str]) -> MutexGuard<'_, ImportGraph> {
        let mut graph = self.replay.survey.graph.lock();
        if let Some(root) = self.root {
            graph.explore(root, self.project(root), files);
        }
        graph
    }

    /// Neither secret nor ignored. Without a repository, only the name can tell.
    pub fn check_shareable(&self, path: &str) -> Result<()> {
        let is_plain = path.split(['/', '\\']).all(|name| !matches!(name, "" | "." | ".."));
        ensure!(is_plain, "{path} is no path from the repository's root.");
        let is_ignored = |path: &str| {
            self.root.is_some_and(|root| match root.join(path).symlink_metadata() {
                Ok(_) => Listing::ignores(root, path),
                Err(_) => Listing::would_ignore(root, path),
            })
        };
        // A link may give a secret file a harmless name.
        let real = self.root.and_then(|root| {
            let file = file_inside(root, path).ok()?.canonicalize().ok()?;
            let inside = file.strip_prefix(root.canonicalize().ok()?).ok()?;
            Some(inside.to_string_lossy().replace('\\', "/"))
        });
        for name in [Some(path), real.as_deref()].into_iter().flatten() {
            ensure!(!is_secret_file(name), "{path} may hold secrets, so it is not sent.");
            ensure!(!is_ignored(name), "{path} is ignored by git, so it is not sent.");
        }
        Ok(())
    }

    /// Today's text of a file that a model may read.
    pub fn shareable_text(&self, path: &str) -> Result<String> {
        let text = text_inside(self.trusted_root()?, path);
        let text = text.map_err(|refusal| anyhow!("{path} {refusal}."))?;
        self.check_shareable(path).map(|()| text)
    }

    /// The same for its text just after a step.
    pub fn shareable_past(&self, path: &str, step: StepId) -> Result<PastText> {
        self.check_shareable(path)?;
        self.replay.past_in(self.root)?.text_after(path, Some(step))
    }
}
