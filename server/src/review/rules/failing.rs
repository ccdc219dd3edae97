//! Checks that failed and were never cleared. Those of one tool and job make one finding.

use std::cmp::Reverse;

use crate::review::Failure;
use crate::review::case::Case;
use crate::review::coverage::Coverage;
use crate::review::found::{Found, Row};
use crate::review::printed::Places;
use crate::review::words::quoted;
use crate::rpc::protocol::{FindingKind, Severity};
use crate::secrets::mask;
use crate::text::counted;
use crate::trace::{Outcome, Verdict};

/// Only so many of the latest failures have their outputs read, and are compared with later runs.
const MOST_READ: usize = 40;
const MOST_PLACES: usize = 5;

pub fn find(case: &Case) -> Vec<Found> {
    let mut failing: Vec<_> = case.failing().collect();
    failing.sort_by_key(|failure| Reverse(failure.last()));
    let details = case.details(failing.iter().take(MOST_READ).map(|failure| failure.last()));
    let places = Places::of(case);

    let (mut findings, mut seen) = (Vec::<Found>::new(), foldhash::HashMap::default());
    for (nth, failure) in failing.into_iter().enumerate() {
        let (last, command) = (failure.last(), quoted(&failure.check.command));
        let rerun = (nth < MOST_READ).then(|| unheard_rerun(case, failure)).flatten();
        let cause = mask(&Coverage::of(failure.check).family()).into_owned();
        // The finding's own sentence names the first.
        let subject = if seen.contains_key(&cause) { named(failure) } else { "It".to_owned() };
        let note = format!("{subject} {} here.", failed(failure));
        let mut rows = vec![Row::at(last, note).with(failure.steps.iter().copied())];
        let output = details.get(&last).and_then(|detail| detail.output.as_deref());
        let printed = places.named_in(output.unwrap_or_default(), failure.check, case.event(last));
        rows.extend(printed.into_iter().take(MOST_PLACES).map(|(path, lines)| {
            Row::at(last, format!("The output of {command}, which failed, points here."))
                .on(&path, lines)
        }));
        let is_sure = rerun.is_none() && failure.check.verdict == Verdict::Failed;
        let severity = if is_sure { Severity::High } else { Severity::Medium };
        let (place, others) = seen.entry(cause.clone()).or_insert((findings.len(), 0));
        match findings.get_mut(*place) {
            Some(found) => {
                *others += 1;
                found.severity = found.severity.max(severity);
                found.rows.extend(rows);
            }
            None => findings.push(Found {
                kind: FindingKind::FailingCheck,
                cause,
                severity,
                message: sentence(case, failure, rerun),
                reason: "named by a check that still fails",
                rows,
            }),
        }
    }
    for (place, others) in seen.into_values().filter(|(_, others)| *others > 0) {
        let fail = if others == 1 { "fails" } else { "fail" };
        findings[place].message +=
            &format!(" {} still {fail} too.", counted(others, "similar check"));
    }
    findings
}

fn sentence(case: &Case, failure: &Failure, rerun: Option<usize>) -> String {
    let fate = match rerun {
        Some(rerun) => {
            format!("ran again at `{}` with no verdict, and did not visibly pass", case.name(rerun))
        }
        None => "and did not pass afterwards".to_owned(),
    };
    format!("{} {} at `{}`, {fate}.", named(failure), failed(failure), case.name(failure.last()))
}

fn named(Failure { check, .. }: &Failure) -> String {
    let folder = check.folder.as_ref().map(|folder| format!(" in {}", quoted(folder)));
    quoted(&check.command) + &folder.unwrap_or_default()
}

/// A place follows it.
fn failed(failure: &Failure) -> String {
    match (failure.check.verdict, failure.steps.len()) {
        (Verdict::Failed, 1) => "failed".to_owned(),
        (Verdict::Failed, times) => format!("failed {times} times, last"),
        _ => "or a check beside it failed".to_owned(),
    }
}

/// The last later run that would have cleared it, had the log shown that it passed.
fn unheard_rerun(case: &Case, failure: &Failure) -> Option<usize> {
    let failed = Coverage::of(failure.check);
    (failure.last() + 1..case.review.steps.len()).rev().find(|&at| {
        let event = case.event(at);
        let mut unheard = event.checks.iter().filter(|run| run.verdict == Verdict::Unknown);
        event.outcome != Outcome::Interrupted
            && unheard.any(|run| Coverage::of(run).includes(&failed))
    })
}
