//! How a model looks further. Every tool only reads.

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Sight;
use super::context::{numbered, steps};
use super::text::{excerpt, tidy, tokens};
use crate::history::Reliance;
use crate::recording::one_line;
use crate::rpc::protocol::{ChatTool, PastText, ToolCall};
use crate::secrets::mask;
use crate::trace::{Action, AgentStep, StepId};

const LEAST_FOR_A_REFUSAL: usize = 80;

pub fn all() -> Vec<ChatTool> {
    let tool = |name: &str, description: &str, required: &[&str], properties: Value| ChatTool {
        name: name.to_owned(),
        description: description.to_owned(),
        parameters: json!({ "type": "object", "properties": properties, "required": required }),
    };
    let step = json!({ "type": "string", "description": "Such as #4 or #a2.4" });
    let number = json!({ "type": "integer" });
    vec![
        tool(
            "read_step",
            "A step's input, output and diff, and the agent's words around it.",
            &["step"],
            json!({ "step": step }),
        ),
        tool(
            "read_file",
            "A file of the repository, with line numbers: as it is today, or as it was just after `step`.",
            &["path"],
            json!({ "path": { "type": "string" }, "first_line": number, "last_line": number, "step": step }),
        ),
        tool(
            "scan_session",
            "The session's steps in order, a line each. Every filter is optional.",
            &[],
            json!({
                "text": { "type": "string", "description": "Part of a command, pattern or path" },
                "kind": { "type": "string", "enum": ["failure", "edit", "read", "search", "check"] },
                "from_step": step,
            }),
        ),
    ]
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    step: Value,
    path: String,
    first_line: Option<u32>,
    last_line: Option<u32>,
    text: Option<String>,
    kind: Option<String>,
    from_step: Value,
}

pub struct Found {
    /// For the model. A refusal is a sentence that it can act on.
    pub text: String,
    /// For the user, who should know what else was sent.
    pub remark: String,
}

pub fn run(sight: &Sight, call: &ToolCall, most_tokens: usize) -> Found {
    look(sight, call, most_tokens).unwrap_or_else(|refusal| {
        let text = excerpt(&refusal.to_string(), most_tokens.max(LEAST_FOR_A_REFUSAL));
        Found { remark: format!("A look was refused: {}", one_line(&text)), text }
    })
}

fn look(sight: &Sight, call: &ToolCall, most_tokens: usize) -> Result<Found> {
    let arguments: Arguments = match call.arguments.trim() {
        "" => Arguments::default(),
        json => serde_json::from_str(json).map_err(|error| anyhow!("Bad arguments: {error}."))?,
    };
    let (text, remark) = match call.name.as_str() {
        "read_step" => {
            let step = find_step(sight, &arguments.step)?;
            (line(steps::detailed(sight, step, most_tokens)?), format!("Read step {}.", step.id))
        }
        "read_file" if is_given(&arguments.step) => {
            let step = find_step(sight, &arguments.step)?.id;
            (
                past_lines(sight, step, &arguments, most_tokens)?,
                format!("Read {} as it was after {step}.", arguments.path),
            )
        }
        "read_file" => {
            let text = sight.shareable_text(&arguments.path)?;
            (lines_of(&text, &arguments, most_tokens), format!("Read {}.", arguments.path))
        }
        "scan_session" => {
            (scan(sight, &arguments, most_tokens)?, "Scanned the session.".to_owned())
        }
        name => bail!("There is no tool {name}."),
    };
    Ok(Found { text, remark: one_line(&remark) })
}

/// Some models fill in every parameter, and leave the unwanted ones empty.
fn is_given(argument: &Value) -> bool {
    !argument.is_null() && argument != ""
}

fn find_step<'a>(sight: &'a Sight, name: &Value) -> Result<AgentStep<'a>> {
    let name = name.as_str().map_or_else(|| name.to_string(), str::to_owned);
    let id: StepId = name.parse().map_err(|advice| anyhow!("Bad step: {advice}."))?;
    let event = sight.replay.trace().and_then(|trace| trace.event(id));
    Ok(AgentStep { id, event: event.with_context(|| format!("There is no step {id}."))? })
}

