//! A model's judgement of a session. Every text in it is plain, and untrusted.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Ending, ModelLabel, ReplayId};

#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct EvaluationState {
    /// The model that `evaluate` would ask. Without one, it is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<ModelLabel>,
    /// The latest report, which only a complete evaluation replaces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<Evaluation>,
    /// The log has grown since that report.
    pub stale: bool,
    /// Why the stored report cannot be read, or the new one could not be stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Evaluated {
    #[serde(flatten)]
    pub state: EvaluationState,
    pub ending: Ending,
}

/// It is stored as it is, so a change here is a change of that format.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    pub model: String,
    /// Milliseconds since 1970.
    #[ts(type = "number")]
    pub evaluated_at: i64,
    /// How many steps the session had then.
    pub step_count: u32,
    /// Always all four, in the order of `Aspect`.
    pub aspects: Vec<JudgedAspect>,
    pub requirements: Vec<Requirement>,
    /// Claims that cited no step which the model had been shown.
    pub dropped_claims: u32,
    /// Sentences on what the model looked at, and on what was left out.
    pub remarks: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
pub struct JudgedAspect {
    pub aspect: Aspect,
    pub rating: Rating,
    pub claims: Vec<Claim>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Aspect {
    Exploration,
    Scope,
    /// Good means that there was little of it.
    Wandering,
    Verification,
}

/// With no claim left to bear it out, it is unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Rating {
    Good,
    Fair,
    Poor,
    Unknown,
}

/// Something that the user asked for.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
pub struct Requirement {
    pub text: String,
    /// Which of the user's prompts asks for it, from 1.
    pub prompt: u32,
    /// Words that were found in that prompt.
    pub quote: String,
    pub status: Fulfilment,
    pub claims: Vec<Claim>,
}

/// With no claim left to bear it out, it is unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Fulfilment {
    Met,
    Partly,
    Unmet,
    Unknown,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
pub struct Claim {
    pub text: String,
    /// Never empty.
    pub steps: Vec<CitedStep>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub struct CitedStep {
    /// An index into the header's `agents`.
    pub agent: u32,
    pub seq: u32,
}

/// Sent while `evaluate` runs, whenever something in it changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct EvaluationProgress {
    pub replay: ReplayId,
    /// Such as "Listing what was asked for".
    pub stage: String,
    /// How many characters the model has written in this stage, its reasoning included.
    pub written: u32,
    /// Why nothing is coming just now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<String>,
}
