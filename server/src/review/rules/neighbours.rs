//! Files that import an edited one, test it or usually change with it, and that no agent opened.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use crate::citymap::open_repository;
use crate::clue::Reach;
use crate::confine::text_inside;
use crate::imports::{Grammar, ImportGraph, Project};
use crate::pattern::pattern;
use crate::repo_path::{extension, file_name, folder_of, stem};
use crate::review::case::Case;
use crate::review::found::{Found, Row, paths};
use crate::review::words::{listed, mentions, quoted};
use crate::review::{Trodden, companions, hunks};
use crate::role::{Role, tested_stem};
use crate::rpc::protocol::{FindingKind, Severity};
use crate::trace::{Certainty, LineRange, Touch};

const MOST_EDITED: usize = 300;
/// Of each edited file, so many of the last edits are read, and so many neighbours are named.
const MOST_EDITS: usize = 12;
const MOST_NAMED: usize = 5;
const MOST_WEIGHED: usize = 100;
const DECLARATION: &str = r"(?xm-u) ^ (?:export\x20(?:default\x20)?|pub(?:\([a-z]+\))?\x20|async\x20|abstract\x20)*
    (?: def | class | fn | func (?:\x20\((?u:[^)])*\))? | function | type | struct | enum | trait | interface | const | var | static )
    \x20 (?<name>[A-Za-z]\w+)";

/// A file that was there before the session, and was changed.
struct Edited<'a> {
    path: &'a str,
    is_gone: bool,
    steps: Vec<usize>,
    /// Names whose declarations it rewrote or removed.
    redeclared: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tie {
    Tests,
    Imports,
    ChangesWith,
}

struct Neighbour {
    tie: Tie,
    /// It may well be broken now.
    is_at_risk: bool,
    row: Row,
}

pub fn find(case: &Case) -> Vec<Found> {
    let mut edited = edited(case);
    let has_results = case.trace.stats.observability.errors != Certainty::Unavailable;
    if edited.is_empty() || !has_results || !case.unseen_launches.is_empty() {
        return vec![];
    }
    let Some(root) = case.root() else {
        case.cannot_tell(
            "The repository is missing or not trusted, so no missed neighbour was looked for.",
        );
        return vec![];
    };
    if !case.shows_all_reads() {
        return vec![];
    }
    let paths: Vec<_> = edited.iter().map(|file| file.path).collect();
    let (mut neighbours, companions) = rayon::join(
        || {
            note_declarations(case, &mut edited);
            users(case, root, &edited)
        },
        || companions::of(root, &paths),
    );
    for companion in companions {
        let is_generated = Reach::covering(&companion.path).contains(Reach::LOCK_FILES);
        let own = edited.iter().find(|file| file.path == companion.of);
        let Some(own) = own.filter(|_| !is_generated && is_missed(case, &companion.path)) else {
            continue;
        };
        let note = format!(
            "It changed in {} of the last {} commits that changed {}.",
            companion.shared,
            companion.commits,
            quoted(own.path)
        );
        neighbours.push(own.neighbour(Tie::ChangesWith, &companion.path, note, None));
    }
    neighbours.sort_by_key(|neighbour| (neighbour.tie, !neighbour.is_at_risk));
    let (mut seen, existed) = (HashSet::default(), existed(case, root));
    neighbours.retain(|neighbour| {
        neighbour.row.path.clone().is_some_and(|path| existed(&path) && seen.insert(path))
    });
    neighbours.chunk_by(|one, next| one.tie == next.tie).map(|group| finding(case, group)).collect()
}

