//! Code mode: one call is a script that runs many tools. Codex's records of those tools do not name
//! their script, and older logs record only its patches.

use std::collections::VecDeque;

use jiff::Timestamp;

use super::output::{CommandOutput, State};
use super::runs::{Poll, Runs};
use super::script::{Site, ToolCall, call_sites};
use crate::adapters::json::Content;
use crate::adapters::markup::{leading_number, mentions};
use crate::log_path::LogPath;
use crate::patch::envelope;
use crate::recording::{CallId, CommandRun, Recording, Request};
use crate::shell::{CommandLine, Exit};
use crate::trace::Outcome;

/// A command's record can come many calls after its script.
const REMEMBERED: usize = 256;
const PATCH_FAILURE: &str = "apply_patch verification failed";

#[derive(Default)]
pub struct Scripts {
    recent: VecDeque<Script>,
}

pub struct Script {
    pub call: CallId,
    source: String,
    cwd: LogPath,
    started: Option<Timestamp>,
    ended: Option<Timestamp>,
    progress: Progress,
    printed: Vec<String>,
    /// Part 0 is the script's own ending.
    parts: u32,
    has_command_records: bool,
    has_patch_records: bool,
    /// Codex records every command, so the script's text is not needed.
    paginated: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Running,
    /// It yielded, and goes on as this cell.
    Cell(u32),
    Ended,
}

impl Scripts {
    pub fn begin(
        &mut self,
        call: CallId,
        source: &str,
        cwd: &LogPath,
        paginated: bool,
        now: Option<Timestamp>,
    ) {
        if self.recent.len() == REMEMBERED {
            self.recent.pop_front();
        }
        self.recent.push_back(Script {
            call,
            source: source.to_owned(),
            cwd: cwd.clone(),
            started: now,
            ended: None,
            progress: Progress::Running,
            printed: Vec::new(),
            parts: 0,
            has_command_records: false,
            has_patch_records: false,
            paginated,
        });
    }

    pub fn of_call(&mut self, call: CallId) -> Option<&mut Script> {
        self.recent.iter_mut().rfind(|script| script.call == call)
    }

    pub fn of_cell(&mut self, cell: u32) -> Option<&mut Script> {
        self.recent.iter_mut().rfind(|script| script.progress == Progress::Cell(cell))
    }

    /// A new turn shows that scripts whose output never came are dead.
    pub fn abandon_running(&mut self, now: Option<Timestamp>) {
        for script in self.recent.iter_mut().filter(|script| script.progress == Progress::Running) {
            (script.progress, script.ended) = (Progress::Ended, now);
        }
    }

    /// The script behind a tool that started at `started`, whose input `hint` may be in its text.
    pub fn owner(&mut self, hint: &str, started: Option<Timestamp>) -> Option<&mut Script> {
        let was_active = |script: &Script| match (started, script.started, script.ended) {
            (Some(time), Some(from), until) => {
                from <= time && until.is_none_or(|until| time <= until)
            }
            _ => script.progress != Progress::Ended,
        };
        let mut candidates: Vec<_> =
            (0..self.recent.len()).filter(|at| was_active(&self.recent[*at])).collect();
        if candidates.is_empty() {
            candidates.extend((0..self.recent.len()).rev());
        }
        let quoted = serde_json::to_string(hint).unwrap_or_default();
        let is_alone = candidates.len() == 1;
        // Scripts that were asked for together run in order, so among equals the first is the one.
        let best = candidates.into_iter().min_by_key(|at| {
            let Script { source, progress, .. } = &self.recent[*at];
            let names_it = is_alone || mentions(source, &quoted) || mentions(source, hint);
            (!names_it, *progress != Progress::Running, *progress == Progress::Ended)
        });
        self.recent.get_mut(best?)
    }
}

impl Script {
    /// The part that the next recorded command takes, and whether it is the script's first.
    pub fn next_command(&mut self) -> (u32, bool) {
        self.has_command_records = true;
        self.next_part()
    }

    pub fn next_patch(&mut self) -> (u32, bool) {
        self.has_patch_records = true;
        self.next_part()
    }

    fn next_part(&mut self) -> (u32, bool) {
        self.parts += 1;
        (self.parts, self.parts == 1)
    }

