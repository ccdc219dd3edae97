//! The conversations about each session, a file each in the user's data folder.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use jiff::Timestamp;
use parking_lot::Mutex;

use super::conversation::{Conversation, Entry};
use crate::data;
use crate::replay::Replay;
use crate::rpc::protocol::ConversationSummary;

#[derive(Default)]
pub struct Shelf {
    /// What could not be written, so that a conversation still goes on with a full or read-only disk.
    unsaved: Mutex<HashMap<PathBuf, Conversation>>,
}

/// Where one conversation is stored.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slot(PathBuf);

impl Slot {
    pub fn new(replay: &Replay, id: &str) -> Result<Self> {
        let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        ensure!(is_plain && (1..=64).contains(&id.len()), "That is no conversation's id.");
        Ok(Self(folder(replay)?.join(format!("{id}.json"))))
    }
}

impl Shelf {
    /// Newest first, and a sentence for each file that cannot be read.
    pub fn list(&self, replay: &Replay) -> Result<(Vec<ConversationSummary>, Vec<String>)> {
        let folder = folder(replay)?;
        let stored =
            fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: BTreeSet<_> =
            stored.filter(|file| file.extension() == Some("json".as_ref())).collect();
        files.extend(self.unsaved.lock().keys().filter(|file| file.starts_with(&folder)).cloned());
        let (mut summaries, mut problems) = (vec![], vec![]);
        for file in files {
            let id = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            match self.read(&Slot(file)) {
                Ok(conversation) => summaries.extend(conversation.summary(&id)),
                Err(problem) => problems.push(problem.to_string()),
            }
        }
        summaries.sort_by_key(|summary| Reverse(summary.updated_at));
        Ok((summaries, problems))
    }

    pub fn read(&self, Slot(file): &Slot) -> Result<Conversation> {
        let unsaved = self.unsaved.lock().get(file).cloned();
        unsaved.map_or_else(|| data::read(file), Ok)
    }

    /// On an error the entry is still kept, for as long as this process lives.
    pub fn put(&self, slot: &Slot, entry: &Entry, replaced: Timestamp) -> Result<()> {
        let mut conversation = self.read(slot)?;
        conversation.put(entry.clone(), replaced);
        let earlier =
            self.unsaved.lock().remove(&slot.0).into_iter().flat_map(|unsaved| unsaved.entries);
        // Another window may have added to the file meanwhile.
        let saved = data::update(&slot.0, |stored: &mut Conversation| {
            earlier.for_each(|entry| stored.put(entry.clone(), entry.asked_at));
            stored.put(entry.clone(), replaced);
        });
        saved.inspect_err(|_| drop(self.unsaved.lock().insert(slot.0.clone(), conversation)))
    }

    pub fn delete(&self, Slot(file): &Slot) -> Result<()> {
        self.unsaved.lock().remove(file);
        match fs::remove_file(file).map_err(|error| error.kind()) {
            Ok(()) | Err(ErrorKind::NotFound) => Ok(()),
            Err(cause) => bail!("{} cannot be deleted: {cause}.", file.display()),
        }
    }
}

/// A map with no session keeps its conversations with its repository.
fn folder(replay: &Replay) -> Result<PathBuf> {
    let root = replay.root();
    let owner = match replay.trace() {
        Some(trace) => data::session_folder(&trace.session.key),
        None => data::workspace_folder(root.path.as_deref().unwrap_or_default(), &root.name),
    };
    Ok(owner?.join("conversations"))
}
