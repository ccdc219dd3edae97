//! Checks behind a pipe, where only their own words give the verdict.

use super::logs::Claude;
use super::{assert_all, steps, trace_of};

/// A command, the end of its output when it passes, and when it fails.
const CHECKS: &[(&str, &str, &str)] = &[
    (
        "cargo test",
        "test result: ok. 3 passed; 0 failed; 0 ignored",
        "test result: FAILED. 2 passed; 1 failed\n\nerror: test failed, to rerun pass `--lib`",
    ),
    (
        "cargo nextest run",
        "     Summary [   0.1s] 3 tests run: 3 passed, 0 skipped",
        "     Summary [   0.1s] 3 tests run: 2 passed, 1 failed, 0 skipped",
    ),
    (
        "cargo clippy -- -D warnings",
        "    Finished `dev` profile in 0.2s",
        "error: could not compile `a` (lib) due to 1 previous error",
    ),
    ("cargo fmt --check", "", "Diff in /r/src/a.rs:3:\n-a\n+b"),
    (
        "npx vitest run",
        " Test Files  1 passed (1)\n      Tests  3 passed (3)",
        " Test Files  1 failed (1)\n      Tests  1 failed | 2 passed (3)",
    ),
    (
        "pnpm exec jest",
        "Tests:       3 passed, 3 total",
        "Tests:       1 failed, 2 passed, 3 total",
    ),
    ("npm test", "  3 passing (4ms)", "  2 passing (4ms)\n  1 failing"),
    ("node --test", "# pass 3\n# fail 0", "# pass 2\n# fail 1"),
    ("bun test", " 3 pass\n 0 fail", " 2 pass\n 1 fail"),
    ("npx tsc --noEmit", "", "src/a.ts(3,1): error TS2304: Cannot find name 'b'."),
    ("npm run lint", "\n> a@1.0.0 lint\n> eslint .", "✖ 2 problems (2 errors, 0 warnings)"),
    ("yarn build", "✓ built in 1.2s", "error during build:\nCould not resolve \"./b\""),
    (
        "npx biome check",
        "Checked 6 files in 4ms. No fixes applied.",
        "Checked 6 files in 4ms. No fixes applied.\nFound 1 error.",
    ),
    ("uv run pytest -q", "3 passed in 0.02s", "1 failed, 2 passed in 0.02s"),
    (
        "env CI=1 python -m unittest",
        "Ran 3 tests in 0.001s\n\nOK",
        "Ran 3 tests in 0.001s\n\nFAILED (errors=1)",
    ),
    (
        "poetry run mypy .",
        "Success: no issues found in 3 source files",
        "Found 1 error in 1 file (checked 3 source files)",
    ),
    ("ruff check", "All checks passed!", "Found 2 errors."),
    ("pyright", "0 errors, 0 warnings, 0 informations", "1 error, 0 warnings, 0 informations"),
    ("timeout 90 go test ./...", "ok  \ta/b\t0.01s", "ok  \ta/b\t0.01s\nFAIL\ta/c\t0.01s\nFAIL"),
    ("go vet ./...", "", "./a.go:3:2: undefined: b"),
    ("golangci-lint run", "0 issues.", "2 issues:\n* errcheck: 2"),
    (
        "./mvnw -q verify",
        "[INFO] Tests run: 3, Failures: 0, Errors: 0\n[INFO] BUILD SUCCESS",
        "[ERROR] Tests run: 3, Failures: 1, Errors: 0\n[INFO] BUILD FAILURE",
    ),
    (
        "./gradlew test",
        "BUILD SUCCESSFUL in 2s",
        "3 tests completed, 1 failed\n\nBUILD FAILED in 2s",
    ),
    ("javac A.java", "", "A.java:3: error: cannot find symbol\n1 error"),
    ("bundle exec rspec", "3 examples, 0 failures", "3 examples, 1 failure"),
    (
        "bin/rails test",
        "3 runs, 3 assertions, 0 failures, 0 errors, 0 skips",
        "3 runs, 2 assertions, 0 failures, 1 errors, 0 skips",
    ),
    (
        "bundle exec rubocop",
        "3 files inspected, no offenses detected",
        "3 files inspected, 2 offenses detected",
    ),
    (
        "vendor/bin/phpunit",
        "OK (3 tests, 3 assertions)",
        "FAILURES!\nTests: 3, Assertions: 3, Failures: 1.",
    ),
    (
        "php artisan test",
        "  Tests:    3 passed (3 assertions)",
        "  Tests:    1 failed, 2 passed (3 assertions)",
    ),
    ("vendor/bin/phpstan analyse", " [OK] No errors", " [ERROR] Found 1 error"),
    (
        "dotnet test",
        "Passed!  - Failed:     0, Passed:     3",
        "Failed!  - Failed:     1, Passed:     2",
    ),
    (
        "dotnet build",
        "Build succeeded.\n    0 Warning(s)\n    0 Error(s)",
        "Build FAILED.\n    0 Warning(s)\n    1 Error(s)",
    ),
    (
        "swift test",
        "\t Executed 3 tests, with 0 failures (0 unexpected) in 0.1 seconds",
        "\t Executed 3 tests, with 1 failure (0 unexpected) in 0.1 seconds",
    ),
    ("swift build", "Build complete! (1.2s)", "/r/a.swift:3:1: error: cannot find 'b' in scope"),
    ("xcodebuild -scheme A test", "** TEST SUCCEEDED **", "** TEST FAILED **"),
    ("gcc -Wall a.c", "", "a.c:3:5: error: 'b' undeclared"),
    ("cmake --build build", "[100%] Built target a", "gmake: *** [Makefile:91: all] Error 2"),
    (
        "ctest",
        "100% tests passed, 0 tests failed out of 3",
        "67% tests passed, 1 tests failed out of 3",
    ),
];

