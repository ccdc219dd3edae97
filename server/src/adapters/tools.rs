//! Agents' tools differ in little but their names and those of their arguments. An adapter says
//! what kind a tool is, and this makes a neutral request of the call.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::json::{self, Text};
use crate::clue::{Clue, Fact, Fidelity, Matching, Replacement};
use crate::log_path::LogPath;
use crate::patch::{FilePatch, Operation, envelope};
use crate::recording::{CallWriter, Recording, Request, ThreadId};
use crate::shell::CommandLine;
use crate::trace::Action;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tool {
    Shell,
    PowerShell,
    Read,
    /// Replaces text in one file, or in several that its edits name.
    Edit,
    Write,
    Delete,
    /// Takes the notation of `apply_patch`.
    Patch,
    Search,
    Launch,
    /// Lists names, or looks something up without saying where.
    List,
    Other,
}

pub struct ToolUse<'a> {
    pub tool: Tool,
    pub arguments: Arguments<'a>,
    name: &'a str,
    json: &'a str,
}

/// Those of an unknown tool may not fit, and then count as none.
#[derive(Default, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Arguments<'a> {
    pub command: Option<Text<'a>>,
    #[serde(
        alias = "filePath",
        alias = "absolute_path",
        alias = "notebook_path",
        alias = "target_notebook"
    )]
    file_path: Option<Text<'a>>,
    /// A file, or the folder to search or to run in.
    #[serde(
        alias = "dir_path",
        alias = "directory",
        alias = "workdir",
        alias = "working_directory"
    )]
    pub path: Option<Text<'a>>,

    #[serde(alias = "start_line", alias = "startLine")]
    offset: Option<&'a RawValue>,
    limit: Option<&'a RawValue>,
    #[serde(alias = "endLine")]
    end_line: Option<&'a RawValue>,
    view_range: Option<&'a RawValue>,

    #[serde(alias = "contents", alias = "file_text")]
    pub content: Option<Text<'a>>,
    #[serde(alias = "oldString", alias = "oldText", alias = "old_str")]
    old_string: Option<&'a RawValue>,
    #[serde(alias = "newString", alias = "newText", alias = "new_str")]
    new_string: Option<&'a RawValue>,
    #[serde(alias = "replaceAll", alias = "allow_multiple")]
    replace_all: Option<&'a RawValue>,
    #[serde(alias = "replacements")]
    edits: Option<&'a RawValue>,
    #[serde(alias = "patch", alias = "patchText")]
    input: Option<&'a RawValue>,

    pattern: Option<Text<'a>>,
    #[serde(alias = "search_term", alias = "glob_pattern")]
    query: Option<Text<'a>>,
    pub prompt: Option<Text<'a>>,
    description: Option<Text<'a>>,
    #[serde(alias = "skill", alias = "intent")]
    subject: Option<Text<'a>>,
    url: Option<Text<'a>>,
}

impl<'a> ToolUse<'a> {
    pub fn new(name: &'a str, tool: Tool, json: &'a str) -> Self {
        Self { tool, arguments: serde_json::from_str(json).unwrap_or_default(), name, json }
    }

