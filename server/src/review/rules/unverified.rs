//! Code and configuration that changed after the last passing check.

use crate::review::case::{Case, first_lines};
use crate::review::found::{Found, Row, subject};
use crate::role::Role;
use crate::rpc::protocol::{FindingKind, Severity};
use crate::trace::Change;

pub fn find(case: &Case) -> Vec<Found> {
    let review = &case.review;
    // A check whose verdict the log omits may have passed, and an unseen subagent may have run one.
    let last_unknown = case.last_unheard_check();
    let last_chance = last_unknown.max(case.unseen_launches.last().copied());
    let (mut rows, mut is_in_doubt) = (vec![], false);
    for file in review.unverified().filter(|file| !file.moved) {
        let mut edits = case.edits(file);
        edits.retain(|&(at, _)| Some(at) > review.last_pass);
        is_in_doubt |= edits.last().is_some_and(|&(at, _)| Some(at) <= last_unknown);
        edits.retain(|&(at, _)| Some(at) > last_chance);
        let Some(&(last, contact)) = edits.last() else { continue };
        let (deed, lines) = match contact.change {
            Some(Change::Delete) => ("Deleted", None),
            Some(Change::Create) => ("Created", first_lines(contact)),
            _ => ("Changed", first_lines(contact)),
        };
        let row = Row::at(last, format!("{deed}, and no check passed afterwards."));
        rows.push(row.on(file.path, lines).with(edits.iter().map(|edit| edit.0)));
    }
    if is_in_doubt {
        case.cannot_tell(
            "The log omits the verdict of a check that followed the last edits of some files.",
        );
    }
    if rows.is_empty() {
        return vec![];
    }
    let is_source = |row: &Row| row.path.as_deref().map(Role::of) == Some(Role::Source);
    rows.sort_by_key(|row| !is_source(row));
    let since = match review.last_pass {
        Some(pass) if Some(pass) > last_chance => {
            format!(" after the last passing check, `{}`", case.name(pass))
        }
        _ if review.steps.iter().any(|step| step.event.check.is_some()) => {
            ", and no check passed afterwards".to_owned()
        }
        _ => ", and the log shows no test, build or lint".to_owned(),
    };
    vec![Found {
        kind: FindingKind::UnverifiedEdit,
        cause: String::new(),
        severity: Severity::Medium,
        message: format!("{}{since}.", subject(&rows, "changed", "changed")),
        reason: "no check passed after its last change",
        rows,
    }]
}
