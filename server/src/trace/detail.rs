//! The bulk of a step, which stays in the log until someone asks for it.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct StepDetail {
    /// The command or script, or the tool's arguments as JSON.
    pub input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    pub diffs: Vec<FileDiff>,
    /// What the agent said between the previous step or prompt and this step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub said_before: Option<String>,
    /// What the agent said after this step, when that ended its turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub said_after: Option<String>,
    /// A text here was too long to send, and lost its middle.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub truncated: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
pub struct FileDiff {
    /// As in the step's `targets` or `outside`.
    pub path: String,
    /// Unified hunks with no file header. A bare `@@` opens a hunk whose place the log omits.
    pub hunks: String,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Prompt {
    pub text: String,
    /// The agent's answer, when the prompt led to no step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
}
