//! One module for each agent: records in, neutral calls out. Nothing here knows a map.

mod bytes;
mod claude;
mod codex;
mod copilot_chat;
mod copilot_cli;
mod cursor;
mod error;
mod gemini;
mod json;
mod jsonl;
mod lines;
mod log;
mod markup;
mod numbered;
mod opencode;
mod opening;
mod pi;
mod recognise;
mod relay;
mod results;
mod snapshot;
mod stamp;
mod tools;
mod wrappings;

pub use error::{Fault, LogError};
pub use log::{Log, Passage};
pub use stamp::{Change, Stamp};

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use crate::recording::{Position, Recording};
use crate::trace::Harness;
use crate::watch::Reach;
use recognise::Sample;

pub const ADAPTERS: &[&dyn Adapter] = &[
    &claude::ClaudeCode,
    &codex::Codex,
    &gemini::Gemini,
    &pi::Pi,
    &opencode::Opencode,
    &copilot_cli::CopilotCli,
    &copilot_chat::CopilotChat,
    &cursor::Cursor,
];

pub trait Adapter: Sync {
    fn harness(&self) -> Harness;

    fn discovery(&self) -> Discovery;

    fn recognises(&self, sample: &Sample) -> bool;

    /// Whether this agent gives its logs such a name.
    fn names_logs_like(&self, path: &Path) -> bool;

    fn reader(&self, source: &Source) -> Box<dyn Reader>;

    /// The sessions in one of its log folders. Subagents' logs may be among them.
    fn sources_in(&self, folder: &Path) -> Vec<Source> {
        files_below(folder).filter(|path| self.names_logs_like(path)).map(Source::file).collect()
    }

    /// One for each source.
    fn stamps(&self, sources: &[&Source]) -> Vec<Stamp> {
        let stamp = |source: &&Source| {
            let subagents = self.subagents_beside(&source.path);
            subagents.iter().map(|log| Stamp::of(log)).fold(Stamp::of(&source.path), Stamp::with)
        };
        sources.par_iter().map(stamp).collect()
    }

    /// The logs of subagents that a log's path alone leads to. They may grow while it does not.
    fn subagents_beside(&self, _log: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Where to watch for changes to the sessions of one of its log folders.
    fn watched_in(&self, folder: &Path) -> Vec<(PathBuf, Reach)> {
        vec![(folder.to_owned(), Reach::Deep)]
    }

    /// Older logs of the same thread, oldest first.
    fn earlier_logs(&self, _source: &Source) -> Vec<Source> {
        Vec::new()
    }

    /// The logs of the subagents that `parent` launched, where they have their own. Those that are
    /// known already need not be looked for.
    fn subagents(&self, _source: &Source, _parent: &Recording, _known: &[Source]) -> Vec<Source> {
        Vec::new()
    }

    /// Titles by session id, where the agent keeps them apart from the logs near this path.
    fn titles_near(&self, _path: &Path) -> HashMap<String, String> {
        HashMap::new()
    }
}

/// Where an agent keeps its logs.
pub struct Discovery {
    /// The command-line flag that names another folder.
    pub flag: &'static str,
    pub help: &'static str,
    /// The command that goes on with a session, up to the session's id.
    pub resume: Option<&'static str>,
    /// From the user's home folder and the agent's own environment variables.
    pub default_folders: fn(home: &Path) -> Vec<PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Source {
    pub path: PathBuf,
    /// For a store that holds many sessions.
    pub session: Option<String>,
}

impl Source {
    pub fn file(path: PathBuf) -> Self {
        Self { path, session: None }
    }
}

/// Tracing, listing and fetching a step's detail are the same fold, fed more or fewer records.
pub trait Reader: Send + Sync {
    /// Reads what the log has gained since the last call.
    fn catch_up(&mut self, recording: &mut Recording) -> Result<(), Fault>;

    /// Reads enough to list the session.
    fn glance(&mut self, recording: &mut Recording) -> Result<(), Fault>;

    /// Reads at least the records at these positions, which ascend.
    fn revisit(&mut self, positions: &[Position], recording: &mut Recording) -> Result<(), Fault>;
}

/// An environment variable that names a folder; an empty one counts as unset.
fn folder_variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// In order of name. No agent nests its logs deeper than this.
fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).max_depth(6).follow_links(true).sort_by_file_name();
    entries
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
}

/// An id from a log becomes part of a path only if it cannot lead anywhere else.
pub fn is_plain_name(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
