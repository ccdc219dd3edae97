//! What one client has open.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result};
use parking_lot::Mutex;

use super::protocol::{ListedSession, ReplayId};
use crate::library::{self, Library};
use crate::replay::{Replay, Trust};
use crate::trace::Session;

/// No lock is held during slow work, so one request never waits for another.
pub struct Connection {
    library: Arc<Library>,
    workspace: Mutex<Vec<PathBuf>>,
    /// The latest list, so that its pages agree with each other.
    sessions: Mutex<Arc<[ListedSession]>>,
    replays: Mutex<HashMap<ReplayId, Arc<Replay>>>,
    next_replay: AtomicU32,
}

impl Connection {
    pub fn new(library: Arc<Library>) -> Self {
        Self {
            library,
            workspace: Mutex::default(),
            sessions: Mutex::default(),
            replays: Mutex::default(),
            next_replay: AtomicU32::new(1),
        }
    }

    pub fn change_workspace(&self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        let mut workspace = self.workspace.lock();
        workspace.retain(|folder| !removed.contains(folder));
        workspace.extend(added);
    }

    pub fn trust(&self) -> Trust<'_> {
        Trust { library: &self.library, workspace: self.workspace.lock().clone() }
    }

    pub fn list_sessions(&self) -> Arc<[ListedSession]> {
        let mut sessions = self.placed(self.library.sessions());
        sessions.sort_by_key(|listed| !listed.in_workspace);
        let sessions = Arc::from(sessions);
        *self.sessions.lock() = Arc::clone(&sessions);
        sessions
    }

    pub fn listed_sessions(&self) -> Arc<[ListedSession]> {
        self.sessions.lock().clone()
    }

    pub fn sessions_in(&self, log: &Path) -> Result<Vec<ListedSession>> {
        Ok(self.placed(library::sessions_in(log)?))
    }

    fn placed(&self, sessions: Vec<Session>) -> Vec<ListedSession> {
        let workspace = self.workspace.lock().clone();
        let listed = |session| {
            let in_workspace = workspace.iter().any(|folder| library::ran_in(&session, folder));
            ListedSession { session, in_workspace }
        };
        sessions.into_iter().map(listed).collect()
    }

    pub fn keep(&self, replay: Arc<Replay>) -> ReplayId {
        let id = ReplayId(self.next_replay.fetch_add(1, Ordering::Relaxed));
        self.replays.lock().insert(id, replay);
        id
    }

    pub fn replay(&self, id: ReplayId) -> Result<Arc<Replay>> {
        self.replays.lock().get(&id).cloned().context("This replay is no longer open.")
    }

    pub fn close(&self, id: ReplayId) {
        // Bound to a name, a large replay is freed after the lock is.
        let _closed = self.replays.lock().remove(&id);
    }
}
