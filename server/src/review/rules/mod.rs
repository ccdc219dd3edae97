//! One module for each kind of finding. Each says nothing where the log cannot tell.

mod blind;
mod churn;
mod failing;
mod loops;
mod neighbours;
mod sensitive;
mod strays;
mod unverified;
mod weakened;

pub use strays::find as strays;

use rayon::prelude::*;

use super::case::Case;
use super::found::Found;
use super::words::LOST_RECORDS;
use crate::text::counted;
use crate::trace::{Certainty, Loss};

/// All but the strays, which depend on the user's scope. The slowest come first.
const RULES: [fn(&Case) -> Vec<Found>; 8] = [
    neighbours::find,
    failing::find,
    unverified::find,
    churn::find,
    weakened::find,
    blind::find,
    loops::find,
    sensitive::find,
];

pub fn apply(case: &Case) -> Vec<Found> {
    if case.trace.stats.observability.errors == Certainty::Unavailable {
        case.cannot_tell("The log holds no results, so it does not show what worked or failed.");
    }
    if case.trace.has_lost(Loss::Records) {
        case.cannot_tell(LOST_RECORDS);
    }
    if case.unnamed_edits().next().is_some() {
        case.cannot_tell("Some steps edited files that the log does not name.");
    }
    if !case.unseen_launches.is_empty() {
        case.cannot_tell(format!(
            "The steps of {} are missing, so no file is said to be unopened.",
            counted(case.unseen_launches.len(), "subagent")
        ));
    }
    RULES.par_iter().flat_map_iter(|rule| rule(case)).collect()
}
