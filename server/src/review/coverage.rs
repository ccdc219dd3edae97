//! Whether one check is the same as another, or broader.

use crate::pattern::pattern;
use crate::repo_path::join;
use crate::trace::CheckRun;

/// Programs whose first words name the job.
const TASK_RUNNERS: &str = "make gmake just task rake mise gradle gradlew mvn mvnw npm pnpm yarn \
    bun deno cargo go dotnet swift zig mix flutter dart composer uv poetry pdm hatch";
/// Runners of the same tests. A task's name does not say which of them it uses.
const SUITES: [(&str, &str); 3] = [
    ("python", "pytest py.test unittest nose2 nosetests tox nox uv poetry pdm hatch"),
    ("javascript", "jest vitest mocha ava node npm pnpm yarn bun"),
    ("go", "go gotestsum"),
];
/// The tasks that by custom run them, the project's language, and the programs.
const STATIC_CHECKS: [(&str, &str, &str); 5] = [
    ("typecheck type-check check-types check", "javascript", "tsc tsgo vue-tsc"),
    ("lint check", "javascript", "eslint biome oxlint"),
    ("typecheck type-check check-types", "python", "mypy pyright basedpyright"),
    ("lint", "python", "ruff flake8 pylint"),
    ("lint", "go", "golangci-lint staticcheck"),
];
/// They serve any language.
const MAKERS: &str = "make just task mise";
const FILLERS: &str = "run run-script discover -- . ./ ./...";
/// Options that pick some of the tests, by the word after them.
const FILTERS: &str = "-k -m -t -g -run --run --grep --filter --testNamePattern --test --tests \
    --package --project --workspace --deselect --ignore --bin -Dtest";
/// Of those, the ones whose value is looked for in the tests' names.
const SEARCHES: &str = "-k -t -g -run --run --grep --testNamePattern";
/// Options that pick some of the tests by themselves.
const SUBSETS: &str = "--lf --last-failed --lib --doc --bins --changed --onlyChanged -short";
/// Any other option that by its name leaves something out, and the few that only sound so.
const NARROWING: &str = r"^-.*(?i-u:skip|ignore|exclude|pattern|filter|shard)";
const NOT_NARROWING: &str = "--include-ignored --ignore-scripts --no-error-on-unmatched-pattern";
/// With these, tests are built and not run.
const BUILD_ONLY: &str = "--no-run -DskipTests -Dmaven.test.skip";
/// Options whose value picks nothing.
const SETTINGS: &str = "-n -j -c -r -count -timeout --tb --timeout --reporter --config --color \
    --maxfail --jobs --target-dir --message-format --test-threads";

pub struct Coverage<'a> {
    folder: &'a str,
    /// The program, or for tests the kind of suite.
    tool: &'a str,
    /// A task or subcommand, and `test` for any suite.
    job: &'a str,
    /// Paths and names, any of which it checks. None means everything.
    picks: Vec<&'a str>,
    /// Options and their values, all of which narrow it.
    filters: Vec<(&'a str, &'a str)>,
    only_builds: bool,
}

impl<'a> Coverage<'a> {
    pub fn of(check: &'a CheckRun) -> Self {
        let mut words = check.command.split_whitespace();
        let program = words.next().unwrap_or_default();
        let (mut picks, mut filters, mut only_builds) = (vec![], vec![], false);
        while let Some(word) = words.next() {
            let (option, value) = word.split_once('=').map_or((word, None), |(o, v)| (o, Some(v)));
            let is_filter = match (program, option) {
                // To the others, `-p` names a plugin or a setting, and `--workspace` one package.
                ("cargo", "-p") => true,
                ("cargo", "--workspace") => false,
                _ => is_among(option, FILTERS),
            };
            if is_among(option, BUILD_ONLY) || (program, option) == ("go", "-c") {
                only_builds = value != Some("false");
            } else if is_filter {
                filters.extend(value.or_else(|| words.next()).map(|value| (option, value)));
            } else if is_among(option, SUBSETS) {
                filters.push((option, ""));
            } else if pattern!(NARROWING).is_match(option) && !is_among(option, NOT_NARROWING) {
                filters.push((option, value.unwrap_or_default()));
            } else if value.is_none() && (is_among(option, SETTINGS) || option == "-p") {
                words.next();
            } else if !word.starts_with('-') && !is_among(word, FILLERS) {
                picks.push(
                    word.trim_start_matches("./").trim_end_matches("...").trim_end_matches('/'),
                );
            }
        }
        let has_jobs = is_among(program, TASK_RUNNERS);
        let job = if has_jobs && !picks.is_empty() { picks.remove(0) } else { "" };
        let (tool, job) = match (suite_of(program), job) {
            (Some(suite), _) if !has_jobs => (suite, "test"),
            (Some(suite), "test" | "t") => (suite, "test"),
            (_, "t" | "nextest") => (program, "test"),
            _ => (program, job),
        };
        // The folder of all tests is all of them.
        picks.retain(|pick| !pick.is_empty());
        if job == "test" && matches!(picks[..], ["test" | "tests"]) {
            picks.clear();
        }
        let folder = check.folder.as_deref().unwrap_or_default();
        Self { folder, tool, job, picks, filters, only_builds }
    }

