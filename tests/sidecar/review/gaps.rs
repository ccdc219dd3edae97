//! What a review and the briefing say of a log that is not whole.

use std::fs;

use serde_json::{Value, json};

use super::{FAILED, PASSED, Session, of_kind};
use crate::support::text;

/// The report and the briefing on `log`.
fn told(session: &Session, log: &str, flags: &[&str]) -> (Value, String) {
    let report = session.scratch.json(&[&["review", log, "--json"], flags].concat());
    let briefing = session.scratch.run(&[&["ask", log, "Well?"], flags].concat());
    (report, text(&briefing.stdout).to_owned())
}

/// The same, after each line with `mark` was cut short.
fn told_without(session: &Session, mark: &str) -> (Value, String) {
    let log = session.log();
    let cut = |line: &str| format!("{}\n", if line.contains(mark) { &line[..30] } else { line });
    fs::write(&log, String::from_iter(fs::read_to_string(&log).unwrap().lines().map(cut))).unwrap();
    told(session, &log, &["--repo", &session.root])
}

#[test]
fn an_edit_after_the_last_pass_is_never_called_checked() {
    let passed = || Session::among(&["a.py"]).run("pytest", PASSED);
    let task = json!({ "description": "Look", "prompt": "Look." });
    let lost_subagent = passed().mend("a.py").logged(|log| {
        let log = log.call("Task", task).result("Fine.", false);
        log.having(json!({ "toolUseResult": { "agentId": "gone" } }))
    });
    let unnamed = passed().run("sed -i s/a/b/ src/*.py", "");
    for (session, limit) in [(lost_subagent, "1 subagent"), (unnamed, "does not name")] {
        let (report, briefing) = told(&session, &session.log(), &[]);
        assert_eq!(report["checks"]["state"], "unverified");
        assert!(report["limits"].to_string().contains(limit), "{report}");
        assert!(briefing.contains("some edits came after the last passing check"), "{briefing}");
    }
}

#[test]
fn the_briefing_shares_the_reviews_doubt() {
    let session = Session::among(&["a.py"]).run("pytest", PASSED).mend("a.py");
    let session = session.run("pytest >/dev/null 2>&1; echo done", "done");
    let (report, briefing) = told(&session, &session.log(), &[]);
    assert_eq!(report["checks"]["state"], "unknown");
    assert!(briefing.contains("does not say whether the checks passed"), "{briefing}");
}

#[test]
fn skipped_records_are_owned_up_to() {
    let session = Session::among(&["a.py"]).run("pytest", PASSED).fail("pytest -x", FAILED);
    let (report, briefing) = told_without(&session, "pytest -x");
    for said in [report["limits"].to_string(), briefing] {
        assert!(said.contains("steps may be missing"), "{said}");
    }
}

#[test]
fn no_edit_is_blind_where_its_read_may_be_lost() {
    let (report, _) = told_without(&Session::among(&["a.py"]).mend("a.py"), "\"Read\"");
    let lacks_start = Session::among(&["a.py"]).edit("a.py").logged(|mut log| {
        log.records[0]["parentUuid"] = "earlier".into();
        log
    });
    for report in [report, lacks_start.report(&[])] {
        assert!(of_kind(&report, "blind-edit").is_empty(), "{report}");
        assert!(report["limits"].to_string().contains("no file is said to be unread"), "{report}");
    }
}
