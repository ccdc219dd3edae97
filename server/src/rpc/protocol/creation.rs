//! What a create button does.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ReplayId;

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct CreationParams {
    pub replay: ReplayId,
    pub conversation: String,
    /// The position of the exchange whose answer holds the buttons.
    pub exchange: u32,
    /// Several make a chain: each is wired in as if those before it were there.
    pub files: Vec<WantedFile>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct WantedFile {
    pub path: String,
    /// The `id` of one of its sources. Without it, the best.
    pub source: Option<String>,
}

/// Planning changes nothing.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct CreationPlan {
    /// As they were asked for.
    pub files: Vec<PlannedFile>,
    /// One for each file that is made or changed.
    pub edits: Vec<PlannedEdit>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct PlannedFile {
    pub path: String,
    /// The `id` of the source that the plan uses.
    pub source: String,
    pub sources: Vec<FileSource>,
    /// The files that it imports, tests or is wired into, for the lines on the map.
    pub related: Vec<String>,
}

/// The reply's code block, or a template.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct FileSource {
    pub id: String,
    pub label: String,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct PlannedEdit {
    /// From the root.
    pub path: String,
    /// Absolute, and checked to lie inside the trusted root.
    pub file: String,
    /// The text on disk that `changes` apply to, without a byte order mark. Absent for a new file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    /// Ascending.
    pub changes: Vec<LineChange>,
    /// For the preview: unified hunks with no file header.
    pub hunks: String,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct LineChange {
    /// `text` takes the place of the lines of `before` from `start` up to `end`, counted from 0.
    pub start: u32,
    pub end: u32,
    pub text: String,
}

/// Names what `create` did, for a client that has no undo of its own.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Creation {
    pub replay: ReplayId,
    pub creation: u32,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct PlaceFilesParams {
    pub replay: ReplayId,
    pub paths: Vec<String>,
}

/// Those of the files that exist now have lots. New folders and lots follow the others in their
/// lists, and nothing else moves.
#[derive(Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlacedFiles {
    pub dir_count: u32,
    pub lot_count: u32,
    /// The paths that do not exist, as after an undo. One that had a lot keeps it, as a ghost.
    pub gone: Vec<String>,
}
