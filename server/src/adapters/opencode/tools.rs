//! opencode's tools, and what their results show.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::clues;
use crate::adapters::json::{self, Text};
use crate::adapters::markup::{between, number_after};
use crate::adapters::numbered::numbered_lines;
use crate::adapters::results;
use crate::adapters::tools::Tool;
use crate::clue::{Clue, Fact};
use crate::effect::{Deed, Effect, Extent};
use crate::log_path::LogPath;
use crate::patch::{FilePatch, Operation};
use crate::recording::{CallWriter, CommandRun, Request};
use crate::shell::{Exit, Transcript};

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct State<'a> {
    pub input: Option<&'a RawValue>,
    status: Text<'a>,
    #[serde(alias = "error")]
    output: Text<'a>,
    metadata: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Metadata<'a> {
    exit: Option<i32>,
    truncated: bool,
    diff: Text<'a>,
    exists: Option<bool>,
    session_id: Option<Text<'a>>,
    files: Option<&'a RawValue>,
}

/// What `apply_patch` did to one file.
#[derive(Deserialize)]
struct PatchedFile<'a> {
    #[serde(borrow, alias = "diff")]
    patch: Text<'a>,
}

pub fn tool(name: &str) -> Tool {
    match name {
        "bash" => Tool::Shell,
        "read" => Tool::Read,
        "edit" | "multiedit" => Tool::Edit,
        "write" => Tool::Write,
        "apply_patch" | "patch" => Tool::Patch,
        "grep" => Tool::Search,
        "task" => Tool::Launch,
        "glob" | "list" | "lsp" => Tool::List,
        _ => Tool::Other,
    }
}

pub fn conclude(call: &mut CallWriter, state: &State) {
    let metadata: Metadata = json::field(state.metadata).unwrap_or_default();
    if let Some(child) = &metadata.session_id {
        call.launched(child);
    }
    // After Ctrl-C the status stays `running`.
    let has_ended = matches!(&*state.status, "completed" | "error");
    let Some(request) = call.take_request().filter(|_| has_ended) else { return };
    let output = &*state.output;
    call.output(output);
    match request {
        request if &*state.status == "error" && output.ends_with("aborted") => {
            call.interrupted(request)
        }
        request if &*state.status == "error" => call.failed(request),
        Request::Command { command, cwd } => {
            let notice = ["\n\n<bash_metadata>", "\n\n<shell_metadata>"];
            let own = notice.iter().find_map(|tag| output.rsplit_once(tag)).map(|(own, _)| own);
            let exit = match (metadata.exit, own) {
                (Some(code), _) => Exit::Code(code),
                (None, Some(_)) => Exit::Interrupted,
                (None, None) => Exit::Unknown,
            };
            let own = own.unwrap_or(output);
            call.ran(CommandRun {
                output: Some(if own == "(no output)" { "" } else { own }.to_owned()),
                output_cut: metadata.truncated,
                transcript: Transcript::Faithful,
                ..CommandRun::new(command, cwd, exit)
            });
        }
        Request::Read { file, extent } => {
            let shown =
                || Some(Clue::sure(file.clone(), Fact::Shows(clues::of_read(shown_text(output))?)));
            call.clues(|clues| clues.extend(shown()));
            call.did(read(file, extent, output).into_iter().collect())
        }
        request @ Request::Search { .. } => call.succeeded(request, output),
        Request::Patch { mut patches, cwd } => {
            number_hunks(&mut patches, &json::field::<Vec<_>>(metadata.files).unwrap_or_default());
            call.diff(&cwd, || patches.clone());
            call.clues(|told| {
                let kept = patches.iter().filter(|patch| patch.operation != Operation::Delete);
                told.extend(kept.filter_map(|patch| clues::formatting(&cwd.join(patch.new_path()))))
            });
            call.succeeded(Request::Patch { patches, cwd }, output)
        }
        request => {
            call.clues(|told| match &request {
                Request::Edit { file } => clues::of_edit(told, file, &metadata.diff),
                Request::Write { file, .. } => clues::of_write(told, file, metadata.exists),
                _ => {}
            });
            results::changed(call, request, &metadata.diff, metadata.exists.map(|was| !was))
        }
    }
}

/// The tool lists the files in the patch's order, each with a diff that has line numbers.
fn number_hunks(patches: &mut [FilePatch], done: &[PatchedFile]) {
    let is_paired = patches.len() == done.len();
    for (patch, done) in patches.iter_mut().zip(done).filter(|_| is_paired) {
        if matches!(patch.operation, Operation::Update | Operation::MoveTo(_)) {
            results::hunks_of(&done.patch).clone_into(&mut patch.hunks);
        }
    }
}

fn shown_text(output: &str) -> &str {
    between(output, "content").or_else(|| between(output, "file")).unwrap_or_default()
}

/// The same tool lists a folder, which is no read.
fn read(file: LogPath, asked: Extent, output: &str) -> Option<Effect> {
    if output.lines().nth(1) == Some("<type>directory</type>") {
        return None;
    }
    let text = shown_text(output);
    let notice = text.trim_end().lines().next_back().filter(|line| line.starts_with('('));
    let length =
        notice.and_then(|line| number_after(line, "total ").or(number_after(line, " of ")));
    Some(match numbered_lines(text) {
        Some(shown) => results::read(file, shown.range, length),
        None => Effect::new(file, Deed::Read, asked),
    })
}
