//! A repository as lots on a plane. It takes paths, and knows nothing of sessions.

mod city;
mod document;
mod git;
mod language;
mod layout;
mod measure;
mod model;
mod walk;

pub use city::City;
pub use git::{enclosing_repository, open_repository};
pub use language::language;
pub use measure::Size;
pub use model::*;
pub use walk::{Listing, MAX_DEPTH};
