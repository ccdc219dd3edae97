//! Two sessions side by side: their figures, the files that each touched, and how they left them.

mod endings;
mod figures;
mod files;

pub use endings::{FinalDiff, Likeness, final_diff};
pub use figures::Figures;
pub use files::{ComparedFile, FileUse};

use anyhow::{Context, Result};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use crate::replay::{Past, Replay, Trust};
use crate::rpc::protocol::Root;
use crate::trace::{Session, Trace};

const COMPARISON_VERSION: u32 = 1;

pub struct Pair<'a> {
    traces: [&'a Trace; 2],
    pub pasts: [Past<'a>; 2],
}

/// What `nightwalk compare --json` writes.
#[derive(Serialize, JsonSchema)]
pub struct Comparison {
    pub version: u32,
    pub left: ComparedSession,
    pub right: ComparedSession,
    /// The files that either session touched: edited before read before seen, and by path.
    pub files: Vec<ComparedFile>,
    /// For each file that either session edited, unless both certainly left it the same.
    pub diffs: Vec<FinalDiff>,
}

#[derive(Serialize, JsonSchema)]
pub struct ComparedSession {
    pub session: Session,
    pub root: Root,
    pub figures: Figures,
}

impl<'a> Pair<'a> {
    pub fn of([left, right]: [&'a Replay; 2], trust: &Trust) -> Result<Self> {
        let trace = |replay: &'a Replay| replay.trace().context("Only sessions can be compared.");
        Ok(Self {
            traces: [trace(left)?, trace(right)?],
            pasts: [left.past(trust)?, right.past(trust)?],
        })
    }

    /// Two attempts at one task start from the same files, so what one log lacks the other may show.
    pub fn share_first_texts(&self) -> Result<()> {
        let found = [self.pasts[0].first_texts()?, self.pasts[1].first_texts()?];
        for (from, texts) in found.into_iter().enumerate() {
            let [giver, taker] = [from, 1 - from].map(|side| &self.traces[side].session);
            let came_after = giver.cwd == taker.cwd && giver.started_at > taker.started_at;
            let taker = &self.pasts[1 - from];
            texts
                .into_par_iter()
                .try_for_each(|(path, text)| taker.suppose(path, text, came_after))?;
        }
        Ok(())
    }

    pub fn figures(&self) -> [Figures; 2] {
        self.traces.map(Figures::of)
    }

    /// Without their endings, which take longer.
    pub fn files(&self) -> Vec<ComparedFile> {
        files::of(self.traces)
    }

    pub fn add_endings(&self, files: &mut [ComparedFile]) -> Result<()> {
        files.par_iter_mut().filter(|file| file.is_edited()).try_for_each(|file| {
            file.ending = Some(endings::likeness(&self.pasts, &file.path)?);
            Ok(())
        })
    }
}

impl Comparison {
    pub fn of(replays: [&Replay; 2], trust: &Trust) -> Result<Self> {
        let pair = Pair::of(replays, trust)?;
        pair.share_first_texts()?;
        let mut files = pair.files();
        pair.add_endings(&mut files)?;
        let unlike = files.par_iter().filter(|file| file.ending > Some(Likeness::Same));
        let diffs =
            unlike.map(|file| final_diff(&pair.pasts, &file.path)).collect::<Result<_>>()?;
        let [left, right] = [0, 1].map(|side| ComparedSession {
            session: pair.traces[side].session.clone(),
            root: replays[side].root(),
            figures: Figures::of(pair.traces[side]),
        });
        Ok(Self { version: COMPARISON_VERSION, left, right, files, diffs })
    }
}
