//! One file as each of two sessions left it.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::history::Reliance;
use crate::replay::{Past, unified_hunks};
use crate::rpc::protocol::Side;

/// It is only probable where either text is a reconstruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Likeness {
    Same,
    ProbablySame,
    Unknown,
    ProbablyDifferent,
    Different,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct FinalDiff {
    pub path: String,
    pub likeness: Likeness,
    pub left: Side,
    pub right: Side,
    /// From the left text to the right: unified hunks with no file header. Empty unless both texts
    /// are whole.
    pub hunks: String,
}

pub fn final_diff(pasts: &[Past; 2], path: &str) -> Result<FinalDiff> {
    let (left, right) = (pasts[0].final_text(path)?, pasts[1].final_text(path)?);
    let likeness = Likeness::of(&left, &right);
    let hunks =
        if likeness > Likeness::Unknown { unified_hunks(&left.1, &right.1) } else { String::new() };
    Ok(FinalDiff { path: path.to_owned(), likeness, left: left.0, right: right.0, hunks })
}

pub fn likeness(pasts: &[Past; 2], path: &str) -> Result<Likeness> {
    Ok(Likeness::of(&pasts[0].final_text(path)?, &pasts[1].final_text(path)?))
}

impl Likeness {
    fn of((left, left_text): &(Side, String), (right, right_text): &(Side, String)) -> Self {
        let is_same = left.standing.absent == right.standing.absent && left_text == right_text;
        match (left.standing.reliance.min(right.standing.reliance), is_same) {
            (Reliance::Certain, true) => Self::Same,
            (Reliance::Certain, false) => Self::Different,
            (Reliance::Reconstructed, true) => Self::ProbablySame,
            (Reliance::Reconstructed, false) => Self::ProbablyDifferent,
            (Reliance::Partial | Reliance::Unknown, _) => Self::Unknown,
        }
    }
}
