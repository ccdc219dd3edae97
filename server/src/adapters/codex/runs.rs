//! What ran for a call: from the call's output, from later polls of a long command, or, best, from
//! Codex's own record of the command or the patch.

use foldhash::{HashMap, HashSet};

use super::output::{CommandOutput, State, is_cut, reads_as_error};
use super::record::{FileChange, Payload};
use crate::adapters::json;
use crate::clue::{Clue, Fact, Fidelity, Indents, Patch};
use crate::log_path::LogPath;
use crate::patch::{FilePatch, Operation};
use crate::recording::{CallId, CallWriter, CommandRun, Position, Recording, Request};
use crate::shell::{CommandLine, Exit, Transcript};
use crate::trace::Outcome;

/// Of a command that is polled again and again. Its verdict is at the end.
const MOST_OUTPUT: usize = 1 << 20;

#[derive(Default)]
pub struct Runs {
    running: HashMap<u32, Process>,
    /// Calls whose command or patch Codex has recorded, which no output may then overrule.
    recorded: HashSet<CallId>,
    aborted: HashSet<CallId>,
}

struct Process {
    call: CallId,
    part: u32,
    run: CommandRun,
}

/// A call that asks after a running command.
pub struct Poll {
    pub session: u32,
    pub sends_ctrl_c: bool,
    pub asked_at: Position,
}

impl Runs {
    /// The output of a direct call.
    pub fn conclude(&mut self, call: &mut CallWriter, request: Request, text: &str) {
        let output = CommandOutput::parse(text);
        if output.state == State::Aborted {
            self.aborted.insert(call.id());
        } else if self.recorded.contains(&call.id()) {
            return;
        }
        match (request, output.state) {
            (request, State::Aborted) => call.interrupted(request),
            (request @ Request::Command { .. }, State::Bare) => call.failed(request),
            (Request::Command { command, cwd }, _) => {
                self.ran(call, 0, CommandRun::new(command, cwd, Exit::Unknown), &output);
            }
            (request @ Request::Patch { .. }, state) => {
                let worked =
                    state == State::Exited(0) || text.starts_with("Success.") || text == "Done!";
                if worked { call.succeeded(request, text) } else { call.failed(request) }
            }
            (request, State::Bare) if reads_as_error(text) => call.failed(request),
            (request, _) => call.succeeded(request, text),
        }
    }

    pub fn ran(
        &mut self,
        call: &mut CallWriter,
        part: u32,
        mut run: CommandRun,
        output: &CommandOutput,
    ) {
        call.part(part).show_output(&output.text);
        run.output_cut |= is_cut(&output.text);
        run.output = Some(output.text.to_string());
        match output.state {
            State::Exited(code) => {
                (run.exit, run.transcript) = (Exit::Code(code), Transcript::Faithful)
            }
            State::Running(session) => {
                self.running.insert(session, Process { call: call.id(), part, run: run.clone() });
                run.output_cut = true;
            }
            State::Aborted | State::Bare => {}
        }
        call.ran(run);
    }

    /// The call that started the command which runs under this session id.
    pub fn starter(&self, session: u32) -> Option<CallId> {
        self.running.get(&session).map(|process| process.call)
    }

    /// What a poll brings belongs to the call that started the command.
    pub fn polled(&mut self, poll: &Poll, output: &CommandOutput, recording: &mut Recording) {
        let Some(mut process) = self.running.remove(&poll.session) else { return };
        if self.recorded.contains(&process.call) {
            return;
        }
        let mut call = recording.write(process.call);
        call.include(poll.asked_at).part(process.part);
        let so_far = process.run.output.get_or_insert_default();
        if output.state != State::Bare {
            so_far.push_str(&output.text);
        }
        let excess = so_far.len() > 2 * MOST_OUTPUT;
        if excess {
            so_far.drain(..so_far.ceil_char_boundary(so_far.len() - MOST_OUTPUT));
        }
        call.show_output(so_far);
        process.run.output_cut |= excess || is_cut(&output.text);
        process.run.exit = match output.state {
            State::Exited(code) if code != 0 && poll.sends_ctrl_c => Exit::Interrupted,
            State::Exited(code) => Exit::Code(code),
            _ => {
                self.running.insert(poll.session, process);
                return;
            }
        };
        call.ran(process.run);
    }

    pub fn note_aborted(&mut self, call: CallId) {
        self.aborted.insert(call);
    }

