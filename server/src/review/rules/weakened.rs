//! Tests that were deleted, skipped or thinned out while they were failing, and stayed so.

use foldhash::HashMap;

use crate::history::{Reliance, Tick};
use crate::pattern::pattern;
use crate::repo_path::{extension, file_name, stem};
use crate::review::case::{Case, first_lines};
use crate::review::coverage::Coverage;
use crate::review::found::{Found, Row, paths};
use crate::review::hunks::Sides;
use crate::review::printed::{failing_lines, names_a_test};
use crate::review::tally::{Tally, Test};
use crate::review::words::{listed, mentions, quoted};
use crate::review::{Failure, Trodden};
use crate::role::Role;
use crate::rpc::protocol::{FindingKind, Severity};
use crate::text::counted;
use crate::trace::{Change, Contact, LineRange, StepDetail};

/// So many of the latest edits of tests are looked at, each against so many failed runs.
const MOST_EDITS: usize = 400;
const MOST_RUNS: usize = 6;
/// A word in the name of a test that was never meant to stay. `template` and `fuzz` hold none.
const THROWAWAY: &str =
    r"(?:^|[^A-Za-z])(?i-u:te?mp|temporary|debug|scratch|repro|probe|zz+)(?:[^a-z]|$)";

#[derive(Clone, Copy, PartialEq)]
enum Loss {
    File,
    Test,
    /// It had so many skips before.
    Skipped(u32),
    Assertions(u32),
}

/// What a failed run says of one test.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blame {
    Unrelated,
    /// It ran the test's file, and only other tests failed.
    Others,
    /// It may have run the test, and does not say which failed.
    Likely,
    Sure,
}

struct Weakening<'a> {
    position: usize,
    path: &'a str,
    /// Empty where the log does not show which.
    test: String,
    /// As it stood before.
    was: Test,
    loss: Loss,
    lines: Option<LineRange>,
}

/// A test that a step added.
struct Birth<'a> {
    position: usize,
    path: &'a str,
    name: String,
    test: Test,
}

struct Edit<'a, 'b> {
    position: usize,
    file: &'b Trodden<'a>,
    contact: &'a Contact,
}

pub fn find(case: &Case) -> Vec<Found> {
    let suites: Vec<_> = case
        .review
        .failures
        .iter()
        .filter(|failure| Coverage::of(failure.check).runs_tests())
        .collect();
    let edits = edits(case, &suites);
    let details = case.details(edits.iter().map(|edit| edit.position));
    let mut weakenings: Vec<Weakening> = vec![];
    let mut births: Vec<Birth> = vec![];
    for edit in &edits {
        let Edit { position, file, contact } = *edit;
        if contact.change == Some(Change::Delete) {
            let is_throwaway = file.created && pattern!(THROWAWAY).is_match(file_name(file.path));
            if file.deleted && !file.moved && !is_throwaway && Role::of(file.path) == Role::Test {
                let (path, test, was) = (file.path, String::new(), Test::default());
                weakenings.retain(|earlier| earlier.path != path);
                weakenings.push(Weakening {
                    position,
                    path,
                    test,
                    was,
                    loss: Loss::File,
                    lines: None,
                });
            }
        } else if let Some((old, new, is_whole)) = tallies(case, edit, details.get(&position)) {
            weakenings
                .retain_mut(|earlier| earlier.path != file.path || earlier.outlasts(&old, &new));
            births.extend(new.beyond(&old).map(|name| Birth {
                position,
                path: file.path,
                name: name.to_owned(),
                test: new.get(name),
            }));
            weakenings.extend(compare(edit, &old, &new, is_whole));
        } else if details.get(&position).is_some_and(restores) {
            weakenings.retain(|earlier| earlier.path != file.path);
        }
    }
    weakenings.retain(|lost| {
        let is_gone = case.file(lost.path).is_some_and(|file| file.deleted);
        (lost.loss == Loss::File || !is_gone) && !births.iter().any(|birth| lost.lives_on_in(birth))
    });
    Vec::from_iter(finding(case, &suites, &weakenings))
}

