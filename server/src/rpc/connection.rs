//! What one client has open.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use parking_lot::{ArcRwLockReadGuard, Mutex, RawRwLock, RwLock};

use super::answers::HeldExport;
use super::authors::Authors;
use super::outbox::Outbox;
use super::protocol::{ListedSession, LogState, ReplayId};
use crate::assistant::create::Applied;
use crate::assistant::model::{EditorCall, EditorLine, Model};
use crate::assistant::{Desk, Topic};
use crate::library::{self, Library, Lookout, Report};
use crate::replay::{Follower, Replay, Trust};

/// What the command line gives to every client.
pub struct Setup {
    pub library: Arc<Library>,
    pub model: Option<Arc<Model>>,
}

pub type ReplayGuard = ArcRwLockReadGuard<RawRwLock, Replay>;

/// No lock is held during slow work, so one request never waits for another.
pub struct Connection {
    pub outbox: Outbox,
    pub desk: Desk,
    pub authors: Authors,
    pub editor_line: Arc<EditorLine>,
    /// What `create` wrote, by the number that undoes it.
    pub creations: Mutex<Vec<Option<Applied>>>,
    pub exports: Mutex<HashMap<ReplayId, HeldExport>>,
    setup: Arc<Setup>,
    workspace: Mutex<Vec<PathBuf>>,
    /// The latest list, so that its pages agree with each other.
    sessions: Mutex<Arc<[ListedSession]>>,
    replays: Mutex<HashMap<ReplayId, Arc<RwLock<Replay>>>>,
    next_replay: AtomicU32,
    followers: Mutex<HashMap<ReplayId, Follower>>,
    lookout: OnceLock<Lookout>,
}

impl Connection {
    pub fn new(setup: Arc<Setup>, outbox: Outbox) -> Self {
        let (desk, to_editor) = (Desk::default(), outbox.clone());
        desk.use_model(setup.model.clone());
        let editor_line = EditorLine::new(move |call| match call {
            EditorCall::Start(chat) => to_editor.post(chat),
            EditorCall::End(ended) => to_editor.post(ended),
        });
        Self {
            outbox,
            desk,
            authors: Authors::default(),
            editor_line: Arc::new(editor_line),
            creations: Mutex::default(),
            exports: Mutex::default(),
            setup,
            workspace: Mutex::default(),
            sessions: Mutex::default(),
            replays: Mutex::default(),
            next_replay: AtomicU32::new(1),
            followers: Mutex::default(),
            lookout: OnceLock::new(),
        }
    }

    pub fn change_workspace(&self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        let mut workspace = self.workspace.lock();
        workspace.retain(|folder| !removed.contains(folder));
        workspace.extend(added);
        self.lookout.get().inspect(|lookout| lookout.move_to(workspace.clone()));
    }

    pub fn trust(&self) -> Trust<'_> {
        Trust { library: &self.setup.library, workspace: self.workspace() }
    }

    pub fn workspace(&self) -> Vec<PathBuf> {
        self.workspace.lock().clone()
    }

    pub fn library(&self) -> &Library {
        &self.setup.library
    }

    pub fn list_sessions(&self) -> Arc<[ListedSession]> {
        let (rows, workspace) = (self.library().list(), self.workspace());
        let ordered = library::ordered(&rows, &workspace).into_iter();
        let sessions = ordered.map(|row| row.seen_from(&workspace)).collect();
        *self.sessions.lock() = Arc::clone(&sessions);
        sessions
    }

    pub fn listed_sessions(&self) -> Arc<[ListedSession]> {
        self.sessions.lock().clone()
    }

    /// It is started by its first use.
    pub fn with_lookout(&self, work: impl FnOnce(&Lookout)) {
        let outbox = self.outbox.clone();
        let report = move |report| match report {
            Report::Sessions(changed) => outbox.post(changed),
            Report::Progress(progress) => outbox.post(progress),
        };
        let start = || Lookout::start(Arc::clone(&self.setup.library), self.workspace(), report);
        work(self.lookout.get_or_init(start));
    }

    pub fn follow(&self, id: ReplayId) -> Result<LogState> {
        let (replay, outbox) = (self.shared_replay(id)?, self.outbox.clone());
        let tell = move |growth| outbox.post(growth);
        let (follower, state) =
            Follower::start((id, replay), Arc::clone(&self.setup.library), tell);
        self.followers.lock().insert(id, follower);
        // It may have been closed meanwhile.
        self.shared_replay(id).inspect_err(|_| self.close(id)).map(|_| state)
    }

    pub fn keep(&self, replay: Replay) -> ReplayId {
        let id = ReplayId(self.next_replay.fetch_add(1, Ordering::Relaxed));
        self.replays.lock().insert(id, Arc::new(RwLock::new(replay)));
        id
    }

    pub fn replay(&self, id: ReplayId) -> Result<ReplayGuard> {
        Ok(self.shared_replay(id)?.read_arc())
    }

    pub fn topic(&self, id: ReplayId) -> Result<Topic> {
        Ok(Topic::new(self.shared_replay(id)?, &self.trust()))
    }

    pub fn shared_replay(&self, id: ReplayId) -> Result<Arc<RwLock<Replay>>> {
        self.replays.lock().get(&id).cloned().context("This replay is no longer open.")
    }

    pub fn close(&self, id: ReplayId) {
        self.desk.stop_answers(Some(id));
        self.followers.lock().remove(&id);
        // Bound to a name, a large replay is freed after the lock is.
        let _closed = self.replays.lock().remove(&id);
        self.exports.lock().remove(&id);
    }
}
