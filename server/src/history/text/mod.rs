//! Texts that are known only in part.

mod lexicon;
mod line;
mod rope;
mod sketch;

pub use lexicon::Lexicon;
pub use line::{Ending, Grade, Line, Word};
pub use sketch::{Conflict, Sketch};
