//! Keeps one client's list fresh, and the index behind it. It sleeps while nothing happens.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::{Indexing, Library, RUNS_FOR, Row, ordered};
use crate::rpc::protocol::{IndexProgress, ListedSession, SessionsChanged};
use crate::watch::{Sign, Watch};

/// An agent writes in bursts, and a list need not show each line.
const SETTLE: Duration = Duration::from_millis(500);
const LOOK_WHEN_BLIND: Duration = Duration::from_secs(5);
/// A running log is read whole again at most this often, unless somebody searches.
const REINDEX_EVERY: Duration = Duration::from_secs(60);
const TELL_WHILE_INDEXING: Duration = Duration::from_secs(1);
const PROGRESS_EVERY: Duration = Duration::from_millis(200);

pub enum Report {
    Sessions(SessionsChanged),
    Progress(IndexProgress),
}

pub struct Lookout(Sender<Message>);

enum Message {
    Sign(Sign),
    Index(bool),
    Workspace(Vec<PathBuf>),
    Leave,
}

impl Lookout {
    /// Its reports are changes to the list as it is when this returns.
    pub fn start(
        library: Arc<Library>,
        workspace: Vec<PathBuf>,
        report: impl Fn(Report) + Send + 'static,
    ) -> Self {
        let (sender, messages) = channel();
        let signs = sender.clone();
        let mut watch = Watch::new(move |sign| drop(signs.send(Message::Sign(sign))));
        library.aim(&mut watch);
        let rows = library.list();
        library.catalog.lock().lookouts += 1;
        let told = rows
            .iter()
            .map(|row| (row.listed.session.key.clone(), row.seen_from(&workspace)))
            .collect();
        let post = Post {
            library,
            watch,
            workspace,
            report: Box::new(report),
            rows,
            told,
            paths: HashSet::new(),
            must_walk: false,
            look_at: None,
            reindex_at: None,
            keeps_index: false,
        };
        thread::spawn(move || post.keep(&messages));
        Self(sender)
    }

    pub fn index(&self, run: bool) {
        self.0.send(Message::Index(run)).ok();
    }

    pub fn move_to(&self, workspace: Vec<PathBuf>) {
        self.0.send(Message::Workspace(workspace)).ok();
    }
}

impl Drop for Lookout {
    fn drop(&mut self) {
        self.0.send(Message::Leave).ok();
    }
}

impl Library {
    fn aim(&self, watch: &mut Watch) {
        let folders = self.folders.iter().flat_map(|(adapter, folder)| adapter.watched_in(folder));
        watch.aim(&folders.collect::<Vec<_>>());
    }
}

struct Post {
    library: Arc<Library>,
    watch: Watch,
    workspace: Vec<PathBuf>,
    report: Box<dyn Fn(Report) + Send>,
    rows: Arc<[Row]>,
    told: HashMap<String, ListedSession>,
    /// Those that have changed since the last look.
    paths: HashSet<PathBuf>,
    must_walk: bool,
    look_at: Option<Instant>,
    reindex_at: Option<Instant>,
    keeps_index: bool,
}

struct Run {
    indexing: Indexing,
    reported: Instant,
}

impl Post {
    fn keep(mut self, messages: &Receiver<Message>) {
        let mut run: Option<Run> = None;
        self.plan_look();
        loop {
            let wake = if run.is_some() {
                Some(Instant::now())
            } else {
                earliest(self.look_at, self.reindex_at)
            };
            let wait =
                wake.map_or(Duration::MAX, |wake| wake.saturating_duration_since(Instant::now()));
            match messages.recv_timeout(wait) {
                Ok(Message::Leave) | Err(RecvTimeoutError::Disconnected) => break,
                Ok(Message::Sign(sign)) => self.note(sign),
                Ok(Message::Workspace(workspace)) => {
                    (self.workspace, self.look_at) = (workspace, Some(Instant::now()))
                }
                Ok(Message::Index(wanted)) => {
                    (self.keeps_index, self.reindex_at) = (wanted, wanted.then(Instant::now));
                    if let Some(cancelled) = run.take_if(|_| !wanted) {
                        self.finish(&cancelled);
                    }
                }
                Err(RecvTimeoutError::Timeout) => self.index(&mut run),
            }
            if is_due(self.look_at) {
                self.look();
            }
        }
        self.library.catalog.lock().lookouts -= 1;
    }

