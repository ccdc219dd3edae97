//! Codex's tools as neutral requests.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::record::Payload;
use crate::adapters::json::{self, Text, Varied};
use crate::log_path::LogPath;
use crate::patch::{FilePatch, envelope};
use crate::recording::Request;
use crate::shell::CommandLine;
use crate::surrogates::mend_surrogates;
use crate::trace::Action;

/// The arguments of all its own tools. Those of another tool may not fit, and then count as none.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct Arguments<'a> {
    #[serde(alias = "cmd")]
    command: Varied<'a, IgnoredAny, String>,
    #[serde(alias = "working_directory")]
    workdir: Option<Text<'a>>,
    shell: Option<Text<'a>>,
    #[serde(alias = "patch")]
    input: Option<Text<'a>>,
    #[serde(alias = "file_path", alias = "dir_path")]
    path: Option<Text<'a>>,
    offset: Option<&'a RawValue>,
    limit: Option<&'a RawValue>,
    pattern: Option<Text<'a>>,
    query: Option<Text<'a>>,
    task_name: Option<Text<'a>>,
    message: Option<Text<'a>>,
    explanation: Option<Text<'a>>,
    pub session_id: Option<&'a RawValue>,
    pub cell_id: Option<&'a RawValue>,
    pub chars: Option<Text<'a>>,
}

/// The call's arguments as JSON, or the raw input of a custom tool.
pub fn input_of<'a>(call: &'a Payload) -> Cow<'a, str> {
    match (&call.arguments, &call.input, call.action) {
        (Varied::Text(arguments), ..) => mend_surrogates(Cow::Borrowed(arguments)),
        (Varied::Object(arguments), ..) => Cow::Owned(arguments.to_string()),
        (_, Some(input), _) => Cow::Borrowed(input),
        (_, _, action) => Cow::Borrowed(action.map_or("", RawValue::get)),
    }
}

impl Arguments<'_> {
    pub fn request(&self, tool: &str, input: &str, cwd: &LogPath) -> Request {
        let cwd = self.folder(cwd);
        let is_shell = matches!(
            tool,
            "exec_command" | "shell_command" | "shell" | "local_shell" | "container.exec"
        );
        match (tool, self.command(), self.path.as_deref()) {
            (_, Some(command), _) if is_shell => Request::Command { command, cwd },
            ("apply_patch", ..) => Request::Patch { patches: self.patches(tool, input), cwd },
            ("view_image" | "read_file", _, Some(path)) => {
                Request::read(cwd.join(path), json::count(self.offset), json::count(self.limit))
            }
            ("grep_files", _, within) => Request::Search {
                pattern: self.gist().to_owned(),
                within: within.map(str::to_owned),
                cwd,
            },
            ("spawn_agent", ..) => Request::Launch { task: self.gist().to_owned() },
            ("exec", ..) => Request::plain(Action::Exec, input),
            ("list_dir", ..) => Request::plain(Action::Search, self.gist()),
            _ => Request::plain(if is_shell { Action::Exec } else { Action::Other }, self.gist()),
        }
    }

    pub fn folder(&self, cwd: &LogPath) -> LogPath {
        self.workdir.as_deref().map_or_else(|| cwd.clone(), |workdir| cwd.join(workdir))
    }

    /// What the step's detail shows as its input.
    pub fn shown(&self, input: &str) -> String {
        self.command().map_or_else(|| json::pretty(input), |command| command.text().into_owned())
    }

    pub fn patches(&self, tool: &str, input: &str) -> Vec<FilePatch> {
        match (tool, &self.command) {
            ("apply_patch", _) => envelope::parse(self.input.as_deref().unwrap_or(input)),
            (_, Varied::Text(script)) => envelope::parse(script),
            (_, argv) => argv.list().last().map(|last| envelope::parse(last)).unwrap_or_default(),
        }
    }

    fn command(&self) -> Option<CommandLine> {
        let shell = self.shell.as_deref().unwrap_or_default().to_ascii_lowercase();
        let in_powershell = shell.contains("pwsh") || shell.contains("powershell");
        match &self.command {
            Varied::Text(script) if in_powershell => {
                Some(CommandLine::PowerShell(script.to_string()))
            }
            Varied::Text(script) => Some(CommandLine::Script(script.to_string())),
            Varied::List(argv) => Some(CommandLine::Argv(argv.clone())),
            _ => None,
        }
    }

    fn gist(&self) -> &str {
        let Self { task_name, pattern, query, path, message, explanation, .. } = self;
        let fields = [task_name, pattern, query, path, message, explanation];
        fields.into_iter().find_map(|field| field.as_deref()).unwrap_or_default()
    }
}
