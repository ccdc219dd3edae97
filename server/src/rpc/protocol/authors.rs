//! What the standard hover and code lens take from a client, and what they hand to our extension.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ReplaySource;
use crate::trace::{LineRange, Session};

/// A command of our extension, with one `Moment`. The hover links to it.
pub const OPEN_MOMENT: &str = "nightwalk.openMoment";
/// A command of our extension, with one `FileSessions`. The lens runs it.
pub const PICK_FILE_SESSION: &str = "nightwalk.pickFileSession";

/// The `initializationOptions`, and also `settings.nightwalk` of `workspace/didChangeConfiguration`.
/// What is left out stays as it was.
#[derive(Debug, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ClientOptions {
    /// On at first.
    pub hover: Option<bool>,
    /// On at first.
    pub code_lens: Option<bool>,
    /// Private: the client has the commands `nightwalk.openMoment` and `nightwalk.pickFileSession`.
    pub replay_commands: Option<bool>,
}

/// The argument of `nightwalk.openMoment`: a step to open a replay at.
#[derive(Debug, Clone, Serialize, JsonSchema, TS)]
pub struct Moment {
    pub source: ReplaySource,
    /// As in `Step`.
    pub agent: u32,
    pub seq: u32,
    /// The file to select, from the root.
    pub path: String,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct FileSessionsParams {
    /// Absolute.
    pub file: String,
    /// The session that last wrote any of these comes first, with that step as its `moment`.
    pub lines: Option<LineRange>,
}

/// The argument of `nightwalk.pickFileSession`: the sessions that edited a file, newest first.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct FileSessions {
    pub sessions: Vec<FileSession>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct FileSession {
    pub session: Session,
    /// How many of its steps edited the file.
    pub edits: u32,
    /// The last of them.
    pub moment: Moment,
}
