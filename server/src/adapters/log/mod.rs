//! An opened session: its own log and those of its subagents. It hands their recordings to the assembly.

mod following;
mod passages;
#[cfg(test)]
mod properties;
mod revisiting;

pub use passages::Passage;

use std::collections::HashSet;
use std::path::{self, Path};
use std::sync::OnceLock;

use jiff::Timestamp;

use super::recognise::recognise;
use super::stamp::{Change, Seen};
use super::{Adapter, Fault, LogError, Reader, Source};
use crate::assembly::{Assembly, Directory, LogFile, Repository};
use crate::recording::{Purpose, Recording, TitleRank};
use crate::trace::{Session, Trace};

pub struct Log {
    adapter: &'static dyn Adapter,
    purpose: Purpose,
    /// The session's own comes first.
    parts: Vec<Part>,
    /// Made when a step's texts are first asked for.
    directory: OnceLock<Directory>,
}

struct Part {
    source: Source,
    reader: Box<dyn Reader>,
    recording: Recording,
    /// Absent until it has been read.
    seen: Option<Seen>,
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
        let mut log = Self {
            adapter: recognise(path)?,
            purpose,
            parts: Vec::new(),
            directory: OnceLock::new(),
        };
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
        self.directory.take();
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
                Err(fault) => recording.lose_record(None, format!("This log {fault}.")),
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
        Assembly::new(self.files())
    }

    fn files(&self) -> Vec<LogFile<'_>> {
        let parts = self.parts.iter();
        parts.map(|part| LogFile { path: &part.source.path, recording: &part.recording }).collect()
    }

    fn error(&self, file: usize, fault: Fault) -> LogError {
        LogError { path: self.parts[file].source.path.clone(), fault }
    }
}
