//! A replay as one HTML file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    Changes, DirsPage, LotsPage, ReplayHeader, ReplayId, ReviewReport, ScopeMap, Spot, StepsPage,
    TextDiff,
};
use crate::trace::{Prompt, StepDetail};

/// What an export holds besides paths, step summaries and findings.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS, clap::Args,
)]
pub struct Extras {
    /// Include your prompts, the session's title and the agent's words
    #[arg(long)]
    pub prompts: bool,
    /// Include the diff of each edit and of each changed file
    #[arg(long)]
    pub diffs: bool,
    /// Include whole commands and their outputs, with the text of files that were read
    #[arg(long)]
    pub outputs: bool,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct ExportParams {
    pub replay: ReplayId,
    pub extras: Extras,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct PreparedExport {
    /// It holds until the replay's next export, so what is saved is what was shown.
    pub export: u32,
    pub manifest: Manifest,
}

/// What the user is shown before the file is saved.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Manifest {
    /// A name for the file.
    pub name: String,
    pub bytes: u32,
    /// Those that it holds.
    pub portions: Vec<Portion>,
    /// In how many places a secret, and a home folder's name, was masked.
    pub secrets: u32,
    pub names: u32,
    /// Steps that touched a secret file, and keep their texts to themselves.
    pub withheld: u32,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Portion {
    pub kind: PortionKind,
    pub count: u32,
    /// The starts of the first ones, as the file has them.
    pub samples: Vec<String>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum PortionKind {
    Paths,
    Summaries,
    Findings,
    Prompts,
    Diffs,
    Outputs,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct ExportTextParams {
    pub replay: ReplayId,
    pub export: u32,
    /// 0, then each page's `next`.
    pub offset: u32,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct ExportText {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u32>,
}

/// The JSON inside an export: the replies that its page would have had from a sidecar.
#[derive(Debug, Serialize, TS)]
#[ts(optional_fields)]
pub struct ExportedReplay {
    pub version: u32,
    pub extras: Extras,
    pub header: ReplayHeader,
    /// Each list has all its pages, in order.
    pub dirs: Vec<DirsPage>,
    pub lots: Vec<LotsPage>,
    pub steps: Vec<StepsPage>,
    pub review: ReviewReport,
    pub scope: ScopeMap,
    pub details: Vec<ExportedDetail>,
    pub prompts: Vec<ExportedPrompt>,
    /// Of the whole session.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Changes>,
    /// Those of `changes`.
    pub diffs: Vec<ExportedDiff>,
    /// Diffs with no text in their lines, which place an edit on the map.
    pub outlines: Vec<ExportedDiff>,
}

#[derive(Debug, Serialize, TS)]
pub struct ExportedDetail {
    pub agent: u32,
    pub seq: u32,
    pub detail: StepDetail,
}

#[derive(Debug, Serialize, TS)]
pub struct ExportedPrompt {
    pub agent: u32,
    pub index: u32,
    pub prompt: Prompt,
}

#[derive(Debug, Serialize, TS)]
pub struct ExportedDiff {
    pub before: Spot,
    pub after: Spot,
    pub diff: TextDiff,
}
