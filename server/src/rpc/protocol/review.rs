//! A session's review. A step is named by its position in the whole list. In a `message`, a `note`
//! or a reason, what comes from the log stands between backticks, holds none itself, and has its
//! secrets masked.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ReplayId, Spot};
use crate::trace::{Change, LineRange, StepRef};

#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct ReviewReport {
    /// The gravest first, and those that were dismissed last.
    pub findings: Vec<Finding>,
    /// The changed files, the riskiest first. Ticks and dismissals do not move them.
    pub files: Vec<ReviewFile>,
    pub checks: ChecksSummary,
    /// Absent until the user sets one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<ScopeSummary>,
    /// What could not be looked for, and why, in a sentence each.
    pub limits: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema, TS)]
pub struct Finding {
    /// Its kind and its cause. It stays the same while the log grows.
    pub id: String,
    pub kind: FindingKind,
    pub severity: Severity,
    /// One sentence or two.
    pub message: String,
    /// From the root, or as the log spells them where they lie outside it. For a
    /// `missed-neighbour`, the files that were never opened.
    pub paths: Vec<String>,
    /// By time, and at most the last 500.
    pub steps: Vec<StepRef>,
    /// The same steps, as positions in the whole list.
    pub positions: Vec<u32>,
    /// The weightiest first, and at most 200.
    pub evidence: Vec<Evidence>,
    /// It comes back when it gains a file, a command or a new failure.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub dismissed: bool,
}

/// Among findings of one severity, this is their order.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, TS, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    TestWeakened,
    FailingCheck,
    Sensitive,
    OutOfScope,
    UnverifiedEdit,
    BlindEdit,
    Loop,
    MissedNeighbour,
    Churn,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Low,
    Medium,
    High,
}

/// One row of a finding, which leads to a step and often to a file.
#[derive(Debug, Clone, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Evidence {
    /// A sentence about `path`, or else about the step.
    pub note: String,
    pub position: u32,
    /// That step in text: `#4` or `#a2.4`.
    pub step: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Numbered as the file was just after that step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<LineRange>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ReviewFile {
    /// The name that the session left it with.
    pub path: String,
    pub change: Change,
    /// That of its gravest finding.
    pub risk: Severity,
    /// A few words each, the gravest first. There is always one.
    pub reasons: Vec<String>,
    /// The ids of the findings that bear on it.
    pub findings: Vec<String>,
    /// The positions of the steps that changed it.
    pub edits: Vec<u32>,
    /// The two sides of its diff: as its first edit found it, and as its last left it.
    pub before: Spot,
    pub after: Spot,
    pub tick: TickState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum TickState {
    Open,
    Ticked,
    /// It was ticked, and edited again.
    Stale,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ScopeSummary {
    pub patterns: Vec<String>,
    /// How many files are inside.
    pub files: u32,
    /// How many of those no agent read or edited.
    pub unvisited: u32,
    /// The first 50 of them.
    #[serde(rename = "unvisitedPaths")]
    pub unvisited_paths: Vec<String>,
    /// How many files were edited outside.
    pub strays: u32,
}

/// The scope on the map, by the ids of its files. All is empty while there is none.
#[derive(Debug, Default, Serialize, JsonSchema, TS)]
pub struct ScopeMap {
    pub patterns: Vec<String>,
    /// Every file that is inside.
    pub inside: Vec<u32>,
    /// Inside, and neither read nor edited.
    pub unvisited: Vec<u32>,
    /// Outside, and edited.
    pub strays: Vec<u32>,
    /// Outside, and only read.
    pub detours: Vec<u32>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct ScopeParams {
    pub replay: ReplayId,
    /// Folders, files and globs, from the root. One that starts with `!` takes files out again.
    /// None removes the scope. A glob that is not valid is refused, and nothing changes.
    pub patterns: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct TickParams {
    pub replay: ReplayId,
    pub path: String,
    pub ticked: bool,
    /// How many of its `edits` the user saw, if the log may have grown since.
    pub edits: Option<u32>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct DismissParams {
    pub replay: ReplayId,
    pub id: String,
    pub dismissed: bool,
}

/// A tick, a dismissal or the scope has changed.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ReviewChanged {
    /// The session's `key`.
    pub session: String,
}

/// The evidence that has lines, of findings that were not dismissed. Without a trusted root there
/// is none.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct PlacedFindings {
    pub findings: Vec<PlacedFinding>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct PlacedFinding {
    pub id: String,
    pub kind: FindingKind,
    pub severity: Severity,
    /// About this file alone, with its step.
    pub message: String,
    pub path: String,
    /// The same file on this disk.
    pub file: String,
    /// In the client's open document, or else in the file on disk.
    pub lines: LineRange,
    pub position: u32,
}

/// How the session's checks stand at its end.
#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct ChecksSummary {
    pub state: ChecksState,
    /// The latest failure that was never cleared, or else the check that `state` rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum ChecksState {
    /// No check ran.
    None,
    /// One failed, and neither it nor a broader one passed afterwards.
    Failing,
    /// None is failing, but code changed after the last that passed.
    Unverified,
    Passed,
    /// The log omits the last verdict.
    Unknown,
}
