//! Texts from outside the log: today's file, and git's from before the session.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use gix::ObjectId;
use jiff::Timestamp;

use super::{History, Sources};
use crate::citymap::open_repository;
use crate::confine::file_inside;
use crate::trace::Session;

const MAX_TEXT_BYTES: u64 = 8 << 20;
/// How far back from `HEAD` the session's start is looked for.
const MAX_COMMITS: usize = 10_000;

pub struct Today {
    /// `None` for a file that is no UTF-8 text, or too large.
    pub text: Option<String>,
    pub written: Timestamp,
    /// When it was last written, renamed or otherwise handled, where the system says.
    pub handled: Option<Timestamp>,
}

pub enum Blob {
    Absent,
    Text(String),
}

pub struct Witnesses<'a> {
    root: Option<&'a Path>,
    /// With the commit, and the root's place in the work tree.
    git: Option<(gix::Repository, ObjectId, PathBuf)>,
}

impl<'a> Witnesses<'a> {
    pub fn of(history: &History, Sources { root, trace, .. }: Sources<'a>) -> Self {
        let git = root.and_then(|root| {
            let (repository, top) = open_repository(root)?;
            let commit =
                (*history.commit.get_or_init(|| commit_at_start(&repository, &trace.session)))?;
            Some((repository, commit, root.strip_prefix(top).ok()?.to_owned()))
        });
        Self { root, git }
    }

    pub fn today(&self, path: &str) -> Option<Today> {
        let file = file_inside(self.root?, path).ok()?;
        let bytes = (file.metadata().ok()?.len() <= MAX_TEXT_BYTES).then(|| fs::read(&file).ok());
        // Asked afterwards, so that a write in between cannot give a new text an old date.
        let facts = file.metadata().ok()?;
        let written = facts.modified().ok()?.try_into().ok()?;
        Some(Today { text: bytes.flatten().and_then(as_text), written, handled: handled(&facts) })
    }

    pub fn blob(&self, path: &str) -> Option<Blob> {
        let (repository, commit, folder) =
            self.git.as_ref().filter(|_| Path::new(path).is_relative())?;
        let tree = repository.find_commit(*commit).ok()?.tree().ok()?;
        let Some(entry) = tree.lookup_entry_by_path(folder.join(path)).ok()? else {
            return Some(Blob::Absent);
        };
        let size = repository.find_header(entry.object_id()).ok()?.size();
        let blob =
            (entry.mode().is_blob() && size <= MAX_TEXT_BYTES).then(|| entry.object().ok())??;
        as_text(blob.detach().data).map(Blob::Text)
    }
}

fn as_text(bytes: Vec<u8>) -> Option<String> {
    String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))
}

#[cfg(unix)]
fn handled(file: &Metadata) -> Option<Timestamp> {
    Timestamp::from_second(std::os::unix::fs::MetadataExt::ctime(file)).ok()
}

#[cfg(not(unix))]
fn handled(_: &Metadata) -> Option<Timestamp> {
    None
}

/// The one that the log names, or where the reflog had `HEAD` then, or the last before that time.
fn commit_at_start(repository: &gix::Repository, session: &Session) -> Option<ObjectId> {
    let exists = |id: &ObjectId| repository.find_commit(*id).is_ok();
    let named = session.commit.as_ref().and_then(|hex| ObjectId::from_hex(hex.as_bytes()).ok());
    named.filter(exists).or_else(|| {
        let start = session.started_at?.as_second();
        head_at(repository, start).filter(exists).or_else(|| last_before(repository, start))
    })
}

fn head_at(repository: &gix::Repository, second: i64) -> Option<ObjectId> {
    let head = repository.head().ok()?;
    let mut reflog = head.log_iter();
    let moves = reflog.all().ok()??.filter_map(Result::ok);
    Some(moves.take_while(|moved| moved.signature.seconds() <= second).last()?.new_oid())
}

fn last_before(repository: &gix::Repository, second: i64) -> Option<ObjectId> {
    let head = repository.find_commit(repository.head_id().ok()?).ok();
    let ancestors = std::iter::successors(head, |commit| {
        repository.find_commit(commit.parent_ids().next()?).ok()
    });
    let mut recent = ancestors.take(MAX_COMMITS);
    recent
        .find(|commit| commit.time().is_ok_and(|time| time.seconds <= second))
        .map(|commit| commit.id)
}
