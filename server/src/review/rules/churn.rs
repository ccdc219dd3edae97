//! Files that were edited again and again.

use std::cmp::Reverse;

use crate::review::case::{Case, first_lines};
use crate::review::found::{Found, Row, subject};
use crate::rpc::protocol::{FindingKind, Severity};
use crate::trace::{CHURN_EDITS, Verdict};

pub fn find(case: &Case) -> Vec<Found> {
    let steps = case.review.steps.iter().enumerate();
    let failures: Vec<_> =
        steps.filter(|(_, step)| step.event.check == Some(Verdict::Failed)).map(|s| s.0).collect();
    let failures_before = |at: usize| failures.partition_point(|&failure| failure < at);
    let mut files = vec![];
    for file in case.review.files.iter().filter(|file| !file.deleted) {
        let edits = case.edits(file);
        let Some(&(last, contact)) = edits.last().filter(|_| edits.len() >= CHURN_EDITS as usize)
        else {
            continue;
        };
        let follows_failure = |pair: &&[_]| {
            let [(earlier, _), (later, _)] = **pair else { return false };
            failures_before(earlier) < failures_before(later)
        };
        let note = match edits.windows(2).filter(follows_failure).count() {
            0 => format!("Edited {} times.", edits.len()),
            1 => format!("Edited {} times, once after a check had failed.", edits.len()),
            again => {
                format!("Edited {} times, {again} of them after a check had failed.", edits.len())
            }
        };
        let row = Row::at(last, note).on(file.path, first_lines(contact));
        files.push(row.with(edits.iter().map(|edit| edit.0)));
    }
    files.sort_by_key(|row| Reverse(row.others.len()));
    let Some(most) = files.first().map(|row| row.others.len()) else { return vec![] };
    let least = files.last().map_or(most, |row| row.others.len());
    let times = if least == most { most.to_string() } else { format!("{least} to {most}") };
    vec![Found {
        kind: FindingKind::Churn,
        cause: String::new(),
        severity: Severity::Low,
        message: format!("{} edited {times} times.", subject(&files, "was", "were each")),
        reason: "edited again and again",
        rows: files,
    }]
}
