//! The trace: what a session did, in the same terms for every agent.

mod detail;
mod model;
pub mod ranges;
mod stats;
mod steps;

pub use detail::{FileDiff, Prompt, StepDetail};
pub use model::*;
pub use stats::CHURN_EDITS;
pub use steps::{AgentStep, StepId};
