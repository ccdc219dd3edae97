//! The small pieces that sentences for people are made of.

use crate::trace::Harness;

/// `1 file`, `2 files`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What lies between white space and control characters.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
}

/// On one line, with single spaces.
pub fn flattened(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in words(text) {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    line
}

/// With `…` in place of all but the first `most` characters.
pub fn shortened(mut text: String, most: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.replace_range(end.., "…");
    }
    text
}

/// These make the text after them run backwards, so that a name can pass for another.
pub fn turns_text(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn agent_name(harness: Harness) -> &'static str {
    match harness {
        Harness::ClaudeCode => "Claude Code",
        Harness::Codex => "Codex",
        Harness::Gemini => "Gemini CLI",
        Harness::Pi => "pi",
        Harness::Opencode => "opencode",
        Harness::CopilotCli => "Copilot CLI",
        Harness::CopilotChat => "Copilot Chat",
        Harness::Cursor => "Cursor",
    }
}
