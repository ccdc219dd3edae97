//! Which files exist at a step, by the log so far and, failing that, by the repository's list.

use std::collections::BTreeMap;
use std::ops::Bound;

use foldhash::HashMap;
use globset::{GlobBuilder, GlobMatcher};

/// A glob or folder that holds more says little about any one file.
const MOST_FILES: usize = 2000;

pub struct Inventory<'a> {
    listed: &'a [String],
    pub proven: BTreeMap<String, FileState>,
    globs: HashMap<String, Glob<'a>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FileState {
    Present { lines: Option<u32> },
    Deleted,
}

/// What is known of a file, from the least to the most sure that it exists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Deleted,
    Unknown,
    /// The list is today's, so the file may have come later.
    Listed,
    Proven,
}

struct Glob<'a> {
    matcher: Option<GlobMatcher>,
    listed: Vec<&'a String>,
}

impl<'a> Inventory<'a> {
    pub fn new(listed: &'a [String]) -> Self {
        Self { listed, proven: BTreeMap::new(), globs: HashMap::default() }
    }

    pub fn state(&self, file: &str) -> Option<FileState> {
        self.proven.get(file).copied()
    }

    pub fn learn(&mut self, file: &str, state: FileState) {
        match self.proven.get_mut(file) {
            Some(known) => *known = state,
            None => _ = self.proven.insert(file.to_owned(), state),
        }
    }

    pub fn presence(&self, file: &str) -> Presence {
        match self.state(file) {
            Some(FileState::Present { .. }) => Presence::Proven,
            Some(FileState::Deleted) => Presence::Deleted,
            None if is_listed(self.listed, file) => Presence::Listed,
            None => Presence::Unknown,
        }
    }

    pub fn in_folder(&self, folder: &str) -> Vec<String> {
        self.existing(folder, files_in(self.listed, folder).iter(), |_| true)
    }

    /// As a shell expands it: `*` stays within a folder, and passes over hidden names.
    pub fn matching(&mut self, folder: &str, pattern: &str) -> Vec<String> {
        let key = format!("{folder}\0{pattern}");
        let is_hidden = |path: &str| path.starts_with('.') || path.contains("/.");
        let matches = |matcher: &Option<GlobMatcher>, file: &str| {
            let rest = file[folder.len()..].trim_start_matches('/');
            (is_hidden(pattern) || !is_hidden(rest))
                && matcher.as_ref().is_some_and(|glob| glob.is_match(rest))
        };
        let candidates = files_in(self.listed, folder);
        self.globs.entry(key.clone()).or_insert_with(|| {
            let glob =
                GlobBuilder::new(pattern).literal_separator(true).backslash_escape(true).build();
            let matcher = glob.ok().map(|glob| glob.compile_matcher());
            let listed = candidates.iter().filter(|file| matches(&matcher, file)).collect();
            Glob { matcher, listed }
        });
        let glob = &self.globs[&key];
        self.existing(folder, glob.listed.iter().copied(), |file| matches(&glob.matcher, file))
    }

    fn existing(
        &self,
        folder: &str,
        listed: impl ExactSizeIterator<Item = &'a String>,
        accepts: impl Fn(&str) -> bool,
    ) -> Vec<String> {
        if listed.len() > MOST_FILES {
            return Vec::new();
        }
        let prefix = folder_prefix(folder);
        let from_prefix =
            self.proven.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded));
        let proven = from_prefix
            .take_while(|(file, _)| file.starts_with(&prefix))
            .take(MOST_FILES)
            .filter(|(file, state)| **state != FileState::Deleted && accepts(file));
        let mut files: Vec<_> = proven.map(|(file, _)| file.clone()).collect();
        files.extend(listed.filter(|file| self.state(file) != Some(FileState::Deleted)).cloned());
        files.sort_unstable();
        files.dedup();
        files
    }
}

pub fn is_listed(listed: &[String], file: &str) -> bool {
    listed.binary_search_by(|listed| listed.as_str().cmp(file)).is_ok()
}

/// The part of a sorted list that lies in `folder`, at any depth.
pub fn files_in<'a>(listed: &'a [String], folder: &str) -> &'a [String] {
    let prefix = folder_prefix(folder);
    let from_first = &listed[listed.partition_point(|file| *file < prefix)..];
    &from_first[..from_first.partition_point(|file| file.starts_with(&prefix))]
}

fn folder_prefix(folder: &str) -> String {
    if folder.is_empty() { String::new() } else { format!("{folder}/") }
}