fn finding(case: &Case, group: &[Neighbour]) -> Found {
    let rows: Vec<_> = group.iter().map(|neighbour| neighbour.row.clone()).collect();
    let (cause, [one, many], reason) = match group[0].tie {
        Tie::Tests => ("tests", ["tests", "test"], "its tests were never opened"),
        Tie::Imports => {
            ("imports", ["imports", "import"], "files that import it were never opened")
        }
        Tie::ChangesWith => (
            "history",
            ["usually changes with", "usually change with"],
            "files that usually change with it were never opened",
        ),
    };
    // A check that passed afterwards would mostly have shown the damage.
    let is_grave = |neighbour: &Neighbour| {
        neighbour.is_at_risk && Some(neighbour.row.position) > case.review.last_pass
    };
    let edited = listed(rows.iter().filter_map(|row| row.source.as_deref()));
    let names = paths(&rows);
    let (tie, was) = if names.len() == 1 { (one, "was") } else { (many, "were") };
    Found {
        kind: FindingKind::MissedNeighbour,
        cause: cause.to_owned(),
        severity: if group.iter().any(is_grave) { Severity::Medium } else { Severity::Low },
        message: format!("{}, which {tie} {edited}, {was} never opened.", listed(names)),
        reason,
        rows,
    }
}

fn edited<'a>(case: &Case<'a>) -> Vec<Edited<'a>> {
    // Prose follows the code that it describes, and no file follows it.
    let may_lead = |file: &&Trodden| {
        !file.created && !file.edits.is_empty() && Role::of(file.path) != Role::Document
    };
    let edited = case.review.files.iter().filter(may_lead).filter_map(|file| {
        let steps: Vec<_> = case.edits(file).iter().map(|edit| edit.0).collect();
        let (path, is_gone, redeclared) = (file.path, file.deleted, BTreeSet::new());
        (!steps.is_empty()).then_some(Edited { path, is_gone, steps, redeclared })
    });
    let mut edited: Vec<_> = edited.collect();
    if edited.len() > MOST_EDITED {
        case.cannot_tell(format!(
            "Only the neighbours of {MOST_EDITED} edited files were looked for."
        ));
        edited.truncate(MOST_EDITED);
    }
    edited
}

fn note_declarations(case: &Case, edited: &mut [Edited]) {
    let latest = |file: &Edited| file.steps[file.steps.len().saturating_sub(MOST_EDITS)..].to_vec();
    let is_code =
        |file: &Edited| Grammar::of(file.path).is_some() && Role::of(file.path) == Role::Source;
    let details = case.details(edited.iter().filter(|file| is_code(file)).flat_map(latest));
    for file in edited.iter_mut().filter(|file| is_code(file)) {
        for detail in latest(file).iter().filter_map(|at| details.get(at)) {
            let signed = |sign| {
                hunks::lines(detail, file.path).filter_map(move |line| line.strip_prefix(sign))
            };
            let added: HashSet<_> = signed('+').collect();
            let gone = signed('-').filter(|line| !added.contains(line));
            file.redeclared.extend(gone.flat_map(declared).map(str::to_owned));
        }
    }
}

fn declared(text: &str) -> impl Iterator<Item = &str> {
    pattern!(DECLARATION).captures_iter(text).filter_map(|found| Some(found.name("name")?.as_str()))
}

fn is_missed(case: &Case, path: &str) -> bool {
    let stands = case.city.id(path).is_some_and(|id| !case.city.buildings()[id as usize].ghost);
    stands && case.file(path).is_none_or(|file| file.touch == Touch::Hit && !file.was_singled_out)
}

/// The repository is today's, and may have gained files since.
fn existed(case: &Case, root: &Path) -> impl Fn(&str) -> bool {
    let git = open_repository(root).and_then(|(repository, top)| {
        Some((case.commit(&repository)?, root.strip_prefix(top).ok()?.to_owned(), repository))
    });
    move |path| {
        git.as_ref().is_none_or(|(commit, folder, repository)| {
            !companions::came_later(repository, *commit, &folder.join(path))
        })
    }
}