    /// The output of the script's own call, or of a `wait` for it.
    pub fn hear(&mut self, output: &Content, runs: &mut Runs, recording: &mut Recording) {
        let mut texts = output.texts();
        let first = texts.next().unwrap_or_default();
        let (header, rest) = first.split_once("\nOutput:\n").unwrap_or((first, ""));
        self.printed
            .extend((!rest.is_empty()).then_some(rest).into_iter().chain(texts).map(str::to_owned));
        if let Some(cell) =
            header.strip_prefix("Script running with cell ID ").and_then(leading_number)
        {
            self.progress = Progress::Cell(cell);
            return recording.write(self.call).ended(Outcome::Unknown);
        }
        (self.progress, self.ended) = (Progress::Ended, recording.now());
        let printed = std::mem::take(&mut self.printed);
        let patch_failed = self.source.contains("apply_patch")
            && printed
                .iter()
                .any(|text| mentions(&text[..text.floor_char_boundary(200)], PATCH_FAILURE));
        let outcome = if header.contains("aborted") || header.starts_with("Script terminated") {
            runs.note_aborted(self.call);
            Outcome::Interrupted
        } else if header.starts_with("Script completed") && !patch_failed {
            Outcome::Ok
        } else if header.starts_with("Script") || !header.is_empty() && self.paginated {
            Outcome::Failed
        } else {
            Outcome::Unknown
        };
        let mut call = recording.write(self.call);
        if self.parts > 0 && outcome == Outcome::Ok {
            // Each recorded command shows its own output, of which the script's is a copy.
            call.hide_output();
        }
        call.ended(outcome);
        if !self.paginated || patch_failed {
            self.infer(outcome, &printed, runs, recording);
        }
    }

    /// Works out from the script's text and what it printed what the log does not record.
    fn infer(
        &mut self,
        outcome: Outcome,
        printed: &[String],
        runs: &mut Runs,
        recording: &mut Recording,
    ) {
        let (patches, commands): (Vec<_>, Vec<_>) = call_sites(&self.source)
            .into_iter()
            .partition(|site| matches!(site.call, ToolCall::Patch(_)));
        let patch_failed = printed.iter().any(|text| mentions(text, PATCH_FAILURE));
        for Site { call, conditional } in patches {
            let ToolCall::Patch(text) = call else { continue };
            if self.has_patch_records {
                break;
            }
            let patches = envelope::parse(&text);
            let mut call = recording.write(self.call);
            call.part(self.next_part().0).diff(&self.cwd, || patches.clone());
            let request = Request::Patch { patches, cwd: self.cwd.clone() };
            match outcome {
                _ if patch_failed => call.failed(request),
                Outcome::Ok if !conditional => call.succeeded(request, ""),
                Outcome::Unknown if !conditional => call.presumed(request),
                _ => {}
            }
        }
        if !self.paginated && !self.has_command_records {
            self.infer_commands(commands, outcome, printed, runs, recording);
        }
    }

    fn infer_commands(
        &mut self,
        mut sites: Vec<Site>,
        outcome: Outcome,
        printed: &[String],
        runs: &mut Runs,
        recording: &mut Recording,
    ) {
        let results: Vec<_> = printed
            .iter()
            .filter(|text| *text != "{}" && !text.starts_with("Script error:"))
            .collect();
        if results.len() < sites.len() {
            sites.retain(|site| !site.conditional);
        }
        // Results pair with calls only when the script printed one for each.
        let all_printed = results.len() == sites.len();
        let prints_plainly = self.source.contains(".output)");
        for (index, Site { call, conditional }) in sites.into_iter().enumerate() {
            let result = results.get(index).filter(|_| all_printed).map(|text| {
                CommandOutput::from_json(text)
                    .unwrap_or(CommandOutput { state: State::Bare, text: text.as_str().into() })
            });
            if result.is_none() && (conditional || outcome != Outcome::Ok) {
                continue;
            }
            match (call, result) {
                (ToolCall::Command { command: Some(command), workdir }, result) => {
                    let (part, is_first) = self.next_part();
                    let mut call = recording.write(self.call);
                    if is_first {
                        call.summarise(&command);
                    }
                    let cwd = self.cwd.join(workdir.as_deref().unwrap_or_default());
                    let mut run = CommandRun::new(CommandLine::Script(command), cwd, Exit::Unknown);
                    match result {
                        Some(result) => {
                            run.output_cut = result.state == State::Bare && !prints_plainly;
                            runs.ran(call.hide_output(), part, run, &result);
                        }
                        None => call.part(part).ran(run),
                    }
                }
                (ToolCall::Poll { session: Some(session), chars }, Some(result)) => {
                    let asked_at =
                        recording.calls[self.call.0].records.first().copied().unwrap_or_default();
                    runs.polled(
                        &Poll { session, sends_ctrl_c: chars.contains('\u{3}'), asked_at },
                        &result,
                        recording,
                    );
                }
                (ToolCall::Command { .. }, _) => {
                    recording.write(self.call).part(self.next_part().0).ended(Outcome::Unknown)
                }
                _ => {}
            }
        }
    }
}
