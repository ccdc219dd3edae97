//! Copilot Chat in VS Code: one JSON document, or from 1.109 a log of changes to it.

mod changes;
mod response;
mod tools;
mod uri;

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use super::recognise::{Sample, is_document};
use super::snapshot::{Snapshot, SnapshotReader, document, side_file};
use super::{Adapter, Discovery, Fault, Reader, Source, file_name, folder_variable};
use crate::log_path::LogPath;
use crate::recording::{Position, Recording, TitleRank};
use crate::trace::Harness;
use crate::watch::Reach;

const EDITORS: [&str; 3] = ["Code", "Code - Insiders", "VSCodium"];

pub struct CopilotChat;

impl Adapter for CopilotChat {
    fn harness(&self) -> Harness {
        Harness::CopilotChat
    }

    fn discovery(&self) -> Discovery {
        Discovery {
            flag: "copilot-chat-dir",
            help: "Copilot Chat's logs, in place of VS Code's User/workspaceStorage",
            resume: None,
            default_folders: |home| {
                let storage = |data: PathBuf| data.join("User/workspaceStorage");
                user_data_folders(home).into_iter().map(storage).collect()
            },
        }
    }

    fn recognises(&self, sample: &Sample) -> bool {
        match sample {
            Sample::Line(shape) if shape.has("kind") && shape.has("v") => true,
            Sample::Line(shape) | Sample::Document(shape) => {
                shape.has("requests") && (shape.has("responderUsername") || shape.has("sessionId"))
            }
            Sample::Sqlite => false,
        }
    }

    fn names_logs_like(&self, path: &Path) -> bool {
        let is_json = path.extension().is_some_and(|end| end == "json" || end == "jsonl");
        is_json && path.parent().is_some_and(|folder| file_name(folder) == "chatSessions")
    }

    /// Other extensions keep large trees here, so the walk is shallow.
    fn sources_in(&self, folder: &Path) -> Vec<Source> {
        let entries = WalkDir::new(folder).max_depth(3).into_iter().flatten();
        let logs = entries.map(|entry| entry.into_path()).filter(|path| self.names_logs_like(path));
        let is_current = |path: &PathBuf| {
            let change_log = path.with_extension("jsonl");
            *path == change_log || !change_log.exists()
        };
        logs.filter(is_current).map(Source::file).collect()
    }

    fn watched_in(&self, folder: &Path) -> Vec<(PathBuf, Reach)> {
        let may_hold_logs =
            |entry: &DirEntry| entry.depth() < 2 || entry.file_name() == "chatSessions";
        let below = WalkDir::new(folder).min_depth(1).max_depth(2).into_iter().flatten();
        let below = below.filter(|entry| entry.file_type().is_dir() && may_hold_logs(entry));
        let folders = [folder.to_owned()].into_iter().chain(below.map(DirEntry::into_path));
        folders.map(|folder| (folder, Reach::Shallow)).collect()
    }

    fn reader(&self, source: &Source) -> Box<dyn Reader> {
        SnapshotReader::boxed(ChatSession(source.path.clone()))
    }
}

fn user_data_folders(home: &Path) -> Vec<PathBuf> {
    if let Some(portable) = folder_variable("VSCODE_PORTABLE") {
        return vec![portable.join("user-data")];
    }
    let usual = match std::env::consts::OS {
        "windows" => folder_variable("APPDATA").unwrap_or(home.join("AppData/Roaming")),
        "macos" => home.join("Library/Application Support"),
        _ => folder_variable("XDG_CONFIG_HOME").unwrap_or(home.join(".config")),
    };
    let settings = folder_variable("VSCODE_APPDATA").unwrap_or(usual);
    let local = EDITORS.iter().map(|editor| settings.join(editor));
    local.chain([home.join(".vscode-server/data")]).collect()
}

struct ChatSession(PathBuf);

impl Snapshot for ChatSession {
    fn read(&self, _: Option<&[Position]>, recording: &mut Recording) -> Result<(), Fault> {
        let session = match is_document(&self.0, "requests") {
            true => serde_json::from_str(&document(&self.0)?).map_err(Fault::Damaged)?,
            false => changes::apply_all(&self.0, recording)?,
        };
        let requests = list(&session["requests"]);
        let facts = &mut recording.facts;
        facts.id = session["sessionId"].as_str().map(str::to_owned);
        facts
            .offer_title(TitleRank::Generated, session["customTitle"].as_str().unwrap_or_default());
        if !requests.is_empty() {
            facts.cwd = self.workspace().or_else(|| requests.iter().find_map(folder_named_in));
        }
        facts.include_time(time(&session["lastMessageDate"]));
        requests.iter().for_each(|request| response::record_turn(request, recording));
        recording.spread_lost_records();
        Ok(())
    }
}

impl ChatSession {
    fn workspace(&self) -> Option<LogPath> {
        let text = side_file(&self.0.parent()?.with_file_name("workspace.json"))?;
        uri::path(&serde_json::from_str::<Value>(&text).ok()?["folder"])
    }
}

/// Replies resolve their links from the workspace's folder.
fn folder_named_in(request: &Value) -> Option<LogPath> {
    list(&request["response"]).iter().find_map(|part| uri::path(&part["baseUri"]))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn time(milliseconds: &Value) -> Option<Timestamp> {
    Timestamp::from_millisecond(milliseconds.as_i64()?).ok()
}