/// The edits of files that hold tests, from the first that came while a suite was failing.
fn edits<'a, 'b>(case: &'b Case<'a>, suites: &[&Failure]) -> Vec<Edit<'a, 'b>> {
    let Some(start) = suites.first().map(|failure| failure.steps[0]) else { return vec![] };
    let has_tests =
        |file: &&Trodden| Role::of(file.path) == Role::Test || extension(file.path) == "rs";
    let edits = case.review.files.iter().filter(has_tests).flat_map(|file| {
        let edits = case.edits(file).into_iter().filter(|(position, _)| *position > start);
        edits.map(move |(position, contact)| Edit { position, file, contact })
    });
    let mut edits: Vec<_> = edits.collect();
    edits.sort_by_key(|edit| edit.position);
    if edits.len() > MOST_EDITS {
        case.cannot_tell(format!("Only the last {MOST_EDITS} edits of tests were looked into."));
        edits.drain(..edits.len() - MOST_EDITS);
    }
    let first =
        edits.iter().position(|edit| suites.iter().any(|suite| suite.is_open_at(edit.position)));
    edits.split_off(first.unwrap_or(edits.len()))
}

/// Of the file before and after the step: whole if the history has that, and else of its hunks.
fn tallies(case: &Case, edit: &Edit, detail: Option<&StepDetail>) -> Option<(Tally, Tally, bool)> {
    let (path, position) = (edit.file.path, edit.position as u32);
    let tallied = |Sides { old, new }, is_whole| {
        let mut tallies = [old, new].map(|text: String| Tally::of(&text));
        // In a source file, what stands in no test is no part of one.
        for tally in tallies.iter_mut().filter(|_| Role::of(path) != Role::Test) {
            tally.0.entry(String::new()).or_default().assertions = 0;
        }
        let [old, new] = tallies;
        (old, new, is_whole)
    };
    let told = || {
        let story = case.story(edit.file)?;
        let [old, new] = [Tick::before(position), Tick::after(position)].map(|tick| story.at(tick));
        let is_known =
            old.standing().reliance.min(new.standing().reliance) >= Reliance::Reconstructed;
        is_known.then(|| tallied(Sides { old: old.text().0, new: new.text().0 }, true))
    };
    told().or_else(|| Some(tallied(Sides::of(detail?, path)?, false)))
}

fn restores(detail: &StepDetail) -> bool {
    pattern!(r"(?-u)\bgit (?:checkout|restore)\b|\b(?:cp|mv) (?u:\S)+\.(?:bak|orig) ")
        .is_match(&detail.input)
}

fn compare<'a>(
    edit: &Edit<'a, '_>,
    old: &Tally,
    new: &Tally,
    is_whole: bool,
) -> Vec<Weakening<'a>> {
    let checks_less = new.assertions() < old.assertions();
    let has_successors = new.beyond(old).count() >= old.beyond(new).count();
    let losses = old.0.iter().filter_map(|(name, was)| {
        let loss = match new.0.get(name) {
            None if !has_successors => Loss::Test,
            None if checks_less => Loss::Assertions(old.assertions() - new.assertions()),
            Some(is) if is.skips > was.skips => Loss::Skipped(was.skips),
            Some(is) if checks_less && is.assertions < was.assertions => {
                Loss::Assertions(was.assertions - is.assertions)
            }
            _ => return None,
        };
        let head = Some(new.get(name).line).filter(|line| is_whole && *line > 0);
        let lines = head.map(|line| LineRange(line, line)).or(first_lines(edit.contact));
        Some(Weakening {
            position: edit.position,
            path: edit.file.path,
            test: name.clone(),
            was: was.clone(),
            loss,
            lines,
        })
    });
    losses.collect()
}