    /// A `CommandExecution` item, or an `exec_command_end` event.
    pub fn record_command(
        &mut self,
        call: &mut CallWriter,
        item: &Payload,
        command: CommandLine,
        cwd: &LogPath,
    ) {
        self.recorded.insert(call.id());
        let cwd = cwd.join(item.cwd.as_deref().unwrap_or_default());
        let was_killed = matches!(item.exit_code, None | Some(-1 | 130 | 137 | 143));
        let exit = match item.exit_code {
            _ if item.status() == "declined" => {
                return call.failed(Request::Command { command, cwd });
            }
            _ if was_killed && self.aborted.contains(&call.id()) => Exit::Interrupted,
            Some(code) => Exit::Code(code),
            None if item.status() == "failed" => Exit::Failure,
            None => Exit::Unknown,
        };
        let output = item.aggregated_output.as_deref();
        if let Some(output) = output {
            call.show_output(output);
        }
        let output_cut = output.is_some_and(is_cut);
        call.ran(CommandRun {
            output: output.map(str::to_owned),
            output_cut,
            transcript: Transcript::Faithful,
            ..CommandRun::new(command, cwd, exit)
        });
    }

    /// Of a server's tool, whose output may word its failure in any way.
    pub fn record_failure(&mut self, call: &mut CallWriter) {
        self.recorded.insert(call.id());
        call.ended(Outcome::Failed);
    }

    /// A `FileChange` item, or a `patch_apply_end` event. Unlike the patch, it has line numbers.
    pub fn record_patch(&mut self, call: &mut CallWriter, item: &Payload, cwd: &LogPath) {
        self.recorded.insert(call.id());
        let changes = item.changes.iter().flatten();
        let patches: Vec<_> = changes.map(|(path, change)| file_patch(path, change)).collect();
        call.diff(cwd, || patches.clone());
        call.clues(|clues| {
            *clues = item
                .changes
                .iter()
                .flatten()
                .flat_map(|(path, change)| clues_of(cwd, path, change))
                .collect()
        });
        let request = Request::Patch { patches, cwd: cwd.clone() };
        if item.success == Some(false) || matches!(item.status(), "failed" | "declined") {
            call.failed(request);
        } else {
            call.succeeded(request, "");
        }
    }
}

pub fn command_of(item: &Payload) -> CommandLine {
    let argv = json::field(item.command).map(CommandLine::Argv);
    argv.unwrap_or_else(|| CommandLine::Script(json::field(item.command).unwrap_or_default()))
}

/// For a call that the service ran itself, whose record is also its result.
pub fn outcome_of(call: &Payload) -> Outcome {
    match call.status() {
        "completed" => Outcome::Ok,
        "failed" => Outcome::Failed,
        _ => Outcome::Unknown,
    }
}

fn clues_of(cwd: &LogPath, path: &str, change: &FileChange) -> Vec<Clue> {
    let file = cwd.join(path);
    let about = |fact| Clue::sure(file.clone(), fact);
    let patched = change.unified_diff.as_deref().filter(|diff| !diff.is_empty()).map(|diff| {
        let (hunks, replacements) = (diff.to_owned(), Vec::new());
        Fact::Patched(Patch {
            hunks,
            fidelity: Fidelity::Exact,
            indents: Indents::Kept,
            replacements,
        })
    });
    match (&*change.kind, change.content.as_deref(), &change.move_path) {
        // It overwrites a file that is there.
        ("add", Some(text), _) => vec![
            Clue::unsure(file.clone(), Fact::IsAbsent),
            about(Fact::became(text, Fidelity::Exact)),
        ],
        ("delete", text, _) => {
            let shown = text.map(|text| Fact::shows_whole(text, Fidelity::Exact));
            shown.into_iter().chain([Fact::Removed]).map(about).collect()
        }
        (_, _, Some(new_path)) => Clue::of_move(file, cwd.join(new_path), patched),
        _ => patched.map(about).into_iter().collect(),
    }
}

fn file_patch(path: &str, change: &FileChange) -> FilePatch {
    let content = change.content.as_deref().unwrap_or_default();
    let operation = match (&*change.kind, &change.move_path) {
        ("add", _) => return FilePatch::adding(path, content),
        ("delete", _) => return FilePatch::deleting(path, content),
        (_, Some(new_path)) => Operation::MoveTo(new_path.to_string()),
        (_, None) => Operation::Update,
    };
    FilePatch {
        hunks: change.unified_diff.as_deref().unwrap_or_default().to_owned(),
        ..FilePatch::new(path, operation)
    }
}
