//! A session and the map of its repository, joined for one viewer.

mod demo;
mod files;
mod follower;
mod growth;
mod pages;
mod pair;
mod past;
mod reviewing;
mod root;
mod timeline;
mod touched;

pub use follower::Follower;
pub use pages::next_page;
pub use past::{Past, unified_hunks};
pub use root::{Trust, existing_folder, session_root};

use std::path::Path;

use anyhow::{Context, Result};

use crate::adapters::Log;
use crate::assembly::{Bookmark, Repository};
use crate::assistant::Survey;
use crate::citymap::{City, Listing};
use crate::history::History;
use crate::review::Memo;
use crate::rpc::protocol::{ReplayHeader, ReplayId, ReplaySource, Root};
use crate::trace::{Prompt, StepDetail, Trace};
use root::Ground;
use timeline::Timeline;

/// Its errors are single sentences, fit to show to a user.
pub struct Replay {
    ground: Ground,
    /// The walk stopped at its limit.
    partial: bool,
    city: City,
    /// Absent for a map with no session.
    run: Option<Run>,
    pub survey: Survey,
}

struct Run {
    log: Log,
    trace: Trace,
    timeline: Timeline,
    /// To be dropped when the log changes.
    history: History,
    findings: Memo,
    /// The repository's files when it was opened, to trace it again by.
    listed: Vec<String>,
    bookmark: Bookmark,
}

impl Replay {
    pub fn open(source: &ReplaySource, trust: &Trust) -> Result<Self> {
        match source {
            ReplaySource::Log { path, session, repo } => {
                let log = Log::read(Path::new(path), session.as_deref())?;
                let ground = match repo {
                    Some(repo) => Ground::named(Path::new(repo)),
                    None => Ground::of_session(&log.session(), trust),
                };
                Ok(Self::of_log(log, ground))
            }
            ReplaySource::Demo => {
                let demo = demo::unpack()?;
                Ok(Self::of_log(Log::read(&demo.log, None)?, Ground::Trusted(demo.repository)))
            }
            ReplaySource::Map { repo } => {
                let root = existing_folder(Path::new(repo))?;
                let listing = Listing::of(&root);
                let (partial, city) = (listing.truncated, City::survey(listing));
                let ground = Ground::Trusted(root);
                Ok(Self { ground, partial, city, run: None, survey: Survey::default() })
            }
        }
    }

    fn of_log(log: Log, ground: Ground) -> Self {
        let listing = ground.trusted().map(Listing::of);
        let partial = listing.as_ref().is_some_and(|listing| listing.truncated);
        let (repository, mut bookmark) = (listing.as_ref().map(repository), Bookmark::default());
        let (trace, _) = log.assembly().retrace((log.session(), repository), vec![], &mut bookmark);
        let listed = listing.as_ref().map(|listing| listing.files.clone()).unwrap_or_default();
        let city = match listing {
            Some(listing) => touched::in_repository(&trace, listing),
            None => touched::alone(&[&trace]),
        };
        let timeline = Timeline::of(&trace);
        let (history, findings) = Default::default();
        let run = Some(Run { log, trace, listed, bookmark, timeline, history, findings });
        Self { ground, partial, city, run, survey: Survey::default() }
    }

    pub fn trace(&self) -> Option<&Trace> {
        self.run.as_ref().map(|run| &run.trace)
    }

    pub fn city(&self) -> &City {
        &self.city
    }

    pub fn root(&self) -> Root {
        self.ground.describe(self.partial)
    }

    pub fn header(&self, replay: ReplayId) -> ReplayHeader {
        let trace = self.trace();
        ReplayHeader {
            replay,
            session: trace.map(|trace| trace.session.clone()),
            root: self.root(),
            agents: trace.map(timeline::agent_headers).unwrap_or_default(),
            problems: trace.map(|trace| trace.problems.clone()).unwrap_or_default(),
            dir_count: self.city.folders().len() as u32,
            lot_count: self.city.buildings().len() as u32,
            step_count: trace.map_or(0, |trace| trace.order.len() as u32),
        }
    }

    pub fn step(&self, agent: u32, seq: u32) -> Result<StepDetail> {
        let run = self.run()?;
        Ok(run.log.detail(&run.trace, agent as usize, seq as usize)?)
    }

    pub fn prompt(&self, agent: u32, mark: u32) -> Result<Prompt> {
        Ok(self.run()?.log.prompt(agent as usize, mark as usize)?)
    }

    fn run(&self) -> Result<&Run> {
        self.run.as_ref().context("This map has no session.")
    }
}

pub fn trace_on(log: &Log, listing: Option<&Listing>) -> Trace {
    log.trace(listing.map(repository))
}

fn repository(listing: &Listing) -> Repository<'_> {
    Repository { root: &listing.root, files: &listing.files }
}
