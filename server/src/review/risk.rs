//! The changed files, in the order in which to read them.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::Trodden;
use super::case::Case;
use super::found::Found;
use super::stored::Stored;
use super::words::quoted;
use crate::role::Role;
use crate::rpc::protocol::{ReviewFile, Severity, Spot, TickState};
use crate::text::counted;
use crate::trace::{Change, Contact};

/// `findings` come gravest first.
pub fn files(case: &Case, findings: &[&Found], stored: &Stored) -> Vec<ReviewFile> {
    let mut bearing = HashMap::<_, Vec<&Found>>::default();
    for &found in findings {
        for path in
            found.rows.iter().filter_map(|row| row.source.as_deref().or(row.path.as_deref()))
        {
            let own = bearing.entry(path).or_default();
            own.extend(own.last().is_none_or(|last| !std::ptr::eq(*last, found)).then_some(found));
        }
    }
    let changed = case.review.files.iter().filter(|file| is_listed(file));
    let files = changed.map(|file| {
        let findings = bearing.get(file.path).map_or(&[][..], Vec::as_slice);
        (weight(file, findings), entry(case, file, findings, stored))
    });
    let mut files: Vec<_> = files.collect();
    files.sort_by_key(|(weight, file)| Reverse((file.risk, *weight)));
    files.into_iter().map(|(_, file)| file).collect()
}

/// A file that was renamed is listed under its new name.
pub fn is_listed(file: &Trodden) -> bool {
    !file.edits.is_empty() && !file.was_scratch() && !file.moved
}

fn entry(case: &Case, file: &Trodden, findings: &[&Found], stored: &Stored) -> ReviewFile {
    let origin = origin(case, file);
    let change = match (origin.created, file.deleted) {
        (_, true) => Change::Delete,
        (true, _) => Change::Create,
        _ if origin.path != file.path => Change::Rename,
        _ => Change::Modify,
    };
    let size = match (change, lines_changed(file)) {
        (Change::Delete, _) => "deleted".to_owned(),
        (Change::Rename, _) => format!("renamed from {}", quoted(origin.path)),
        (Change::Create, _) => match file.contacts.last().and_then(|contact| contact.file_lines) {
            Some(lines) => format!("new, {}", counted(lines as usize, "line")),
            None => "new".to_owned(),
        },
        (_, 0) => counted(file.edits.len(), "edit"),
        (_, lines) => {
            format!("{} in {}", counted(lines, "line"), counted(file.edits.len(), "edit"))
        }
    };
    let spot = |path: &str, played: usize, ahead| Spot {
        path: path.to_owned(),
        played: played as u32,
        ahead,
    };
    ReviewFile {
        path: file.path.to_owned(),
        change,
        risk: findings.first().map_or(Severity::Low, |found| found.severity),
        reasons: findings.iter().map(|found| found.reason.to_owned()).chain([size]).collect(),
        findings: findings.iter().map(|found| found.id()).collect(),
        edits: file.edits.iter().map(|&at| at as u32).collect(),
        before: spot(origin.path, origin.edits[0], true),
        after: spot(file.path, file.edits[file.edits.len() - 1] + 1, false),
        tick: match stored.ticks.get(file.path) {
            None => TickState::Open,
            Some(&seen) if seen as usize == file.edits.len() => TickState::Ticked,
            Some(_) => TickState::Stale,
        },
    }
}

/// The file under its first name.
fn origin<'a, 'b>(case: &'b Case<'a>, mut file: &'b Trodden<'a>) -> &'b Trodden<'a> {
    let start = file;
    while let Some(older) = file.contacts[0].from.as_deref().and_then(|from| case.file(from)) {
        let is_earlier = older.edits.first().is_some_and(|&first| {
            first < file.edits[0] || (first == file.edits[0] && older.contacts[0].from.is_none())
        });
        if !is_earlier || std::ptr::eq(older, start) {
            break;
        }
        file = older;
    }
    file
}

/// Findings count most, then what the file is for, then the order of magnitude of the change.
fn weight(file: &Trodden, findings: &[&Found]) -> u32 {
    let of_finding = |found: &&Found| match found.severity {
        Severity::High => 40,
        Severity::Medium => 12,
        Severity::Low => 3,
    };
    let of_role = match Role::of(file.path) {
        Role::Source => 8,
        Role::Config => 6,
        Role::Test => 4,
        Role::Other => 2,
        Role::Document => 0,
    };
    findings.iter().map(of_finding).sum::<u32>()
        + of_role
        + (lines_changed(file) + 1).ilog2()
        + 2 * u32::from(file.deleted)
}

/// As far as the log places them.
fn lines_changed(file: &Trodden) -> usize {
    let lines = |contact: &&Contact| match &contact.splices[..] {
        [] if contact.whole => contact.file_lines.unwrap_or(0) as usize,
        [] => contact.lines.iter().map(|range| (range.1 - range.0) as usize + 1).sum(),
        splices => splices.iter().map(|splice| splice.added.max(splice.removed) as usize).sum(),
    };
    file.contacts.iter().map(lines).sum()
}