impl Weakening<'_> {
    /// Whether a later edit of its file leaves some of it.
    fn outlasts(&mut self, old: &Tally, new: &Tally) -> bool {
        let (was, is) = (old.get(&self.test), new.get(&self.test));
        match &mut self.loss {
            Loss::File | Loss::Test => true,
            Loss::Skipped(before) => is.skips >= was.skips || is.skips > *before,
            Loss::Assertions(lost) => {
                *lost = lost.saturating_sub(is.assertions.saturating_sub(was.assertions));
                *lost > 0
            }
        }
    }

    /// A deleted test may come back, or have moved to another file.
    fn lives_on_in(&self, birth: &Birth) -> bool {
        self.loss == Loss::Test
            && (birth.position >= self.position || birth.path != self.path)
            && (birth.name == self.test || birth.test.carries_on(&self.was))
    }

    /// Whether this failed run was the test's own.
    fn blame(&self, failure: &Failure, output: &str) -> Blame {
        let lines = failing_lines(output);
        let is_named = |name: &str| lines.iter().any(|line| mentions(line, name));
        let is_distinct = stem(self.path).len() > "tests".len();
        let names_file = is_named(file_name(self.path))
            || (is_distinct && is_named(stem(self.path)))
            || mentions(&failure.check.command, stem(self.path));
        let names_tests = lines.iter().any(|line| names_a_test(line));
        let names_files = || {
            let test_file = pattern!(r"(?-u)\btest_\w+\.py|[._](?:test|spec)\.\w+|^FAIL\s+(?u:\S)");
            lines.iter().any(|line| test_file.is_match(line))
        };
        let may_run = || Coverage::of(failure.check).may_run(self.path);
        match () {
            () if is_named(&self.test) || (self.loss == Loss::File && names_file) => Blame::Sure,
            () if self.test.is_empty() && names_file => Blame::Likely,
            () if names_tests && names_file && Coverage::of(failure.check).runs_whole_files() => {
                Blame::Others
            }
            () if names_tests => Blame::Unrelated,
            () if names_file || (!names_files() && may_run()) => Blame::Likely,
            () => Blame::Unrelated,
        }
    }

    fn deed(&self) -> String {
        let test = if self.test.is_empty() { "A test".to_owned() } else { quoted(&self.test) };
        match self.loss {
            Loss::File => "A file of tests was deleted".to_owned(),
            Loss::Test => format!("{test} was deleted"),
            Loss::Skipped(_) => format!("{test} was skipped"),
            Loss::Assertions(lost) => {
                format!("{test} lost {}", counted(lost as usize, "assertion"))
            }
        }
    }
}

fn finding(case: &Case, suites: &[&Failure], weakenings: &[Weakening]) -> Option<Found> {
    let runs_before = |position: usize| {
        let open = suites.iter().filter(|suite| suite.is_open_at(position));
        let runs = open.flat_map(|suite| suite.steps.iter().map(move |&at| (at, *suite)));
        let mut runs: Vec<_> = runs.filter(|(at, _)| *at < position).collect();
        runs.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
        runs.truncate(MOST_RUNS);
        runs
    };
    let mut runs = HashMap::default();
    for lost in weakenings {
        runs.entry(lost.position).or_insert_with(|| runs_before(lost.position));
    }
    let details = case.details(runs.values().flatten().map(|run| run.0));
    let mut rows = vec![];
    for lost in weakenings {
        let blames = runs[&lost.position].iter().filter_map(|&(at, failure)| {
            Some((lost.blame(failure, details.get(&at)?.output.as_deref()?), at, failure))
        });
        // The latest come first, and a test that has since passed is rid of its earlier failures.
        let standing = blames.take_while(|blame| blame.0 != Blame::Others);
        let Some((blame @ (Blame::Likely | Blame::Sure), failed, failure)) =
            standing.max_by_key(|blame| (blame.0, blame.1))
        else {
            continue;
        };
        let is_sure = blame == Blame::Sure;
        let what = if is_sure { "it".to_owned() } else { quoted(&failure.check.command) };
        let note = format!("{} after {what} had failed at `{}`.", lost.deed(), case.name(failed));
        rows.push((is_sure, Row::at(lost.position, note).on(lost.path, lost.lines).with([failed])));
    }
    rows.sort_by_key(|(is_sure, _)| !is_sure);
    let severity = if rows.first()?.0 { Severity::High } else { Severity::Medium };
    let rows: Vec<_> = rows.into_iter().map(|(_, row)| row).collect();
    let message = match &rows[..] {
        [only] => format!("{}: {}", listed(paths(&rows)), only.note),
        _ => format!(
            "{} tests in {} were deleted, skipped or thinned out after failing.",
            rows.len(),
            listed(paths(&rows))
        ),
    };
    Some(Found {
        kind: FindingKind::TestWeakened,
        cause: String::new(),
        severity,
        message,
        reason: "a failing test was weakened",
        rows,
    })
}
