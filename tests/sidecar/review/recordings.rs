use serde_json::json;

use super::{Window, of_kind, texts};
use crate::support::{Scratch, column, fixtures, items, truth};

#[test]
fn the_demo_has_few_findings_and_those_of_its_landmarks() {
    let (scratch, landmarks) = (Scratch::new(), truth("claude/showcase")["landmarks"].take());
    let mut window = Window::on(&scratch, json!({ "kind": "demo" }));
    let scope = json!({ "patterns": ["orchard", "tests", "scripts", "docs/p*.md", "*.md"] });
    let report = window.change("setScope", scope).unwrap();
    assert!(items(&report["findings"]).len() <= 12);
    let named = |kind| {
        let findings = of_kind(&report, kind);
        findings.iter().flat_map(|finding| texts(&finding["paths"])).collect::<Vec<_>>()
    };
    for (kind, landmark) in [
        ("churn", "edited_four_times"),
        ("blind-edit", "edited_unread"),
        ("unverified-edit", "last_edit_untested"),
        ("out-of-scope", "outside_the_task"),
    ] {
        assert!(named(kind).contains(&landmarks[landmark].as_str().unwrap()), "{kind}: {report:#}");
    }
    assert!(texts(&landmarks["created"]).iter().all(|path| !named("blind-edit").contains(path)));
    assert!(column(&report["files"], "path").contains(&landmarks["deleted"].as_str().unwrap()));
}

#[test]
fn one_task_has_the_same_finding_whichever_agent_did_it() {
    for agent in ["claude", "codex", "gemini", "opencode", "pi"] {
        let scratch = Scratch::new();
        let log = scratch.recording(&format!("{agent}/bugfix"));
        let repo = scratch.copy(&fixtures().join("orchard"), "orchard");
        assert_eq!(
            column(
                &scratch.json(&["review", &log, "--repo", &repo, "--json"])["findings"],
                "message"
            ),
            ["`orchard/billing/invoice.py` changed after the last passing check, `#8`."],
            "{agent}"
        );
    }
}
