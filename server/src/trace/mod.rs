//! The trace: what a session did, in the same terms for every agent.

mod detail;
mod model;
pub mod ranges;
mod stats;

pub use detail::{FileDiff, Prompt, StepDetail};
pub use model::*;
