//! How an adapter says what came of a call.

use super::call::Part;
use super::testimony::Told;
use super::texts::CallTexts;
use super::{Call, CallId, CommandRun, Finding, Position, Purpose, Recording, Request, one_line};
use crate::clue::Clue;
use crate::effect::Effect;
use crate::log_path::LogPath;
use crate::patch::FilePatch;
use crate::shell::Exit;
use crate::trace::{Action, Outcome};

/// Writes one part of a call; most calls have only part 0. Writing a part again replaces it.
pub struct CallWriter<'a> {
    recording: &'a mut Recording,
    call: CallId,
    part: u32,
}

impl<'a> CallWriter<'a> {
    pub(super) fn new(recording: &'a mut Recording, call: CallId) -> Self {
        let here = recording.here;
        recording.writes = recording.writes.wrapping_add(1);
        recording.calls[call.0].last_write = recording.writes;
        let mut writer = Self { recording, call, part: 0 };
        writer.include(here);
        let now = writer.recording.now;
        writer.told().into_iter().for_each(|told| told.ended = told.ended.max(now));
        writer
    }

    pub fn id(&self) -> CallId {
        self.call
    }

    pub fn part(&mut self, part: u32) -> &mut Self {
        self.part = part;
        self
    }

    /// Counts another record among those that the call's detail is read from.
    pub fn include(&mut self, position: Position) -> &mut Self {
        let records = &mut self.call().records;
        if records.last() != Some(&position) {
            records.push(position);
        }
        self
    }

    /// Absent once the call has had a result.
    pub fn take_request(&mut self) -> Option<Request> {
        self.call().request.take().map(|request| *request)
    }

    pub fn summarise(&mut self, summary: &str) -> &mut Self {
        self.call().summary = one_line(summary).into();
        self
    }

    /// For a call that only waits for an earlier one.
    pub fn name_after(&mut self, awaited: Option<CallId>) {
        if let Some(awaited) = awaited {
            self.call().summary = self.recording.calls[awaited.0].summary.clone();
            self.call().intent = Action::Other;
        }
    }

    pub fn input(&mut self, input: impl FnOnce() -> String) -> &mut Self {
        if let Some(texts) = self.texts() {
            texts.input = input();
        }
        self
    }

    /// The result as the model saw it.
    pub fn output(&mut self, output: &str) -> &mut Self {
        self.call().result_bytes = output.len() as u64;
        if let Some(texts) = self.texts() {
            texts.outputs.entry(0).or_insert_with(|| output.to_owned());
        }
        self
    }

    /// Leaves the result out of the detail, because the parts show the same.
    pub fn hide_output(&mut self) -> &mut Self {
        if let Some(texts) = self.texts() {
            texts.outputs.remove(&0);
        }
        self
    }

    /// A better output to show than the result, such as that of a command that ended later.
    pub fn show_output(&mut self, output: &str) -> &mut Self {
        let part = self.part;
        if let Some(texts) = self.texts() {
            texts.outputs.insert(part, output.to_owned());
        }
        self
    }

    /// The change that was asked for or, given later, the one that was made.
    pub fn diff(&mut self, cwd: &LogPath, patches: impl FnOnce() -> Vec<FilePatch>) -> &mut Self {
        let part = self.part;
        if let Some(texts) = self.texts() {
            let diff = |patch: FilePatch| (cwd.join(patch.new_path()), patch.hunks);
            texts.diffs.insert(part, patches().into_iter().map(diff).collect());
        }
        self
    }

    /// Changes what this part says of files' texts: first by its request, then by its result.
    pub fn clues(&mut self, change: impl FnOnce(&mut Vec<Clue>)) -> &mut Self {
        let part = self.part;
        if let Some(told) = self.told() {
            change(told.clues.entry(part).or_default());
        }
        self
    }

    pub fn launched(&mut self, agent: &str) -> &mut Self {
        let call = self.call();
        if !call.launched.iter().any(|known| known == agent) {
            call.launched.push(agent.to_owned());
        }
        self
    }

    /// The request worked as asked, with this output.
    pub fn succeeded(&mut self, request: Request, output: &str) {
        self.did(request.effects(output));
    }

    /// The call worked, and the log says exactly what it did.
    pub fn did(&mut self, effects: Vec<Effect>) {
        self.found(Finding::new(Outcome::Ok, effects));
    }

    /// The log holds the request and no result, ever: what it asked for is a guess.
    pub fn presumed(&mut self, request: Request) {
        match request {
            Request::Command { command, cwd } => {
                self.ran(CommandRun::new(command, cwd, Exit::Unknown))
            }
            request => {
                let guesses =
                    request.effects("").into_iter().map(|effect| Effect { weak: true, ..effect });
                self.found(Finding::new(Outcome::Unknown, guesses.collect()));
            }
        }
    }

    /// The request was refused or failed before it did anything.
    pub fn failed(&mut self, request: Request) {
        self.never_started(request, Outcome::Failed);
    }

    pub fn never_started(&mut self, request: Request, outcome: Outcome) {
        match request {
            Request::Command { command, cwd } => {
                self.defer(CommandRun::new(command, cwd, Exit::Code(0)), Some(outcome))
            }
            request => self.found(Finding::new(outcome, request.effects("")).undone(outcome)),
        }
    }

    pub fn interrupted(&mut self, request: Request) {
        match request {
            Request::Command { command, cwd } => {
                self.ran(CommandRun::new(command, cwd, Exit::Interrupted));
            }
            request => self.never_started(request, Outcome::Interrupted),
        }
    }

    pub fn ran(&mut self, run: CommandRun) {
        self.defer(run, None);
    }

    /// The part ended so, and touched nothing.
    pub fn ended(&mut self, outcome: Outcome) {
        self.found(Finding::new(outcome, Vec::new()));
    }

    fn found(&mut self, finding: Finding) {
        self.set(Part::Plain(Box::new(finding)));
    }

    fn defer(&mut self, run: CommandRun, instead: Option<Outcome>) {
        let part = self.part;
        if let Some(told) = self.told() {
            told.commands.remove(&part);
            return told.commands.extend(instead.is_none().then_some((part, run)));
        }
        self.recording.keep_command(self.call, &run.command);
        let finding = self.recording.unsettled.add(run, instead);
        self.set(Part::Command(finding));
    }

    fn set(&mut self, part: Part) {
        let number = self.part;
        let parts = &mut self.call().parts;
        match parts.binary_search_by_key(&number, |(number, _)| *number) {
            Ok(index) => parts[index].1 = part,
            Err(_) if parts.is_empty() => *parts = vec![(number, part)],
            Err(index) => parts.insert(index, (number, part)),
        }
    }

    fn call(&mut self) -> &mut Call {
        &mut self.recording.calls[self.call.0]
    }

    fn told(&mut self) -> Option<&mut Told> {
        let keeps = self.recording.purpose == Purpose::History;
        keeps.then(|| {
            let identity = self.call().identity();
            self.recording.testimonies.0.entry(identity).or_default()
        })
    }

    fn texts(&mut self) -> Option<&mut CallTexts> {
        let keeps = self.recording.purpose == Purpose::Detail;
        keeps.then(|| {
            let identity = self.call().identity();
            self.recording.texts.calls.entry(identity).or_default()
        })
    }
}
