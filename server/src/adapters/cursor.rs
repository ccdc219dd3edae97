//! Cursor's agent transcripts, which hold calls but no results, ids or times.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::json::{self, Content, Text};
use super::jsonl::{Fold, JsonlReader};
use super::markup::between;
use super::recognise::{Sample, Shape};
use super::tools::{Tool, ToolUse};
use super::{Adapter, Discovery, Reader, Source, file_name, files_below, folder_variable};
use crate::log_path::LogPath;
use crate::recording::{MAIN, Recording};
use crate::trace::Harness;

const TRANSCRIPTS: &str = "agent-transcripts";
const SUBAGENTS: &str = "subagents";

pub struct Cursor;

impl Adapter for Cursor {
    fn harness(&self) -> Harness {
        Harness::Cursor
    }

    fn discovery(&self) -> Discovery {
        Discovery {
            flag: "cursor-dir",
            help: "Cursor's transcripts, in place of ~/.cursor/projects",
            resume: Some("cursor-agent --resume"),
            default_folders: |home| {
                let data = folder_variable("CURSOR_DATA_DIR").unwrap_or(home.join(".cursor"));
                vec![data.join("projects")]
            },
        }
    }

    fn recognises(&self, sample: &Sample) -> bool {
        matches!(sample, Sample::Line(shape) if TranscriptFold::needs(shape) && !shape.has("type"))
    }

    fn names_logs_like(&self, path: &Path) -> bool {
        file_name(path).ends_with(".jsonl") && project_slug(path).is_some()
    }

    fn reader(&self, source: &Source) -> Box<dyn Reader> {
        let fold = TranscriptFold {
            slug: project_slug(&source.path).map(letters_and_digits),
            is_subagent: source.path.parent().is_some_and(|folder| file_name(folder) == SUBAGENTS),
        };
        JsonlReader::boxed(&source.path, fold)
    }

    fn subagents(&self, source: &Source, _: &Recording, _: &[Source]) -> Vec<Source> {
        self.subagents_beside(&source.path).into_iter().map(Source::file).collect()
    }

    fn subagents_beside(&self, log: &Path) -> Vec<PathBuf> {
        let logs = files_below(&log.with_file_name(SUBAGENTS));
        logs.filter(|path| file_name(path).ends_with(".jsonl")).collect()
    }
}

/// The project's path with its punctuation replaced, which cannot be undone.
fn project_slug(log: &Path) -> Option<&str> {
    log.ancestors().find(|folder| file_name(folder) == TRANSCRIPTS)?.parent().map(file_name)
}

fn letters_and_digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

struct TranscriptFold {
    slug: Option<String>,
    is_subagent: bool,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Record<'a> {
    role: Text<'a>,
    message: Message<'a>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Message<'a> {
    content: Content<'a, Block<'a>>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Block<'a> {
    text: Option<Text<'a>>,
    name: Option<Text<'a>>,
    input: Option<&'a RawValue>,
}

impl json::Block for Block<'_> {
    fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }
}

impl Fold for TranscriptFold {
    type Record<'a> = Record<'a>;

    fn needs(shape: &Shape) -> bool {
        shape.has("role") && shape.has("message")
    }

    fn feed(&mut self, Record { role, message }: Record, recording: &mut Recording) {
        recording.facts.is_subagent = self.is_subagent;
        let text = message.content.text();
        if &*role == "user" {
            let typed = between(&text, "user_query").unwrap_or(&text).trim();
            // Only its task ties a subagent to its launch.
            recording.thread(MAIN).launched_by.get_or_insert_with(|| typed.to_owned());
            return recording.prompt(MAIN, typed);
        }
        // This stands for the model's reasoning.
        recording.say(MAIN, text.trim_end_matches("[REDACTED]").trim_end());
        for block in message.content.list() {
            if let Some(name) = &block.name {
                self.call(&ToolUse::new(name, tool(name), json::raw(block.input)), recording);
            }
        }
    }
}

impl TranscriptFold {
    fn call(&self, asked: &ToolUse, recording: &mut Recording) {
        if recording.facts.cwd.is_none() {
            recording.facts.cwd = asked.place().and_then(|path| self.project_above(path));
        }
        if let Some(mut call) = asked.begin(recording, MAIN, "", &recording.cwd())
            && let Some(request) = call.take_request()
        {
            if let (Tool::Launch, Some(task)) = (asked.tool, &asked.arguments.prompt) {
                call.launched(task.trim());
            }
            call.presumed(request);
        }
    }

    /// A transcript does not name its folder, but the one that has the project's slug is it.
    fn project_above(&self, path: &str) -> Option<LogPath> {
        let slug = self.slug.as_ref()?;
        let mut folders = LogPath::new(path).upwards().take(64);
        folders.find(|folder| letters_and_digits(folder.as_str()) == *slug)
    }
}

fn tool(name: &str) -> Tool {
    match name {
        "Shell" => Tool::Shell,
        "Read" | "ReadFile" => Tool::Read,
        "StrReplace" | "Edit" | "EditNotebook" => Tool::Edit,
        "Write" => Tool::Write,
        "Delete" => Tool::Delete,
        "ApplyPatch" => Tool::Patch,
        "Grep" | "rg" => Tool::Search,
        "Task" | "Subagent" => Tool::Launch,
        "Glob" | "LS" | "SemanticSearch" => Tool::List,
        _ => Tool::Other,
    }
}
