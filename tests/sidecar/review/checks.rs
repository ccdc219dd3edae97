//! `failing-check` and `unverified-edit`.

use serde_json::json;

use super::{FAILED, NOTHING, PASSED, Session, of_kind};
use crate::support::{Client, Listener, column};

#[test]
fn a_failed_check_leads_to_the_line_that_its_output_names() {
    let output = format!("src/a.py:1: in total\nsite-packages/b.py:9: in call\n{FAILED}");
    let session = Session::among(&["src/a.py"]).fail("pytest", &output).fail("pytest", &output);
    let report = session.report(&[]);
    let [finding] = of_kind(&report, "failing-check")[..] else { panic!("{report}") };
    assert_eq!(
        finding["message"],
        "`pytest` failed 2 times, last at `#1`, and did not pass afterwards."
    );
    assert_eq!(
        json!([
            finding["severity"],
            finding["paths"],
            finding["steps"],
            finding["evidence"][1]["lines"]
        ]),
        json!(["high", ["src/a.py"], [{ "seq": 0 }, { "seq": 1 }], [1, 1]])
    );
    assert_eq!(report["checks"], json!({ "state": "failing", "position": 1, "command": "pytest" }));
}

#[test]
fn only_the_same_or_a_broader_check_clears_a_failure() {
    for (failed, passed, is_cleared) in [
        ("pytest", "python -m pytest -q", true),
        ("pytest tests/test_a.py::test_sum", "pytest tests/test_a.py", true),
        ("pytest -k sum", "pytest", true),
        ("npx vitest run src/a.test.ts", "npm test", true),
        ("go test ./internal/a -run TestSum", "go test ./...", true),
        ("cargo check", "cargo test", true),
        ("pytest", "make test", true),
        ("cd web && npx tsc --noEmit", "npm run check", true),
        ("ruff check api", "make lint", true),
        ("npx tsc --noEmit", "npm run lint", false),
        ("ruff check api", "npm run lint", false),
        ("npx vitest run", "npm run check", false),
        ("pytest", "ruff check .", false),
        ("pytest", "pytest tests/test_b.py", false),
        ("pytest", "pytest -k sum", false),
        ("pytest", "npm test", false),
        ("go test ./...", "go test ./internal/a", false),
        ("cargo test", "cargo check", false),
        ("cargo test", "cargo test -p one", false),
        ("cargo test", "cargo test --workspace --all-features", true),
        ("cargo test", "cargo test -- --include-ignored", true),
        ("cargo test --no-run", "cargo test", true),
        ("cargo check", "cargo test --no-run", true),
        ("cargo test", "cargo test --no-run", false),
        ("cargo test", "cargo test -- --ignored", false),
        ("go test ./a", "go test -c ./a", false),
        ("go test ./...", "go test ./... -skip=TestSum", false),
        ("pytest", "pytest --ignore-glob='*a.py'", false),
        ("jest", "jest --testPathIgnorePatterns=a", false),
        ("jest", "jest --shard=1/2", false),
        ("mvn verify", "mvn verify -DskipTests", false),
        ("cd api && npm test", "cd web && npm test", false),
    ] {
        let session = Session::among(&["api/a.ts", "web/a.ts"]).fail(failed, "").run(passed, "");
        assert_eq!(session.said("failing-check").is_empty(), is_cleared, "{failed}, then {passed}");
    }
}

#[test]
fn a_pipe_hides_no_failure_and_other_commands_are_no_checks() {
    assert_eq!(Session::on(&[]).run("pytest | tail -5", FAILED).said("failing-check").len(), 1);
    let others = Session::on(&[]).fail("grep -r x .", "").run("cat ci.log", FAILED);
    assert_eq!(others.said("failing-check"), NOTHING);
}

#[test]
fn a_check_that_found_nothing_to_look_at_neither_fails_nor_clears() {
    for (command, output) in [
        ("pytest -m unit", "collected 9 items / 9 deselected / 0 selected\n9 deselected in 0.5s"),
        ("pytest tset", "ERROR: file or directory not found: tset"),
        (
            "ruff check b.py",
            "b.py:1:1: E902 No such file or directory (os error 2)\nFound 1 error.",
        ),
        ("go test ./a/... b_test.go", "named files must be .go files: ./a/...\nFAIL"),
        ("npx vitest run b", "No test files found, exiting with code 1"),
    ] {
        assert_eq!(Session::on(&[]).fail(command, output).said("failing-check"), NOTHING);
    }
    let emptied =
        Session::on(&[]).fail("pytest", FAILED).run("pytest | tail", "no tests ran in 0.1s");
    assert_eq!(emptied.said("failing-check").len(), 1);
}

