//! A repository as lots on a plane.

mod model;

pub use model::*;
