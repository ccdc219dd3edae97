use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::trace::Session;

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

#[derive(Debug, Clone, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListedSession {
    #[serde(flatten)]
    pub session: Session,
    /// It ran in one of the client's workspace folders, or in a worktree of one.
    pub in_workspace: bool,
}
