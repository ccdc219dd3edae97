//! Answers questions about a replay: with a model that sees it, or else with a briefing.

mod briefing;
mod context;
mod conversation;
pub mod create;
mod desk;
pub mod evaluation;
mod inert;
mod inquiry;
pub mod model;
pub mod notes;
mod prompt;
pub mod reply;
mod shelf;
mod sight;
mod suggestions;
mod text;
mod tools;
mod turn;

pub use conversation::Entry;
pub use desk::{Desk, Job};
pub use inquiry::Inquiry;
pub use shelf::Slot;
pub use sight::{Sight, Survey, Topic};
pub use turn::Progress;
