//! A replay that follows its log.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::{ReplayHeader, StepsPage};

/// Comes after `follow`, whenever the replay has changed, until it is closed. New folders and lots
/// follow the others in their lists, and are fetched from the old counts.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Growth {
    /// As it is now. Its session's `path` changes when the log has moved.
    pub header: ReplayHeader,
    pub state: LogState,
    /// The steps before this position stand, with their marks. The others give way.
    pub from: u32,
    /// The page that starts there. If it has a `next`, the rest is fetched as usual.
    pub page: StepsPage,
    /// Older lots whose files have changed.
    pub lots: Vec<ChangedLot>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum LogState {
    /// It was written to in the last two minutes, or a call that was made then still has no result.
    Running,
    Quiet,
    /// Deleted or unreadable. The replay stays as it was, and goes on if the log comes back.
    Gone,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ChangedLot {
    pub id: u32,
    pub lines: u32,
    pub ghost: bool,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Following {
    pub state: LogState,
}
