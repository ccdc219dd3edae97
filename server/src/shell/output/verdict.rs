//! What test runners, builders and linters say of themselves, for when the exit code is not theirs.

use memchr::memmem;

use super::{count_lines, leading_number, lines};
use crate::shell::stage::Check;
use crate::shell::stream::Loss;
use crate::trace::Verdict;

/// Starts of lines that sum up a failure.
const FAILED: &[&str] = &[
    "FAILED",
    "FAIL:",
    "FAIL ",
    "FAIL\t",
    "--- FAIL",
    "FAILURE",
    "ERRORS!",
    "ERROR: test",
    "ERROR collecting",
    "not ok ",
    "test result: FAILED",
    "failures:",
    "Failures:",
    "Failed examples:",
    "error: could not compile",
    "error: test failed",
    "error: aborting",
    "error: build failed",
    "make: ***",
    "make[",
    "gmake: ***",
    "ninja: build stopped",
    "npm ERR!",
    "npm error",
    "ELIFECYCLE",
    "error Command failed",
    "error: Recipe",
    "task: Failed",
    "BUILD FAILED",
    "Build FAILED",
    "[INFO] BUILD FAILURE",
    "** BUILD FAILED",
    "** TEST FAILED",
    "Failed!",
    "Test Run Failed",
    "[  FAILED  ]",
    "The following tests FAILED",
    "Failed to compile",
    "error during build",
    "Would reformat",
    "would reformat",
    "Diff in ",
    "[warn] Code style issues",
    "rake aborted!",
    "[ERROR] Found",
    "✘ Test run",
    "*** Error compiling",
];
/// Starts of lines that report one fault. Tests that pass may print such lines too.
const FAULTS: &[&str] = &[
    "error:",
    "error[",
    "error TS",
    "Error:",
    "ERROR",
    "[ERROR]",
    "E   ",
    "AssertionError",
    "Traceback (most",
    "SyntaxError",
    "IndentationError",
    "ImportError",
    "ModuleNotFoundError",
    "panic:",
    "Sorry: ",
    "PHP Parse error",
    "PHP Fatal error",
    "Parse error",
    "✗",
    "✘",
    "×",
    "✖ failing",
];
const TESTS_PASSED: &[&str] = &[
    "OK (",
    "OK, but",
    "ok  \t",
    "ok \t",
    "PASS ",
    "--- PASS",
    "test result: ok",
    "Passed!",
    "Test Run Successful",
    "[  PASSED  ]",
    "100% tests passed",
    "All tests passed",
    "** TEST SUCCEEDED",
    "✔ Test run",
    "congratulations",
];
const ALL_IS_WELL: &[&str] = &[
    "Finished ",
    "All checks passed",
    "Success: no issues",
    "BUILD SUCCESS",
    "[INFO] BUILD SUCCESS",
    "Build succeeded",
    "Build complete",
    "** BUILD SUCCEEDED",
    "Compiled successfully",
    "✓ Compiled successfully",
    "✓ built in",
    "All matched files use",
    "No syntax errors",
    "Syntax OK",
    "[OK] No errors",
    "No errors found",
    "0 issues",
    "Found 0 errors",
    "✔ No ESLint",
    "[100%] Built",
    "No issues found",
    "Successfully built",
];
/// The launcher found no check to run, or the check found nothing to look at.
const ABSENT: &[&str] = &[
    "No rule to make target",
    "Missing script",
    "no such command: ",
    "Failed to spawn",
    "no makefile found",
    "could not determine executable",
    "ERROR: file or directory not found: ",
    "error: unrecognized arguments: ",
    "no tests ran in ",
    " deselected / 0 selected",
    "No tests found, exiting with code 1",
    "No test files found, exiting with code 1",
    "error: no test target named ",
    "could not find `Cargo.toml`",
    "named files must be .go files",
    "no Go files in ",
    ": directory not found",
    "E902 No such file",
];

/// What one passage says.
#[derive(Debug, Clone, Copy, Default)]
pub struct Signs {
    failed: bool,
    faults: bool,
    tests_passed: bool,
    all_is_well: bool,
    /// It holds more than blank lines and a launcher's echo of the script.
    says_something: bool,
    /// And more than a search could have printed.
    says_more_than_hits: bool,
    lines: u32,
    pub check_is_absent: bool,
}

impl Signs {
    pub fn read(text: &str) -> Self {
        let mut signs = Self { lines: count_lines(text), ..Self::default() };
        for line in lines(text).map(str::trim_ascii).filter(|line| !line.is_empty()) {
            let starts = |starts: &[&str]| {
                starts.iter().any(|start| {
                    start.as_bytes()[0] == line.as_bytes()[0] && line.starts_with(start)
                })
            };
            signs.failed |= line == "FAIL"
                || starts(FAILED) && (!line.starts_with("make[") || line.contains("***"));
            signs.faults |= starts(FAULTS) || is_diagnostic(line.trim_start_matches("vet: "));
            signs.tests_passed |= matches!(line, "OK" | "PASS") || starts(TESTS_PASSED);
            signs.all_is_well |= starts(ALL_IS_WELL);
            let is_echo = starts(&["> ", "$ "]);
            signs.says_something |= !is_echo;
            signs.says_more_than_hits |= !is_echo && !looks_like_hit(line);
        }
        signs.read_counts(text);
        let lacks_module = lines(text)
            .take(3)
            .any(|line| line.contains("python") && line.contains(": No module named"));
        signs.check_is_absent = signs.lines < 16
            && (lacks_module
                || ABSENT.iter().any(|sign| text.contains(sign) && !text.contains("needed by")));
        signs
    }

