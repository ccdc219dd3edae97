//! Gemini CLI: JSON lines from 0.39, and one JSON document before.

mod clues;
mod fold;
mod record;
mod tools;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;

use self::fold::GeminiFold;
use super::jsonl::{Fold, JsonlReader};
use super::recognise::{Sample, is_document};
use super::snapshot::{Snapshot, SnapshotReader, document, side_file};
use super::{
    Adapter, Discovery, Fault, Reader, Source, file_name, files_below, folder_variable,
    is_plain_name,
};
use crate::log_path::LogPath;
use crate::recording::{Position, Recording};
use crate::trace::Harness;

pub struct Gemini;

impl Adapter for Gemini {
    fn harness(&self) -> Harness {
        Harness::Gemini
    }

    fn discovery(&self) -> Discovery {
        Discovery {
            flag: "gemini-dir",
            help: "Gemini CLI's logs, in place of ~/.gemini/tmp",
            resume: Some("gemini --resume"),
            default_folders: |home| {
                let home = folder_variable("GEMINI_CLI_HOME").unwrap_or(home.to_owned());
                vec![home.join(".gemini/tmp")]
            },
        }
    }

    fn recognises(&self, sample: &Sample) -> bool {
        match sample {
            Sample::Line(shape) => shape.has("projectHash") || shape.kind == "gemini",
            Sample::Document(shape) => shape.has("projectHash") && shape.has("messages"),
            Sample::Sqlite => false,
        }
    }

    fn names_logs_like(&self, path: &Path) -> bool {
        let name = file_name(path);
        name.starts_with("session-") && (name.ends_with(".jsonl") || name.ends_with(".json"))
    }

    fn reader(&self, source: &Source) -> Box<dyn Reader> {
        let (path, root) = (source.path.clone(), project_root(&source.path));
        if is_document(&path, "messages") {
            SnapshotReader::boxed(WholeSession { path, root })
        } else {
            JsonlReader::boxed(&path, GeminiFold::new(root))
        }
    }

    fn subagents(&self, source: &Source, parent: &Recording, _: &[Source]) -> Vec<Source> {
        let id = parent.facts.id.as_deref().filter(|id| is_plain_name(id));
        let chats = chats_folder(&source.path).or(source.path.parent());
        let folder = chats.zip(id).map(|(chats, id)| chats.join(id));
        let logs = folder.iter().flat_map(|folder| files_below(folder));
        // A log that the CLI could not read stays beside its successor, with a longer ending.
        let is_log =
            |path: &PathBuf| path.extension().is_some_and(|end| end == "json" || end == "jsonl");
        logs.filter(is_log).map(Source::file).collect()
    }
}

struct WholeSession {
    path: PathBuf,
    root: Option<LogPath>,
}

impl Snapshot for WholeSession {
    fn read(&self, _: Option<&[Position]>, recording: &mut Recording) -> Result<(), Fault> {
        #[derive(Deserialize)]
        struct Messages<'a> {
            #[serde(borrow)]
            messages: Vec<&'a RawValue>,
        }

        let text = document(&self.path)?;
        let Messages { messages } = serde_json::from_str(&text).map_err(Fault::Damaged)?;
        let mut fold = GeminiFold::new(self.root.clone());
        let records = [&*text].into_iter().chain(messages.into_iter().map(RawValue::get));
        for (offset, record) in (0..).zip(records) {
            recording.move_to(Position { offset, length: 0 });
            match GeminiFold::parse(record) {
                Ok(record) => fold.feed(record, recording),
                Err(_) => {
                    recording.lose_record(None, format!("Skipped message {offset}: unknown form."))
                }
            }
        }
        Ok(())
    }
}

fn chats_folder(log: &Path) -> Option<&Path> {
    log.ancestors().take(3).find(|folder| file_name(folder) == "chats")
}

/// A log has only a hash of its folder's path. The path is beside `chats`, or in the list of projects.
fn project_root(log: &Path) -> Option<LogPath> {
    #[derive(Deserialize)]
    struct Registry {
        projects: BTreeMap<String, String>,
    }

    let slot = chats_folder(log)?.parent()?;
    let registered = || {
        let text = side_file(&slot.parent()?.with_file_name("projects.json"))?;
        let Registry { projects } = serde_json::from_str(&text).ok()?;
        projects.into_iter().find_map(|(path, name)| (name == file_name(slot)).then_some(path))
    };
    side_file(&slot.join(".project_root")).or_else(registered).map(|path| LogPath::new(path.trim()))
}
