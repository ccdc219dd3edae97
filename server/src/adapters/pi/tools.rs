//! pi's tools, and what their results show.

use std::fmt::Write;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::adapters::json::{self, Text};
use crate::adapters::markup::{leading_number, number_after};
use crate::adapters::results;
use crate::adapters::tools::Tool;
use crate::clue::{Clue, Fact, Fidelity, Sighting};
use crate::effect::{Deed, Effect, Extent};
use crate::log_path::LogPath;
use crate::recording::{CallWriter, CommandRun, Request};
use crate::shell::{Exit, Transcript};
use crate::trace::LineRange;

pub fn tool(name: &str) -> Tool {
    match name {
        "bash" => Tool::Shell,
        "read" => Tool::Read,
        "edit" => Tool::Edit,
        "write" => Tool::Write,
        "grep" => Tool::Search,
        "ls" | "find" => Tool::List,
        _ => Tool::Other,
    }
}

pub fn conclude(
    call: &mut CallWriter,
    request: Request,
    output: &str,
    is_error: bool,
    details: Option<&RawValue>,
) {
    #[derive(Default, Deserialize)]
    #[serde(default, bound(deserialize = "'de: 'a"))]
    struct Details<'a> {
        diff: Text<'a>,
        truncation: Option<&'a RawValue>,
    }

    call.output(output);
    let details: Details = json::field(details).unwrap_or_default();
    match (request, ending(output, is_error)) {
        (Request::Command { command, cwd }, Some((output, exit))) => call.ran(CommandRun {
            output: Some(output.to_owned()),
            output_cut: details.truncation.is_some() || output.contains("\n\n[Showing "),
            transcript: if exit == Exit::Code(0) {
                Transcript::Faithful
            } else {
                Transcript::Rendered
            },
            ..CommandRun::new(command, cwd, exit)
        }),
        (request, _) if is_error && output == "Operation aborted" => call.interrupted(request),
        (request, _) if is_error => call.failed(request),
        (Request::Read { .. }, _)
            if output.starts_with("[Line ") && output.contains(", exceeds ") =>
        {
            call.did(Vec::new())
        }
        (Request::Read { file, extent }, _) => {
            let shown = || Some(Clue::sure(file.clone(), Fact::Shows(sighting(&extent, output)?)));
            call.clues(|clues| clues.extend(shown()));
            call.did(vec![read(file, &extent, output)])
        }
        (request @ Request::Search { .. }, _) => call.succeeded(request, output),
        (request, _) => {
            if let Request::Edit { file } = &request {
                call.clues(|clues| {
                    clues.extend(
                        added_lines(&details.diff).map(|fact| Clue::sure(file.clone(), fact)),
                    )
                });
            }
            results::changed(call, request, &unified(&details.diff), None)
        }
    }
}

/// A command's own output and its exit, unless it never started.
fn ending(text: &str, is_error: bool) -> Option<(&str, Exit)> {
    let (output, exit) = match text.rsplit_once("\n\n").unwrap_or(("", text)) {
        _ if !is_error => (text, Exit::Code(0)),
        (output, last) if let Some(code) = last.strip_prefix("Command exited with code ") => {
            (output, leading_number(code).map_or(Exit::Failure, Exit::Code))
        }
        (output, "Command aborted") => (output, Exit::Interrupted),
        (output, last) if last.starts_with("Command timed out") => (output, Exit::Interrupted),
        _ => return None,
    };
    Some((if output == "(no output)" { "" } else { output }, exit))
}

