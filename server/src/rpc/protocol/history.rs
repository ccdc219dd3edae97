//! A file at any moment of a replay. A moment is given as `played`: how many steps of the whole
//! list are done. So 0 is before the first step, and the step at position `n` leads to `n + 1`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ReplayId;
use crate::history::Standing;
use crate::trace::{Change, LineRange, Touch};

/// One file at one moment.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
pub struct Spot {
    /// From the root, with `/`.
    pub path: String,
    pub played: u32,
    /// As the next step found it, rather than as the last one left it. They differ where someone
    /// else changed the file in between.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub ahead: bool,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct TextParams {
    pub replay: ReplayId,
    #[serde(flatten)]
    pub spot: Spot,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct PastText {
    #[serde(flatten)]
    pub standing: Standing,
    /// Ready to show. In a partial text the lines of `gaps` are only `⋯`.
    pub text: String,
    /// Each stands for one unknown line where the log gives line numbers, and else for any number.
    pub gaps: Vec<LineRange>,
    /// The first `played` that gives this same text and standing: a name for the document that
    /// holds while the replay moves on. With `ahead`, it is `played`.
    pub since: u32,
    /// The lines of `text` that the last step played read, and those that it wrote. For a change
    /// that only removed lines, the line above them.
    pub read: Vec<LineRange>,
    pub written: Vec<LineRange>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct ChangesParams {
    pub replay: ReplayId,
    pub of: Stretch,
}

/// `step` is a position in the whole list.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Stretch {
    Step {
        step: u32,
    },
    /// From the user's last prompt before this step to their next.
    Turn {
        step: u32,
    },
    Session,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Changes {
    /// Such as `Step #a2.4`, `Turn 3` or `Whole session`.
    pub title: String,
    /// By path. A file that certainly ended as it began is left out.
    pub files: Vec<ChangedFile>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ChangedFile {
    pub change: Change,
    /// It has the old path of a file that was renamed.
    pub before: Side,
    pub after: Side,
}

/// Its text is that of its `spot`.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Side {
    pub spot: Spot,
    #[serde(flatten)]
    pub standing: Standing,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct DiffParams {
    pub replay: ReplayId,
    pub before: Spot,
    pub after: Spot,
}

/// For a viewer that cannot compare two texts itself.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct TextDiff {
    pub before: Standing,
    pub after: Standing,
    /// Unified hunks with no file header, as in a step's detail. Empty when a side is unknown.
    pub hunks: String,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct PlayheadParams {
    pub replay: ReplayId,
    pub played: u32,
    /// Only this agent's steps count: an index into the header's `agents`.
    pub agent: Option<u32>,
}

/// The file to follow: the last that a played step read or edited, and left in place.
#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Focus {
    /// Absent until there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Just after that step. Its text at this moment has the lines to scroll to.
    pub played: u32,
}

/// The files that the played steps touched, by path.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Touches {
    pub files: Vec<TouchedFile>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct TouchedFile {
    pub path: String,
    /// The deepest so far.
    pub touch: Touch,
    /// Only guesses reach that touch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub guess: bool,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct MarksParams {
    #[serde(flatten)]
    pub playhead: PlayheadParams,
    pub path: String,
    pub on: Canvas,
}

/// The text whose line numbers are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Canvas {
    /// The client's open document, saved or not, or else the file on disk. It needs a trusted root.
    Today,
    /// The file's text at the playhead.
    Playhead,
}

/// The lines that the played steps read and wrote. Lines that are gone from the text have no mark.
#[derive(Debug, Default, Serialize, JsonSchema, TS)]
pub struct LineMarks {
    /// Without those that were written too.
    pub read: Vec<LineRange>,
    pub written: Vec<LineRange>,
    /// The length of the text that they are placed on.
    pub lines: u32,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct LinesParams {
    pub replay: ReplayId,
    pub path: String,
    pub played: u32,
    /// Numbered as the file was at that moment.
    pub lines: LineRange,
}

/// Where those lines are today, in the client's open document or else on disk.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Placed {
    /// For lines that are gone, what stands in their place.
    pub lines: LineRange,
}
