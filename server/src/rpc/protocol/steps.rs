//! The steps of all agents in one order, with files named by their ids on the map.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ReplayId;
use crate::trace::{Action, Contact, MarkKind, Outcome, Outside, Verdict};

#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct StepsPage {
    pub steps: Vec<Step>,
    /// The marks before these steps. The last page has those after the last step too.
    pub marks: Vec<StepMark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u32>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Step {
    /// An index into the header's `agents`: `#4` for agent 0, `#a2.4` for agent 2.
    pub agent: u32,
    pub seq: u32,
    /// Milliseconds since 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<f64>", optional)]
    pub at: Option<i64>,
    pub tool: String,
    pub action: Action,
    pub summary: String,
    pub outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<Verdict>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub targets: Vec<StepTarget>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub outside: Vec<Outside>,
    /// Files on the map that this call meant to touch, but did not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub attempted: Vec<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub undone: bool,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct StepTarget {
    pub file: u32,
    #[serde(flatten)]
    pub contact: Contact,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct StepMark {
    /// The position of the next step in the whole list; the list's length after the last.
    pub step: u32,
    pub agent: u32,
    /// Its position among that agent's marks.
    pub index: u32,
    pub kind: MarkKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct StepParams {
    pub replay: ReplayId,
    pub agent: u32,
    pub seq: u32,
}

/// Names a `user-message` mark.
#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct PromptParams {
    pub replay: ReplayId,
    pub agent: u32,
    pub index: u32,
}
