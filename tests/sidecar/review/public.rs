//! Published logs on which a rule once said something false.

use std::io::Write;

use crate::support::{Scratch, column, fixtures};

#[test]
fn they_have_just_the_findings_that_were_read_against_them() {
    let folder = fixtures().join("../../../shared/corpus/public");
    if !folder.exists() {
        // Written past the harness, which hides what a passing test prints.
        return writeln!(std::io::stderr(), "SKIPPED: the public logs are not in ../shared")
            .unwrap();
    }
    let misfires = "claude/v1-claude-code-log/-Users-dev-workspace-claude-code-log-sample/\
        37f83ec9-f2ea-42a9-925e-0d5c105cb6e8.jsonl";
    for (log, ids) in [
        (misfires, "test-weakened churn"),
        ("copilot-vscode/git-ai/copilot_session_simple.json", "unverified-edit"),
        ("pi/pi-mono-large/large-session.jsonl", "failing-check:npm-build sensitive:outside churn"),
    ] {
        let report = Scratch::new().json(&["review", folder.join(log).to_str().unwrap(), "--json"]);
        assert_eq!(column(&report["findings"], "id").join(" "), ids, "{log}");
    }
}