/// A read that stops early ends in a notice such as `[3 more lines in file. Use offset=41 to continue.]`.
fn read(file: LogPath, asked: &Extent, output: &str) -> Effect {
    let (_, notice) = output.rsplit_once("\n\n").unwrap_or_default();
    let next = number_after::<u32>(notice, "Use offset=").filter(|_| !notice.contains('\n'));
    match next {
        Some(next) => {
            let last = next.saturating_sub(1);
            let more = leading_number::<u32>(notice.trim_start_matches('['));
            let total =
                more.and_then(|more| last.checked_add(more)).or(number_after(notice, " of "));
            // The total counts a blank line after the last line break.
            let length = total.map(|total| total.saturating_sub(1));
            results::read(file, LineRange(results::first_line(asked), last), length)
        }
        None if output.starts_with("Read image file") => {
            Effect::new(file, Deed::Read, Extent::Whole)
        }
        None => results::read_to_end(file, asked, output),
    }
}

/// pi splits a file at its line feeds, and changes nothing else.
fn sighting(asked: &Extent, output: &str) -> Option<Sighting> {
    let is_notice =
        |last: &str| last.starts_with('[') && last.ends_with(']') && !last.contains('\n');
    let (text, reaches_end) = match output.rsplit_once("\n\n").filter(|(_, last)| is_notice(last)) {
        Some((text, notice)) if notice.contains("offset") && !notice.contains("truncated") => {
            (format!("{text}\n"), false)
        }
        Some(_) => return None,
        None if output.starts_with("Read image file") => return None,
        None => (output.to_owned(), true),
    };
    // Early versions cut long lines.
    let is_cut = text.lines().any(|line| line.len() >= 2000 && line.encode_utf16().count() == 2000);
    (!is_cut)
        .then(|| Sighting::of(results::first_line(asked) - 1, text, reaches_end, Fidelity::Exact))
}

/// Only these lines of a diff are the file's own, since it is made after tidying the whole text.
fn added_lines(diff: &str) -> impl Iterator<Item = Fact> {
    let added = diff.split('\n').filter_map(numbered_line).filter(|line| line.0 == '+');
    added.map(|(_, number, text)| {
        let shown = Sighting::of(
            number.saturating_sub(1),
            format!("{text}\n"),
            false,
            Fidelity::Normalised,
        );
        Fact::Shows(Sighting { is_padded: true, ..shown })
    })
}

/// pi numbers each line of a diff, as in `-26 old` and `+26 new`, and puts `...` between hunks.
fn unified(diff: &str) -> String {
    let lines: Vec<_> = diff.lines().map(numbered_line).collect();
    let (mut hunks, mut growth) = (String::new(), 0i64);
    for hunk in lines.split(Option::is_none) {
        let lines = || hunk.iter().flatten();
        // Early versions misnumber the unchanged lines, so the first changed one places the hunk.
        let Some((lead, &(sign, number, _))) = (0..).zip(lines()).find(|(_, line)| line.0 != ' ')
        else {
            continue;
        };
        let old_start = i64::from(number) - lead - if sign == '+' { growth } else { 0 };
        let count = |other| lines().filter(|line| line.0 != other).count() as i64;
        let (old_count, new_count) = (count('+'), count('-'));
        let new_start = old_start + growth - i64::from(new_count == 0);
        _ = writeln!(hunks, "@@ -{old_start},{old_count} +{new_start},{new_count} @@");
        lines().for_each(|(sign, _, text)| _ = writeln!(hunks, "{sign}{text}"));
        growth += new_count - old_count;
    }
    hunks
}

fn numbered_line(line: &str) -> Option<(char, u32, &str)> {
    let sign = line.chars().next().filter(|sign| " +-".contains(*sign))?;
    let (number, text) = line[1..].trim_start_matches(' ').split_once(' ')?;
    Some((sign, number.parse().ok()?, text))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_numbered_diff_becomes_unified_hunks() {
        let diff = "    ...\n  4 a\n+ 5 b\n+ 6 c\n  5 d\n    ...\n 19 e\n-20 f\n 21 g\n    ...";
        let hunks = "@@ -4,2 +4,4 @@\n a\n+b\n+c\n d\n@@ -19,3 +21,2 @@\n e\n-f\n g\n";
        assert_eq!(super::unified(diff), hunks);
    }
}
