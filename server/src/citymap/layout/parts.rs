//! The folder tree, weighed so roughly that one more file hardly ever changes a weight.

use crate::repo_path::folder_of;
use std::cmp::Reverse;
use std::ops::Range;

/// Most folders have fewer files of their own than this, and those all weigh the same.
const MANY_FILES: usize = 48;
/// From there on, the weight changes only when the count has grown this many times.
const CLASS_RATIO: usize = 6;

pub struct Part<'a> {
    pub weight: usize,
    pub files: usize,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    /// A folder's own files, as indexes into the paths.
    Files(Vec<usize>),
    /// Heavy parts come first, so that light ones share a strip instead of taking one each.
    Folder { path: &'a str, parts: Vec<Part<'a>> },
}

impl<'a> Part<'a> {
    /// The deepest folder that holds all of a run of the sorted paths.
    pub fn folder(paths: &'a [String], run: Range<usize>) -> Self {
        let prefix = shared_folder(&paths[run.start], &paths[run.end - 1]);
        let (mut own, mut parts, mut next) = (vec![], vec![], run.start);
        while next < run.end {
            if let Some(slash) = paths[next][prefix.len()..].find('/') {
                let child = &paths[next][..=prefix.len() + slash];
                let files = paths[next..run.end].partition_point(|path| path.starts_with(child));
                parts.push(Self::folder(paths, next..next + files));
                next += files;
            } else {
                own.push(next);
                next += 1;
            }
        }
        if !own.is_empty() {
            parts.insert(0, Self::files(own));
        }
        parts.sort_by_key(|part| Reverse(part.weight.ilog(4)));
        let weight = parts.iter().map(|part| part.weight).sum();
        Self { weight, files: run.len(), kind: Kind::Folder { path: folder_of(prefix), parts } }
    }

    fn files(own: Vec<usize>) -> Self {
        let class = (own.len() / MANY_FILES).checked_ilog(CLASS_RATIO);
        let weight = class.map_or(1, |class| 2 * CLASS_RATIO.pow(class + 1));
        Self { weight, files: own.len(), kind: Kind::Files(own) }
    }
}

/// With its last slash; empty for the root.
fn shared_folder<'a>(first: &'a str, last: &str) -> &'a str {
    let shared = first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
    let slash = first.as_bytes()[..shared].iter().rposition(|&byte| byte == b'/');
    &first[..slash.map_or(0, |at| at + 1)]
}
