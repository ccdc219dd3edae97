//! Copilot Chat's tools, and what the editor kept of their results.

use foldhash::HashSet;
use serde_json::{Value, json};

use super::{list, uri};
use crate::adapters::markup::number_after;
use crate::adapters::results;
use crate::adapters::tools::{Tool, ToolUse};
use crate::clue::Clue;
use crate::effect::{Deed, Effect, Extent};
use crate::log_path::LogPath;
use crate::patch::Operation;
use crate::recording::{CallWriter, CommandRun, Recording, Request, ThreadId};
use crate::shell::{CommandLine, Exit};
use crate::surrogates::mend_surrogates;
use crate::trace::LineRange;

/// Each tool's id in the editor, its name for the model, and its kind.
const TOOLS: &[(&str, &str, Tool)] = &[
    ("run_in_terminal", "run_in_terminal", Tool::Shell),
    ("copilot_runInTerminal", "run_in_terminal", Tool::Shell),
    ("copilot_readFile", "read_file", Tool::Read),
    ("copilot_viewImage", "view_image", Tool::Read),
    ("copilot_replaceString", "replace_string_in_file", Tool::Edit),
    ("copilot_multiReplaceString", "multi_replace_string_in_file", Tool::Edit),
    ("copilot_insertEdit", "insert_edit_into_file", Tool::Edit),
    ("copilot_editNotebook", "edit_notebook_file", Tool::Edit),
    ("copilot_createFile", "create_file", Tool::Write),
    ("copilot_applyPatch", "apply_patch", Tool::Patch),
    ("copilot_findTextInFiles", "grep_search", Tool::Search),
    ("copilot_searchCodebase", "semantic_search", Tool::Search),
    ("copilot_listCodeUsages", "list_code_usages", Tool::Search),
    ("copilot_findFiles", "file_search", Tool::List),
    ("copilot_listDirectory", "list_dir", Tool::List),
    ("copilot_getErrors", "get_errors", Tool::Other),
    ("runSubagent", "runSubagent", Tool::Launch),
];

pub fn model_name(id: &str) -> &str {
    TOOLS.iter().find(|tool| tool.0 == id).map_or(id, |tool| tool.1)
}

/// One call. What the log lacks of it is null.
pub struct Invocation<'a> {
    pub name: &'a str,
    /// As the model made it.
    pub made: &'a Value,
    /// As the editor showed it.
    pub shown: &'a Value,
    pub result: &'a Value,
    /// The files that the editor changed in this turn.
    pub edited: &'a HashSet<LogPath>,
}

