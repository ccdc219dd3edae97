//! Gemini CLI's records, one after the other. A message is written again whenever it changes.

use foldhash::HashMap;

use super::record::{Record, ToolCall};
use super::tools;
use crate::adapters::json;
use crate::adapters::jsonl::Fold;
use crate::adapters::recognise::Shape;
use crate::adapters::tools::ToolUse;
use crate::log_path::LogPath;
use crate::recording::{MAIN, Recording, TitleRank, fingerprint};
use crate::trace::Tokens;

/// What the CLI has the model answer to the summary of a compaction, which looks like a prompt.
const SUMMARY_REPLY: &str = "Got it. Thanks for the additional context!";
/// What the CLI itself files under `user`.
const INJECTED: &[&str] = &["<session_context>", "<hook_context>", "System: Please continue."];

pub struct GeminiFold {
    root: Option<LogPath>,
    /// For each message, the number of calls before it.
    seen: HashMap<u64, usize>,
    /// After a summary, the messages that were kept are written again under new ids.
    is_copying: bool,
}

impl Fold for GeminiFold {
    type Record<'a> = Record<'a>;

    fn needs(shape: &Shape) -> bool {
        matches!(&*shape.kind, "user" | "gemini")
    }

    fn is_header(record: &Record) -> Option<bool> {
        Some(record.session_id.is_some())
    }

    fn feed(&mut self, record: Record, recording: &mut Recording) {
        if let Some(root) = self.root.take() {
            recording.facts.cwd = Some(root);
        }
        let time = record.timestamp.as_deref().or(record.start_time.as_deref());
        recording.date(json::time(time));
        if let (Some(id), None) = (&record.session_id, &recording.facts.id) {
            recording.facts.id = Some(id.to_string());
            recording.facts.is_subagent = record.session_kind.as_deref() == Some("subagent");
        }
        if let Some(summary) = record.set.as_ref().map_or(&record.summary, |set| &set.summary) {
            recording.facts.offer_title(TitleRank::Generated, summary);
        }
        for message in record.set.iter().flat_map(|set| &set.messages) {
            let is_new = message.id.as_deref().is_some_and(|id| self.is_new(id, recording));
            if is_new && message.content.text() == SUMMARY_REPLY {
                recording.compaction(MAIN);
            }
        }
        if let Some(first) = record.rewind_to.as_deref().and_then(|id| self.calls_before(id)) {
            recording.undo_calls_from(MAIN, first);
        }
        self.is_copying &= record.patch.is_none() && record.model.is_none();
        if let Some(id) = record.id.as_deref().filter(|_| !self.is_copying) {
            self.message(id, &record, recording);
        }
    }
}

impl GeminiFold {
    pub fn new(root: Option<LogPath>) -> Self {
        Self { root, seen: HashMap::default(), is_copying: false }
    }

    fn calls_before(&self, message: &str) -> Option<usize> {
        self.seen.get(&fingerprint(message)).copied()
    }

    fn is_new(&mut self, message: &str, recording: &Recording) -> bool {
        let is_new = self.calls_before(message).is_none();
        self.seen.entry(fingerprint(message)).or_insert(recording.calls.len());
        is_new
    }

    fn message(&mut self, id: &str, message: &Record, recording: &mut Recording) {
        let is_new = self.is_new(id, recording);
        let text = message.content.text();
        match &*message.kind {
            "user" if is_new => Self::user_message(message, &text, recording),
            "gemini" if message.model.is_none() && text == SUMMARY_REPLY => {
                recording.forget_last_prompt();
                recording.compaction(MAIN);
                self.is_copying = true;
            }
            "gemini" => {
                if is_new {
                    recording.say(MAIN, &text);
                }
                if let Some(model) = &message.model {
                    recording.facts.model = Some(model.to_string());
                }
                if let Some(usage) = &message.tokens {
                    let output = usage.output.0.saturating_add(usage.thoughts.0);
                    let tokens = Tokens { input: usage.input.0, cached: usage.cached.0, output };
                    recording.count_tokens(MAIN, id, tokens);
                }
                message.tool_calls.iter().for_each(|call| Self::call(call, recording));
            }
            _ => {}
        }
    }

    fn user_message(message: &Record, text: &str, recording: &mut Recording) {
        if let (None, Some(folder)) = (&recording.facts.cwd, workspace_folder(text)) {
            recording.facts.cwd = Some(LogPath::new(folder));
        }
        let typed = message.display_content.texts().next().unwrap_or(text);
        if !typed.is_empty() && !INJECTED.iter().any(|opening| typed.starts_with(opening)) {
            recording.prompt(MAIN, typed);
        }
    }

    fn call(logged: &ToolCall, recording: &mut Recording) {
        let name = &logged.name;
        let asked = ToolUse::new(name, tools::tool(name), json::raw(logged.args));
        if recording.facts.cwd.is_none() {
            recording.facts.cwd = folder_behind(&asked, logged);
        }
        asked.begin(recording, MAIN, &logged.id, &recording.cwd());
        let has_ended = matches!(&*logged.status, "success" | "error" | "cancelled");
        if let Some((mut call, request)) = has_ended.then(|| recording.answer(&logged.id)).flatten()
        {
            tools::conclude(&mut call, request, logged);
        }
    }
}

fn workspace_folder(context: &str) -> Option<&str> {
    let context = context.strip_prefix("<session_context>")?;
    let (_, folders) = context.split_once("Workspace Directories:**")?;
    folders.lines().nth(1)?.trim().strip_prefix("- ")
}

/// An edit of a relative path shows the absolute one, and so the folder of a log that was moved.
fn folder_behind(asked: &ToolUse, logged: &ToolCall) -> Option<LogPath> {
    let absolute = logged.result_display.object()?.file_path.as_deref()?;
    let folder = absolute.strip_suffix(asked.place()?)?;
    folder.ends_with(['/', '\\']).then(|| LogPath::new(folder))
}
