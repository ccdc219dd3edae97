//! Two sessions on one map. Each is an ordinary replay, and both have the same folders and lots.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ReplayHeader, ReplayId, ReplaySource};
use crate::compare::{ComparedFile, Figures};

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct CompareParams {
    pub left: ReplaySource,
    pub right: ReplaySource,
}

/// Both replays are open, and each is closed on its own. Neither is to be followed, since their
/// maps would grow apart.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct OpenComparison {
    pub left: ComparedReplay,
    pub right: ComparedReplay,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ComparedReplay {
    pub header: ReplayHeader,
    pub figures: Figures,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct ComparedFilesParams {
    pub left: ReplayId,
    pub right: ReplayId,
    /// 0, then each page's `next`.
    pub offset: u32,
}

/// The files that either session touched: edited before read before seen, and by path.
#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct ComparedFilesPage {
    pub files: Vec<ComparedFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u32>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct FinalDiffParams {
    pub left: ReplayId,
    pub right: ReplayId,
    pub path: String,
}
