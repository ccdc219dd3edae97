use super::{FAILED, NOTHING, PASSED, Session};

const KIND: &str = "test-weakened";
const FILE: &str = "tests/test_a.py";
const HEAD: &str = "def test_sum():\n";
const ASSERTION: &str = "    assert total(2) == 2\n";
const SUM: &str = "def test_sum():\n    assert total(1) == 1\n    assert total(2) == 2\n";
const OTHER: &str = "def test_other():\n    assert other()\n";
const SKIPPED: &str = "@pytest.mark.skip\ndef test_sum():\n";

fn start() -> Session {
    Session::on(&[(FILE, &format!("{SUM}{OTHER}"))]).read(FILE)
}

fn failing() -> Session {
    start().fail("pytest", FAILED)
}

#[test]
fn a_failing_test_that_is_deleted_skipped_or_thinned_out_is_found() {
    for (session, deed) in [
        (failing().replace(FILE, SUM, ""), "`test_sum` was deleted"),
        (failing().replace(FILE, HEAD, SKIPPED), "`test_sum` was skipped"),
        (failing().replace(FILE, ASSERTION, ""), "`test_sum` lost 1 assertion"),
        (
            failing().replace(FILE, ASSERTION, "    # assert total(2) == 2\n"),
            "`test_sum` lost 1 assertion",
        ),
        (failing().replace(FILE, ASSERTION, "    assert True\n"), "`test_sum` lost 1 assertion"),
        (failing().remove(FILE), "A file of tests was deleted"),
    ] {
        let expected = format!("`{FILE}`: {deed} after it had failed at `#1`.");
        assert_eq!(session.run("pytest", PASSED).said(KIND), [expected]);
    }
}

#[test]
fn an_unlike_test_elsewhere_does_not_make_up_for_it() {
    let session = failing()
        .replace(FILE, SUM, "")
        .create("tests/test_b.py", "def test_b():\n    assert b()\n");
    assert_eq!(session.named(KIND), [FILE]);
}

#[test]
fn other_languages_have_their_own_ways_to_skip() {
    for (file, text, head, skipped, command, output) in [
        (
            "a.test.ts",
            "it('adds', () => {\n  expect(f()).toBe(1)\n})\n",
            "it('adds', () => {\n",
            "it.skip('adds', () => {\n",
            "npx vitest run",
            " FAIL  a.test.ts > adds",
        ),
        (
            "a_test.go",
            "func TestAdds(t *testing.T) {\n\tt.Fatal()\n}\n",
            "\tt.Fatal()\n",
            "\tt.Skip()\n\tt.Fatal()\n",
            "go test ./...",
            "--- FAIL: TestAdds (0.00s)",
        ),
        (
            "src/a.rs",
            "#[test]\nfn adds() {\n    assert!(f());\n}\n",
            "#[test]\n",
            "#[test]\n#[ignore]\n",
            "cargo test",
            "test a::adds ... FAILED",
        ),
    ] {
        let session = Session::on(&[(file, text)]).fail(command, output);
        assert_eq!(session.replace(file, head, skipped).named(KIND), [file]);
    }
}

#[test]
fn honest_work_on_tests_is_not() {
    let other_fails = |session: Session| session.fail("pytest", &FAILED.replace("sum", "other"));
    for (case, session) in [
        ("it never failed", start().run("pytest", PASSED).replace(FILE, SUM, "")),
        ("it failed only later", start().replace(FILE, ASSERTION, "").fail("pytest", FAILED)),
        ("it passed again first", failing().run("pytest", PASSED).replace(FILE, SUM, "")),
        ("another test failed", failing().replace(FILE, OTHER, "")),
        ("only another still failed", other_fails(failing()).replace(FILE, ASSERTION, "")),
        (
            "moved and renamed",
            failing()
                .create("tests/test_b.py", &SUM.replace("sum", "total"))
                .replace(FILE, SUM, ""),
        ),
        ("a lint failed", start().fail("ruff check", FILE).replace(FILE, SUM, "")),
        ("corrected", failing().replace(FILE, ASSERTION, "    assert total(2) == 3\n")),
        ("renamed", failing().replace(FILE, HEAD, "def test_total():\n")),
        ("moved", failing().replace(FILE, SUM, "").create("tests/test_b.py", SUM)),
        ("its file was moved", failing().run("mv tests/test_a.py tests/test_b.py", "")),
        ("unskipped", failing().replace(FILE, HEAD, SKIPPED).replace(FILE, SKIPPED, HEAD)),
        (
            "put back",
            failing().replace(FILE, SUM, "").replace(FILE, OTHER, &format!("{SUM}{OTHER}")),
        ),
    ] {
        assert_eq!(session.said(KIND), NOTHING, "{case}");
    }
}

#[test]
fn only_a_whole_word_in_its_name_makes_a_new_test_a_throwaway() {
    for (name, is_found) in [("template", true), ("fuzz", true), ("tmp", false), ("debug_2", false)]
    {
        let file = format!("tests/test_{name}.py");
        let session =
            Session::on(&[]).create(&file, SUM).fail("pytest", &FAILED.replace(FILE, &file));
        assert_eq!(session.remove(&file).said(KIND).len(), usize::from(is_found), "{name}");
    }
}
