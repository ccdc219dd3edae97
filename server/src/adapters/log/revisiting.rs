//! Reads a few records of a log again, for the texts that its trace leaves out.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Log, Part};
use crate::adapters::{Fault, LogError};
use crate::assembly::{Directory, Root};
use crate::log_path::LogPath;
use crate::recording::{Call, Position, Purpose, Recording, Testimony};
use crate::trace::{Prompt, StepDetail, StepId, Trace};

/// Fewer steps are not worth a second core.
const FEWEST_SHARED_STEPS: usize = 64;

struct Found<'a> {
    file: usize,
    call: &'a Call,
    said_after: &'a [Position],
}

impl Log {
    /// Agent 0 is the main one, and agent `n` is the trace's `n`th subagent.
    pub fn detail(&self, trace: &Trace, agent: usize, seq: usize) -> Result<StepDetail, LogError> {
        let step = StepId { agent: agent as u32, seq: seq as u32 };
        self.details(trace, &[step]).map(|mut details| details.remove(0))
    }

    /// Of distinct steps, in the same order. Each log is gone through once.
    pub fn details(&self, trace: &Trace, steps: &[StepId]) -> Result<Vec<StepDetail>, LogError> {
        let steps = self.find_all(steps)?;
        let mut positions = BTreeMap::<_, Vec<_>>::new();
        for step in &steps {
            let own = [&step.call.records[..], &step.call.said_before, step.said_after];
            positions.entry(step.file).or_default().extend(own.concat());
        }
        let mut texts = BTreeMap::new();
        for (file, positions) in positions {
            texts.insert(file, self.revisit(file, positions, Purpose::Detail)?.into_texts());
        }
        let root = Root::of(trace, &self.files());
        let name_file = |path: &LogPath| root.inside(path).unwrap_or_else(|| root.outside(path).0);
        let each = steps.iter().map(|step| {
            let texts = texts.get_mut(&step.file);
            let detail =
                texts.and_then(|texts| texts.detail(step.call, step.said_after, name_file));
            detail.ok_or_else(|| self.error(step.file, Fault::Rewritten))
        });
        each.collect()
    }

    /// The whole text of the prompt that is this agent's `mark`th mark.
    pub fn prompt(&self, agent: usize, mark: usize) -> Result<Prompt, LogError> {
        let found = self.directory().prompt(agent, mark);
        let place = found.ok_or_else(|| self.error(0, Fault::NoSuchStep))?;
        self.revisit(place.file, [&[place.position][..], &place.reply].concat(), Purpose::Detail)?
            .into_texts()
            .prompt(place.position, &place.reply)
            .ok_or_else(|| self.error(place.file, Fault::Rewritten))
    }

    /// What these steps show of files' texts, in the same order.
    pub fn testimony(&self, steps: &[StepId]) -> Result<Vec<Testimony>, LogError> {
        let steps = self.find_all(steps)?;
        let share = steps.len().div_ceil(rayon::current_num_threads()).max(FEWEST_SHARED_STEPS);
        let shares = steps.par_chunks(share).map(|steps| {
            let mut positions = BTreeMap::<_, Vec<_>>::new();
            steps.iter().for_each(|step| {
                positions.entry(step.file).or_default().extend(&step.call.records)
            });
            let mut told = BTreeMap::new();
            for (file, positions) in positions {
                told.insert(
                    file,
                    self.revisit(file, positions, Purpose::History)?.into_testimonies(),
                );
            }
            let each = steps.iter().map(|step| {
                let testimony = told.get_mut(&step.file).and_then(|told| told.take(step.call));
                testimony.ok_or_else(|| self.error(step.file, Fault::Rewritten))
            });
            each.collect::<Result<Vec<_>, _>>()
        });
        Ok(shares.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    /// Whether the agent said anything on its way to this step. It reads nothing.
    pub fn has_words_before(&self, step: StepId) -> bool {
        self.find(step).is_some_and(|found| !found.call.said_before.is_empty())
    }

    fn find_all(&self, steps: &[StepId]) -> Result<Vec<Found<'_>>, LogError> {
        let found: Option<_> = steps.iter().map(|step| self.find(*step)).collect();
        found.ok_or_else(|| self.error(0, Fault::NoSuchStep))
    }

    fn find(&self, step: StepId) -> Option<Found<'_>> {
        let entry = self.directory().step(step)?;
        let call = &self.parts[entry.file].recording.calls[entry.call.0];
        Some(Found { file: entry.file, call, said_after: &entry.said_after })
    }

    fn directory(&self) -> &Directory {
        self.directory.get_or_init(|| Directory::of(&self.assembly()))
    }

    fn revisit(
        &self,
        file: usize,
        mut positions: Vec<Position>,
        purpose: Purpose,
    ) -> Result<Recording, LogError> {
        let Part { source, recording, .. } = &self.parts[file];
        positions.extend(recording.header);
        positions.sort_unstable();
        positions.dedup();
        let mut again = Recording::new(purpose);
        again.facts.cwd.clone_from(&recording.facts.cwd);
        let read = self.adapter.reader(source).revisit(&positions, &mut again);
        read.map(|()| again).map_err(|fault| self.error(file, fault))
    }
}
