use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::trace::{Session, Verdict};

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct SessionsParams {
    /// A page's `next`. Without it, the log folders are listed anew.
    pub offset: Option<u32>,
    /// A log file, wherever it lies: the sessions in it alone, in one page.
    pub log: Option<String>,
}

/// The workspace's sessions come first, then the others; each part newest first.
#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct SessionsPage {
    pub sessions: Vec<ListedSession>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ListedSession {
    #[serde(flatten)]
    pub session: Session,
    /// It ran in one of the client's workspace folders, or in a worktree of one.
    pub in_workspace: bool,
    /// What to group by: the root of the main checkout that it ran in, or else its `project`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repository: Option<String>,
    /// The name of the worktree that it ran in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worktree: Option<String>,
    /// Its log was written to in the last two minutes.
    pub running: bool,
    /// Absent until the log has been indexed, as is `eventCount`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<Digest>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Digest {
    /// Of all its agents. A session with none is empty.
    pub steps: u32,
    pub files_edited: u32,
    /// `failed` if a check failed and was never cleared, else `passed` if one passed. Absent if none ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checks: Option<Verdict>,
    /// In order of launch: the first is agent 1.
    pub subagents: Vec<SubagentRow>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct SubagentRow {
    pub label: String,
    /// The agent that launched it; 0 is the main one.
    pub parent: u32,
    pub steps: u32,
}
