//! The trace's JSON. Its doc comments become the descriptions in `schema/`.

use std::sync::Arc;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;
use ts_rs::TS;

pub const TRACE_VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Trace {
    pub version: u32,
    pub session: Session,
    /// The folder that targets' paths start from, as the log spells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    /// The main agent's own calls.
    pub events: Vec<Event>,
    pub marks: Vec<Mark>,
    pub stats: Stats,
    /// Every subagent, at any depth, in order of launch.
    pub agents: Vec<Agent>,
    /// The steps of all agents in one order, by time.
    pub order: Vec<StepRef>,
    pub problems: Vec<Problem>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Session {
    pub id: String,
    /// The harness and the thread's own id. It survives a move of the log.
    pub key: String,
    pub harness: Harness,
    /// The log file.
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// The folder that the session started in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// `cwd`, or for a worktree the same folder in its repository.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub git_branch: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    #[ts(as = "Option<String>", optional)]
    pub started_at: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    #[ts(as = "Option<String>", optional)]
    pub ended_at: Option<Timestamp>,
    /// The `key` of the session that this one was forked, copied or continued from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub continues: Option<String>,
    /// Absent in a list, where logs are not read whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event_count: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Harness {
    ClaudeCode,
    Codex,
    Gemini,
    Pi,
    Opencode,
    CopilotCli,
    CopilotChat,
    Cursor,
}

impl Harness {
    /// The `key` of its session with this id.
    pub fn key(self, id: &str) -> String {
        format!("{}:{id}", self.name())
    }

    /// As JSON spells it.
    pub fn name(self) -> String {
        let name = serde_json::to_value(self).unwrap_or_default();
        name.as_str().unwrap_or_default().to_owned()
    }
}

/// One top-level call of the model.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Event {
    pub seq: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    #[ts(as = "Option<String>", optional)]
    pub ts: Option<Timestamp>,
    pub tool: Arc<str>,
    pub action: Action,
    /// One line: the command, pattern, file or task.
    pub summary: Arc<str>,
    pub targets: Vec<Target>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub outside: Vec<Outside>,
    /// Files that a failed, refused or interrupted call meant to read or edit. They stay unlit.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    #[schemars(with = "Vec<String>")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub attempted: ThinVec<String>,
    #[ts(type = "number")]
    pub result_bytes: u64,
    pub is_error: bool,
    pub outcome: Outcome,
    /// The verdict of the test, build, lint or type check that ran, whatever the exit code was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<Verdict>,
    /// Each of those on its own. None need have failed when `check` did: the log may not say which.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    #[schemars(with = "Vec<CheckRun>")]
    #[ts(as = "Option<Vec<CheckRun>>", optional)]
    pub checks: ThinVec<CheckRun>,
    /// Programs that it ran whose effect on files is not known.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    #[schemars(with = "Vec<String>")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub unknown_programs: ThinVec<String>,
    /// Commands that it ran which destroy work or data, such as `git reset --hard`.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    #[schemars(with = "Vec<String>")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub destructive: ThinVec<Box<str>>,
    /// The user rewound the conversation to before this step.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub undone: bool,
}

/// A call that does several things is named for the greatest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Other,
    Exec,
    Search,
    Read,
    Verify,
    Edit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Ok,
    Failed,
    Interrupted,
    Running,
    Unknown,
}

/// Several checks in one call give the greatest.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS,
)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    Unknown,
    Failed,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct CheckRun {
    /// The program and its arguments, without wrappers such as `npx` or `python -m`.
    pub command: Arc<str>,
    /// The folder of the repository that it ran in, unless that is the root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    pub verdict: Verdict,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
pub struct Target {
    /// From the repository's root, with `/`.
    pub path: String,
    #[serde(flatten)]
    pub contact: Contact,
}

/// How one step touched one file. With neither `lines` nor `whole`, the range is unknown.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Contact {
    pub touch: Touch,
    /// Ascending, and numbered as the file was just after the step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub lines: Vec<LineRange>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub whole: bool,
    /// The file's length just after the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_lines: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    /// The old path of a renamed file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// How an edit moved the file's lines. Applied in order, they renumber earlier ranges.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<_>", optional)]
    pub splices: Vec<Splice>,
    /// A guess.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub weak: bool,
}