    fn note(&mut self, sign: Sign) {
        match sign {
            Sign::Path(path) => drop(self.paths.insert(path)),
            Sign::Anything => self.must_walk = true,
        }
        self.look_at = earliest(self.look_at, Some(Instant::now() + SETTLE));
    }

    fn look(&mut self) {
        let (library, paths) = (&self.library, std::mem::take(&mut self.paths));
        let must_walk = std::mem::take(&mut self.must_walk) || self.watch.is_blind();
        if must_walk || !paths.iter().all(|path| path.is_file()) {
            library.aim(&mut self.watch);
        }
        if must_walk {
            self.rows = library.list();
        } else {
            library.catalog.lock().revisit(&paths, &library.index);
            self.rows = library.current();
        }
        self.tell();
        self.plan_look();
        let mut stale =
            self.rows.iter().filter(|row| !row.is_indexed && self.keeps_index).peekable();
        if stale.peek().is_some() {
            let can_wait = stale.all(|row| row.listed.running && row.listed.digest.is_some());
            let delay = if can_wait { REINDEX_EVERY } else { Duration::ZERO };
            self.reindex_at = earliest(self.reindex_at, Some(Instant::now() + delay));
        }
    }

    /// For when the first running session will have gone quiet.
    fn plan_look(&mut self) {
        let running =
            self.rows.iter().filter(|row| row.listed.running).filter_map(|row| row.active_at);
        let quiet_in =
            running.min().map(|active| (active + RUNS_FOR).duration_since(Timestamp::now()));
        let quiet_in = quiet_in.map(|wait| Duration::try_from(wait).unwrap_or_default() + SETTLE);
        let wait = earliest(quiet_in, self.watch.is_blind().then_some(LOOK_WHEN_BLIND));
        self.look_at = wait.map(|wait| Instant::now() + wait);
    }

    fn tell(&mut self) {
        let mut gone = std::mem::take(&mut self.told);
        let mut changed = vec![];
        for listed in self.rows.iter().map(|row| row.seen_from(&self.workspace)) {
            changed.extend(
                (gone.remove(&listed.session.key).as_ref() != Some(&listed))
                    .then(|| listed.clone()),
            );
            self.told.insert(listed.session.key.clone(), listed);
        }
        if !changed.is_empty() || !gone.is_empty() {
            (self.report)(Report::Sessions(SessionsChanged {
                changed,
                removed: gone.into_keys().collect(),
            }));
        }
    }

    /// One batch, so that messages are heard between them.
    fn index(&mut self, current: &mut Option<Run>) {
        if current.is_none() && is_due(self.reindex_at) {
            self.reindex_at = None;
            let indexing = Indexing::of(ordered(&self.library.current(), &self.workspace));
            if indexing.is_long() {
                self.progress(0, indexing.total());
            }
            *current = Some(Run { indexing, reported: Instant::now() })
                .filter(|run| run.indexing.total() > 0);
        }
        let Some(run) = current else { return };
        if !run.indexing.advance(&self.library) {
            self.finish(run);
            *current = None;
        } else if run.reported.elapsed() > PROGRESS_EVERY {
            run.reported = Instant::now();
            self.progress(run.indexing.done(), run.indexing.total());
            self.look_at = earliest(self.look_at, Some(Instant::now() + TELL_WHILE_INDEXING));
        }
    }

    fn finish(&mut self, run: &Run) {
        self.reindex_at = None;
        self.look();
        self.progress(run.indexing.total(), run.indexing.total());
    }

    fn progress(&self, done: usize, total: usize) {
        (self.report)(Report::Progress(IndexProgress { done: done as u32, total: total as u32 }));
    }
}

fn earliest<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    one.into_iter().chain(other).min()
}

fn is_due(time: Option<Instant>) -> bool {
    time.is_some_and(|time| time <= Instant::now())
}
