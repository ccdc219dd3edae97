use serde_json::json;

use super::{NOTHING, Session};
use crate::trace::logs::Claude;

const KIND: &str = "blind-edit";

#[test]
fn an_edit_before_any_read_is_blind_even_if_a_read_follows() {
    let session = Session::among(&["a.py", "b.py"]).edit("a.py").read("a.py").mend("b.py");
    assert_eq!(session.said(KIND), ["`a.py` was changed without being read."]);
    let by_shell = Session::among(&["a.py"]).run("sed -i 's/1/2/' a.py", "");
    assert_eq!(by_shell.named(KIND), ["a.py"]);
}

#[test]
fn a_search_result_is_no_read() {
    let session = Session::among(&["a.py"]).run("grep -rn x .", "./a.py:1:x = 1").edit("a.py");
    assert_eq!(session.said(KIND), ["`a.py` was changed from search results alone."]);
}

#[test]
fn a_file_that_the_agent_has_seen_or_made_is_none() {
    let start = || Session::among(&["a.py", "AGENTS.md"]);
    let diff = "diff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-x = 0\n+x = 1";
    for (case, session) in [
        ("read by the shell", start().run("sed -n 1,9p a.py", "x = 1").edit("a.py")),
        ("shown in a diff", start().run("git diff", diff).edit("a.py")),
        ("attached", start().logged(|log| log.user("See @a.py, please.")).edit("a.py")),
        ("given at the start", start().edit("AGENTS.md")),
        ("created", start().create("new.py", "x = 1\n").edit("new.py")),
        ("perhaps created", start().run("echo 'x = 1' > new.py", "")),
        ("only moved", start().run("mv a.py b.py", "")),
        ("deleted", start().remove("a.py")),
        ("not changed", start().fail_to_edit("a.py", "z")),
    ] {
        assert_eq!(session.said(KIND), NOTHING, "{case}");
    }
}

#[test]
fn a_log_that_lacks_its_start_cannot_tell() {
    let session = Session::among(&["a.py"]).logged(|log| Claude { records: vec![], ..log });
    let report = session.edit("a.py").report(&[]);
    assert!(super::of_kind(&report, KIND).is_empty());
    assert!(report["limits"][0].as_str().unwrap().contains("may lack its start"));
}

#[test]
fn each_agent_reads_for_itself() {
    let session = Session::among(&["a.py", "b.py"]).read("a.py");
    let report = session.delegate(|helper| helper.edit("a.py").mend("b.py")).report(&[]);
    let finding = super::of_kind(&report, KIND)[0];
    assert_eq!(
        json!([finding["paths"], finding["evidence"][0]["step"]]),
        json!([["a.py"], "#a1.0"])
    );
    assert!(finding["steps"][0]["agent"].is_string());
}
