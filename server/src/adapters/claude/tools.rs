//! Claude Code's tools as neutral requests.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::adapters::json::{self, Text};
use crate::log_path::LogPath;
use crate::patch::FilePatch;
use crate::recording::Request;
use crate::shell::CommandLine;
use crate::trace::Action;

/// The arguments of all its own tools. Those of another tool may not fit, and then count as none.
#[derive(Default, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Input<'a> {
    command: Option<Text<'a>>,
    #[serde(alias = "notebook_path", alias = "filePath")]
    file_path: Option<Text<'a>>,
    offset: Option<&'a RawValue>,
    limit: Option<&'a RawValue>,
    content: Option<Text<'a>>,
    old_string: Option<&'a RawValue>,
    new_string: Option<&'a RawValue>,
    edits: Option<&'a RawValue>,
    pattern: Option<Text<'a>>,
    path: Option<Text<'a>>,
    description: Option<Text<'a>>,
    pub prompt: Option<Text<'a>>,
    query: Option<Text<'a>>,
    url: Option<Text<'a>>,
    skill: Option<Text<'a>>,
    subject: Option<Text<'a>>,
}

impl Input<'_> {
    pub fn request(&self, tool: &str, cwd: &LogPath) -> Request {
        let text = |field: &Option<Text>| field.as_deref().unwrap_or_default().to_owned();
        let file = self.file_path.as_deref().map(|path| file_at(cwd, path));
        match (tool, file) {
            ("Bash", _) => {
                Request::script(self.command.as_deref().unwrap_or_default(), cwd.clone())
            }
            ("PowerShell", _) => Request::Command {
                command: CommandLine::PowerShell(text(&self.command)),
                cwd: cwd.clone(),
            },
            ("Read" | "NotebookRead", Some(file)) => {
                Request::read(file, json::count(self.offset), json::count(self.limit))
            }
            ("Edit" | "MultiEdit" | "NotebookEdit", Some(file)) => Request::Edit { file },
            ("Write", Some(file)) => {
                Request::write(file, self.content.as_deref().unwrap_or_default())
            }
            ("Grep", _) => Request::Search {
                pattern: text(&self.pattern),
                within: self.path.as_deref().map(str::to_owned),
                cwd: cwd.clone(),
            },
            ("Agent" | "Task", _) => Request::Launch { task: self.gist().to_owned() },
            _ => Request::plain(action_of(tool), self.gist()),
        }
    }

    /// What the step's detail shows as its input.
    pub fn shown(&self, tool: &str, json: &str) -> String {
        match (tool, &self.command) {
            ("Bash" | "PowerShell", Some(command)) => command.to_string(),
            _ => json::pretty(json),
        }
    }

    /// The change that was asked for.
    pub fn patches(&self, tool: &str, cwd: &LogPath) -> Vec<FilePatch> {
        let Some(file) = self.file_path.as_deref().map(|path| file_at(cwd, path)) else {
            return Vec::new();
        };
        let replacement = |edit: &Input| {
            let (old, new): (Text, Text) =
                (json::field(edit.old_string)?, json::field(edit.new_string)?);
            Some(FilePatch::replacing(file.as_str(), &old, &new))
        };
        match (tool, &self.content) {
            ("Write", Some(content)) => vec![FilePatch::adding(file.as_str(), content)],
            ("Edit", _) => replacement(self).into_iter().collect(),
            ("MultiEdit", _) => json::field::<Vec<Input>>(self.edits)
                .iter()
                .flatten()
                .filter_map(replacement)
                .collect(),
            _ => Vec::new(),
        }
    }

    fn gist(&self) -> &str {
        let Self {
            description,
            subject,
            pattern,
            query,
            url,
            skill,
            file_path,
            path,
            prompt,
            command,
            ..
        } = self;
        let fields =
            [subject, description, pattern, query, url, skill, file_path, path, command, prompt];
        fields.into_iter().find_map(|field| field.as_deref()).unwrap_or_default()
    }
}

/// These tools take absolute paths, so one that a publisher has cut short is not joined to the cut `cwd`.
fn file_at(cwd: &LogPath, path: &str) -> LogPath {
    if cwd.is_absolute() { cwd.join(path) } else { LogPath::new(path) }
}

fn action_of(tool: &str) -> Action {
    match tool {
        "Glob" | "LS" | "LSP" => Action::Search,
        "Read" | "NotebookRead" => Action::Read,
        "Edit" | "MultiEdit" | "NotebookEdit" | "Write" => Action::Edit,
        "BashOutput" | "TaskOutput" | "KillBash" | "KillShell" | "TaskStop" | "Monitor" => {
            Action::Exec
        }
        _ => Action::Other,
    }
}
