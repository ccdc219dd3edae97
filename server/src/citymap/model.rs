//! The citymap's JSON. Its doc comments become the descriptions in `schema/`.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

pub const CITYMAP_VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Citymap {
    pub version: u32,
    pub repo: Repo,
    pub layout: LayoutName,
    pub files: Vec<MapFile>,
    pub dirs: Vec<MapDir>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Repo {
    pub root: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// The walk stopped at a limit, so the map is partial.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct LayoutName {
    pub algorithm: &'static str,
    pub weight: &'static str,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct MapFile {
    pub id: u32,
    pub path: String,
    pub dir: String,
    pub lines: u32,
    pub bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lang: Option<&'static str>,
    pub rect: Rect,
    /// A session touched it, but the repository does not hold it.
    pub ghost: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MapDir {
    pub path: String,
    pub depth: u32,
    pub rect: Rect,
    pub file_count: u32,
    pub lines: u64,
}

/// `x` and `z` are the least corner. One unit is about one lot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema, TS)]
pub struct Rect {
    pub x: f64,
    pub z: f64,
    pub w: f64,
    pub d: f64,
}
