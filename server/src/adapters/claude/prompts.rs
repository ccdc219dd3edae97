//! What the user really typed, among all that Claude Code files under `user`.

use super::record::Record;
use crate::adapters::markup::between;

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
    "This session is being continued from a previous conversation",
];

pub enum UserText {
    Prompt(String),
    SlashCommand(String),
    Injected,
}

pub fn user_text(record: &Record) -> UserText {
    let Some(message) = &record.message else { return UserText::Injected };
    let from_harness = record.is_meta == Some(true)
        || record.is_compact_summary == Some(true)
        || record.prompt_source.as_deref() == Some("system");
    if from_harness {
        return UserText::Injected;
    }
    let typed: Vec<_> =
        message.content.texts().map(after_reminders).filter(|text| !is_injected(text)).collect();
    let text = typed.join("\n");
    let has_picture = message.content.list().iter().any(|block| &*block.kind == "image");
    if text.starts_with("<command-") {
        let part = |tag| between(&text, tag).unwrap_or_default();
        UserText::SlashCommand(format!("{} {}", part("command-name"), part("command-args")))
    } else if text.is_empty() && !has_picture {
        UserText::Injected
    } else {
        UserText::Prompt(text)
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
