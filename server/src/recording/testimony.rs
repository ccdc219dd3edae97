//! A call's clues, gathered when its records are read again, and checked against what the whole
//! log made of it.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::call::Part;
use super::{Call, CallId, CommandRun, Finding, MAIN, Recording, Request, Thread, ThreadId};
use crate::clue::{Clue, Fact, Reach};
use crate::effect::{Effect, Subject};
use crate::log_path::LogPath;
use crate::shell::{CommandLine, Exit};
use crate::trace::{Action, Loss, Outcome, Touch};

/// A tool that no adapter knows may write files if its name has one of these words,
const WRITING_WORDS: &[&str] = &[
    "write", "edit", "patch", "replace", "insert", "rename", "move", "delete", "format",
    "refactor", "exec", "run", "shell", "terminal", "repl", "file",
];
/// unless it also has one of these.
const OTHER_WORDS: &[&str] = &[
    "todo", "memory", "stdin", "read", "get", "list", "search", "find", "view", "kill", "browser",
    "issue", "comment", "page", "test", "plan", "reply", "profile",
];

#[derive(Debug, Default)]
pub struct Testimony {
    pub clues: Vec<Clue>,
    /// When the log heard of its end.
    pub ended: Option<Timestamp>,
    pub is_command: bool,
}

#[derive(Debug, Default)]
pub struct Testimonies(pub(super) BTreeMap<(u64, super::Position, u32), Told>);

#[derive(Debug, Default)]
pub(super) struct Told {
    pub clues: BTreeMap<u32, Vec<Clue>>,
    pub commands: BTreeMap<u32, CommandRun>,
    pub ended: Option<Timestamp>,
}

/// What bears on files, and is no call of the model.
#[derive(Debug)]
pub struct Aside {
    /// How many of the thread's calls came before it.
    pub seq: usize,
    pub clues: Vec<Clue>,
}

impl Testimonies {
    /// Gives nothing when the records no longer hold the call.
    pub fn take(&mut self, call: &Call) -> Option<Testimony> {
        let mut told = self.0.remove(&call.identity())?;
        let mut testimony = Testimony { ended: told.ended, ..Testimony::default() };
        for (number, part) in &call.parts {
            let clues = told.clues.remove(number).unwrap_or_default();
            let Some(finding) = part.finding() else { continue };
            testimony.is_command |= matches!(part, Part::Command(_));
            testimony.clues.extend(match told.commands.remove(number).map(|run| run.testify()) {
                Some((effects, clues)) if effects[..] == finding.effects[..] => clues,
                _ => checked(clues, finding),
            });
        }
        match call.request.as_deref().filter(|_| call.parts.is_empty()) {
            Some(Request::Command { command, cwd }) => {
                testimony.clues =
                    CommandRun::new(command.clone(), cwd.clone(), Exit::Unknown).doubts();
            }
            Some(request) => {
                testimony.clues = request.clone().effects("").iter().filter_map(doubt).collect()
            }
            None => {}
        }
        Some(testimony)
    }
}

impl Call {
    pub fn reach(&self) -> Reach {
        let may_write = match (self.request.as_deref().filter(|_| self.parts.is_empty()), self.intent) {
            (Some(Request::Command { .. }), _) | (Some(_), Action::Edit) => return Reach::UNLISTED,
            // A script whose doings the log does not give.
            (Some(_), Action::Exec) => true,
            (_, Action::Exec) => self.parts.iter().any(|(_, part)| {
                matches!(part, Part::Plain(finding) if matches!(finding.outcome, Outcome::Unknown | Outcome::Interrupted))
            }),
            (_, Action::Other) => !self.is_launch && self.outcome() != Outcome::Failed && is_named_as_writer(&self.tool),
            _ => false,
        };
        self.findings()
            .map(|finding| finding.reach)
            .chain(may_write.then_some(Reach::ANY_FILE))
            .collect()
    }
}

impl Recording {
    /// The user ran this command themselves: in the agent's terminal, or as a hook.
    pub fn user_ran(&mut self, thread: ThreadId, command: CommandLine, cwd: LogPath) {
        self.aside(thread, |_| CommandRun::new(command, cwd, Exit::Unknown).doubts());
    }

