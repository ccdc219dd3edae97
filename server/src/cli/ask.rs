//! `nightwalk ask`. It stores nothing.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use parking_lot::RwLock;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::args::{AskArgs, LogArgs};
use super::{block_on, output, source};
use crate::assistant::reply::{self, Targets};
use crate::assistant::{Entry, Inquiry, Progress, Sight, Topic, notes};
use crate::library::{Library, LogFolders};
use crate::replay::{Replay, Trust};
use crate::rpc::protocol::{Button, Ending, Outgoing, RootState};

pub fn run(args: AskArgs) -> Result<()> {
    let model = args.model.chosen()?;
    let topic = topic(&args.log, args.folders, model.is_some())?;
    let notes = notes::read(&topic.sight().replay.root()).unwrap_or_default();
    let inquiry = Inquiry::plain(args.question, notes);
    inquiry.check()?;
    if args.dry_run {
        return write_outgoing(inquiry.preview(&topic, model.as_ref())?);
    }

    let (stop, mut printer) = (CancellationToken::new(), Printer::default());
    let mut printed = Ok(true);
    let report = |Progress { entry, waiting, .. }: &Progress| {
        if *waiting != printer.waiting {
            waiting.iter().for_each(|waiting| output::tell(waiting));
            printer.waiting.clone_from(waiting);
        }
        if !args.json && !stop.is_cancelled() {
            printed = printer.print(&entry.answer);
            if !matches!(printed, Ok(true)) {
                stop.cancel();
            }
        }
    };
    let entry = block_on(inquiry.answer(&topic, model.as_ref(), &stop, report))?;
    if printed? && !args.json && !entry.answer.is_empty() {
        printer
            .print(&format!("{}\n", entry.answer.strip_suffix('\n').unwrap_or(&entry.answer)))?;
    }
    entry.remarks.iter().for_each(|remark| output::tell(remark));
    match &entry.ending {
        Ending::Failed { message, .. } => bail!("{message}"),
        _ if args.json => output::write_json(&document(&entry, &topic.sight()), None),
        _ => Ok(()),
    }
}

pub fn topic(log: &LogArgs, folders: LogFolders, is_for_model: bool) -> Result<Topic> {
    let trust = Trust { library: &Library::new(folders), workspace: vec![] };
    let replay = Replay::open(&source::of_log(log)?, &trust)?;
    if is_for_model && replay.root().state != RootState::Trusted {
        output::tell(
            "The model sees the log alone. Pass --repo DIR to let it see the repository too.",
        );
    }
    Ok(Topic::new(Arc::new(RwLock::new(replay)), &trust))
}

/// For `--dry-run`.
pub fn write_outgoing(outgoing: Outgoing) -> Result<()> {
    let to = outgoing.to.and_then(|to| to.url);
    let to = to.context("No model is set, so nothing would be sent.")?;
    output::tell(&format!("This would go to {to}: about {} tokens.", outgoing.tokens));
    output::write_json(&serde_json::from_str::<Value>(&outgoing.body)?, None)
}

fn document(entry: &Entry, sight: &Sight) -> Value {
    let blocks = reply::parse(&entry.answer, &Targets::new(sight));
    let mut seen = std::collections::HashSet::new();
    let buttons = reply::buttons(&blocks).into_iter().filter(|button| seen.insert(*button));
    let subagents = sight.replay.trace().map_or(&[][..], |trace| &trace.agents);
    let actions = buttons.map(|button| match button {
        Button::Jump { path, lines: Some(lines) } => {
            json!({ "kind": "jump", "path": path, "lines": [lines] })
        }
        Button::Jump { path, lines: None } | Button::Folder { path } => {
            json!({ "kind": "jump", "path": path })
        }
        Button::Step { agent: 0, seq } => json!({ "kind": "step", "seq": seq }),
        Button::Step { agent, seq } => {
            json!({ "kind": "step", "seq": seq, "agent": subagents[*agent as usize - 1].id })
        }
        Button::Create { path } => json!({ "kind": "create", "path": path }),
    });
    json!({ "answer": entry.answer, "actions": actions.collect::<Vec<_>>() })
}

/// A pipe gets the Markdown as it was written. A terminal has nothing to click, and gets labels.
#[derive(Default)]
struct Printer {
    printed: usize,
    in_fence: bool,
    waiting: Option<String>,
}

impl Printer {
    /// Says whether anybody still reads it.
    fn print(&mut self, so_far: &str) -> Result<bool> {
        let new = so_far.get(self.printed..).unwrap_or_default();
        if !io::stdout().is_terminal() {
            self.printed += new.len();
            return output::write_prose(new);
        }
        let mut text = String::new();
        for line in new.split_inclusive('\n') {
            // From a bracket or a backtick on, only the whole line tells what it is.
            let ripe = if line.ends_with('\n') {
                line
            } else {
                line.split(['[', '`']).next().unwrap_or(line)
            };
            self.in_fence ^= ripe.trim_start().starts_with("```");
            text += &if self.in_fence { ripe.to_owned() } else { reply::without_buttons(ripe) };
            self.printed += ripe.len();
        }
        output::write_prose(&text)
    }
}
