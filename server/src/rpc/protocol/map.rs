//! The map in columns, which are a fraction of the size of the citymap's objects.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

/// Folder 0 is the root, and a folder comes after its parent.
#[derive(Debug, Default, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct DirsPage {
    /// From the root; empty for the root itself.
    pub path: Vec<String>,
    /// The least corner.
    pub x: Vec<f64>,
    pub z: Vec<f64>,
    /// 0 for a folder that has no block, because it holds only ghosts.
    pub w: Vec<f64>,
    pub d: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u32>,
}

/// A file's id is its position in the whole list.
#[derive(Debug, Default, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct LotsPage {
    pub name: Vec<String>,
    /// An index into the folders.
    pub dir: Vec<u32>,
    /// Today's length; for a file that is not at hand, the last length that the log shows.
    pub lines: Vec<u32>,
    /// The centre of a square lot, about one unit wide, which the building does not fill.
    pub x: Vec<f64>,
    pub z: Vec<f64>,
    pub size: Vec<f64>,
    /// The ids of this page's files that the repository does not hold.
    pub ghosts: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u32>,
}
