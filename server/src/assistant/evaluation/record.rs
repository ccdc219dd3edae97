//! The latest evaluation of each session, in the user's data folder.

use std::path::PathBuf;

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::data::{self, Format};
use crate::replay::Replay;
use crate::rpc::protocol::Evaluation;
use crate::trace::Trace;

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub evaluation: Evaluation,
    pub(super) extent: Extent,
}

/// How far the log went. It does not depend on where the log or its repository lies.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Extent {
    pub steps: u32,
    marks: usize,
    result_bytes: u64,
    ended_at: Option<Timestamp>,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    latest: Option<Record>,
}

impl Format for Stored {
    const VERSION: u32 = 1;
}

pub fn stored(replay: &Replay) -> Result<Option<Record>> {
    Ok(data::read::<Stored>(&file(replay)?)?.latest)
}

impl Record {
    pub fn is_stale(&self, replay: &Replay) -> bool {
        self.extent != Extent::of(replay)
    }

    pub fn store(&self, replay: &Replay) -> Result<()> {
        data::update(&file(replay)?, |stored: &mut Stored| stored.latest = Some(self.clone()))
    }
}

impl Extent {
    pub fn of(replay: &Replay) -> Self {
        let of_trace = |trace: &Trace| Self {
            steps: trace.order.len() as u32,
            marks: trace.marks.len(),
            result_bytes: trace.steps().iter().map(|step| step.event.result_bytes).sum(),
            ended_at: trace.session.ended_at,
        };
        replay.trace().map(of_trace).unwrap_or_default()
    }
}

fn file(replay: &Replay) -> Result<PathBuf> {
    let trace = replay.trace().context("This map has no session to evaluate.")?;
    Ok(data::session_folder(&trace.session.key)?.join("evaluation.json"))
}
