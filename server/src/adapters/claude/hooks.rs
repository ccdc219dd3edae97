//! The user's hooks. A formatter among them rewrites files with no call to show for it.

use serde::Deserialize;

use super::record::Record;
use super::tools;
use crate::adapters::json::{self, Text};
use crate::adapters::tools::Tool;
use crate::log_path::LogPath;
use crate::recording::{Recording, ThreadId};
use crate::shell::CommandLine;

/// Most hooks only watch or notify. One that has such a word in its command is taken to write.
const REWRITING_WORDS: [&str; 8] =
    ["format", "fmt", "lint", "fix", "prettier", "black", "ruff", "biome"];
/// What stands for the command of a hook that is Claude Code's own.
const BUILT_IN: &str = "callback";

pub struct Hooks {
    /// Such as `PostToolUse:Edit`.
    name: String,
    commands: Vec<String>,
    /// The id of the call that set them off.
    call: Option<String>,
}

#[derive(Deserialize)]
struct Summary {
    command: Option<String>,
}

impl Hooks {
    /// Versions tell of them in four kinds of record.
    pub fn of(record: &Record) -> Option<Self> {
        let text = |field| json::field::<String>(field);
        let (name, commands, call) = match (&*record.kind, &record.data, &record.attachment) {
            ("progress", Some(told), _) => {
                let command = text(told.command).filter(|command| command != BUILT_IN)?;
                (text(told.hook_name)?, vec![command], record.tool_use_id)
            }
            ("attachment", _, Some(told)) => {
                (text(told.hook_name)?, Vec::from_iter(text(told.command)), told.tool_use_id)
            }
            ("system", ..) if record.subtype.as_deref() == Some("stop_hook_summary") => {
                let ran: Vec<Summary> = json::field(record.hook_infos)?;
                ("Stop".into(), ran.into_iter().filter_map(|hook| hook.command).collect(), None)
            }
            ("system", ..) => {
                let notice: Text = json::field(record.content)?;
                let (name, rest) = notice.strip_prefix("\x1b[1m")?.split_once("\x1b[22m [")?;
                let ends = ["] completed", "] failed"].map(|end| rest.find(end));
                let end = ends.into_iter().flatten().min().unwrap_or(rest.len());
                (name.into(), vec![rest[..end].into()], record.tool_use_id)
            }
            _ => return None,
        };
        Some(Self { name, commands, call: text(call) })
    }

    pub fn follow_edit(&self) -> bool {
        let tool = self.name.strip_prefix("PostToolUse:").map(tools::tool);
        matches!(tool, Some(Tool::Edit | Tool::Write))
    }

    pub fn record(self, thread: ThreadId, cwd: &LogPath, recording: &mut Recording) {
        let edit = self.call.as_deref().filter(|_| self.follow_edit());
        if let Some(call) = edit.and_then(|id| recording.find(id)) {
            recording.hook_followed(thread, call);
        }
        for command in self.commands {
            let spelled = command.to_ascii_lowercase();
            let takes_edited_file = edit.is_some() && spelled.contains("file_path");
            if !takes_edited_file && REWRITING_WORDS.iter().any(|word| spelled.contains(word)) {
                recording.user_ran(thread, CommandLine::Script(command), cwd.clone());
            }
        }
    }
}
