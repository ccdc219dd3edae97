//! How a command ended: in its result or, if it went to the background, in a later record.

use foldhash::HashMap;

use super::record::ResultDetail;
use crate::adapters::json::{self, Text};
use crate::adapters::markup::{between, leading_number, mentions, number_after};
use crate::recording::{CallId, CallWriter, CommandRun, Recording};
use crate::shell::{Exit, Transcript};

/// Before 2.1 an error had no exit code, so a refusal is told from a failure by these.
const REFUSALS: &[&str] = &[
    "<tool_use_error>",
    "The user doesn't want to",
    "Claude requested permissions",
    "Permission to use",
    "Permission for this",
    "requires approval",
    "was blocked",
    "blocked by hook",
];

#[derive(Default)]
pub struct Commands {
    in_background: HashMap<String, (CallId, CommandRun)>,
}

pub struct CommandResult<'a> {
    pub text: &'a str,
    pub is_error: bool,
    pub detail: &'a ResultDetail<'a>,
}

impl CommandResult<'_> {
    /// Whether an error means that the command never started.
    pub fn is_refusal(&self, version: &str) -> bool {
        let states_codes = version >= "2.1";
        let first_line = self.text.lines().next().unwrap_or_default();
        let has_run =
            first_line.starts_with("Exit code ") || first_line.starts_with("Command timed out");
        self.is_error
            && !has_run
            && (states_codes || REFUSALS.iter().any(|phrase| first_line.contains(phrase)))
    }
}

impl Commands {
    pub fn conclude(&mut self, call: &mut CallWriter, mut run: CommandRun, result: &CommandResult) {
        let stated: Option<Text> = json::field(result.detail.background_task_id);
        let printed = || {
            result
                .text
                .strip_prefix("Command running in background with ID: ")?
                .split(['.', ' ', '\n'])
                .next()
        };
        if let Some(task) = stated.as_deref().or_else(printed) {
            self.in_background.insert(task.to_owned(), (call.id(), run.clone()));
            return call.ran(run);
        }
        let mut output = result.text;
        run.excused = result.detail.return_code_interpretation.is_some();
        run.exit = match output.strip_prefix("Exit code ").filter(|_| result.is_error) {
            _ if json::field(result.detail.interrupted) == Some(true) => Exit::Interrupted,
            Some(rest) => {
                output = rest.split_once('\n').unwrap_or_default().1;
                leading_number(rest).map_or(Exit::Failure, Exit::Code)
            }
            None if result.is_error => {
                // Version 1 says only this of a command that failed in silence.
                output = if output == "Error" { "" } else { output };
                Exit::Failure
            }
            None => Exit::Code(run.excused.into()),
        };
        set_output(&mut run, output);
        run.transcript = Transcript::Trimmed;
        call.ran(run);
    }

    /// A `<task-notification>`, or the result of asking for a task's output.
    pub fn hear_of_task(&mut self, text: &str, detail: &ResultDetail, recording: &mut Recording) {
        if self.in_background.is_empty() || !text.starts_with('<') {
            return;
        }
        let shell: Option<Text> = json::field(detail.shell_id);
        let task = shell
            .as_deref()
            .or_else(|| between(text, "task-id"))
            .or_else(|| between(text, "task_id"));
        let Some((call, run)) = task.and_then(|task| self.in_background.get_mut(task)) else {
            return;
        };
        let mut call = recording.write(*call);
        if let Some(output) = between(text, "output").or_else(|| between(text, "stdout")) {
            set_output(run, output.trim_matches('\n'));
            // Each look shows only what is new since the last.
            run.output_cut = true;
            call.show_output(output.trim_matches('\n'));
        }
        let summary = between(text, "summary").unwrap_or_default();
        let code = between(text, "exit_code")
            .and_then(leading_number)
            .or_else(|| number_after(summary, "exit code "));
        run.exit = match (code, between(text, "status")) {
            (_, Some("killed" | "stopped")) => Exit::Interrupted,
            (Some(code), _) => Exit::Code(code),
            (None, Some("failed")) => Exit::Failure,
            (None, _) => run.exit,
        };
        call.ran(run.clone());
    }
}

fn set_output(run: &mut CommandRun, text: &str) {
    let notice = ["\n\n<system-reminder>", "\nShell cwd was reset to "]
        .iter()
        .filter_map(|notice| memchr::memmem::find(text.as_bytes(), notice.as_bytes()));
    let mut output = &text[..notice.min().unwrap_or(text.len())];
    if output.starts_with("<persisted-output>") {
        run.output_cut = true;
        output = output
            .split_once("Preview")
            .and_then(|(_, rest)| rest.split_once('\n'))
            .unwrap_or_default()
            .1;
    } else if output.starts_with("(Bash completed with no output)") || output == "(No content)" {
        output = "";
    }
    run.output_cut |= mentions(output, " truncated] ...");
    run.output = Some(output.to_owned());
}
