//! Files that git's history shows to change together.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use gix::objs::tree::EntryRef;
use gix::objs::{Kind, TreeRefIter};
use gix::{ObjectId, Repository};
use rayon::prelude::*;

use crate::citymap::open_repository;

const MOST_COMMITS: usize = 5_000;
/// A commit of more files is a sweep, and ties none of them together.
const MOST_FILES: usize = 30;
/// Habits change, so only so many of a file's latest commits count.
const MOST_OWN_COMMITS: usize = 30;
const FEWEST_SHARED: usize = 3;
/// In percent of the commits that changed the edited file.
const USUAL_SHARE: usize = 60;
const MOST_NESTED: usize = 64;
const CACHE_BYTES: usize = 16 << 20;

pub struct Companion {
    pub path: String,
    /// The edited file.
    pub of: String,
    /// So many of that file's `commits` changed both.
    pub shared: usize,
    pub commits: usize,
}

/// The closest first. All paths are from `root`, which may lie below the top of the work tree.
pub fn of(root: &Path, edited: &[&str]) -> Vec<Companion> {
    let Some((repository, top)) = open_repository(root) else { return vec![] };
    let below = root.strip_prefix(top).unwrap_or(Path::new("")).iter();
    let prefix: String = below.map(|name| format!("{}/", name.to_string_lossy())).collect();
    let edited: HashSet<_> = edited.iter().copied().collect();
    let commits = recent_commits(&repository);
    let share = commits.len().div_ceil(rayon::current_num_threads()).max(64);
    let changes = commits.par_chunks(share).flat_map_iter(|commits| {
        let repository = open_repository(root).map(|(mut repository, _)| {
            repository.objects.set_pack_cache(|| Box::<Decoded>::default());
            repository
        });
        let changes = commits.iter().filter_map(|&(old, new)| {
            let mut files = vec![];
            differences(repository.as_ref()?, [old, Some(new)], "", &mut files)?;
            let inside = files.iter().filter_map(|file| file.strip_prefix(&prefix));
            let files: Vec<_> = inside.map(str::to_owned).collect();
            files.iter().any(|file| edited.contains(&**file)).then_some(files)
        });
        changes.collect::<Vec<_>>()
    });
    let changes: Vec<_> = changes.collect();

    let mut counts = HashMap::<_, usize>::default();
    for files in &changes {
        for own in files.iter().filter(|file| edited.contains(file.as_str())) {
            if counts.get(&(own, own)) != Some(&MOST_OWN_COMMITS) {
                files.iter().for_each(|other| *counts.entry((own, other)).or_default() += 1);
            }
        }
    }
    let usual = counts.iter().filter_map(|(&(own, other), &shared)| {
        let commits = counts[&(own, own)];
        (own != other && shared >= FEWEST_SHARED && 100 * shared >= USUAL_SHARE * commits)
            .then(|| Companion { path: other.clone(), of: own.clone(), shared, commits })
    });
    let mut usual: Vec<_> = usual.collect();
    usual.sort_by(|a, b| (b.shared, &a.path, &a.of).cmp(&(a.shared, &b.path, &b.of)));
    usual
}

/// Whether git shows that the file came only after this commit.
pub fn came_later(repository: &Repository, commit: ObjectId, file: &Path) -> bool {
    let holds = |commit: ObjectId| {
        let tree = repository.find_commit(commit).ok()?.tree().ok()?;
        Some(tree.lookup_entry_by_path(file).ok()?.is_some())
    };
    holds(commit) == Some(false)
        && repository.head_id().is_ok_and(|head| holds(head.detach()) == Some(true))
}

/// The trees before and after each commit that is no merge, nearest to `HEAD` first.
fn recent_commits(repository: &Repository) -> Vec<(Option<ObjectId>, ObjectId)> {
    let mut waiting = VecDeque::from_iter(repository.head_id().ok().map(|head| head.detach()));
    let (mut trees, mut commits) = (HashMap::default(), vec![]);
    let mut seen = HashSet::default();
    while let Some(id) = waiting.pop_front().filter(|_| trees.len() <= MOST_COMMITS) {
        let Ok(commit) = repository.find_commit(id) else { continue };
        let Ok(tree) = commit.tree_id() else { continue };
        let parents: Vec<_> = commit.parent_ids().map(|parent| parent.detach()).collect();
        trees.insert(id, tree.detach());
        commits.extend((parents.len() < 2).then_some((parents.first().copied(), tree.detach())));
        waiting.extend(parents.into_iter().filter(|parent| seen.insert(*parent)));
    }
    let with_trees = commits.into_iter().filter_map(|(parent, tree)| match parent {
        Some(parent) => Some((Some(*trees.get(&parent)?), tree)),
        None => Some((None, tree)),
    });
    with_trees.collect()
}

/// Adds the files that differ between two trees. `None` if they are too many, or cannot be read.
fn differences(
    repository: &Repository,
    trees: [Option<ObjectId>; 2],
    folder: &str,
    files: &mut Vec<String>,
) -> Option<()> {
    if folder.matches('/').count() > MOST_NESTED {
        return None;
    }
    let read = |tree: Option<ObjectId>| match tree {
        Some(tree) => repository.find_tree(tree).ok().map(Some),
        None => Some(None),
    };
    let objects = [read(trees[0])?, read(trees[1])?];
    let [mut old, mut new] = objects.each_ref().map(|tree| {
        let bytes = tree.as_ref().map_or(&[][..], |tree| &tree.data);
        TreeRefIter::from_bytes(bytes, repository.object_hash()).map_while(Result::ok).peekable()
    });
    loop {
        let order = match (old.peek(), new.peek()) {
            (None, None) => return Some(()),
            (Some(old), Some(new)) if old.filename == new.filename => Ordering::Equal,
            (Some(old), Some(new)) => old.cmp(new),
            (old, _) => {
                if old.is_some() {
                    Ordering::Less
                } else {
                    Ordering::Greater
                }
            }
        };
        let pair = [old.next_if(|_| order.is_le()), new.next_if(|_| order.is_ge())];
        if pair[0].map(|entry| entry.oid) == pair[1].map(|entry| entry.oid) {
            continue;
        }
        let path = format!("{folder}{}", pair[0].or(pair[1])?.filename);
        let subtree = |entry: Option<EntryRef>| {
            entry.filter(|entry| entry.mode.is_tree()).map(|entry| entry.oid.to_owned())
        };
        match pair.map(subtree) {
            [None, None] if files.len() == MOST_FILES => return None,
            [None, None] => files.push(path),
            subtrees => differences(repository, subtrees, &(path + "/"), files)?,
        }
    }
}

/// A packed tree is stored as a change to its neighbour in history, which was mostly just read.
#[derive(Default)]
struct Decoded {
    objects: HashMap<(u32, u64), (Vec<u8>, Kind, usize)>,
    bytes: usize,
}

impl gix::odb::pack::cache::DecodeEntry for Decoded {
    fn put(&mut self, pack: u32, offset: u64, data: &[u8], kind: Kind, packed_size: usize) {
        if self.bytes > CACHE_BYTES {
            *self = Self::default();
        }
        self.bytes += data.len();
        self.objects.insert((pack, offset), (data.to_vec(), kind, packed_size));
    }

    fn get(&mut self, pack: u32, offset: u64, out: &mut Vec<u8>) -> Option<(Kind, usize)> {
        let (data, kind, packed_size) = self.objects.get(&(pack, offset))?;
        out.clone_from(data);
        Some((*kind, *packed_size))
    }
}