#[test]
fn runs_of_one_tool_make_one_finding() {
    let session =
        Session::on(&[]).fail("pytest a", FAILED).fail("pytest b", FAILED).fail("ruff check", "");
    let report = session.report(&[]);
    let [_, both] = of_kind(&report, "failing-check")[..] else { panic!("{report}") };
    assert!(both["message"].as_str().unwrap().ends_with(". 1 similar check still fails too."));
    assert_eq!(column(&both["evidence"], "note"), ["It failed here.", "`pytest a` failed here."]);
}

#[test]
fn a_path_from_a_package_is_the_only_file_that_ends_so_or_the_only_such_edited_one() {
    let files = ["one/src/a.ts", "two/src/a.ts", "two/src/b.ts", "two/resrc/b.ts"];
    let output = "src/a.ts(1,1): error TS1\n./src/b.ts(1,1): error TS2";
    let named = |session: Session| session.fail("npm run build", output).named("failing-check");
    assert_eq!(named(Session::among(&files)), ["two/src/b.ts"]);
    assert_eq!(named(Session::among(&files).mend(files[1])), ["two/src/a.ts", "two/src/b.ts"]);
}

#[test]
fn code_and_configuration_after_the_last_pass_are_unverified_and_prose_is_not() {
    let session = Session::among(&["a.py", "b.py", "pyproject.toml", "README.md", "docs/a.rst"]);
    let session = session.mend("a.py").run("pytest", PASSED).mend("pyproject.toml").mend("b.py");
    let session = session.mend("README.md").mend("docs/a.rst");
    assert_eq!(
        session.said("unverified-edit"),
        ["`b.py` and `pyproject.toml` changed after the last passing check, `#2`."]
    );
    let report = session.run("pytest", PASSED).report(&[]);
    assert_eq!(json!([report["findings"], report["checks"]["state"]]), json!([[], "passed"]));
}

#[test]
fn a_failed_check_verifies_nothing() {
    let session = Session::among(&["a.py"]).mend("a.py");
    assert_eq!(
        session.said("unverified-edit"),
        ["`a.py` changed, and the log shows no test, build or lint."]
    );
    assert_eq!(session.fail("pytest", FAILED).named("unverified-edit"), ["a.py"]);
}

#[test]
fn what_left_no_change_is_not_unverified() {
    let session = Session::among(&["a.py"]).fail_to_edit("a.py", "z");
    let session = session.create("probe.py", "print(1)\n").remove("probe.py");
    assert_eq!(session.said("unverified-edit"), NOTHING);
}

#[test]
fn a_check_whose_verdict_is_hidden_silences_the_finding_and_says_so() {
    let report = Session::among(&["a.py"])
        .mend("a.py")
        .run("pytest >/dev/null 2>&1; echo done", "done")
        .report(&[]);
    assert_eq!(json!([report["findings"], report["checks"]["state"]]), json!([[], "unknown"]));
    assert!(report["limits"][0].as_str().unwrap().contains("omits the verdict"));
}

#[test]
fn findings_keep_up_with_a_log_that_grows() {
    let session = Session::on(&[]).fail("pytest", FAILED);
    let mut editor = Listener::start(&session.scratch, &[]);
    let replay = json!({ "replay": editor.ui("open", session.source()).unwrap()["replay"] });
    editor.ui("follow", replay.clone()).unwrap();
    assert_eq!(of_kind(&editor.ui("review", replay.clone()).unwrap(), "failing-check").len(), 1);
    let session = session.run("pytest", PASSED);
    session.log();
    while editor.notice("grown")["header"]["stepCount"] != 2 {}
    assert_eq!(editor.ui("review", replay).unwrap()["findings"], json!([]));
}

#[test]
fn code_and_configuration_count_whatever_their_language() {
    let mut code =
        ["Dockerfile.dev", "Gemfile", "a.csproj", "a.proto", "bin/deploy", "schema.prisma"];
    let all = code.iter().chain(&["a.csv", "a.png", "bin/README"]);
    let session = all.fold(Session::on(&[]), |session, path| session.create(path, "x\n"));
    let mut named = session.named("unverified-edit");
    named.sort_unstable();
    code.sort_unstable();
    assert_eq!(named, code);
}
