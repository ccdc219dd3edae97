//! What one script did. Codex's own records count first, but older logs record only patches, and
//! none records a patch that did not apply or a command that the sandbox stopped. Those are worked
//! out from the script's text and from what it printed.

use super::output::{CommandOutput, State};
use super::runs::{Poll, Runs};
use super::script::{Site, ToolCall, call_sites};
use crate::adapters::markup::mentions;
use crate::log_path::LogPath;
use crate::patch::{FilePatch, envelope};
use crate::recording::{CallId, CallWriter, CommandRun, Recording, Request};
use crate::shell::{CommandLine, Exit};
use crate::trace::Outcome;

const PATCH_FAILURE: &str = "apply_patch verification failed";
const SANDBOX_DENIALS: [&str; 3] =
    ["Read-only file system", "Operation not permitted", "Permission denied"];

pub struct Work {
    pub source: String,
    pub printed: Vec<String>,
    call: CallId,
    cwd: LogPath,
    /// Codex records the commands that run.
    paginated: bool,
    /// Part 0 is the script's own ending.
    parts: u32,
    recorded_commands: Vec<(String, Option<i32>)>,
    has_patch_records: bool,
}

impl Work {
    pub fn new(call: CallId, source: &str, cwd: &LogPath, paginated: bool) -> Self {
        Self {
            source: source.to_owned(),
            printed: Vec::new(),
            call,
            cwd: cwd.clone(),
            paginated,
            parts: 0,
            recorded_commands: Vec::new(),
            has_patch_records: false,
        }
    }

    pub fn add_command<'r>(
        &mut self,
        command: &str,
        exit: Option<i32>,
        recording: &'r mut Recording,
    ) -> CallWriter<'r> {
        self.recorded_commands.push((command.to_owned(), exit));
        self.add_part(command, recording)
    }

    pub fn add_patch<'r>(&mut self, files: &str, recording: &'r mut Recording) -> CallWriter<'r> {
        self.has_patch_records = true;
        self.add_part(files, recording)
    }

    pub fn conclude(&mut self, mut outcome: Outcome, runs: &mut Runs, recording: &mut Recording) {
        let printed = std::mem::take(&mut self.printed);
        let patch_failed = self.source.contains("apply_patch")
            && printed
                .iter()
                .any(|text| mentions(&text[..text.floor_char_boundary(200)], PATCH_FAILURE));
        let lacks_records =
            self.recorded_commands.len() < self.source.matches("exec_command(").count();
        if !self.paginated || patch_failed || lacks_records {
            let (patches, commands) = call_sites(&self.source)
                .into_iter()
                .partition(|site| matches!(site.call, ToolCall::Patch(_)));
            self.infer_patches(patches, outcome, patch_failed, recording);
            self.infer_commands(commands, outcome, &printed, runs, recording);
        }
        let mut call = recording.write(self.call);
        if self.parts > 0 && outcome == Outcome::Ok && !patch_failed {
            call.hide_output();
        }
        if outcome == Outcome::Ok
            && (patch_failed || (self.paginated && self.printed_unrecorded_failure(&printed)))
        {
            outcome = Outcome::Failed;
        }
        call.ended(outcome);
    }

    /// The script goes by the first thing that it did, which says more than its JavaScript.
    fn add_part<'r>(&mut self, summary: &str, recording: &'r mut Recording) -> CallWriter<'r> {
        self.parts += 1;
        let mut call = recording.write(self.call);
        if self.parts == 1 {
            call.summarise(summary);
        }
        call.part(self.parts);
        call
    }

    fn printed_unrecorded_failure(&self, printed: &[String]) -> bool {
        let is_recorded = |code| self.recorded_commands.iter().any(|(_, exit)| *exit == Some(code));
        // A poll prints the exit of a command that belongs to an earlier script.
        !self.source.contains("write_stdin")
            && printed.iter().filter_map(|text| CommandOutput::from_json(text)).any(
                |result| matches!(result.state, State::Exited(code) if code != 0 && !is_recorded(code)),
            )
    }

    fn infer_patches(
        &mut self,
        sites: Vec<Site>,
        outcome: Outcome,
        failed: bool,
        recording: &mut Recording,
    ) {
        let is_needed =
            !self.has_patch_records && (failed || (!self.paginated && outcome == Outcome::Ok));
        for Site { call, conditional } in sites.into_iter().filter(|_| is_needed) {
            let ToolCall::Patch(text) = call else { continue };
            if conditional && !failed {
                continue;
            }
            let patches = envelope::parse(&text);
            let files: Vec<_> = patches.iter().map(FilePatch::new_path).collect();
            let mut call = self.add_part(&file_names(files), recording);
            call.diff(&self.cwd, || patches.clone());
            call.clues(|clues| {
                *clues = patches.iter().flat_map(|patch| patch.clues(&self.cwd)).collect()
            });
            let request = Request::Patch { patches, cwd: self.cwd.clone() };
            if failed { call.failed(request) } else { call.succeeded(request, "") }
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
        let has_own_outputs = all_printed || self.paginated;
        let parts_before = self.parts;
        for (index, Site { call, conditional }) in sites.into_iter().enumerate() {
            let result = results.get(index).filter(|_| all_printed).map(|text| {
                CommandOutput::from_json(text)
                    .unwrap_or(CommandOutput { state: State::Bare, text: text.as_str().into() })
            });
            match (call, result) {
                (_, None) if conditional || outcome != Outcome::Ok => {}
                (ToolCall::Command { command, workdir }, result) => {
                    let cwd = self.cwd.join(workdir.as_deref().unwrap_or_default());
                    self.infer_command(command, cwd, result, runs, recording);
                }
                (ToolCall::Poll { session: Some(session), chars }, Some(result)) => {
                    if self.parts == 0 {
                        recording.write(self.call).name_after(runs.starter(session));
                    }
                    let asked_at = recording.calls[self.call.0].records[0];
                    runs.polled(
                        &Poll { session, sends_ctrl_c: chars.contains('\u{3}'), asked_at },
                        &result,
                        recording,
                    );
                }
                _ => {}
            }
        }
        if !has_own_outputs && self.parts > parts_before {
            recording.write(self.call).part(self.parts).show_output(&printed.join("\n"));
        }
    }

    fn infer_command(
        &mut self,
        command: Option<String>,
        cwd: LogPath,
        result: Option<CommandOutput>,
        runs: &mut Runs,
        recording: &mut Recording,
    ) {
        let was_denied = result.as_ref().is_some_and(|result| {
            !matches!(result.state, State::Running(_) | State::Exited(0))
                && SANDBOX_DENIALS.iter().any(|denial| mentions(&result.text, denial))
        });
        let is_recorded = self
            .recorded_commands
            .iter()
            .any(|(known, _)| command.as_ref().is_none_or(|command| known == command));
        if is_recorded || (self.paginated && !was_denied) {
            return;
        }
        let Some(command) = command else {
            self.parts += 1;
            return recording.write(self.call).part(self.parts).ended(Outcome::Unknown);
        };
        let mut call = self.add_part(&command, recording);
        let exit = if self.paginated { Exit::Failure } else { Exit::Unknown };
        let mut run = CommandRun::new(CommandLine::Script(command), cwd, exit);
        match result {
            Some(result) => {
                run.output_cut = result.state == State::Bare && !self.source.contains(".output)");
                runs.ran(&mut call, self.parts, run, &result);
            }
            None => call.ran(run),
        }
    }
}

pub fn file_names<'a>(paths: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> =
        paths.into_iter().filter_map(|path| path.rsplit(['/', '\\']).next()).collect();
    names.join(", ")
}
