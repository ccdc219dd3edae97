//! Edits outside the user's scope.

use crate::review::Scope;
use crate::review::case::{Case, first_lines};
use crate::review::found::{Found, Row, subject};
use crate::rpc::protocol::{FindingKind, Severity};

pub fn find(case: &Case, scope: &Scope) -> Option<Found> {
    let strays = case.review.files.iter().filter(|file| scope.is_left_by(file));
    let rows = strays.filter_map(|file| {
        let (&last, contact) = file.edits.last().zip(file.contacts.last())?;
        let deed = match (case.edits(file).is_empty(), file.created, file.deleted) {
            (true, ..) => "May have been changed",
            (_, _, true) => "Deleted",
            (_, true, _) => "Created",
            _ => "Changed",
        };
        let row = Row::at(last, format!("{deed} outside the scope."));
        let lines = first_lines(contact).filter(|_| !file.deleted);
        Some(row.on(file.path, lines).with(file.edits.iter().copied()))
    });
    let rows: Vec<_> = rows.collect();
    (!rows.is_empty()).then(|| Found {
        kind: FindingKind::OutOfScope,
        cause: String::new(),
        severity: Severity::Medium,
        message: format!("{} edited outside the scope.", subject(&rows, "was", "were")),
        reason: "outside the scope",
        rows,
    })
}
