//! Which steps bear on which file, from what a trace keeps anyway.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;

use super::Sources;
use super::naming::{Names, Scope};
use crate::adapters::LogError;
use crate::clue::{Clue, Reach};
use crate::effect::{Deed, Subject};
use crate::recording::{Call, Testimony};
use crate::trace::{MarkKind, Outcome, StepId, Touch};

/// Past either of these, fetching and solving takes longer than a user should wait.
const MANY_STEPS: usize = 150;
const MANY_BYTES: u64 = 1 << 20;

/// Steps go by their places in `steps`.
pub struct Index {
    pub names: Names,
    pub steps: Vec<StepId>,
    /// When each step began, or else the one before it. They never go back.
    pub starts: Vec<Option<Timestamp>>,
    pub turns: Vec<u32>,
    pub stirs: Vec<(u32, Reach)>,
    /// What happened before a step, and outside any.
    pub asides: Vec<Account>,
    /// Steps that the user took back, perhaps with their changes.
    pub rewinds: Vec<Range<u32>>,
    files: HashMap<String, Mentions>,
    unlisted: Mentions,
    unlisted_accounts: OnceLock<Vec<Account>>,
}

#[derive(Default)]
struct Mentions {
    steps: Vec<u32>,
    bytes: u64,
}

/// The clues of one step, each with the files that it is about.
pub struct Account {
    pub step: u32,
    pub ended: Option<Timestamp>,
    pub is_command: bool,
    pub clues: Vec<(Clue, Option<Scope>)>,
}

impl Index {
    pub fn of(Sources { log, trace, .. }: Sources) -> Self {
        let (assembly, steps) = (log.assembly(), trace.steps());
        let mut index = Self {
            names: Names(assembly.root(trace)),
            steps: steps.iter().map(|step| step.id).collect(),
            starts: Vec::with_capacity(steps.len()),
            turns: Vec::new(),
            stirs: Vec::new(),
            asides: Vec::new(),
            rewinds: Vec::new(),
            files: HashMap::default(),
            unlisted: Mentions::default(),
            unlisted_accounts: OnceLock::new(),
        };
        let launches: HashSet<_> = trace
            .agents
            .iter()
            .map(|agent| (agent.parent_id.as_deref(), agent.launch_seq))
            .collect();
        let mut places = vec![Vec::new(); trace.agents.len() + 1];
        for (place, (step, named)) in (0..).zip(steps.iter().zip(&trace.order)) {
            places[step.id.agent as usize].push(place);
            index.starts.push(step.event.ts.max(index.starts.last().copied().flatten()));
            let Some(found) = assembly.step(step.id.agent as usize, step.id.seq as usize) else {
                continue;
            };
            let touched =
                step.event.targets.iter().filter(|target| target.contact.touch > Touch::Hit);
            let keys = touched.map(|target| index.names.key_of(&target.path)).collect();
            let lacks_subagent = found.call.is_launch
                && step.event.outcome != Outcome::Failed
                && !launches.contains(&(named.agent.as_deref(), Some(named.seq)));
            index.enter(place, found.call, keys, lacks_subagent);
        }

        let end = steps.len() as u32;
        let place = |agent: usize, seq: usize| match places[agent].last() {
            Some(last) if agent > 0 && seq >= places[agent].len() => last + 1,
            _ => places[agent].get(seq).copied().unwrap_or(end),
        };
        let prompts = trace.marks.iter().filter(|mark| mark.kind == MarkKind::UserMessage);
        index.turns = prompts.map(|mark| place(0, mark.seq as usize)).collect();
        let asides = assembly.asides().map(|(agent, seq, clues)| {
            index.account(
                place(agent, seq),
                Testimony { clues: clues.to_vec(), ended: None, is_command: true },
            )
        });
        index.asides = asides.collect();
        for run in
            trace.events.chunk_by(|one, next| one.undone == next.undone).filter(|run| run[0].undone)
        {
            let first = run[0].seq as usize;
            index.rewinds.push(place(0, first)..place(0, first + run.len()));
        }
        index
    }

    fn enter(&mut self, place: u32, call: &Call, mut keys: Vec<String>, lacks_subagent: bool) {
        let bytes = call.records.iter().map(|record| u64::from(record.length)).sum();
        let mut reach = call.reach();
        reach.set(Reach::ANY_FILE, lacks_subagent || reach.contains(Reach::ANY_FILE));
        for finding in call.findings() {
            let effects = finding.effects.iter().filter(|effect| effect.deed != Deed::Hit);
            let named = effects.flat_map(|effect| match &effect.subject {
                Subject::File(file) => std::slice::from_ref(file),
                Subject::FirstOf(files) => files,
                _ => &[],
            });
            let measured = finding.lengths.iter().map(|(file, _)| file);
            keys.extend(
                named.chain(&finding.attempted).chain(measured).map(|file| self.names.key(file)),
            );
        }
        keys.into_iter().for_each(|key| self.files.entry(key).or_default().add(place, bytes));
        if reach.contains(Reach::UNLISTED) {
            self.unlisted.add(place, bytes);
        }
        if !reach.is_empty() {
            self.stirs.push((place, reach));
        }
    }

    pub fn steps_of(&self, key: &str) -> &[u32] {
        self.files.get(key).map_or(&[], |mentions| &mentions.steps)
    }

    pub fn is_busy(&self, key: &str) -> bool {
        self.files.get(key).is_some_and(Mentions::are_many)
    }

    pub fn busy_files(&self) -> Vec<&str> {
        self.files
            .iter()
            .filter(|(_, mentions)| mentions.are_many())
            .map(|(key, _)| &**key)
            .collect()
    }

    pub fn has_many_unlisted(&self) -> bool {
        self.unlisted.are_many()
    }

    pub fn fetch(&self, sources: Sources, places: &[u32]) -> Result<Vec<Account>, LogError> {
        let steps: Vec<_> = places.iter().map(|place| self.steps[*place as usize]).collect();
        let told = places.iter().zip(sources.log.testimony(&steps)?);
        Ok(told.map(|(place, told)| self.account(*place, told)).collect())
    }

    /// The writes of the steps that may bear on any file.
    pub fn unlisted(&self, sources: Sources) -> Result<&[Account], LogError> {
        if let Some(accounts) = self.unlisted_accounts.get() {
            return Ok(accounts);
        }
        let mut accounts = self.fetch(sources, &self.unlisted.steps)?;
        for account in &mut accounts {
            account.clues.retain(|(clue, _)| match clue {
                Clue::File { fact, .. } => fact.is_write(),
                clue => matches!(clue, Clue::Stir(_)),
            });
        }
        Ok(self.unlisted_accounts.get_or_init(|| accounts))
    }

    fn account(&self, step: u32, Testimony { clues, ended, is_command }: Testimony) -> Account {
        let scoped = |clue: Clue| {
            let scope = if let Clue::File { subject, .. } = &clue {
                Some(self.names.scope(subject))
            } else {
                None
            };
            (clue, scope)
        };
        Account { step, ended, is_command, clues: clues.into_iter().map(scoped).collect() }
    }
}

impl Mentions {
    fn add(&mut self, step: u32, bytes: u64) {
        if self.steps.last() != Some(&step) {
            self.steps.push(step);
            self.bytes += bytes;
        }
    }

    fn are_many(&self) -> bool {
        self.steps.len() > MANY_STEPS || self.bytes > MANY_BYTES
    }
}
