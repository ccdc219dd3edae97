//! Codex, from its first bare records to paginated code mode.

mod code_mode;
mod fold;
mod inheritance;
mod output;
mod record;
mod runs;
mod script;
mod tools;
mod work;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::jsonl::JsonlReader;
use super::recognise::Sample;
use super::snapshot::side_file;
use super::{Adapter, Discovery, Reader, Source, file_name, files_below, folder_variable};
use crate::recording::Recording;
use crate::trace::Harness;

const LOG_FOLDERS: [&str; 2] = ["sessions", "archived_sessions"];

pub struct Codex;

impl Adapter for Codex {
    fn harness(&self) -> Harness {
        Harness::Codex
    }

    fn discovery(&self) -> Discovery {
        Discovery {
            flag: "codex-dir",
            help: "Codex's logs, in place of ~/.codex/sessions and its archive",
            resume: Some("codex resume"),
            default_folders: |home| {
                let codex = folder_variable("CODEX_HOME").unwrap_or(home.join(".codex"));
                LOG_FOLDERS.iter().map(|folder| codex.join(folder)).collect()
            },
        }
    }

    fn recognises(&self, sample: &Sample) -> bool {
        let Sample::Line(shape) = sample else { return false };
        let is_bare_header = shape.has("instructions") && shape.has("id") && !shape.has("type");
        (shape.has("payload") && shape.has("type") && shape.has("timestamp"))
            || matches!(&*shape.kind, "session_meta" | "response_item")
            || shape.has("record_type")
            || is_bare_header
    }

    fn names_logs_like(&self, path: &Path) -> bool {
        rollout_stem(path).is_some()
    }

    fn sources_in(&self, folder: &Path) -> Vec<Source> {
        rollouts_in(&[folder.to_owned()]).into_values().map(Source::file).collect()
    }

    fn reader(&self, source: &Source) -> Box<dyn Reader> {
        JsonlReader::boxed(&source.path, fold::CodexFold::new(&source.path))
    }

    /// Reverting a thread starts a log whose name has a second id after the thread's.
    fn earlier_logs(&self, source: &Source) -> Vec<Source> {
        let own = rollout_stem(&source.path);
        let Some(thread) = own.filter(|stem| stem.contains('_')).and_then(thread_of) else {
            return Vec::new();
        };
        let logs = rollouts_of(&[thread].into(), &source.path).into_iter();
        logs.filter(|log| rollout_stem(log) < own).map(Source::file).collect()
    }

    fn subagents(&self, source: &Source, parent: &Recording, known: &[Source]) -> Vec<Source> {
        let launched = parent.calls.iter().flat_map(|call| &call.launched);
        let mut missing: HashSet<_> = launched.map(String::as_str).collect();
        for thread in known.iter().filter_map(|log| thread_of(rollout_stem(&log.path)?)) {
            missing.remove(thread);
        }
        rollouts_of(&missing, &source.path).into_iter().map(Source::file).collect()
    }

    fn titles_near(&self, path: &Path) -> HashMap<String, String> {
        #[derive(Deserialize)]
        struct Entry {
            id: String,
            thread_name: String,
        }

        let text = codex_home(path).and_then(|home| side_file(&home.join("session_index.jsonl")));
        let entries = text
            .iter()
            .flat_map(|text| text.lines())
            .filter_map(|line| serde_json::from_str(line).ok());
        entries.map(|Entry { id, thread_name }| (id, thread_name)).collect()
    }
}

fn rollout_stem(path: &Path) -> Option<&str> {
    let name = file_name(path);
    name.strip_suffix(".zst").unwrap_or(name).strip_suffix(".jsonl")?.strip_prefix("rollout-")
}

fn thread_of(stem: &str) -> Option<&str> {
    stem.get("2025-01-01T00-00-00-".len()..)?.split('_').next()
}

fn codex_home(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| LOG_FOLDERS.contains(&file_name(folder)))?.parent()
}

/// By name. A plain file sorts before its packed twin, and wins, as it does for Codex.
fn rollouts_in(folders: &[PathBuf]) -> BTreeMap<String, PathBuf> {
    let mut rollouts = BTreeMap::new();
    for path in folders.iter().flat_map(|folder| files_below(folder)) {
        if let Some(stem) = rollout_stem(&path).map(str::to_owned) {
            rollouts.entry(stem).or_insert(path);
        }
    }
    rollouts
}

/// The logs of these threads, in the same Codex home as `log`, or else beside it.
fn rollouts_of(threads: &HashSet<&str>, log: &Path) -> Vec<PathBuf> {
    if threads.is_empty() {
        return Vec::new();
    }
    let rollouts = match codex_home(log) {
        Some(home) => rollouts_in(&LOG_FOLDERS.map(|folder| home.join(folder))),
        None => {
            let beside = log
                .parent()
                .and_then(|folder| fs::read_dir(folder).ok())
                .into_iter()
                .flatten()
                .flatten();
            rollouts_in(
                &beside.map(|entry| entry.path()).filter(|path| path.is_file()).collect::<Vec<_>>(),
            )
        }
    };
    let is_wanted = |stem: &str| thread_of(stem).is_some_and(|id| threads.contains(id));
    rollouts.into_iter().filter(|(stem, _)| is_wanted(stem)).map(|(_, path)| path).collect()
}
