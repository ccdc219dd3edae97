//! What the user really typed, among all that Claude Code files under `user`.

use foldhash::HashMap;

use super::record::{Message, Record};
use crate::adapters::markup::between;
use crate::recording::{Position, Purpose, Recording, ThreadId, fingerprint};

/// Blocks that the harness or the editor adds, alone or before a prompt.
const INJECTED: &[&str] = &[
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "<task-notification>",
    "<teammate-message",
    "<system-reminder>",
    "<ide_",
    "<user-memory-input>",
    "<user-prompt-submit-hook>",
    "[Request interrupted by user",
    "Caveat: The messages below were generated",
    "Continue from where you left off.",
    "This session is being continued from a previous conversation",
];

#[derive(Default)]
pub struct Prompts {
    /// Most slash commands stay in the terminal. One is a prompt if instructions for the model follow.
    command: Option<(Position, String)>,
    /// By the record that each prompt follows, the number of calls before it.
    calls_before: HashMap<u64, usize>,
}

impl Prompts {
    pub fn user_line(
        &mut self,
        record: &Record,
        message: &Message,
        thread: ThreadId,
        recording: &mut Recording,
    ) {
        let texts = message.content.texts().map(after_reminders);
        let text = texts.filter(|text| !is_injected(text)).collect::<Vec<_>>().join("\n");
        let has_picture = message.content.list().iter().any(|block| &*block.kind == "image");
        let from_harness = record.is_compact_summary == Some(true)
            || record.prompt_source.as_deref() == Some("system");
        if from_harness || (text.is_empty() && !has_picture) {
            return;
        }
        if text.starts_with("<command-") {
            let part = |tag| between(&text, tag).unwrap_or_default();
            let command = format!("{} {}", part("command-name"), part("command-args"));
            if recording.purpose() == Purpose::Detail {
                recording.prompt(thread, command.trim());
            }
            self.command = Some((recording.here(), command));
        } else if record.is_meta != Some(true) {
            self.command = None;
            self.note_rewind(record, thread, recording);
            recording.prompt(thread, &text);
        } else if let Some((typed_at, command)) = self.command.take() {
            recording.move_to(typed_at);
            recording.prompt(thread, &command);
        }
    }

    pub fn note_reply(&mut self) {
        self.command = None;
    }

    /// After a rewind, a prompt follows the same record as the one that it replaces.
    fn note_rewind(&mut self, prompt: &Record, thread: ThreadId, recording: &mut Recording) {
        let Some(parent) = prompt.parent_uuid.as_deref() else { return };
        let calls = recording.thread(thread).calls.len();
        if let Some(replaced) = self.calls_before.insert(fingerprint(parent), calls) {
            recording.undo_calls_from(thread, replaced);
        }
    }
}

fn after_reminders(mut text: &str) -> &str {
    while let Some(reminder) = text.trim_start().strip_prefix("<system-reminder>")
        && let Some((_, rest)) = reminder.split_once("</system-reminder>")
    {
        text = rest;
    }
    text.trim_start()
}

fn is_injected(text: &str) -> bool {
    text.is_empty() || INJECTED.iter().any(|opening| text.starts_with(opening))
}