    /// As `Recording::begin`.
    pub fn begin<'r>(
        &self,
        recording: &'r mut Recording,
        thread: ThreadId,
        id: &str,
        cwd: &LogPath,
    ) -> Option<CallWriter<'r>> {
        let mut call = recording.begin(thread, id, self.name, self.request(cwd))?;
        call.input(|| self.shown());
        call.diff(cwd, || self.patches(cwd));
        call.clues(|clues| *clues = self.clues(cwd));
        Some(call)
    }

    /// The file or folder that it names, as it spells it.
    pub fn place(&self) -> Option<&str> {
        self.arguments.file_path.as_deref().or(self.arguments.path.as_deref())
    }

    pub fn command_line(&self) -> CommandLine {
        let script = self.arguments.command.as_deref().unwrap_or_default().to_owned();
        match self.tool {
            Tool::PowerShell => CommandLine::PowerShell(script),
            _ => CommandLine::Script(script),
        }
    }

    fn request(&self, cwd: &LogPath) -> Request {
        let arguments = &self.arguments;
        match (self.tool, self.place().map(|path| file_at(cwd, path))) {
            (Tool::Shell | Tool::PowerShell, _) => Request::Command {
                command: self.command_line(),
                cwd: arguments.path.as_deref().map_or_else(|| cwd.clone(), |path| cwd.join(path)),
            },
            (Tool::Read, Some(file)) => {
                let (first, count) = arguments.window();
                Request::read(file, first, count)
            }
            (Tool::Edit, Some(file)) => Request::Edit { file },
            (Tool::Write, Some(file)) => {
                Request::write(file, arguments.content.as_deref().unwrap_or_default())
            }
            (Tool::Edit | Tool::Write | Tool::Delete | Tool::Patch, _) => {
                Request::Patch { patches: self.patches(cwd), cwd: cwd.clone() }
            }
            (Tool::Search, _) => Request::Search {
                pattern: arguments.pattern.as_deref().unwrap_or(arguments.gist()).to_owned(),
                within: arguments.path.as_deref().map(str::to_owned),
                cwd: cwd.clone(),
            },
            (Tool::Launch, _) => Request::Launch { task: arguments.gist().to_owned() },
            (Tool::Read, None) => Request::plain(Action::Read, arguments.gist()),
            (Tool::List, _) => Request::plain(Action::Search, arguments.gist()),
            (Tool::Other, _) => Request::plain(Action::Other, arguments.gist()),
        }
    }

    /// What the step's detail shows as its input.
    fn shown(&self) -> String {
        match (self.tool, &self.arguments.command) {
            (Tool::Shell | Tool::PowerShell, Some(command)) => command.to_string(),
            _ => json::pretty(self.json),
        }
    }

    /// The change that was asked for.
    fn patches(&self, cwd: &LogPath) -> Vec<FilePatch> {
        let arguments = &self.arguments;
        let replacement = |edit: &Arguments| {
            let file = file_at(cwd, edit.file_path.as_deref().or(self.place())?);
            let (old, new): (Text, Text) =
                (json::field(edit.old_string)?, json::field(edit.new_string)?);
            Some(FilePatch::replacing(file.as_str(), &old, &new))
        };
        let file = self.place().map(|path| file_at(cwd, path));
        match (self.tool, file, &arguments.content) {
            (Tool::Write, Some(file), Some(text)) => vec![FilePatch::adding(file.as_str(), text)],
            (Tool::Delete, Some(file), _) => vec![FilePatch::new(file.as_str(), Operation::Delete)],
            (Tool::Edit, ..) => {
                let edits: Vec<Arguments> = json::field(arguments.edits).unwrap_or_default();
                [arguments].into_iter().chain(&edits).filter_map(replacement).collect()
            }
            (Tool::Patch, ..) => {
                let text = arguments.input.map_or(self.json, RawValue::get);
                envelope::parse(&serde_json::from_str::<Text>(text).unwrap_or_default())
            }
            _ => Vec::new(),
        }
    }

    /// What it does to files' texts if it does just as it was asked.
    fn clues(&self, cwd: &LogPath) -> Vec<Clue> {
        let arguments = &self.arguments;
        match (self.tool, self.place().map(|path| file_at(cwd, path)), &arguments.content) {
            (Tool::Write, Some(file), Some(text)) => {
                vec![Clue::sure(file, Fact::became(text, Fidelity::Normalised))]
            }
            (Tool::Edit, file, _) => {
                let edits: Vec<Arguments> = json::field(arguments.edits).unwrap_or_default();
                let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
                for edit in [arguments].into_iter().chain(&edits) {
                    let file =
                        edit.file_path.as_deref().map(|path| file_at(cwd, path)).or(file.clone());
                    if let Some((file, replacement)) = file.zip(edit.replacement()) {
                        by_file.entry(file).or_default().push(replacement);
                    }
                }
                by_file
                    .into_iter()
                    .map(|(file, all)| Clue::sure(file, Fact::Replaced(all, Matching::Lenient)))
                    .collect()
            }
            (Tool::Delete | Tool::Patch, ..) => {
                self.patches(cwd).iter().flat_map(|patch| patch.clues(cwd)).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Arguments<'_> {
    pub fn replacement(&self) -> Option<Replacement> {
        let is_everywhere = json::raw(self.replace_all).contains("true");
        Some(Replacement {
            old: json::field(self.old_string)?,
            new: json::field(self.new_string)?,
            is_everywhere,
        })
    }

    /// The first line to read, and how many.
    fn window(&self) -> (Option<u32>, Option<u32>) {
        let (first, last): (Option<u32>, _) = match json::field::<[i64; 2]>(self.view_range) {
            Some([first, last]) => (first.try_into().ok(), last.try_into().ok()),
            None => (json::count(self.offset), json::count(self.end_line)),
        };
        let through = |last: u32| last.checked_sub(first.unwrap_or(1).saturating_sub(1));
        (first, json::count(self.limit).or(last.and_then(through)))
    }

    fn gist(&self) -> &str {
        let Self { subject, description, pattern, query, url, file_path, path, .. } = self;
        let fields = [subject, description, pattern, query, url, file_path, path];
        let mut fields = fields.into_iter().chain([&self.command, &self.prompt]);
        fields.find_map(|field| field.as_deref()).unwrap_or_default()
    }
}

/// A path that a publisher has cut short is not joined to a `cwd` that was cut the same way.
fn file_at(cwd: &LogPath, path: &str) -> LogPath {
    if cwd.is_absolute() { cwd.join(path) } else { LogPath::new(path) }
}