fn traced(command: &str, output: &str, code: i32) -> String {
    steps(&trace_of(&Claude::new("/r").bash(command, output, code).records)).remove(0)
}

#[test]
fn the_usual_checks_of_each_language_are_understood() {
    assert_all(CHECKS.iter().flat_map(|&(command, passes, fails)| {
        let piped = format!("{command} 2>&1 | tail -20");
        [
            (command, traced(&piped, passes, 0), "check passed"),
            (command, traced(&piped, fails, 0), "check failed"),
            (command, traced(command, "", 1), "check failed, failed"),
        ]
    }));
}

#[test]
fn what_only_looks_like_a_check_is_none() {
    let cases = [
        ("pytest --collect-only", "3 tests collected", 0, ""),
        ("npm install && npm run dev", "added 3 packages", 0, ""),
        ("cargo run -- test", "", 0, ""),
        ("pytest", "bash: pytest: command not found", 127, "failed"),
        ("npm run lint", "npm error Missing script: \"lint\"", 1, "failed"),
        ("pytest | head -1", "=== test session starts ===", 0, "check unknown"),
    ];
    assert_all(cases.map(|(command, output, code, expected)| {
        (command, traced(command, output, code), expected)
    }));
}

#[test]
fn programs_that_tests_cannot_count_on_are_read_from_their_usual_output() {
    let cases = [
        (
            "rg -n TODO",
            "src/a.rs:3:// TODO\nmy notes.md:1:TODO",
            0,
            "hit src/a.rs 3, hit my notes.md 1",
        ),
        (
            "rg --heading -n -g '*.rs' TODO src",
            "src/a.rs\n3:// TODO\n9:// TODO",
            0,
            "hit src/a.rs 3 9",
        ),
        ("rg -n TODO src/a.rs", "3:// TODO", 0, "hit src/a.rs 3"),
        ("rg --files | rg test", "tests/a.rs", 0, ""),
        ("rg TODO", "", 1, ""),
        (
            "mypy . | tail; grep -n x a.py",
            "There are no .py[i] files\n3:x",
            0,
            "hit a.py 3, check unknown",
        ),
        ("go vet 2>&1 | head; grep -n x a.go", "3:x", 0, "hit a.go 3, check passed"),
        ("go vet 2>&1 | head; true", "vet: a.go:3:1: undefined: b", 0, "check failed"),
        ("head -1 a; echo ===; head -1 b", "a\n(eval):1: == not found", 1, "read a 1, failed"),
        ("for f in *.md; do cat $f; done; rm a", "zsh:1: no matches found: *.md", 1, "failed"),
        ("cat *.md; rm a", "zsh:1: no matches found: *.md", 0, "delete a"),
        (
            "go test ./... 2>&1 | grep -v '^ok\\|no test files'; echo done",
            "done",
            0,
            "check passed",
        ),
        ("go test ./... 2>&1 | grep -v ^ok | head", "FAIL\ta/b\t0.1s", 0, "check failed"),
        ("go test ./... 2>&1 | grep -v FAIL; echo done", "done", 0, "check unknown"),
        ("sed -i '' 's/a/b/' a.txt", "", 0, "edit a.txt"),
        ("gofmt -w a.go; gofmt -l b.go", "", 0, "edit a.go?"),
        ("npx prettier --write a.ts b.ts", "a.ts 3ms\nb.ts 2ms (unchanged)", 0, "edit a.ts?"),
        (
            "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.md\n+a\n*** End Patch\nEOF",
            "Success.",
            0,
            "create a.md",
        ),
    ];
    assert_all(cases.map(|(command, output, code, expected)| {
        (command, traced(command, output, code), expected)
    }));
}
