//! Secret files that were read, files written outside the repository, and destructive commands.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use crate::pattern::pattern;
use crate::repo_path::{extension, file_name};
use crate::review::case::Case;
use crate::review::found::{Found, Row, subject};
use crate::review::words::{distinct, listed, quoted};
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
/// What follows these is text to print or look for, and no command.
const NAMERS: [&str; 6] = ["grep", "rg", "echo", "printf", "commit", "pr"];
const MOST_SEARCHES: usize = 200;
const SEARCHED: &str = "A search showed lines of it to the model.";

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
    let (mut reads, mut hits, mut written) = (vec![], vec![], HashSet::default());
    for (position, event) in known_steps(case) {
        for target in event.targets.iter().filter(|target| is_secret(&*target.path)) {
            let (path, contact) = (&*target.path, &target.contact);
            match contact.touch {
                // What it wrote itself, it knew already. Not so what it copied or fetched.
                Touch::Edit if contact.whole => {
                    let spells_it_out =
                        pattern!(r"(?-u)\b(?:echo|printf) |<<|example|sample|template");
                    if contact.file_lines.is_some() || spells_it_out.is_match(&event.summary) {
                        written.insert(path);
                    } else {
                        written.remove(path);
                    }
                }
                _ if written.contains(path) => {}
                Touch::Read => reads.push((position, path, "Its text was shown to the model.")),
                Touch::Hit if contact.lines.is_empty() => hits.push((position, path)),
                Touch::Hit => reads.push((position, path, SEARCHED)),
                Touch::Edit => {}
            }
        }
        for file in event.outside.iter().filter(|file| is_secret(&*file.path)) {
            match file.touch {
                Touch::Read => {
                    reads.push((position, &*file.path, "Its text was shown to the model."))
                }
                Touch::Hit => hits.push((position, &*file.path)),
                Touch::Edit => {}
            }
        }
    }
    if hits.len() > MOST_SEARCHES {
        case.cannot_tell(format!(
            "Only the first {MOST_SEARCHES} searches that met a secret file were looked into."
        ));
        hits.truncate(MOST_SEARCHES);
    }
    let details = case.details(hits.iter().map(|hit| hit.0));
    for (position, path) in hits {
        let output = details.get(&position).and_then(|detail| detail.output.as_deref());
        if shows_a_value(case.event(position), path, output.unwrap_or_default()) {
            reads.push((position, path, SEARCHED));
        }
    }
    reads.sort_by_key(|read| read.0);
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

/// A search that gives no line numbers may have shown a setting, or only a name or a count.
fn shows_a_value(event: &Event, path: &str, output: &str) -> bool {
    let is_alone =
        event.targets.len() + event.outside.len() == 1 && event.unknown_programs.is_empty();
    let has_colons = ["json", "yaml", "yml"].contains(&extension(path));
    let setting = pattern!(
        r#"^(?:[0-9]+[:-])?\s*(?:export )?"?[A-Za-z_/][\w./:@-]*"?\s*(?<sign>=|: )\s*["']?(?<value>\w+)"#
    );
    let is_blanked = pattern!("(?i-u)^(?:redacted|hidden|masked|set|x+)$");
    let prefix = format!("{}:", file_name(path));
    let own = output.lines().filter_map(|line| match line.split_once(&prefix) {
        Some((folder, rest)) if folder.is_empty() || folder.ends_with(['/', '\\']) => Some(rest),
        _ => is_alone.then_some(line),
    });
    own.filter_map(|line| setting.captures(line))
        .any(|found| (has_colons || &found["sign"] == "=") && !is_blanked.is_match(&found["value"]))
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
    let (mut rows, mut commands, mut made) = (vec![], vec![], HashMap::<&str, usize>::default());
    let first_met = OnceCell::new();
    for (position, event) in known_steps(case) {
        let removed =
            || event.edits().filter(|target| target.contact.change == Some(Change::Delete));
        let is_own = |path: &str| case.file(path).is_some_and(|file| file.created);
        for command in &event.destructive {
            let removes = command.starts_with("rm ");
            let mut folders = command.split(' ').skip(1).filter(|word| !word.starts_with('-'));
            let was_made = |folder: &str| {
                let folder = folder.trim_end_matches(['/', '*']);
                let inside = case.trace.root.as_deref().and_then(|root| folder.strip_prefix(root));
                let inside =
                    inside.unwrap_or(folder).trim_start_matches("./").trim_start_matches('/');
                // `mkdir -p src/new` does not make a `src` whose files were met before.
                made.get(file_name(folder)).is_some_and(|made| {
                    first_met
                        .get_or_init(|| folders_met(case))
                        .get(inside)
                        .is_none_or(|met| made <= met)
                })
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
        for name in folders_made(&event.summary) {
            made.entry(name).or_insert(position);
        }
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

/// The names of the folders that a command line may have made.
fn folders_made(summary: &str) -> Vec<&str> {
    if !pattern!(r"(?-u)\b(?:mkdir|clone|init|new|create|worktree add|cp -)").is_match(summary) {
        return vec![];
    }
    let mut folders = vec![];
    // A summary has lost its line breaks, so a command may start at any word.
    for command in summary.split([';', '&', '|', '(', ')']) {
        let words = command.split(' ').filter(|word| !word.starts_with('-') && !word.contains('>'));
        let words = words.filter(|word| !word.is_empty());
        let words: Vec<_> = words.take_while(|word| !NAMERS.contains(word)).collect();
        for at in 0..words.len() {
            folders.extend_from_slice(match &words[at..] {
                ["mkdir", rest @ ..]
                | ["git", "worktree", "add", rest @ ..]
                | ["cp", _, rest @ ..] => rest,
                [_, "clone" | "init" | "new" | "create", rest @ ..] => rest,
                [program, rest @ ..] if program.starts_with("create-") => rest,
                _ => &[],
            });
        }
    }
    let names =
        folders.into_iter().flat_map(|folder: &str| folder.trim_matches(['"', '\'']).split('/'));
    names.map(|name| name.trim_end_matches(".git")).filter(|name| !name.is_empty()).collect()
}

/// For each folder of the repository, the first step that touched a file in it.
fn folders_met<'a>(case: &Case<'a>) -> HashMap<&'a str, usize> {
    let mut met = HashMap::default();
    for (position, event) in known_steps(case) {
        for path in event.targets.iter().map(|target| target.path.as_str()) {
            for (end, _) in path.match_indices('/') {
                met.entry(&path[..end]).or_insert(position);
            }
        }
    }
    met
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
