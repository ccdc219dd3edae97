//! One key for each file, however a log spells it, and which files a clue is about.

use std::borrow::Cow;

use globset::{GlobBuilder, GlobMatcher};

use crate::assembly::Root;
use crate::clue::Fact;
use crate::effect::Subject;
use crate::log_path::{LogPath, worktree};

pub struct Names(pub Root);

/// The files that a subject may mean.
pub enum Scope {
    File(String),
    /// A file, or else all that is in a folder of that name.
    Tree(String),
    Glob {
        folder: String,
        matcher: Option<GlobMatcher>,
    },
    /// Some of the files directly in this folder.
    Within(String),
    OneOf(Vec<String>),
}

impl Names {
    /// From the root; outside it, in full.
    pub fn path(&self, path: &LogPath) -> String {
        self.0.inside(path).unwrap_or_else(|| self.0.outside(path).0)
    }

    pub fn key(&self, path: &LogPath) -> String {
        let path = self.path(path);
        if self.0.ignores_case() { path.to_lowercase() } else { path }
    }

    pub fn key_of(&self, path: &str) -> String {
        if self.0.ignores_case() { path.to_lowercase() } else { path.to_owned() }
    }

    pub fn scope(&self, subject: &Subject) -> Scope {
        match subject {
            Subject::File(file) => Scope::File(self.key(file)),
            Subject::FirstOf(files) => {
                Scope::OneOf(files.iter().map(|file| self.key(file)).collect())
            }
            Subject::FileOrFolder(path) | Subject::CopyOf { copy: path, .. } => {
                Scope::Tree(self.key(path))
            }
            Subject::CopiesIn { folder, .. } => Scope::Within(self.key(folder)),
            Subject::Glob { folder, pattern } => {
                let mut glob = GlobBuilder::new(pattern);
                glob.literal_separator(true)
                    .backslash_escape(true)
                    .case_insensitive(self.0.ignores_case());
                Scope::Glob {
                    folder: self.key(folder),
                    matcher: glob.build().ok().map(|glob| glob.compile_matcher()),
                }
            }
        }
    }
}

/// The worktree that a path lies in, by its name. The files of all checkouts share their keys.
pub fn checkout(path: &LogPath) -> &str {
    let is_worktree = matches!(worktree::in_main_checkout(path), Cow::Owned(_));
    let inside = path.as_str().rsplit_once("worktrees/").filter(|_| is_worktree);
    inside.and_then(|(_, inside)| inside.split('/').next()).unwrap_or_default()
}

impl Scope {
    /// What a fact about these files means for one file, and whether that is as sure as the fact.
    pub fn applied<'a>(&self, fact: &'a Fact, key: &str) -> Option<(Cow<'a, Fact>, bool)> {
        let as_it_is = |is_sure| Some((Cow::Borrowed(fact), is_sure));
        let doubt = if fact.is_suspicion() { fact.clone() } else { Fact::MayHaveChanged };
        let perhaps = Some((Cow::Owned(doubt), false));
        match (self, fact) {
            (Self::File(file) | Self::Tree(file), _) if file == key => as_it_is(true),
            (Self::File(_), _) => None,
            (Self::OneOf(files), _) if !files.iter().any(|file| file == key) => None,
            (Self::OneOf(_), _) => as_it_is(matches!(fact, Fact::Removed)),
            (Self::Tree(folder), Fact::Removed) => below(key, folder).and(as_it_is(true)),
            // Had the new folder existed, the old one would have gone into it.
            (Self::Tree(folder), _) if let Some(original) = fact.extracts().next() => {
                Some((Cow::Owned(Fact::copy_of(original.file.join(below(key, folder)?))), false))
            }
            (Self::Tree(folder), _) => below(key, folder).and(perhaps),
            (Self::Within(folder), _) => {
                below(key, folder).filter(|rest| !rest.contains('/')).and(perhaps)
            }
            (Self::Glob { folder, matcher: None }, _) => below(key, folder).and(perhaps),
            (Self::Glob { folder, matcher: Some(matcher) }, _) => {
                let rest = below(key, folder).filter(|rest| matcher.is_match(rest))?;
                // The programs that walk folders differ in what they pass over.
                let is_plain = !matcher.glob().glob().contains("**")
                    && !rest.starts_with('.')
                    && !rest.contains("/.");
                as_it_is(
                    is_plain
                        && matches!(fact, Fact::Streamed(_) | Fact::Removed | Fact::Changed(_)),
                )
            }
        }
    }
}

/// The rest of a key below a folder's.
pub fn below<'a>(key: &'a str, folder: &str) -> Option<&'a str> {
    match folder {
        "" => Some(key).filter(|key| !LogPath::new(key).is_absolute()),
        _ => key.strip_prefix(folder.trim_end_matches('/'))?.strip_prefix('/'),
    }
}
