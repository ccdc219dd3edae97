//! An opened session: its own log and those of its subagents.

use std::collections::{BTreeMap, HashSet};
use std::path::{self, Path};

use jiff::Timestamp;
use rayon::prelude::*;

use super::recognise::recognise;
use super::stamp::{Change, Seen};
use super::{Adapter, Fault, LogError, Reader, Source};
use crate::assembly::{Assembly, LogFile, Repository};
use crate::recording::{Position, Purpose, Recording, Testimony, TitleRank};
use crate::trace::{Prompt, Session, StepDetail, StepId, Trace};

/// Fewer steps are not worth a second core.
const FEWEST_SHARED_STEPS: usize = 64;

pub struct Log {
    adapter: &'static dyn Adapter,
    purpose: Purpose,
    /// The session's own comes first.
    pub(super) parts: Vec<Part>,
}

pub(super) struct Part {
    pub source: Source,
    reader: Box<dyn Reader>,
    pub recording: Recording,
    /// Absent until it has been read.
    pub seen: Option<Seen>,
}

impl Log {
    /// `session` picks one from a store that holds many.
    pub fn read(path: &Path, session: Option<&str>) -> Result<Self, LogError> {
        Self::read_or_fault(path, session, Purpose::Trace)
            .map_err(|fault| LogError { path: path.to_owned(), fault })
    }

    /// Keeps what `passages` gives.
    pub fn read_with_words(source: &Source) -> Result<Self, Fault> {
        Self::read_or_fault(&source.path, source.session.as_deref(), Purpose::Search)
    }

    /// Whether `path` is a log at all, from its first lines.
    pub fn check(path: &Path) -> Result<(), LogError> {
        recognise(path).map(drop).map_err(|fault| LogError { path: path.to_owned(), fault })
    }

    /// The agent that wrote it, and the sessions in it: many, for a store.
    pub fn sources_in(path: &Path) -> Result<(&'static dyn Adapter, Vec<Source>), LogError> {
        let adapter = recognise(path).map_err(|fault| LogError { path: path.to_owned(), fault })?;
        let stored = adapter.sources_in(path);
        Ok((adapter, if stored.is_empty() { vec![Source::file(path.to_owned())] } else { stored }))
    }

    fn read_or_fault(path: &Path, session: Option<&str>, purpose: Purpose) -> Result<Self, Fault> {
        let mut log = Self { adapter: recognise(path)?, purpose, parts: Vec::new() };
        let source = Source { path: path::absolute(path)?, session: session.map(str::to_owned) };
        let earlier = log.adapter.earlier_logs(&source);
        [source].into_iter().chain(earlier).for_each(|source| log.add(source));
        log.catch_up()?;
        match session {
            Some(wanted) if wanted != log.session().id => Err(Fault::NoSuchSession(wanted.into())),
            _ => Ok(log),
        }
    }

    /// Reads what the logs have gained, and those of new subagents.
    pub fn catch_up(&mut self) -> Result<(), Fault> {
        let earlier: Vec<_> = self.parts.iter().map(|part| part.source.clone()).collect();
        let mut known: HashSet<_> = earlier.iter().cloned().collect();
        let mut next = 0;
        while let Some(Part { source, reader, recording, seen }) = self.parts.get_mut(next) {
            let is_same =
                seen.as_ref().is_some_and(|seen| seen.change(&source.path) == Change::None);
            let read = if is_same {
                Ok(())
            } else {
                *seen = Some(Seen::now(&source.path));
                reader.catch_up(recording)
            };
            match read {
                Err(fault) if next == 0 => return Err(fault),
                Err(fault) => recording.report(None, format!("This log {fault}.")),
                Ok(()) => {}
            }
            for child in self.adapter.subagents(source, recording, &earlier) {
                if known.insert(child.clone()) {
                    self.add(child);
                }
            }
            next += 1;
        }
        let Part { source, recording: Recording { facts, .. }, .. } = &mut self.parts[0];
        if let Some(title) =
            self.adapter.titles_near(&source.path).get(&facts.id_or_name(&source.path))
        {
            facts.offer_title(TitleRank::GivenByUser, title);
        }
        Ok(())
    }

