//! The session's files as they were at any step.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::{Replay, Trust};
use crate::history::{Blob, History, Reliance, Sources, Story, Tick};
use crate::rpc::protocol::*;
use crate::trace::{AgentStep, Change, StepId, Touch};

const DIFF_PATIENCE: std::time::Duration = std::time::Duration::from_secs(1);

/// A replay's history, with the repository if the client may see that.
pub struct Past<'a> {
    history: &'a History,
    sources: Sources<'a>,
}

/// A file's edits within a stretch.
struct Edited<'a> {
    /// Its name when the first of them found it.
    old_path: &'a str,
    steps: Range<u32>,
    first_change: Option<Change>,
}

impl Replay {
    pub fn past(&self, trust: &Trust) -> Result<Past<'_>> {
        self.past_in(self.trusted_root(trust).ok())
    }

    /// For one who has already asked which root is trusted.
    pub fn past_in<'a>(&'a self, root: Option<&'a Path>) -> Result<Past<'a>> {
        let run = self.run()?;
        let sources = Sources { log: &run.log, trace: &run.trace, root };
        Ok(Past { history: &run.history, sources })
    }
}

impl<'a> Past<'a> {
    pub fn prepare(&self) {
        self.history.prepare(self.sources);
    }

    /// The file just after that step, or else as the session left it.
    pub fn text_after(&self, path: &str, step: Option<StepId>) -> Result<PastText> {
        let place = |step| {
            self.steps()
                .iter()
                .position(|other| *other == step)
                .with_context(|| format!("This session has no step {step}."))
        };
        let tick =
            step.map(place).transpose()?.map_or(self.end(), |place| Tick::after(place as u32));
        self.text_at(path, tick)
    }

    /// For comparing sessions. Today's file would pass for the end of each that left no better
    /// clue, so here it counts only when it is dated.
    pub fn final_text(&self, path: &str) -> Result<(Side, String)> {
        let spot = Spot { path: path.to_owned(), played: self.steps().len() as u32, ahead: false };
        let story = self.story(path)?;
        let version = story.at(self.end());
        let mut standing = version.standing();
        if story.ends_on_undated_file() {
            standing.reliance = Reliance::Unknown;
        }
        Ok((Side { spot, standing }, version.text().0))
    }

