//! Copilot CLI's tools, and what their results show.

use serde::Deserialize;

use crate::adapters::json::Text;
use crate::adapters::markup::{mentions, number_after};
use crate::adapters::numbered::{numbered_lines, numbered_run, sighting};
use crate::adapters::results;
use crate::adapters::tools::{Tool, ToolUse};
use crate::clue::{Clue, Fact, Sighting};
use crate::recording::{CallWriter, CommandRun, Request};
use crate::shell::Exit;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Completion<'a> {
    pub tool_call_id: Text<'a>,
    success: bool,
    result: Option<Answer<'a>>,
    error: Option<Answer<'a>>,
    tool_telemetry: Option<serde_json::Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Answer<'a> {
    #[serde(alias = "message")]
    content: Text<'a>,
    /// For an edit, its diff.
    detailed_content: Text<'a>,
}

pub fn tool_use<'a>(name: &'a str, json: &'a str) -> ToolUse<'a> {
    let mut asked = ToolUse::new(name, tool(name), json);
    if name == "str_replace_editor" {
        asked.tool = tool(asked.arguments.command.as_deref().unwrap_or_default());
    }
    asked
}

fn tool(name: &str) -> Tool {
    match name {
        "bash" => Tool::Shell,
        "powershell" => Tool::PowerShell,
        "view" => Tool::Read,
        "edit" | "str_replace" | "insert" => Tool::Edit,
        "create" => Tool::Write,
        "apply_patch" => Tool::Patch,
        "grep" | "rg" => Tool::Search,
        "task" => Tool::Launch,
        "glob" => Tool::List,
        _ => Tool::Other,
    }
}

pub fn conclude(call: &mut CallWriter, request: Request, done: &Completion) {
    let no_answer = Answer::default();
    let answer = done.error.as_ref().or(done.result.as_ref());
    let Answer { content: output, detailed_content } = answer.unwrap_or(&no_answer);
    let viewed_folder = || {
        done.tool_telemetry
            .as_ref()
            .is_some_and(|facts| facts["properties"]["viewType"] == "directory")
    };
    call.output(output);
    match request {
        request if !done.success => call.failed(request),
        Request::Command { command, cwd } => {
            // The last line is `<exited with exit code 0>`, or says that the command still runs.
            let (own, ending) = output.rsplit_once('\n').unwrap_or(("", output));
            let code = number_after(ending, "exit code ").filter(|_| ending.starts_with('<'));
            call.ran(CommandRun {
                output: Some(own.to_owned()),
                output_cut: code.is_none() || mentions(own, "Output too large"),
                ..CommandRun::new(command, cwd, code.map_or(Exit::Unknown, Exit::Code))
            });
        }
        Request::Read { .. } if viewed_folder() => call.did(Vec::new()),
        Request::Read { file, .. }
            if let Some(shown) = numbered_lines(output.lines().next().unwrap_or_default())
                .and_then(|_| numbered_lines(output)) =>
        {
            call.clues(|clues| {
                clues.extend(
                    viewed(output).map(|shown| Clue::sure(file.clone(), Fact::Shows(shown))),
                )
            });
            call.did(vec![results::read(file, shown.range, None)])
        }
        request @ (Request::Read { .. } | Request::Search { .. }) => {
            call.succeeded(request, output)
        }
        request => {
            let is_new = matches!(request, Request::Write { .. });
            if let Request::Write { file, .. } = &request {
                // It refuses to overwrite a file.
                call.clues(|clues| clues.insert(0, Clue::sure(file.clone(), Fact::IsAbsent)));
            }
            results::changed(call, request, detailed_content, Some(is_new));
        }
    }
}

/// Whether they reach the end of the file is not said.
fn viewed(output: &str) -> Option<Sighting> {
    let (first, mut lines, _) = numbered_run(output)?;
    lines.pop_if(|last| last.is_empty());
    (!lines.is_empty()).then(|| Sighting { is_padded: true, ..sighting(first, lines, false) })
}