/// A text that is not certain says so first.
fn past_lines(
    sight: &Sight,
    step: StepId,
    arguments: &Arguments,
    most_tokens: usize,
) -> Result<String> {
    let PastText { standing, text, .. } = sight.shareable_past(&arguments.path, step)?;
    let reason =
        standing.reason.map(|reason| excerpt(&reason, most_tokens / 4)).unwrap_or_default();
    let caveat = match (standing.reliance, standing.absent) {
        (Reliance::Certain, true) => return Ok("[The file did not exist then.]".to_owned()),
        (_, true) => return Ok(format!("[The file probably did not exist then. {reason}]")),
        (Reliance::Unknown, _) => return Ok(format!("[Its text then is not known. {reason}]")),
        (Reliance::Partial, _) => format!(
            "[Only these parts are known: ⋯ marks a gap, and the numbers may be off. {reason}]\n"
        ),
        (Reliance::Reconstructed, _) => {
            format!("[A reconstruction, which may be wrong. {reason}]\n")
        }
        (Reliance::Certain, _) => String::new(),
    };
    let lines = lines_of(&text, arguments, most_tokens.saturating_sub(tokens(&caveat)));
    Ok(caveat + &lines)
}

/// The whole text is masked, since a key's first line may lie outside the range.
fn lines_of(text: &str, arguments: &Arguments, most_tokens: usize) -> String {
    let (first, last) =
        (arguments.first_line.unwrap_or(1), arguments.last_line.unwrap_or(u32::MAX));
    let all = numbered(text, 1);
    let all = mask(&all);
    let number = |line: &str| line.split('|').next()?.parse::<u32>().ok();
    let wanted =
        all.lines().filter(|line| number(line).is_some_and(|n| (first..=last).contains(&n)));
    let (mut shown, next) = first_lines(wanted, |line| excerpt(line, most_tokens / 2), most_tokens);
    match next.and_then(number) {
        Some(next) => shown += &format!("[It goes on at line {next}.]"),
        None => shown += &format!("[The file has {} lines.]", text.lines().count()),
    }
    shown
}

fn scan(sight: &Sight, arguments: &Arguments, most_tokens: usize) -> Result<String> {
    let steps = sight.replay.trace().context("This map has no session.")?.steps();
    let from = is_given(&arguments.from_step)
        .then(|| find_step(sight, &arguments.from_step))
        .transpose()?;
    let text = arguments.text.as_deref().unwrap_or_default().to_lowercase();
    let is_wanted = |step: &&AgentStep| {
        let event = step.event;
        let is_of_kind = match arguments.kind.as_deref() {
            Some("failure") => event.is_failure(),
            Some("edit") => event.action == Action::Edit,
            Some("read") => event.action == Action::Read,
            Some("search") => event.action == Action::Search,
            Some("check") => event.check.is_some(),
            _ => true,
        };
        let mut texts = event.targets.iter().map(|target| &*target.path).chain([&*event.summary]);
        is_of_kind && texts.any(|own| own.to_lowercase().contains(&text))
    };
    let ahead = steps.iter().skip_while(|step| from.is_some_and(|from| from.id != step.id));
    let (shown, next) =
        first_lines(ahead.filter(is_wanted), |step| line(steps::digest(*step)), most_tokens);
    Ok(match next {
        Some(next) => format!("{shown}[More from step {}.]", next.id),
        None => format!("{shown}[No more steps match.]"),
    })
}

/// A line for each item that fits, and the first item that does not.
fn first_lines<T: Copy>(
    items: impl Iterator<Item = T>,
    line_of: impl Fn(T) -> String,
    mut room: usize,
) -> (String, Option<T>) {
    let mut lines = String::new();
    for item in items {
        let line = line_of(item) + "\n";
        let Some(left) = room.checked_sub(tokens(&line)) else { return (lines, Some(item)) };
        (room, lines) = (left, lines + &line);
    }
    (lines, None)
}

fn line(mut step: Value) -> String {
    tidy(&mut step);
    step.to_string()
}
