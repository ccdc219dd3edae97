use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::trace::{Problem, Session, Stats};

/// All that it takes to open a replay again, after a reload or a crash.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum ReplaySource {
    Log {
        path: String,
        /// The session's `id`, for stores that hold many.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        session: Option<String>,
        /// A root that the user named or confirmed.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        repo: Option<String>,
    },
    Demo,
    /// A repository with no session.
    Map {
        repo: String,
    },
}

/// Belongs to one connection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
pub struct ReplayId(pub u32);

#[derive(Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ReplayHeader {
    pub replay: ReplayId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<Session>,
    pub root: Root,
    /// The main agent, then the subagents in order of launch. Empty for a map.
    pub agents: Vec<AgentHeader>,
    pub problems: Vec<Problem>,
    pub dir_count: u32,
    pub lot_count: u32,
    pub step_count: u32,
}

#[derive(Debug, Clone, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Root {
    pub state: RootState,
    /// Absent when the log names no folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    pub name: String,
    /// The walk stopped at a limit.
    pub partial: bool,
}

/// Unless the root is trusted, the map holds only the touched files, and none of them opens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum RootState {
    Trusted,
    /// The folder exists, but only a log from elsewhere vouches for it.
    Proposed,
    /// The repository has moved or gone.
    Missing,
}

#[derive(Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct AgentHeader {
    /// Absent for the main agent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub label: String,
    /// An index into `agents`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch_seq: Option<u32>,
    pub stats: Stats,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct ReplayParams {
    pub replay: ReplayId,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct PageParams {
    pub replay: ReplayId,
    /// 0, then each page's `next`.
    pub offset: u32,
}