    pub fn session(&self) -> Session {
        let Part { source, recording, .. } = &self.parts[0];
        let own = self.parts.iter().filter(|part| part.recording.facts.id == recording.facts.id);
        let calls = own.map(|part| part.recording.threads[0].calls.len() as u32).sum();
        Session {
            event_count: Some(calls),
            ..recording.facts.session(self.adapter.harness(), &source.path)
        }
    }

    pub fn trace(&self, repository: Option<Repository>) -> Trace {
        self.assembly().trace(self.session(), repository)
    }

    /// Agent 0 is the main one, and agent `n` is the trace's `n`th subagent.
    pub fn detail(&self, trace: &Trace, agent: usize, seq: usize) -> Result<StepDetail, LogError> {
        let step = StepId { agent: agent as u32, seq: seq as u32 };
        self.details(trace, &[step]).map(|mut details| details.remove(0))
    }

    /// Of distinct steps, in the same order. Each log is gone through once.
    pub fn details(&self, trace: &Trace, steps: &[StepId]) -> Result<Vec<StepDetail>, LogError> {
        if steps.is_empty() {
            return Ok(vec![]);
        }
        let assembly = self.assembly();
        let found = steps.iter().map(|id| assembly.step(id.agent as usize, id.seq as usize));
        let steps: Vec<_> =
            found.collect::<Option<_>>().ok_or_else(|| self.error(0, Fault::NoSuchStep))?;
        let mut positions = BTreeMap::<_, Vec<_>>::new();
        for step in &steps {
            let own = [&step.call.records[..], &step.call.said_before, step.said_after];
            positions.entry(step.file).or_default().extend(own.concat());
        }
        let mut texts = BTreeMap::new();
        for (file, positions) in positions {
            texts.insert(file, self.revisit(file, positions, Purpose::Detail)?.into_texts());
        }
        let name_file = assembly.file_namer(trace);
        let each = steps.iter().map(|step| {
            let texts = texts.get_mut(&step.file);
            let detail =
                texts.and_then(|texts| texts.detail(step.call, step.said_after, &name_file));
            detail.ok_or_else(|| self.error(step.file, Fault::Rewritten))
        });
        each.collect()
    }

    /// The whole text of the prompt that is this agent's `mark`th mark.
    pub fn prompt(&self, agent: usize, mark: usize) -> Result<Prompt, LogError> {
        let found = self.assembly().prompt(agent, mark);
        let place = found.ok_or_else(|| self.error(0, Fault::NoSuchStep))?;
        self.revisit(place.file, [&[place.position], place.reply].concat(), Purpose::Detail)?
            .into_texts()
            .prompt(place.position, place.reply)
            .ok_or_else(|| self.error(place.file, Fault::Rewritten))
    }

    /// What these steps show of files' texts, in the same order.
    pub fn testimony(&self, steps: &[StepId]) -> Result<Vec<Testimony>, LogError> {
        let assembly = self.assembly();
        let found = steps.iter().map(|id| assembly.step(id.agent as usize, id.seq as usize));
        let steps: Vec<_> =
            found.collect::<Option<_>>().ok_or_else(|| self.error(0, Fault::NoSuchStep))?;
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

    /// The last time in any of its logs.
    pub fn ended_at(&self) -> Option<Timestamp> {
        self.parts.iter().filter_map(|part| part.recording.facts.ended_at()).max()
    }

    fn add(&mut self, source: Source) {
        let reader = self.adapter.reader(&source);
        self.parts.push(Part {
            source,
            reader,
            recording: Recording::new(self.purpose),
            seen: None,
        });
    }

    pub fn assembly(&self) -> Assembly<'_> {
        let files = self.parts.iter();
        Assembly::new(
            files
                .map(|part| LogFile { path: &part.source.path, recording: &part.recording })
                .collect(),
        )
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

    pub(super) fn error(&self, file: usize, fault: Fault) -> LogError {
        LogError { path: self.parts[file].source.path.clone(), fault }
    }
}
