//! Watches one replay's log, and tells of each change. It sleeps while nothing happens.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use parking_lot::{RwLock, RwLockWriteGuard};

use super::Replay;
use super::growth::LONGEST_CALL;
use crate::adapters::{Change, Log};
use crate::library::{self, Library, RUNS_FOR};
use crate::rpc::protocol::{Growth, LogState, ReplayId};
use crate::watch::{Sign, Watch};

const LOOK_WHEN_BLIND: Duration = Duration::from_secs(1);
/// The writer of a log that changes in place is given this long to finish.
const SETTLE: Duration = Duration::from_millis(50);

pub struct Follower(Sender<Option<Sign>>);

impl Follower {
    /// What the log has gained since the replay was opened is told too.
    pub fn start(
        (id, replay): (ReplayId, Arc<RwLock<Replay>>),
        library: Arc<Library>,
        tell: impl Fn(Growth) + Send + 'static,
    ) -> (Self, LogState) {
        let (sender, signs) = channel();
        let from_watch = sender.clone();
        let watch = Watch::new(move |sign| drop(from_watch.send(Some(sign))));
        let active_at = replay.read().log().and_then(Log::active_at);
        let mut tail = Tail {
            id,
            replay,
            library,
            watch,
            tell: Box::new(tell),
            active_at,
            state: LogState::Quiet,
            calls_run: false,
            strangers: HashSet::new(),
        };
        tail.state = tail.state_now(&tail.replay.read());
        let state = tail.state;
        thread::spawn(move || tail.keep(&signs));
        (Self(sender), state)
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.0.send(None).ok();
    }
}

struct Tail {
    id: ReplayId,
    replay: Arc<RwLock<Replay>>,
    library: Arc<Library>,
    watch: Watch,
    tell: Box<dyn Fn(Growth) + Send>,
    /// When the log last changed.
    active_at: Option<Timestamp>,
    /// As it was last told.
    state: LogState,
    /// The trace shows calls with no result as running.
    calls_run: bool,
    /// Files nearby that have changed before. Only a new one may be a new subagent's log.
    strangers: HashSet<PathBuf>,
}

impl Tail {
    fn keep(mut self, signs: &Receiver<Option<Sign>>) {
        let mut nearby = vec![];
        loop {
            let started = Instant::now();
            self.look(&nearby);
            // However fast a log grows, following it takes at most half of a core.
            let rest_until = Instant::now() + started.elapsed();
            let Some(paths) = self.next_signs(signs, rest_until) else { return };
            nearby = paths;
        }
    }

    /// Waits for a reason to look. `None` once the replay is closed.
    fn next_signs(
        &mut self,
        signs: &Receiver<Option<Sign>>,
        rest_until: Instant,
    ) -> Option<Vec<PathBuf>> {
        let mut look_at = self.next_look().map(|wait| Instant::now() + wait);
        let mut nearby = vec![];
        loop {
            let wait =
                look_at.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
            let is_overdue = wait.is_zero();
            let is_telling = match signs.recv_timeout(wait) {
                Ok(None) | Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => return Some(nearby),
                Ok(Some(Sign::Anything)) => true,
                Ok(Some(Sign::Path(path))) => {
                    let is_own = self.replay.read().log().is_some_and(|log| log.lies_in(&path));
                    let is_telling = is_own
                        || self.state == LogState::Gone
                        || !path.is_file()
                        || self.strangers.insert(path.clone());
                    nearby.extend((!is_own && is_telling).then_some(path));
                    is_telling
                }
            };
            if is_telling {
                let due = rest_until.max(Instant::now());
                look_at = Some(look_at.map_or(due, |at| at.min(due)));
            }
            if is_overdue {
                // Whatever else is waiting is seen by this look too.
                return Some(nearby).filter(|_| signs.try_iter().all(|sign| sign.is_some()));
            }
        }
    }

    /// For when it will have gone quiet.
    fn next_look(&self) -> Option<Duration> {
        let ends = self
            .active_at
            .into_iter()
            .flat_map(|active| [active + RUNS_FOR, active + LONGEST_CALL]);
        let mut waits =
            ends.filter_map(|end| Duration::try_from(end.duration_since(Timestamp::now())).ok());
        let quiet_in =
            waits.next().filter(|_| self.state == LogState::Running).map(|wait| wait + SETTLE);
        quiet_in.into_iter().chain(self.watch.is_blind().then_some(LOOK_WHEN_BLIND)).min()
    }

    fn look(&mut self, nearby: &[PathBuf]) {
        let shared = Arc::clone(&self.replay);
        let Some((folders, change)) = shared.read().log().map(|log| (log.folders(), log.change()))
        else {
            return;
        };
        self.watch.aim(&folders);
        if change == Change::Rewritten {
            thread::sleep(SETTLE);
        }
        let moved_to = self.new_place(nearby);
        let mut replay = shared.write();
        let read = replay.read_on(moved_to.as_deref());
        let change = read.as_ref().map_or(Change::None, |change| *change);
        let has_read = change != Change::None;
        // A store changes for other sessions too, so only an append is a sign of life by itself.
        let logged = replay.log().and_then(Log::active_at).filter(|_| has_read);
        self.active_at =
            self.active_at.max(logged).max((change == Change::Appended).then(Timestamp::now));
        let calls_run = self.is_within(LONGEST_CALL);
        let has_turned = std::mem::replace(&mut self.calls_run, calls_run) != calls_run;
        let is_stale = has_read || has_turned;
        let growth = is_stale.then(|| replay.trace_anew(self.id, calls_run)).flatten();
        let replay = RwLockWriteGuard::downgrade(replay);
        let state = if read.is_ok() { self.state_now(&replay) } else { LogState::Gone };
        let end = replay.header(self.id).step_count;
        let growth =
            growth.or_else(|| (state != self.state).then(|| replay.as_growth(self.id, end, state)));
        self.state = state;
        if let Some(growth) = growth {
            (self.tell)(Growth { state, ..growth });
        }
        let now_in = replay.log().map(Log::folders);
        drop(replay);
        // A new subagent's folder, or the log's own after a move, was not watched until now.
        if now_in.is_some_and(|now_in| now_in != folders) {
            self.look(&[]);
        }
    }

    fn state_now(&self, replay: &Replay) -> LogState {
        let is_running = self.is_within(RUNS_FOR)
            || (self.is_within(LONGEST_CALL) && replay.has_running_calls());
        if is_running { LogState::Running } else { LogState::Quiet }
    }

    fn is_within(&self, span: jiff::SignedDuration) -> bool {
        self.active_at.is_some_and(|active| Timestamp::now() < active + span)
    }

    /// Where a log that is no longer at its path has gone: packed, renamed, or archived.
    fn new_place(&self, nearby: &[PathBuf]) -> Option<PathBuf> {
        let session = self.replay.read().log()?.session();
        if Path::new(&session.path).exists() {
            return None;
        }
        let holds_it = |log: &PathBuf| {
            library::sessions_in(log)
                .is_ok_and(|rows| rows.iter().any(|row| row.listed.session.key == session.key))
        };
        let mut candidates = [PathBuf::from(format!("{}.zst", session.path))]
            .into_iter()
            .chain(nearby.iter().cloned());
        let listed =
            || self.library.find(&session.key).ok().map(|row| row.listed.session.path.into());
        candidates.find(holds_it).or_else(|| (self.state != LogState::Gone).then(listed).flatten())
    }
}
