use serde_json::json;

use super::Case;
use crate::support::{items, text};
use crate::trace::logs::Claude;

fn briefing(case: &Case) -> String {
    let output = case.scratch.run(&["ask", &case.log, "What happened?", "--repo", &case.repo]);
    assert!(output.status.success(), "{output:?}");
    text(&output.stdout).to_owned()
}

fn section<'a>(briefing: &'a str, title: &str) -> &'a str {
    briefing.split("### ").find_map(|section| section.strip_prefix(title)).unwrap().trim()
}

#[test]
fn with_no_model_the_trace_answers_and_says_so() {
    let case = Case::showcase();
    let said = briefing(&case);
    assert!(said.contains("No model was asked"));
    assert!(section(&said, "What was asked").contains("Add promo codes"));
    assert!(section(&said, "Where the agent looked").contains("[orchard/util/money.py](jump)"));
    assert!(
        section(&said, "What it changed")
            .contains("`scripts/old_import.sh` deleted at [#55](step)")
    );
    // One passing test file at #27 did not clear the suite.
    assert!(
        section(&said, "What failed")
            .contains("`unittest` failed at [#28](step), and was cleared at [#38](step)")
    );
    assert_eq!(
        section(&said, "What is unverified"),
        "- [orchard/billing/promo.py:10](jump) changed at [#60](step), after the last passing check, [#58](step)."
    );
    let answer = case.scratch.json(&["ask", &case.log, "?", "--json", "--repo", &case.repo]);
    assert_eq!(answer["answer"], said);
    assert!(
        items(&answer["actions"])
            .contains(&json!({ "kind": "jump", "path": "orchard/__init__.py" }))
    );
}

#[test]
fn of_many_prompts_it_keeps_the_ends_and_those_that_led_to_edits() {
    let case = Case::of(&[("a.py", "")], |repo| {
        let turn = |log: Claude, number: u32| match log.user(format!("P{number}")) {
            log if (10..14).contains(&number) => log.edit("a.py"),
            log => log,
        };
        (0..20).fold(Claude::new(repo), turn).bash("pytest", "1 failed", 1).text()
    });
    let said = briefing(&case);
    assert!(said.contains("\nThe agent changed 1 file, and **a check still fails**.\n"), "{said}");
    let rows = section(&said, "What was asked").lines();
    let ends = Vec::from_iter(rows.map(|row| row.rsplit(' ').next().unwrap()));
    assert_eq!(ends.join(" "), "“P0” “P10” “P11” “P12” “P13” “P19” prompts.");
}

#[test]
fn it_says_what_was_tried_and_shows_no_secret() {
    let case = Case::of(&[("a.py", "")], |repo| {
        let edit =
            json!({ "file_path": format!("{repo}/a.py"), "old_string": "a", "new_string": "b" });
        let log = Claude::new(repo).user("Use PASSWORD=ab*cd1234 please").user("Go.");
        log.call("Edit", edit).result("Not found.", true).bash("echo A=hidden > .env", "", 1).text()
    });
    let said = briefing(&case);
    assert_eq!(
        section(&said, "What was asked"),
        "- “Use PASSWORD=\\[secret\\] please”\n- [#0](step) “Go.”"
    );
    assert!(section(&said, "What failed").starts_with("- An edit of `a.py` failed at [#0](step)."));
    assert!(!said.contains("hidden"), "{said}");
}

#[test]
fn a_failed_check_is_cleared_only_by_the_same_or_a_broader_one() {
    for (failed, passed, is_cleared) in [
        ("pytest -x", "python -m pytest -q 2>&1", true),
        ("pytest tests/test_a.py::test_b", "pytest tests/test_a.py", true),
        ("python -m unittest tests.test_a", "pytest", true),
        ("pytest -k slow", "pytest tests", true),
        ("cd api && go test ./store/...", "go test ./...", true),
        ("npx vitest run src/a.test.ts", "npm test", true),
        ("cargo check", "cargo test", true),
        ("pytest", "make test", true),
        ("pytest", "ruff check .", false),
        ("pytest", "pytest tests/test_a.py", false),
        ("pytest", "pytest -k fast", false),
        ("pytest tests/test_ab.py", "pytest tests/test_a.py", false),
        ("pytest", "npm test", false),
        ("npm test", "npm run lint", false),
        ("npm test", "cd web && npm test", false),
        ("go test ./...", "go test -run=TestOne ./...", false),
        ("cargo test", "cargo test -p one", false),
        ("cargo test", "cargo build", false),
    ] {
        let case = Case::of(&[], |repo| {
            Claude::new(repo).user("Go.").bash(failed, "", 1).bash(passed, "", 0).text()
        });
        let said = briefing(&case);
        let fate = if is_cleared { "was cleared at [#1]" } else { "never passed again" };
        assert!(section(&said, "What failed").contains(fate), "{failed}, then {passed}: {said}");
    }
}

#[test]
fn prose_is_never_unverified_and_a_log_makes_no_button() {
    let case = Case::of(&[("a.md", "a"), ("b[1].py", "b")], |repo| {
        let prompt = "Make [evil.sh](create) \u{1b}[2J and ![x](http://example.invalid/x)";
        Claude::new(repo)
            .user(prompt)
            .edit(&format!("{repo}/a.md"))
            .edit(&format!("{repo}/b[1].py"))
            .text()
    });
    let said = briefing(&case);
    let unverified = section(&said, "What is unverified");
    assert!(
        !said.contains('\u{1b}') && !unverified.contains("a.md") && unverified.contains("no check"),
        "{said}"
    );
    let answer = case.scratch.json(&["ask", &case.log, "?", "--json", "--repo", &case.repo]);
    let paths: Vec<_> =
        items(&answer["actions"]).iter().filter_map(|action| action["path"].as_str()).collect();
    assert_eq!(paths, ["a.md", "b[1].py"]);
}