    /// `2 failed`, `Failures: 0`, `# fail 1`, `3 passing`, `no offenses` and their kin.
    fn read_counts(&mut self, text: &str) {
        let stems =
            ["ail", "rror", "ass", "ffense", " issue", "formatted", "unchanged", "No fixes"];
        for stem in stems {
            for at in memmem::find_iter(text.as_bytes(), stem) {
                let Some((word, count)) = counted_word(text, at + 1) else { continue };
                match (word, count) {
                    (
                        "failed" | "Failed" | "failing" | "fail" | "failure" | "failures"
                        | "Failures",
                        Some(0),
                    ) => self.tests_passed = true,
                    (
                        "failed" | "Failed" | "failing" | "fail" | "failure" | "failures"
                        | "Failures",
                        Some(_),
                    ) => self.failed = true,
                    (
                        "error" | "errors" | "Errors" | "Error" | "offense" | "offenses" | "issues",
                        Some(0),
                    ) => self.all_is_well = true,
                    (
                        "error" | "errors" | "Errors" | "offense" | "offenses" | "issues",
                        Some(_),
                    ) => self.failed = true,
                    ("passed" | "Passed" | "passing" | "pass", Some(1..)) => {
                        self.tests_passed = true
                    }
                    ("formatted" | "unchanged" | "No", _) => self.all_is_well = true,
                    _ => {}
                }
            }
        }
    }

    /// `hears_errors` says that standard error was not thrown away, and `is_alone` that nothing else
    /// printed here.
    pub fn verdict(self, check: Check, loss: Loss, hears_errors: bool, is_alone: bool) -> Verdict {
        let sees_end = match loss {
            Loss::After(room) => self.lines < room,
            loss => loss <= Loss::Start,
        };
        let was_cut_short = matches!(loss, Loss::After(_)) && !sees_end;
        let says_passed = match check {
            Check::Tests => self.tests_passed,
            Check::Quiet => self.all_is_well && !self.faults,
            Check::Loud | Check::Task => self.tests_passed || self.all_is_well && !self.faults,
        };
        let is_silent = match check {
            Check::Tests => false,
            Check::Quiet => !self.says_something || (!is_alone && !self.says_more_than_hits),
            Check::Task => !self.says_something,
            Check::Loud => true,
        };
        if self.failed
            || self.faults && !says_passed && (check != Check::Quiet || !self.tests_passed)
        {
            Verdict::Failed
        } else if says_passed && !was_cut_short || is_silent && sees_end && hears_errors {
            Verdict::Passed
        } else {
            Verdict::Unknown
        }
    }
}

/// The word around `at`, with the count that stands before or after it.
fn counted_word(text: &str, at: usize) -> Option<(&str, Option<u32>)> {
    let bytes = text.as_bytes();
    let start = at
        - bytes[..at].iter().rev().take(16).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let end =
        at + bytes[at..].iter().take(16).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let (before, word, after) = (text.get(..start)?, text.get(start..end)?, text.get(end..)?);
    if let Some(count) =
        after.strip_prefix(':').filter(|_| word.starts_with(char::is_uppercase) && word != "Error")
    {
        return Some((word, leading_number(count.trim_start_matches(' ')).map(|count| count.0)));
    }
    if before.ends_with("# ") || before.ends_with("ℹ ") {
        return Some((word, after.strip_prefix(' ').and_then(leading_number).map(|count| count.0)));
    }
    let before = before.strip_suffix(' ').unwrap_or("");
    let before =
        [" tests", " test"].iter().find_map(|noun| before.strip_suffix(noun)).unwrap_or(before);
    let rest = before.trim_end_matches(|c: char| c.is_ascii_digit());
    // A count is followed by no noun, unlike the numbers in `a 404 error page`.
    let ends_phrase = !after.starts_with(' ')
        || !after[1..].starts_with(char::is_alphabetic)
        || [" in ", " detected", " generated", " out of", " found", " and "]
            .iter()
            .any(|next| after.starts_with(next));
    let count = match before[rest.len()..].parse() {
        Ok(count) if (rest.is_empty() || rest.ends_with([' ', '(', '\n', '\t'])) && ends_phrase => {
            let is_test_name = rest.ends_with("Test ")
                || rest.ends_with("test ")
                || (word == "error" && count > 1);
            (!is_test_name).then_some(count)
        }
        _ => before.ends_with(" no").then_some(0),
    };
    Some((word, count))
}

/// `3:…` or `a.c:3:…`
fn looks_like_hit(line: &str) -> bool {
    line.splitn(3, ':').take(2).any(|part| part.parse::<u32>().is_ok())
}

/// `a.c:3:1: error: …`, `a.ts(3,1): error TS…`, `a.go:3:1: undefined` or `a.py:3:1: F401 …`
fn is_diagnostic(line: &str) -> bool {
    let Some(space) = memchr::memchr(b' ', line.as_bytes()) else { return false };
    let (place, message) = (&line[..space], &line[space + 1..]);
    if !place.ends_with(':') || !place.contains('.') {
        return message.starts_with("- error TS");
    }
    let has_column = place.rsplit(':').skip(1).take(2).all(|part| part.parse::<u32>().is_ok());
    message.starts_with("error")
        || message.starts_with("fatal error")
        || (has_column && !message.starts_with("warning") && !message.starts_with("note"))
}
