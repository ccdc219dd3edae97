//! A file at any step, and a line back to the step that wrote it.
//!
//! `index` knows which steps bear on a file. `story` fetches their clues from the log, links the
//! file's versions, and passes what is known along the links. The rest asks questions of a story.

mod authors;
mod change;
mod index;
mod marks;
mod naming;
mod story;
mod text;
mod version;
mod witness;

pub use authors::Writing;
pub use version::{Reliance, Standing, Version};

use std::path::Path;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use parking_lot::Mutex;
use rayon::prelude::*;

use crate::adapters::{Log, LogError};
use crate::trace::{StepId, Trace};
use index::Index;
pub use story::Story;
pub use witness::Blob;

/// All that a history is told from.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub log: &'a Log,
    pub trace: &'a Trace,
    /// Only a trusted one.
    pub root: Option<&'a Path>,
}

/// A moment of a session. Each step has two: just before it, and just after it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(u32);

/// What has been worked out so far. It holds for one state of the log.
#[derive(Default)]
pub struct History {
    index: OnceLock<Index>,
    /// The commit that the session started from.
    commit: OnceLock<Option<gix::ObjectId>>,
    edited_names: OnceLock<witness::EditedNames>,
    /// First texts that another session suggests, by key.
    supposed: Mutex<HashMap<String, Blob>>,
    /// By the file, and by whether the repository was at hand.
    stories: Mutex<HashMap<(String, bool), Arc<Story>>>,
}

impl History {
    pub fn story(&self, sources: Sources, path: &str) -> Result<Arc<Story>, LogError> {
        let key = (self.index(sources).names.key_of(path), sources.root.is_some());
        if let Some(known) = self.stories.lock().get(&key) {
            return Ok(Arc::clone(known));
        }
        let story = Arc::new(Story::tell(self, sources, path)?);
        Ok(Arc::clone(self.stories.lock().entry(key).or_insert(story)))
    }

    /// Lets reconstructions of the file start from this text, if it fits. Nothing becomes certain.
    pub fn suppose(&self, sources: Sources, path: &str, first: Blob) {
        let key = self.index(sources).names.key_of(path);
        self.supposed.lock().insert(key.clone(), first);
        self.stories.lock().remove(&(key, sources.root.is_some()));
    }

    /// Works out the files that have too many steps to do so while someone waits.
    pub fn prepare(&self, sources: Sources) {
        let index = self.index(sources);
        // What fails here fails again when it is asked for, and is reported then.
        if index.has_many_unlisted() {
            index.unlisted(sources).ok();
        }
        index.busy_files().into_par_iter().for_each(|path| drop(self.story(sources, path)));
    }

    /// Whether any step named the file.
    pub fn knows(&self, sources: Sources, path: &str) -> bool {
        let index = self.index(sources);
        !index.steps_of(&index.names.key_of(path)).is_empty()
    }

    /// The steps of all agents, by time.
    pub fn steps(&self, sources: Sources) -> &[StepId] {
        &self.index(sources).steps
    }

    /// The places among those steps at which the user's prompts came.
    pub fn turns(&self, sources: Sources) -> &[u32] {
        &self.index(sources).turns
    }

    fn index(&self, sources: Sources) -> &Index {
        self.index.get_or_init(|| Index::of(sources))
    }
}

impl Tick {
    pub const START: Self = Self(0);

    /// For the place after the last step, the session's end.
    pub fn before(step: u32) -> Self {
        Self(2 * step + 1)
    }

    pub fn after(step: u32) -> Self {
        Self(2 * step + 2)
    }

    /// Just after this many steps.
    pub fn played(steps: u32) -> Self {
        Self(2 * steps)
    }

    /// The fewest steps that reach it.
    fn steps_to_reach(self) -> u32 {
        self.0.div_ceil(2)
    }

    fn steps_done(self) -> u32 {
        self.0 / 2
    }

    fn next(self) -> Self {
        Self(self.0 + 1)
    }
}
