//! The names of a repository's files.

use std::collections::{BinaryHeap, HashSet};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use ignore::{DirEntry, WalkBuilder, WalkState};
use parking_lot::Mutex;

use super::git::{enclosing_repository, has_endless_rules};

/// Files and folders together. Past it, those nearest to the root are kept.
const MAX_ENTRIES: usize = 250_000;

/// Names in one path. The layout recurses once for each.
pub const MAX_DEPTH: usize = 128;

const VERSION_CONTROL: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

/// Every file that git would not ignore, hidden ones included. Links to folders are not followed,
/// and what cannot be read is left out.
#[derive(Debug)]
pub struct Listing {
    pub root: PathBuf,
    /// Sorted, from the root, with `/`.
    pub files: Vec<String>,
    /// The files that are links, which may lead anywhere.
    pub(super) links: HashSet<String>,
    pub truncated: bool,
}

impl Listing {
    pub fn of(root: &Path) -> Self {
        Self::limited(root, MAX_ENTRIES)
    }

    /// Whether a file that exists would be left out. Only the folders above it are read.
    pub fn ignores(root: &Path, path: &str) -> bool {
        let file = root.join(path);
        let wanted = file.clone();
        let mut walker = walker(root);
        walker.filter_entry(move |entry| wanted.starts_with(entry.path()) && !is_off_limits(entry));
        !walker.build().flatten().any(|entry| entry.path() == file)
    }

    /// The same by the rules alone, for a file that need not exist.
    pub fn would_ignore(root: &Path, path: &str) -> bool {
        let mut above = Path::new(path).ancestors().skip(1);
        path.split('/').any(|name| VERSION_CONTROL.iter().any(|own| name.eq_ignore_ascii_case(own)))
            || above.any(|folder| has_endless_rules(&root.join(folder)))
            || walker(root)
                .build_matchers()
                .iter_mut()
                .any(|rules| rules.matched(path, false).is_ignore())
    }

    fn limited(root: &Path, limit: usize) -> Self {
        let nearest = Mutex::new(Nearest { entries: BinaryHeap::new(), limit, truncated: false });
        walker(root).build_parallel().run(|| {
            Box::new(|found| match found.ok().and_then(|found| Entry::new(root, &found)) {
                Some(entry) => nearest.lock().offer(entry),
                None => WalkState::Continue,
            })
        });
        let Nearest { entries, truncated, .. } = nearest.into_inner();
        let links = entries.iter().filter(|entry| entry.kind == Kind::Link);
        let links = links.map(|entry| entry.path.clone()).collect();
        let files = entries.into_iter().filter(|entry| entry.kind != Kind::Folder);
        let mut files: Vec<_> = files.map(|entry| entry.path).collect();
        files.sort_unstable();
        // Names that are not Unicode can come out alike.
        files.dedup();
        Self { root: root.to_owned(), files, links, truncated }
    }
}

fn walker(root: &Path) -> WalkBuilder {
    let repository = enclosing_repository(root);
    let reads_rules = !root.ancestors().any(has_endless_rules);
    let mut walker = WalkBuilder::new(root);
    walker
        .hidden(false)
        .git_ignore(reads_rules)
        .git_exclude(reads_rules)
        // `.ignore` hides files from searches, not from the repository.
        .ignore(false)
        // A tree without git still means its own `.gitignore`, but none from above it.
        .require_git(repository.is_some())
        .parents(repository.is_some_and(|repository| repository != root))
        .current_dir(repository.unwrap_or(root))
        .filter_entry(|entry| !is_off_limits(entry));
    walker
}

fn is_off_limits(entry: &DirEntry) -> bool {
    let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
    VERSION_CONTROL.iter().any(|name| entry.file_name() == *name)
        || (is_folder && has_endless_rules(entry.path()))
}

/// Ordered by depth first, so a folder comes before all that it holds.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    depth: usize,
    path: String,
    kind: Kind,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Folder,
    File,
    Link,
}

impl Entry {
    fn new(root: &Path, found: &DirEntry) -> Option<Self> {
        let kind = match found.file_type().filter(|_| found.depth() > 0)? {
            kind if kind.is_dir() => Kind::Folder,
            kind if kind.is_file() => Kind::File,
            kind if kind.is_symlink() && found.path().is_file() => Kind::Link,
            _ => return None,
        };
        let path = found.path().strip_prefix(root).ok()?.to_string_lossy();
        Some(Self { depth: found.depth(), path: path.replace(MAIN_SEPARATOR, "/"), kind })
    }
}

/// The least entries seen so far. They end up the same in whatever order the threads offer them.
struct Nearest {
    entries: BinaryHeap<Entry>,
    limit: usize,
    truncated: bool,
}

impl Nearest {
    fn offer(&mut self, entry: Entry) -> WalkState {
        let depth = entry.depth;
        if depth > MAX_DEPTH {
            self.truncated = true;
            return WalkState::Skip;
        }
        self.entries.push(entry);
        if self.entries.len() <= self.limit {
            return WalkState::Continue;
        }
        self.entries.pop();
        self.truncated = true;
        let has_room_below = self.entries.peek().is_some_and(|farthest| farthest.depth > depth);
        if has_room_below { WalkState::Continue } else { WalkState::Skip }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn past_the_limit_the_entries_nearest_to_the_root_are_kept() {
        let root = tempfile::tempdir().unwrap();
        let deep = (0..60).map(|n| format!("a/{n}/deep.txt"));
        for path in deep.chain(["a/!.txt", "top.txt", "z/near.txt"].map(String::from)) {
            let file = root.path().join(path);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        // Three entries at the top, 62 below them, and 60 at the bottom.
        for _ in 0..10 {
            let partial = Listing::limited(root.path(), 67);
            assert!(partial.truncated);
            let kept = ["a/!.txt", "a/0/deep.txt", "a/1/deep.txt", "top.txt", "z/near.txt"];
            assert_eq!(partial.files, kept);
        }
        assert!(Listing::limited(root.path(), 124).truncated);
        assert!(!Listing::limited(root.path(), 125).truncated);
    }
}