    /// The files that the session edited, by their first names, each with its text before that if
    /// there is a whole one that does not rest on an undated file.
    pub fn first_texts(&self) -> Result<BTreeMap<&'a str, Blob>> {
        let first_text = |edited: &Edited<'a>| -> Result<_> {
            let story = self.story(edited.old_path)?;
            let version = story.at(Tick::before(edited.steps.start));
            let standing = version.standing();
            let is_whole = standing.reliance == Reliance::Certain
                || standing.reliance == Reliance::Reconstructed && !story.ends_on_undated_file();
            let text = match is_whole {
                true if standing.absent => Some(Blob::Absent),
                true => Some(Blob::Text(version.text().0)),
                false => (edited.first_change == Some(Change::Create)).then_some(Blob::Absent),
            };
            Ok(text.map(|text| (edited.old_path, text)))
        };
        let edited = self.edited(0..self.steps().len() as u32);
        edited.par_iter().filter_map(|(_, edited)| first_text(edited).transpose()).collect()
    }

    /// Where the final text is not whole, it is reconstructed from this first one. If that
    /// `may_hold_edits` of this very session, the log must show some lines to check it by.
    pub fn suppose(&self, path: &str, first: Blob, may_hold_edits: bool) -> Result<()> {
        let is_blind = self.history.knows(self.sources, path)
            && self.story(path)?.at(Tick::START).standing().reliance == Reliance::Unknown;
        let is_whole = self.final_text(path)?.0.standing.reliance >= Reliance::Reconstructed;
        if !(is_whole || may_hold_edits && is_blind) {
            self.history.suppose(self.sources, path, first);
        }
        Ok(())
    }

    pub fn text(&self, spot: &Spot) -> Result<PastText> {
        let text = self.text_at(&spot.path, self.tick(spot))?;
        Ok(PastText {
            since: if spot.ahead { spot.played } else { text.since.min(spot.played) },
            ..text
        })
    }

    pub fn diff(&self, before: &Spot, after: &Spot) -> Result<TextDiff> {
        let (old, new) = (self.text(before)?, self.text(after)?);
        let is_comparable = old.standing.reliance.min(new.standing.reliance) > Reliance::Unknown;
        let hunks = if is_comparable { unified_hunks(&old.text, &new.text) } else { String::new() };
        Ok(TextDiff { before: old.standing, after: new.standing, hunks })
    }

    pub fn changes(&self, of: Stretch) -> Result<Changes> {
        let (count, turns) = (self.steps().len() as u32, self.history.turns(self.sources));
        if let Stretch::Step { step } | Stretch::Turn { step } = of {
            ensure!(step < count, "This session has no such step.");
        }
        let (title, stretch) = match of {
            Stretch::Step { step } => {
                (format!("Step {}", self.steps()[step as usize]), step..step + 1)
            }
            Stretch::Turn { step } => {
                let turn = turns.partition_point(|start| *start <= step);
                let start = turn.checked_sub(1).map_or(0, |turn| turns[turn]);
                (format!("Turn {}", turn.max(1)), start..turns.get(turn).copied().unwrap_or(count))
            }
            Stretch::Session => ("Whole session".to_owned(), 0..count),
        };
        let files = self
            .edited(stretch.clone())
            .into_par_iter()
            .map(|(path, edited)| self.changed(path, &edited, stretch.end));
        Ok(Changes { title, files: files.filter_map(Result::transpose).collect::<Result<_>>()? })
    }

    pub fn focus(&self, playhead: &PlayheadParams) -> Focus {
        let mut gone = foldhash::HashSet::default();
        let found = self.played(playhead).rev().find_map(|(place, step)| {
            let deleted =
                step.event.edits().filter(|target| target.contact.change == Some(Change::Delete));
            gone.extend(deleted.map(|target| &target.path));
            let used =
                step.event.targets.iter().filter(|target| {
                    target.contact.touch > Touch::Hit && !gone.contains(&target.path)
                });
            let deepest =
                used.rev().max_by_key(|target| (!target.contact.weak, target.contact.touch))?;
            Some(Focus { path: Some(deepest.path.clone()), played: place + 1 })
        });
        found.unwrap_or(Focus { path: None, played: 0 })
    }

    pub fn touches(&self, playhead: &PlayheadParams) -> Touches {
        let mut deepest = BTreeMap::new();
        for target in self.played(playhead).flat_map(|(_, step)| &step.event.targets) {
            let depth = (target.contact.touch, !target.contact.weak);
            deepest
                .entry(&target.path)
                .and_modify(|known| *known = depth.max(*known))
                .or_insert(depth);
        }
        let file = |(path, (touch, is_sure)): (&String, (Touch, bool))| TouchedFile {
            path: path.clone(),
            touch,
            guess: !is_sure,
        };
        Touches { files: deepest.into_iter().map(file).collect() }
    }

    /// On `today`, or else on the file as it was.
    pub fn marks(
        &self,
        path: &str,
        playhead: &PlayheadParams,
        today: Option<&str>,
    ) -> Result<LineMarks> {
        if !self.history.knows(self.sources, path) {
            return Ok(LineMarks {
                lines: today.map_or(0, |text| text.lines().count() as u32),
                ..LineMarks::default()
            });
        }
        let counts = |step: StepId| playhead.agent.is_none_or(|agent| agent == step.agent);
        let marks = self.story(path)?.at(self.tick_of(playhead.played)).marks(counts, today);
        Ok(LineMarks { read: marks.read, written: marks.written, lines: marks.lines })
    }

    pub fn place(&self, asked: &LinesParams, today: &str) -> Result<Placed> {
        Ok(Placed {
            lines: self.story(&asked.path)?.at(self.tick_of(asked.played)).find(asked.lines, today),
        })
    }

    fn text_at(&self, path: &str, tick: Tick) -> Result<PastText> {
        let story = self.story(path)?;
        let version = story.at(tick);
        let ((text, gaps), marks) = (version.text(), version.last_marks());
        Ok(PastText {
            standing: version.standing(),
            text,
            gaps,
            since: version.since(),
            read: marks.read,
            written: marks.written,
        })
    }

    fn edited(&self, stretch: Range<u32>) -> BTreeMap<&'a str, Edited<'a>> {
        let mut files = BTreeMap::<_, Edited>::new();
        for (place, step) in self.numbered(stretch) {
            for target in step.event.edits() {
                let (path, contact) = (target.path.as_str(), &target.contact);
                let earlier = contact
                    .from
                    .as_deref()
                    .and_then(|from| files.remove(from))
                    .or_else(|| files.remove(path));
                let old_path = contact.from.as_deref().unwrap_or(path);
                let first = earlier.unwrap_or(Edited {
                    old_path,
                    steps: place..place,
                    first_change: contact.change,
                });
                files.insert(path, Edited { steps: first.steps.start..place + 1, ..first });
            }
        }
        files
    }

    /// From just before its first edit to the end of the stretch, or to just after its last edit if
    /// more is known of that.
    fn changed(&self, path: &str, edited: &Edited, end: u32) -> Result<Option<ChangedFile>> {
        let (old_story, new_story) = (self.story(edited.old_path)?, self.story(path)?);
        let side = |story: &Story, path: &str, played, ahead| {
            let spot = Spot { path: path.to_owned(), played, ahead };
            Side { standing: story.at(self.tick(&spot)).standing(), spot }
        };
        let before = side(&old_story, edited.old_path, edited.steps.start, true);
        let [last, end] =
            [edited.steps.end, end].map(|played| side(&new_story, path, played, false));
        let after = if last.standing.reliance > end.standing.reliance { last } else { end };
        let change = match (before.standing.absent, after.standing.absent) {
            (true, true) => return Ok(None),
            (false, true) => Change::Delete,
            (true, false) => Change::Create,
            _ if edited.old_path != path => Change::Rename,
            _ if old_story
                .at(self.tick(&before.spot))
                .is_surely(new_story.at(self.tick(&after.spot))) =>
            {
                return Ok(None);
            }
            _ if before.standing.reliance == Reliance::Unknown
                && edited.first_change == Some(Change::Create) =>
            {
                Change::Create
            }
            _ => Change::Modify,
        };
        Ok(Some(ChangedFile { change, before, after }))
    }

    fn story(&self, path: &str) -> Result<Arc<Story>> {
        Ok(self.history.story(self.sources, path)?)
    }

    fn steps(&self) -> &'a [StepId] {
        self.history.steps(self.sources)
    }

    fn numbered(
        &self,
        places: Range<u32>,
    ) -> impl DoubleEndedIterator<Item = (u32, AgentStep<'a>)> + use<'a> {
        let (steps, trace) = (self.steps(), self.sources.trace);
        (places.start..places.end.min(steps.len() as u32)).filter_map(move |place| {
            let id = steps[place as usize];
            Some((place, AgentStep { id, event: trace.event(id)? }))
        })
    }

    fn played(
        &self,
        playhead: &PlayheadParams,
    ) -> impl DoubleEndedIterator<Item = (u32, AgentStep<'a>)> + use<'a> {
        let agent = playhead.agent;
        self.numbered(0..playhead.played)
            .filter(move |(_, step)| agent.is_none_or(|agent| agent == step.id.agent))
    }

    fn tick(&self, spot: &Spot) -> Tick {
        if spot.ahead {
            Tick::before(spot.played.min(self.steps().len() as u32))
        } else {
            self.tick_of(spot.played)
        }
    }

    /// With every step played, the session is over.
    fn tick_of(&self, played: u32) -> Tick {
        if (played as usize) < self.steps().len() { Tick::played(played) } else { self.end() }
    }

    fn end(&self) -> Tick {
        Tick::before(self.steps().len() as u32)
    }
}

/// With no file header.
pub fn unified_hunks(old: &str, new: &str) -> String {
    let diff = similar::TextDiff::configure().timeout(DIFF_PATIENCE).diff_lines(old, new);
    diff.unified_diff().to_string()
}
