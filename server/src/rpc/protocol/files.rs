use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ReplayId;

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct FileParams {
    pub replay: ReplayId,
    /// From the root, with `/`.
    pub path: String,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ResolvedFile {
    /// Absolute, and checked to be a file inside the trusted root once links are resolved.
    pub path: String,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct FileText {
    pub text: String,
    /// The file goes on past the most that is sent.
    pub truncated: bool,
}