impl Invocation<'_> {
    pub fn record(&self, thread: ThreadId, recording: &mut Recording) {
        let tool = TOOLS.iter().find(|tool| tool.1 == self.name).map_or(Tool::Other, |tool| tool.2);
        let stated = self.made["arguments"].as_str().map(|text| mend_surrogates(text.into()));
        let is_stated = stated.is_some();
        let arguments = stated.unwrap_or_else(|| self.shown_arguments().to_string().into());
        let id = self.shown["toolCallId"].as_str().or(self.made["id"].as_str()).unwrap_or_default();
        let (asked, cwd) = (ToolUse::new(self.name, tool, &arguments), recording.cwd());
        if let Some(mut call) = asked.begin(recording, thread, id, &cwd)
            && let Some(request) = call.take_request()
        {
            let request = match request {
                Request::Read { file, .. } if !is_stated => {
                    Request::Read { file, extent: Extent::Unknown }
                }
                Request::Write { file, .. } if !is_stated => Request::Edit { file },
                request => request,
            };
            self.conclude(&mut call, request);
        }
    }

    /// For a subagent's call, or one in a turn that was stopped.
    fn shown_arguments(&self) -> Value {
        let (message, own) = (&self.shown["invocationMessage"], &self.shown["toolSpecificData"]);
        let file = message["uris"].as_object().and_then(|uris| uri::path(uris.values().next()?));
        let caption = [&own["description"], &message["value"], message];
        json!({
            "filePath": file.as_ref().map(LogPath::as_str),
            "command": self.command(),
            "description": caption.into_iter().find_map(Value::as_str),
        })
    }

    /// What really ran, which the user or the editor may have changed.
    fn command(&self) -> Option<&str> {
        let terminal = &self.shown["toolSpecificData"];
        let forms =
            ["userEdited", "toolEdited", "original"].map(|form| &terminal["commandLine"][form]);
        forms.into_iter().chain([&terminal["command"]]).find_map(Value::as_str)
    }

    fn conclude(&self, call: &mut CallWriter, request: Request) {
        let mut output = String::new();
        gather_text(&self.result["content"], &mut output);
        call.output(&output);
        // The editor may mend an edit, and the user may undo it there.
        call.clues(|clues| *clues = clues.drain(..).map(Clue::doubted).collect());
        let confirmation = &self.shown["isConfirmed"];
        // The kinds of confirmation `Denied` and `Skipped`.
        let was_refused =
            *confirmation == false || matches!(confirmation["type"].as_u64(), Some(0 | 5));
        let is_error =
            output.starts_with("ERROR") || self.shown["resultDetails"]["isError"] == true;
        let has_result = !self.result.is_null() || !self.shown["pastTenseMessage"].is_null();
        // It has other words for an edit that brought lint errors.
        let says_edited =
            output.contains("successfully edited") || output.contains("was applied successfully");
        let was_edited =
            |file: &LogPath| says_edited || (output.is_empty() && self.edited.contains(file));
        match request {
            request if was_refused || is_error => call.failed(request),
            Request::Command { command, cwd } => call.ran(self.run(command, cwd, output)),
            Request::Edit { file } if was_edited(&file) => {
                call.succeeded(Request::Edit { file }, "")
            }
            Request::Write { file, lines } if was_edited(&file) => {
                results::changed(call, Request::Write { file, lines }, "", Some(true))
            }
            Request::Patch { mut patches, cwd } if says_edited => {
                // Some of several replacements may have failed.
                patches.retain(|patch| {
                    patch.operation != Operation::Update
                        || self.edited.is_empty()
                        || self.edited.contains(&cwd.join(&patch.path))
                });
                call.succeeded(Request::Patch { patches, cwd }, "");
            }
            request if !has_result => call.presumed(request),
            request @ (Request::Edit { .. } | Request::Write { .. } | Request::Patch { .. }) => {
                if output.is_empty() {
                    call.presumed(request)
                } else {
                    call.failed(request)
                }
            }
            Request::Read { file, extent }
                if let Some(last) = number_after(&output, "\n[File content truncated at line ") =>
            {
                let shown = LineRange(results::first_line(&extent), last);
                call.did(vec![results::read(file, shown, None)])
            }
            Request::Search { .. } => call.did(self.hits()),
            request => call.succeeded(request, &output),
        }
    }

    fn run(&self, asked: CommandLine, cwd: LogPath, result: String) -> CommandRun {
        let terminal = &self.shown["toolSpecificData"];
        let code = terminal["terminalCommandState"]["exitCode"].as_i64();
        let exit = code.and_then(|code| code.try_into().ok()).map_or(Exit::Unknown, Exit::Code);
        let command = self.command().map_or(asked, |ran| CommandLine::Script(ran.to_owned()));
        let captured = terminal["terminalCommandOutput"]["text"].as_str().map(str::to_owned);
        CommandRun {
            output: captured.or(Some(result).filter(|result| !result.is_empty())),
            // A terminal wraps lines and adds its prompt.
            output_cut: true,
            ..CommandRun::new(command, uri::path(&terminal["cwd"]).unwrap_or(cwd), exit)
        }
    }

    fn hits(&self) -> Vec<Effect> {
        let places = list(&self.shown["resultDetails"]);
        let line = |place: &Value| place["range"]["startLineNumber"].as_u64()?.try_into().ok();
        let lines =
            places.iter().filter_map(|place| Some((uri::path(&place["uri"])?, line(place)?)));
        let files = places.iter().filter_map(uri::path);
        let mut hits = results::hits(lines);
        hits.extend(files.map(|file| Effect::new(file, Deed::Hit, Extent::Unknown)));
        hits
    }
}

/// A result is text, or the tree of a rendered prompt with text at its leaves.
fn gather_text(value: &Value, text: &mut String) {
    match value {
        Value::String(leaf) => text.push_str(leaf),
        Value::Array(items) => items.iter().for_each(|item| gather_text(item, text)),
        Value::Object(fields) => {
            if value["lineBreakBefore"] == true && !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            let inner = ["value", "node", "children", "text"].into_iter();
            inner.filter_map(|name| fields.get(name)).for_each(|field| gather_text(field, text));
        }
        _ => {}
    }
}
