//! Gemini CLI's tools, and what their results show.

use super::clues;
use super::record::{Display, ToolCall};
use crate::adapters::markup::{between, leading_number, mentions, number_after};
use crate::adapters::results;
use crate::adapters::tools::Tool;
use crate::clue::{Clue, Fact};
use crate::effect::{Deed, Effect, Extent};
use crate::log_path::LogPath;
use crate::recording::{CallWriter, CommandRun, Request};
use crate::shell::Exit;
use crate::trace::LineRange;

/// The lines that follow a command's output, from the last to the first.
const TRAILERS: [&str; 5] =
    ["Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: ", "Error: (none)"];
/// What stands in place of a file's text.
const STAND_INS: &[&str] = &[
    "Binary content",
    "Cannot display content",
    "[File content",
    "<tool_output_masked>",
    "Output too large",
    "Tool execution succeeded.",
];
/// The notes of a folder's `GEMINI.md` follow the first file that is read there.
const CONTEXT_NOTICE: &str = "\n\n--- Newly Discovered Project Context ---\n";

pub fn tool(name: &str) -> Tool {
    match name {
        "run_shell_command" => Tool::Shell,
        "read_file" => Tool::Read,
        "replace" => Tool::Edit,
        "write_file" => Tool::Write,
        "grep_search" | "search_file_content" => Tool::Search,
        "invoke_agent" | "delegate_to_agent" => Tool::Launch,
        "glob" | "list_directory" => Tool::List,
        _ => Tool::Other,
    }
}

pub fn conclude(call: &mut CallWriter, request: Request, logged: &ToolCall) {
    let output = logged.output();
    call.output(output);
    if let Some(agent) = &logged.agent_id {
        call.launched(agent);
    }
    let no_display = Display::default();
    let display = logged.result_display.object().unwrap_or(&no_display);
    match (&*logged.status, request) {
        ("cancelled", request) if was_refused(output) => call.failed(request),
        ("cancelled", request) => call.interrupted(request),
        (status, Request::Command { command, cwd }) => {
            match ran(CommandRun::new(command.clone(), cwd.clone(), Exit::Unknown), output) {
                Some(run) if status == "success" || run.exit != Exit::Code(0) => call.ran(run),
                _ => call.failed(Request::Command { command, cwd }),
            }
        }
        ("error", request) => call.failed(request),
        (_, request @ Request::Read { .. })
            if STAND_INS.iter().any(|start| output.starts_with(start)) =>
        {
            call.succeeded(request, output)
        }
        (_, Request::Read { file, extent }) => {
            let output = output.split(CONTEXT_NOTICE).next().unwrap_or_default();
            let effect = read(file.clone(), &extent, output);
            call.clues(|told| {
                told.extend(
                    clues::of_read(&effect, output)
                        .map(|shown| Clue::sure(file, Fact::Shows(shown))),
                )
            });
            call.did(vec![effect])
        }
        (_, Request::Search { within, cwd, .. }) => call.did(match &display.matches {
            Some(matches) => results::hits(
                matches.iter().map(|hit| (LogPath::new(&hit.absolute_path), hit.line_number)),
            ),
            None => listed_hits(output, &cwd.join(within.as_deref().unwrap_or_default())),
        }),
        _ if &*logged.name == "read_many_files" => call.did(concatenated_reads(output)),
        (_, request) => {
            let says_new = output.starts_with("Successfully created")
                || output.starts_with("Created new file");
            let is_new = display.is_new_file.unwrap_or(says_new);
            if let Request::Edit { file } | Request::Write { file, .. } = &request {
                call.clues(|told| {
                    let stated = clues::of_change(file, is_new, display);
                    *told = if stated.is_empty() {
                        told.drain(..).map(Clue::doubted).collect()
                    } else {
                        stated
                    };
                });
            }
            results::changed(call, request, &display.file_diff, Some(is_new));
        }
    }
}

fn was_refused(output: &str) -> bool {
    ["User denied", "User did not allow", "before it could start"]
        .iter()
        .any(|phrase| output.lines().next().unwrap_or_default().contains(phrase))
}

/// A failing command has the status `success`: only its text tells. `None` if it never started.
fn ran(run: CommandRun, text: &str) -> Option<CommandRun> {
    let text = between(text, "untrusted_context").map_or(text, |text| text.trim_matches('\n'));
    if text.starts_with("Command was") {
        return Some(CommandRun { exit: Exit::Interrupted, ..run });
    } else if text.starts_with("Command moved to background") {
        return Some(run);
    }
    let mut output = ["Output: ", "Stdout: "].iter().find_map(|label| {
        let within = || Some(text.split_once(&format!("\n{label}"))?.1);
        text.strip_prefix(label).or_else(within)
    })?;
    let mut exit = Exit::Code(0);
    for label in TRAILERS {
        let Some((before, last)) = output.rsplit_once('\n') else { break };
        let Some(value) = last.strip_prefix(label) else { continue };
        output = before;
        match label {
            "Signal: " if !matches!(value, "(none)" | "0") => exit = Exit::Interrupted,
            "Exit Code: " => exit = leading_number(value).map_or(exit, Exit::Code),
            _ => {}
        }
    }
    let output_cut = text.starts_with("Output too large") || mentions(output, " omitted] ...");
    let output = if output == "(empty)" { "" } else { output };
    Some(CommandRun { exit, output: Some(output.to_owned()), output_cut, ..run })
}

fn read(file: LogPath, asked: &Extent, output: &str) -> Effect {
    let notice =
        output.trim_start().strip_prefix("IMPORTANT: The file content has been truncated.");
    let part = notice.and_then(|notice| {
        let (first, rest) = notice.lines().nth(1)?.split_once("lines ")?.1.split_once('-')?;
        Some((
            LineRange(first.parse().ok()?, leading_number(rest)?),
            number_after::<u32>(rest, "of")?,
        ))
    });
    match part {
        // The total counts a blank line after the last line break.
        Some((shown, total)) if shown.1 < total || output.ends_with('\n') => {
            results::read(file, shown, Some(total.saturating_sub(1)))
        }
        Some((shown, total)) => results::read(file, shown, Some(total)),
        None => results::read_to_end(file, asked, output),
    }
}

/// `File: a.py` and then `L4: …`, from the folder that was searched.
fn listed_hits(output: &str, within: &LogPath) -> Vec<Effect> {
    let mut file = None;
    results::hits(output.lines().filter_map(|line| {
        if let Some(name) = line.strip_prefix("File: ") {
            file =
                Some(if name == within.file_name() { within.clone() } else { within.join(name) });
        }
        Some((file.clone()?, line.strip_prefix('L')?.split_once(':')?.0.parse().ok()?))
    }))
}

/// Each file's text comes under a heading, `--- /r/a.py ---`.
fn concatenated_reads(output: &str) -> Vec<Effect> {
    let mut reads: Vec<Effect> = Vec::new();
    for line in output.lines() {
        let heading = line.strip_prefix("--- ").and_then(|line| line.strip_suffix(" ---"));
        if let Some(file) = heading.map(LogPath::new).filter(LogPath::is_absolute) {
            reads.push(Effect::new(file, Deed::Read, Extent::Whole));
        } else if line.starts_with("[WARNING: This file was truncated.")
            && let Some(read) = reads.last_mut()
        {
            read.extent = Extent::Unknown;
        }
    }
    reads
}