    /// The agent noticed that something else had changed the file.
    pub fn noticed_change(&mut self, thread: ThreadId, file: LogPath) {
        self.aside(thread, |_| vec![Clue::sure(file, Fact::WasTamperedWith)]);
    }

    /// A hook of the user's was handed the files that this call edited.
    pub fn hook_followed(&mut self, thread: ThreadId, call: CallId) {
        self.aside(thread, |recording| {
            let call = &recording.calls[call.0];
            let asked = call.request.as_deref().map(|request| request.clone().effects(""));
            let done = call.findings().flat_map(|finding| &finding.effects);
            asked.iter().flatten().chain(done).filter_map(doubt).collect()
        });
    }

    /// A record could not be read, and may have been any step.
    pub fn lose_record(&mut self, line: Option<u32>, message: String) {
        self.problems.report(Loss::Records, line, message);
        let Thread { asides, calls, .. } = self.thread(MAIN);
        let is_repeat = asides.last().is_some_and(|last| {
            last.seq == calls.len() && matches!(last.clues[..], [Clue::Stir(Reach::ANY_FILE)])
        });
        if !is_repeat {
            self.aside(MAIN, |_| vec![Clue::Stir(Reach::ANY_FILE)]);
        }
    }

    /// For a log whose records are in no order of steps: a lost one may belong after any call.
    pub fn spread_lost_records(&mut self) {
        if self.problems.has(Loss::Records) {
            let Thread { asides, calls, .. } = self.thread(MAIN);
            let stir = |seq| Aside { seq, clues: vec![Clue::Stir(Reach::ANY_FILE)] };
            asides.extend((1..=calls.len()).map(stir));
            asides.sort_by_key(|aside| aside.seq);
        }
    }

    fn aside(&mut self, thread: ThreadId, clues: impl FnOnce(&Self) -> Vec<Clue>) {
        if self.purpose == super::Purpose::Trace {
            let clues = clues(self);
            let thread = self.thread(thread);
            thread.asides.push(Aside { seq: thread.calls.len(), clues });
        }
    }
}

impl CommandRun {
    /// Of a command whose end is not known: all that it may have written.
    fn doubts(&self) -> Vec<Clue> {
        let doubts = self.testify().1.into_iter().filter_map(|clue| match clue {
            Clue::File { subject, fact, .. } => fact.is_write().then_some(Clue::perhaps(subject)),
            clue => matches!(clue, Clue::Stir(_)).then_some(clue),
        });
        doubts.collect()
    }
}

/// Keeps the clues that the finding bears out, and adds one for each edit that has none.
fn checked(mut clues: Vec<Clue>, finding: &Finding) -> Vec<Clue> {
    clues.retain(|clue| match clue {
        Clue::File { fact: Fact::WasTamperedWith, .. } => true,
        Clue::File { subject, .. } => {
            finding.effects.iter().any(|effect| effect.subject == *subject)
        }
        _ => false,
    });
    for effect in finding.effects.iter().filter(|effect| effect.deed.touch() == Touch::Edit) {
        let explains = |clue: &Clue| matches!(clue, Clue::File { subject, fact, .. } if fact.is_write() && *subject == effect.subject);
        if !clues.iter().any(explains) {
            clues.push(Clue::File {
                subject: effect.subject.clone(),
                fact: Fact::Changed(None),
                is_sure: true,
            });
        }
    }
    if finding.outcome == Outcome::Interrupted && finding.action == Some(Action::Edit) {
        clues.extend(
            finding.attempted.iter().map(|file| Clue::perhaps(Subject::File(file.clone()))),
        );
    }
    if finding.reach.contains(Reach::UNLISTED) {
        clues.push(Clue::Stir(Reach::ANY_FILE));
    }
    if finding.outcome == Outcome::Unknown {
        clues.into_iter().map(Clue::doubted).collect()
    } else {
        clues
    }
}

fn doubt(effect: &Effect) -> Option<Clue> {
    (effect.deed.touch() == Touch::Edit).then(|| Clue::perhaps(effect.subject.clone()))
}

fn is_named_as_writer(tool: &str) -> bool {
    let name = tool.rsplit("__").next().unwrap_or(tool).to_ascii_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    has(WRITING_WORDS) && !has(OTHER_WORDS)
}
