//! Texts from outside the log: today's file, and git's from before the session.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use gix::ObjectId;
use jiff::Timestamp;

use super::{History, Sources};
use crate::citymap::open_repository;
use crate::confine::file_inside;
use crate::trace::{Session, Trace};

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

#[derive(Clone)]
pub enum Blob {
    Absent,
    Text(String),
}

/// The names by which the session edited each file, by where that file really is today.
pub type EditedNames = HashMap<PathBuf, Vec<String>>;

pub struct Witnesses<'a> {
    root: Option<&'a Path>,
    edited_names: Option<&'a EditedNames>,
    /// With the commit, and the root's place in the work tree.
    git: Option<(gix::Repository, ObjectId, PathBuf)>,
}

impl History {
    /// The commit that the session started from.
    pub fn commit(&self, repository: &gix::Repository, session: &Session) -> Option<ObjectId> {
        *self.commit.get_or_init(|| commit_at_start(repository, session))
    }
}

impl<'a> Witnesses<'a> {
    pub fn of(history: &'a History, Sources { root, trace, .. }: Sources<'a>) -> Self {
        let git = root.and_then(|root| {
            let (repository, top) = open_repository(root)?;
            let commit = history.commit(&repository, &trace.session)?;
            Some((repository, commit, root.strip_prefix(top).ok()?.to_owned()))
        });
        let edited_names =
            root.map(|root| history.edited_names.get_or_init(|| edited_names(root, trace)));
        Self { root, edited_names, git }
    }

    /// As when `CLAUDE.md` is a link to `AGENTS.md`.
    pub fn is_edited_by_another_name(&self, path: &str) -> bool {
        let names = self.root.and_then(|root| self.edited_names?.get(&real_place(root, path)?));
        names.is_some_and(|names| names.iter().any(|name| !name.eq_ignore_ascii_case(path)))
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

fn edited_names(root: &Path, trace: &Trace) -> EditedNames {
    let edits = trace.steps().into_iter().flat_map(|step| step.event.edits());
    let mut names = EditedNames::default();
    for name in edits.map(|target| &target.path).collect::<HashSet<_>>() {
        if let Some(file) = real_place(root, name) {
            names.entry(file).or_default().push(name.clone());
        }
    }
    names
}

fn real_place(root: &Path, path: &str) -> Option<PathBuf> {
    file_inside(root, path).ok()?.canonicalize().ok()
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
