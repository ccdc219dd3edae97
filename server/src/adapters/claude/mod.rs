//! Claude Code, from 1.x on.

mod bash;
mod clues;
mod fold;
mod hooks;
mod identity;
mod pages;
mod prompts;
mod record;
mod results;
mod threads;
mod tools;

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::jsonl::JsonlReader;
use super::recognise::Sample;
use super::snapshot::side_file;
use super::{
    Adapter, Discovery, Reader, Source, file_name, files_below, folder_variable, is_plain_name,
};
use crate::recording::Recording;
use crate::trace::Harness;

pub struct ClaudeCode;

impl Adapter for ClaudeCode {
    fn harness(&self) -> Harness {
        Harness::ClaudeCode
    }

    fn discovery(&self) -> Discovery {
        Discovery {
            flag: "claude-dir",
            help: "Claude Code's logs, in place of ~/.claude/projects",
            resume: Some("claude --resume"),
            default_folders: |home| {
                let config = folder_variable("CLAUDE_CONFIG_DIR").unwrap_or(home.join(".claude"));
                vec![config.join("projects")]
            },
        }
    }

    fn recognises(&self, sample: &Sample) -> bool {
        let Sample::Line(shape) = sample else { return false };
        let is_message = matches!(&*shape.kind, "user" | "assistant") && shape.has("message");
        let has_own_key = ["sessionId", "leafUuid", "parentUuid", "isSnapshotUpdate"];
        is_message || (shape.has("type") && has_own_key.iter().any(|key| shape.has(key)))
    }

    fn names_logs_like(&self, path: &Path) -> bool {
        let stem = file_name(path).strip_suffix(".jsonl").unwrap_or_default();
        stem.len() == 36 && stem.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
    }

    fn sources_in(&self, folder: &Path) -> Vec<Source> {
        let is_session = |path: &PathBuf| {
            let name = file_name(path);
            name.ends_with(".jsonl") && !name.starts_with("agent-")
        };
        files_below(folder).filter(is_session).map(Source::file).collect()
    }

    fn reader(&self, source: &Source) -> Box<dyn Reader> {
        let meta = SubagentMeta::beside(&source.path);
        JsonlReader::boxed(&source.path, fold::ClaudeFold::new(&source.path, meta))
    }

    /// Children of every depth lie in the session's own folder, or beside its log in 2.0.
    fn subagents(&self, source: &Source, parent: &Recording, _: &[Source]) -> Vec<Source> {
        let Some(project) = source.path.parent() else { return Vec::new() };
        let in_own_folder = subagents_in(&project.join(parent.facts.id_or_name(&source.path)));
        // A fork's earlier subagents stay in the folder of the session that it was copied from.
        let earlier_folder =
            parent.facts.continues.as_ref().map(|id| project.join(id).join("subagents"));
        let folders: Vec<_> = [project].into_iter().chain(earlier_folder.as_deref()).collect();
        let launched =
            parent.calls.iter().flat_map(|call| &call.launched).filter(|id| is_plain_name(id));
        let by_id = launched.flat_map(|id| {
            folders.iter().map(move |folder| folder.join(format!("agent-{id}.jsonl")))
        });
        in_own_folder.chain(by_id.filter(|path| path.is_file())).map(Source::file).collect()
    }

    fn subagents_beside(&self, log: &Path) -> Vec<PathBuf> {
        subagents_in(&log.with_extension("")).collect()
    }
}

fn subagents_in(session_folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files_below(&session_folder.join("subagents"))
        .filter(|path| file_name(path).starts_with("agent-") && file_name(path).ends_with(".jsonl"))
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SubagentMeta {
    description: Option<String>,
    tool_use_id: Option<String>,
}

impl SubagentMeta {
    fn beside(log: &Path) -> Option<Self> {
        let meta = file_name(log).starts_with("agent-").then(|| log.with_extension("meta.json"))?;
        serde_json::from_str(&side_file(&meta)?).ok()
    }
}
