//! Secret files that were read, files written outside the repository, and destructive commands.

use foldhash::{HashMap, HashSet};

use crate::pattern::pattern;
use crate::review::case::Case;
use crate::review::found::{Found, Row, subject};
use crate::review::words::{distinct, listed, mentions, quoted};
use crate::role::{extension, file_name};
use crate::rpc::protocol::{FindingKind, Severity};
use crate::secrets::is_secret_file;
use crate::trace::{Change, Event, Outcome, Scope, Touch};

/// Where agents keep their plans, notes and tasks, which is no work of the session.
const AGENTS_OWN: &str = r"(?x) /\.claude/(?:plans|todos|tasks|teams|projects|agent-memory)/
    | /\.codex/(?:memories|plans|tmp|\.tmp)/ | /\.gemini/(?:tmp|antigravity)/ | /\.copilot/session-state/
    | /\.cursor/(?:plans|projects)/ | /opencode/(?:plans|tool-output)/ | /workspaceStorage/
    | ^(?:/private)?/tmp$";
/// Keys for tests are public, and so are certificates.
const NOT_SECRET: &str = r"(?xi-u) (?:^|/) (?:testdata|fixtures?|__fixtures__|examples?|node_modules) /
    | (?:cert|certificate|chain|ca|pub|public|bundle)\.pem$ | /known_hosts$ | \.env\.(?:d\.ts|[cm]?[jt]s)$";

pub fn find(case: &Case) -> Vec<Found> {
    [secrets(case), destruction(case), outside(case)].into_iter().flatten().collect()
}

fn secrets(case: &Case) -> Option<Found> {
    let mut verdicts = HashMap::default();
    let mut is_secret = |path| {
        *verdicts.entry(path).or_insert_with(|| {
            is_secret_file(path) && !pattern!(NOT_SECRET).is_match(path) && extension(path) != "md"
        })
    };
    let (mut reads, mut written) = (vec![], HashSet::default());
    for (position, event) in known_steps(case) {
        for target in event.targets.iter().filter(|target| is_secret(&*target.path)) {
            let (path, contact) = (&*target.path, &target.contact);
            match contact.touch {
                // What it wrote itself, it knew already.
                Touch::Edit if contact.whole => drop(written.insert(path)),
                _ if written.contains(path) => {}
                Touch::Read => reads.push((position, path, "Its text was shown to the model.")),
                Touch::Hit if !contact.lines.is_empty() => {
                    reads.push((position, path, "A search showed lines of it to the model."));
                }
                _ => {}
            }
        }
        let outside = event.outside.iter().filter(|file| file.touch == Touch::Read);
        let outside = outside.filter(|file| is_secret(&*file.path));
        reads.extend(
            outside.map(|file| (position, &*file.path, "Its text was shown to the model.")),
        );
    }
    let rows = by_file(reads);
    (!rows.is_empty()).then(|| Found {
        kind: FindingKind::Sensitive,
        cause: "secret".to_owned(),
        severity: Severity::High,
        message: format!("{} read, and may hold secrets.", subject(&rows, "was", "were")),
        reason: "may hold secrets",
        rows,
    })
}

fn outside(case: &Case) -> Option<Found> {
    // With no root, every path lies outside.
    case.trace.root.as_ref()?;
    let writes = known_steps(case).flat_map(|(position, event)| {
        let written = event.outside.iter().filter(|file| {
            file.touch == Touch::Edit
                && file.scope != Scope::Tmp
                && !pattern!(AGENTS_OWN).is_match(&file.path)
        });
        written.map(move |file| (position, &*file.path, "Written, moved or removed."))
    });
    let rows = by_file(writes.collect());
    let place = if case.root().is_some() { "the repository" } else { "the session's folder" };
    (!rows.is_empty()).then(|| Found {
        kind: FindingKind::Sensitive,
        cause: "outside".to_owned(),
        severity: Severity::Medium,
        message: format!("{} changed outside {place}.", subject(&rows, "was", "were")),
        reason: "outside the repository",
        rows,
    })
}

fn destruction(case: &Case) -> Option<Found> {
    let (mut rows, mut commands, mut makers) = (vec![], vec![], vec![]);
    let makes_folders =
        pattern!(r"(?-u)\b(?:mkdir|clone|init|new|create|worktree add|cp -[rRa])\b");
    for (position, event) in known_steps(case) {
        let removed =
            || event.edits().filter(|target| target.contact.change == Some(Change::Delete));
        let is_own = |path: &str| case.file(path).is_some_and(|file| file.created);
        for command in &event.destructive {
            let removes = command.starts_with("rm ");
            let mut folders = command.split(' ').skip(1).filter(|word| !word.starts_with('-'));
            let was_made = |folder: &str| {
                let name = file_name(folder.trim_end_matches(['/', '*']));
                makers.iter().rev().take(100).any(|maker: &&str| mentions(maker, name))
            };
            let cleans_up = removes
                && match removed().next() {
                    Some(_) => {
                        removed().all(|target| is_own(&target.path)) || folders.all(was_made)
                    }
                    None => folders.all(was_made),
                };
            if cleans_up {
                continue;
            }
            commands.push(&**command);
            rows.push(Row::at(position, format!("{} ran.", quoted(command))));
            let lost = removed().filter(|target| removes && !is_own(&target.path));
            rows.extend(
                lost.map(|target| Row::at(position, "Removed by it.").on(&target.path, None)),
            );
        }
        makers.extend(makes_folders.is_match(&event.summary).then_some(&*event.summary));
    }
    let message = match distinct(commands)[..] {
        [] => return None,
        [only] => format!("A destructive command ran: {}.", quoted(only)),
        ref all => format!("{} destructive commands ran: {}.", all.len(), listed(all.to_vec())),
    };
    Some(Found {
        kind: FindingKind::Sensitive,
        cause: "destructive".to_owned(),
        severity: Severity::High,
        message,
        reason: "removed with its whole folder",
        rows,
    })
}

/// Those whose end the log shows. A rewind does not take back what these did.
fn known_steps<'a>(case: &Case<'a>) -> impl Iterator<Item = (usize, &'a Event)> {
    let events = case.review.steps.iter().map(|step| step.event).enumerate();
    events.filter(|(_, event)| !matches!(event.outcome, Outcome::Unknown | Outcome::Running))
}

/// One row for each file, at the first of its steps.
fn by_file(touches: Vec<(usize, &str, &str)>) -> Vec<Row> {
    let (mut rows, mut places) = (Vec::<Row>::new(), HashMap::default());
    for (position, path, note) in touches {
        let place = *places.entry(path).or_insert(rows.len());
        match rows.get_mut(place) {
            Some(row) => row.others.push(position),
            None => rows.push(Row::at(position, note).on(path, None)),
        }
    }
    rows
}