    pub fn includes(&self, other: &Self) -> bool {
        let own = self.places();
        let is_picked = |theirs: &String| own.iter().any(|own| contains(own, theirs));
        // The root is not known here, so a full path is compared by its end.
        let is_spelled_out = |theirs: &&str| {
            self.picks.iter().any(|own| match (is_full(own), is_full(theirs)) {
                (true, false) => endings(own).any(|own| contains(own, theirs)),
                (false, true) => endings(theirs).any(|theirs| contains(own, theirs)),
                _ => false,
            })
        };
        let is_build =
            other.only_builds || (other.job != self.job && is_among(other.job, "build check"));
        self.does_the_job_of(other)
            && (!self.only_builds || is_build)
            && (other.places().iter().all(is_picked)
                || (!other.picks.is_empty() && other.picks.iter().all(is_spelled_out)))
            && self.filters.iter().all(|own| other.filters.iter().any(|theirs| admits(own, theirs)))
    }

    /// The same for all runs of one tool and job.
    pub fn family(&self) -> String {
        format!("{} {}", self.tool, self.job).trim_end().replace(' ', "-")
    }

    pub fn runs_tests(&self) -> bool {
        let names = ["test", "spec", "phpunit", "pest", "cypress"];
        names.iter().any(|name| self.tool.contains(name) || self.job.contains(name))
            || (self.tool != "cargo" && is_among(self.job, "check ci verify"))
    }

    pub fn runs_whole_files(&self) -> bool {
        self.filters.is_empty() && self.picks.iter().all(|pick| !pick.contains("::"))
    }

    /// Whether the tests in this file are among those that it picks.
    pub fn may_run(&self, path: &str) -> bool {
        self.places().iter().any(|place| contains(place, path))
    }

    /// What it checks, from the root.
    fn places(&self) -> Vec<String> {
        let place = |pick: &&str| join(if is_full(pick) { "" } else { self.folder }, pick);
        if self.picks.is_empty() {
            vec![self.folder.to_owned()]
        } else {
            self.picks.iter().map(place).collect()
        }
    }

    fn does_the_job_of(&self, other: &Self) -> bool {
        match ((self.tool, self.job), (other.tool, other.job)) {
            (own, theirs) if own == theirs => true,
            // A project's own `test` target is its whole suite, whatever runs it.
            ((tool, "test"), (_, "test")) if is_among(tool, MAKERS) => true,
            // These compile what they check.
            (("cargo", "test" | "build" | "clippy"), ("cargo", "check")) => true,
            (("cargo", "test"), ("cargo", "build")) | (("go", "test"), ("go", "build")) => true,
            ((tool, task), (program, _)) => {
                STATIC_CHECKS.iter().any(|(tasks, language, programs)| {
                    is_among(task, tasks)
                        && is_among(program, programs)
                        && (is_among(tool, MAKERS) || suite_of(tool) == Some(language))
                })
            }
        }
    }
}

fn suite_of(program: &str) -> Option<&'static str> {
    SUITES.iter().find(|(_, runners)| is_among(program, runners)).map(|(suite, _)| *suite)
}

/// `tests/test_a.py`, `tests.test_a` and `tests/test_a.py::Case` all name things in one tree.
fn contains(outer: &str, inner: &str) -> bool {
    fn parts(name: &str) -> impl Iterator<Item = &str> {
        name.split(['/', '\\', '.', ':']).filter(|part| !matches!(*part, "" | "py"))
    }
    let mut inner = parts(inner);
    parts(outer).all(|part| inner.next() == Some(part))
}

/// Whether one filter lets through all that another does, as `-run A|B` does for `-run Ab`.
fn admits(own: &(&str, &str), theirs: &(&str, &str)) -> bool {
    let is_plain = |names: &str| !names.contains(['(', '[', '*', '?']);
    let is_found =
        |name: &str| own.1.split('|').any(|part| name.contains(part) && !part.is_empty());
    own == theirs
        || (own.0 == theirs.0
            && is_among(own.0, SEARCHES)
            && is_plain(own.1)
            && is_plain(theirs.1)
            && theirs.1.split('|').all(is_found))
}

fn is_full(path: &str) -> bool {
    path.starts_with('/') || path.get(1..3).is_some_and(|drive| matches!(drive, ":/" | ":\\"))
}

/// `b/c` and `c` for `a/b/c`.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices(['/', '\\']).map(|(at, _)| &path[at + 1..])
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|other| other == word)
}