/// First and last line, 1-based and inclusive.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS,
)]
pub struct LineRange(pub u32, pub u32);

/// From line `at` on, `removed` lines gave way to `added` lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, TS)]
pub struct Splice {
    pub at: u32,
    pub removed: u32,
    pub added: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Touch {
    Hit,
    Read,
    Edit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Create,
    Modify,
    Delete,
    Rename,
}

/// A touched file that is not in the repository.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
pub struct Outside {
    pub path: String,
    pub scope: Scope,
    pub touch: Touch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Home,
    Tmp,
    Other,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Mark {
    /// Of the next event.
    pub seq: u32,
    #[serde(rename = "type")]
    pub kind: MarkKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "kebab-case")]
pub enum MarkKind {
    UserMessage,
    Compaction,
    Subagent,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Agent {
    pub id: String,
    /// Absent when the main agent launched it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_id: Option<String>,
    pub label: String,
    /// The parent's step that launched it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch_seq: Option<u32>,
    /// It started with a copy of its parent's conversation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub forked: bool,
    pub events: Vec<Event>,
    pub marks: Vec<Mark>,
    pub stats: Stats,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct StepRef {
    pub seq: u32,
    /// A subagent's id; absent for the main agent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
}

/// What was skipped, and why.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Problem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    pub message: String,
    #[serde(skip)]
    pub loss: Loss,
}

/// What a problem cost the trace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    /// Such as a line of prose among the records.
    Nothing,
    Start,
    Records,
    /// Some that were not UTF-8.
    Characters,
    /// Half a line, whose rest may yet come.
    End,
    Subagents,
}

impl Trace {
    pub fn has_lost(&self, loss: Loss) -> bool {
        self.problems.iter().any(|problem| problem.loss == loss)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Stats {
    /// 0 when the repository is not at hand.
    pub files_in_repo: u32,
    pub edited: u32,
    /// Files read or edited.
    pub fovea: u32,
    /// Files that only a search hit.
    pub parafovea: u32,
    pub events_before_first_edit: u32,
    pub error_rate: f64,
    /// The share of reads that show nothing new.
    pub regression_rate: f64,
    pub actions: ActionCounts,
    pub errors: ActionCounts,
    pub max_edits_per_file: u32,
    /// Files with three or more edits.
    pub churn_files: u32,
    /// Editing steps after the last check that passed.
    pub edits_after_last_verify: u32,
    pub user_turns: u32,
    pub compactions: u32,
    pub subagents: u32,
    #[ts(type = "number")]
    pub result_bytes: u64,
    pub observability: Observability,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<Tokens>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema, TS)]
pub struct ActionCounts {
    pub search: u32,
    pub read: u32,
    pub edit: u32,
    pub exec: u32,
    pub verify: u32,
    pub other: u32,
}

/// How far the log lets reads and errors be known.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
pub struct Observability {
    pub reads: Certainty,
    pub errors: Certainty,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    Exact,
    Estimated,
    Unavailable,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema, TS)]
pub struct Tokens {
    /// Includes `cached`.
    #[ts(type = "number")]
    pub input: u64,
    #[ts(type = "number")]
    pub cached: u64,
    #[ts(type = "number")]
    pub output: u64,
}

impl Tokens {
    /// From counts that keep the cache apart from the other input.
    pub fn of(uncached: u64, cache_written: u64, cached: u64, output: u64) -> Self {
        Self {
            input: uncached.saturating_add(cache_written).saturating_add(cached),
            cached,
            output,
        }
    }
}

impl std::ops::Add for Tokens {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            input: self.input.saturating_add(other.input),
            cached: self.cached.saturating_add(other.cached),
            output: self.output.saturating_add(other.output),
        }
    }
}