/// The unopened files that test or import the edited sources.
fn users(case: &Case, root: &Path, edited: &[Edited]) -> Vec<Neighbour> {
    let sources: Vec<_> =
        edited.iter().filter(|file| Role::of(file.path) == Role::Source).collect();
    if sources.is_empty() {
        return vec![];
    }
    let mut project = Project::new(root, case.city.standing_files());
    sources.iter().for_each(|file| project.add(file.path));
    let mut graph = ImportGraph::default();
    graph.explore(root, &project, &sources.iter().map(|file| file.path).collect::<Vec<_>>());
    if graph.partial {
        case.cannot_tell("The repository is large, so only the nearest files' imports were read.");
    }
    let mut tests = HashMap::<_, Vec<_>>::default();
    for path in case.city.standing_files() {
        tested_stem(path).into_iter().for_each(|name| tests.entry(name).or_default().push(path));
    }

    let mut neighbours = vec![];
    for file in sources {
        let is_namesake = |test: &&str| match Grammar::of(test) {
            Some(Grammar::Go) => folder_of(test) == folder_of(file.path),
            Some(_) => project.tested_by(test) == Some(file.path),
            None => extension(test) == extension(file.path),
        };
        let namesakes = tests.get(stem(file.path)).into_iter().flatten().copied();
        let namesakes: Vec<_> =
            namesakes.filter(|test| is_missed(case, test)).filter(is_namesake).collect();
        let note = format!("It tests {}, and was never opened.", quoted(file.path));
        neighbours.extend(
            namesakes.iter().map(|test| file.neighbour(Tie::Tests, test, note.clone(), None)),
        );

        let own_text = text_inside(root, file.path).unwrap_or_default();
        let importers = graph.links(file.path).into_iter().flat_map(|links| &links.importers);
        let importers = importers.filter(|path| is_missed(case, path)).take(MOST_WEIGHED);
        let found = importers.filter_map(|path| {
            let tie = if namesakes.contains(&path.as_str()) { Tie::Tests } else { Tie::Imports };
            file.importer(tie, &own_text, path, &text_inside(root, path).ok()?)
        });
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|neighbour| !neighbour.is_at_risk);
        let at_risk = found.iter().filter(|neighbour| neighbour.is_at_risk).count();
        neighbours.extend(found.into_iter().take(at_risk.max(MOST_NAMED)));
    }
    neighbours
}

impl Edited<'_> {
    fn neighbour(&self, tie: Tie, path: &str, note: String, line: Option<u32>) -> Neighbour {
        let row = Row::at(self.steps[self.steps.len() - 1], note);
        let row = row.on(path, line.map(|line| LineRange(line, line)));
        Neighbour { tie, is_at_risk: false, row: Row { source: Some(self.path.to_owned()), ..row } }
    }

    /// `None` where the import does not concern this file.
    fn importer(&self, tie: Tie, own_text: &str, path: &str, text: &str) -> Option<Neighbour> {
        let line_of = |name: &str| {
            text.lines().zip(1..).find(|(line, _)| mentions(line, name)).map(|(_, number)| number)
        };
        let package = file_name(folder_of(self.path));
        let is_go = Grammar::of(path) == Some(Grammar::Go);
        let spelled =
            |name: &str| if is_go { format!("{package}.{name}") } else { name.to_owned() };
        let broken = self.redeclared.iter().find_map(|name| Some((name, line_of(&spelled(name))?)));
        let module = crate::imports::imported_name(self.path);
        let line = match Grammar::of(path)? {
            _ if broken.is_some() => None,
            // Go imports a whole folder, and Rust's `mod a;` uses nothing.
            Grammar::Go => Some(declared(own_text).find_map(|name| line_of(&spelled(name)))?),
            Grammar::Rust
                if !self.is_gone
                    && text.matches(module).count() == 1
                    && text.contains(&format!("mod {module};")) =>
            {
                return None;
            }
            _ => line_of(module),
        };
        let own = quoted(self.path);
        let note = match broken {
            _ if self.is_gone => format!("It imports {own}, which is gone, and was never opened."),
            Some((name, _)) => {
                format!(
                    "It uses {}, whose declaration in {own} changed, and was never opened.",
                    quoted(name)
                )
            }
            None if is_go => format!("It uses what {own} declares, and was never opened."),
            None => format!("It imports {own}, and was never opened."),
        };
        let neighbour = self.neighbour(tie, path, note, line.or(broken.map(|(_, line)| line)));
        Some(Neighbour { is_at_risk: self.is_gone || broken.is_some(), ..neighbour })
    }
}
