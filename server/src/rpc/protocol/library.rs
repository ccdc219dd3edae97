//! Keeping the list of sessions fresh, and finding one in it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ListedSession;
use crate::trace::{Harness, Touch};

/// The reply to `watchSessions`, after which `sessionsChanged` comes for as long as the client stays.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct RunningSessions {
    pub sessions: Vec<ListedSession>,
}

/// Only what differs, by `key`. It also tells of a new digest, and of a session that has gone quiet.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct SessionsChanged {
    pub changed: Vec<ListedSession>,
    pub removed: Vec<String>,
}

/// Starts or cancels indexing, the workspace's sessions first. Once started, it keeps up with the logs.
#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct IndexParams {
    pub run: bool,
}

/// The last of a run has `done` equal to `total`, also when it was cancelled.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct IndexProgress {
    pub done: u32,
    pub total: u32,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct SearchParams {
    pub query: Query,
    pub harness: Option<Harness>,
    /// A session's `repository`.
    pub repository: Option<String>,
    /// Milliseconds since 1970: sessions that ended then or later.
    #[ts(as = "Option<f64>", optional)]
    pub since: Option<i64>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(rename = "SearchQuery")]
pub enum Query {
    /// Found as it stands, in any case. It has no syntax.
    Text { text: String },
    /// The sessions that read or edited this file, given by its absolute path.
    File { file: String },
}

/// A search never waits for a long indexing: it starts one, and says how much it has not seen.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct SearchResults {
    /// The workspace's first, then newest first; at most 200.
    pub sessions: Vec<FoundSession>,
    pub more: bool,
    /// Search again as `indexing` tells of progress.
    pub unindexed: u32,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct FoundSession {
    pub session: ListedSession,
    /// The first few.
    pub matches: Vec<Match>,
}

#[derive(Debug, Clone, Serialize, JsonSchema, TS)]
#[ts(optional_fields, rename = "SearchMatch")]
pub struct Match {
    pub source: MatchSource,
    /// Where to open the replay. Absent for a title, and in a session with no steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<MatchStep>,
    /// One short line in three parts.
    pub before: String,
    pub text: String,
    pub after: String,
    /// For a file: the deepest, with the last step that went so deep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touch: Option<Touch>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema, TS)]
pub struct MatchStep {
    /// An index into the header's `agents`.
    pub agent: u32,
    pub seq: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum MatchSource {
    Title,
    Prompt,
    /// The agent's own.
    Words,
    Command,
    Path,
}

/// What a link names: a session's `key`, which survives a move of its log.
#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct KeyParams {
    pub key: String,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Resumption {
    /// Only letters, digits, spaces, `-` and `_`, so it means the same in every shell.
    pub command: String,
    /// Where to run it, if that folder is still there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
}
