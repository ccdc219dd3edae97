//! Input just past each limit in `docs/assistant.md`.

use serde_json::{Value, json};

use super::{Case, Endpoint, Reply};
use crate::support::text;

#[test]
fn what_is_past_a_limit_is_refused_by_name_and_nothing_is_sent() {
    let (case, endpoint) = (Case::showcase(), Endpoint::new([Reply::says("So.")]));
    let mut page = case.page(&endpoint);
    let past = |bytes: usize| "A".repeat(bytes + 1);
    let attached = |attachment: Value, count| json!({ "attachments": vec![attachment; count] });
    let selection =
        json!({ "kind": "selection", "path": "a", "lines": [1, 1], "text": past(1 << 20) });
    for (method, fields, limit) in [
        ("ask", json!({ "text": past(256 << 10) }), "256 kB"),
        ("ask", attached(json!({ "kind": "file", "path": "Makefile" }), 13), "at most 12"),
        ("ask", attached(json!({ "kind": "picture", "url": past(4 << 20) }), 1), "4 MB"),
        ("ask", attached(selection, 1), "1 MB"),
        ("saveNotes", json!({ "notes": past(64 << 10) }), "64 kB"),
    ] {
        let refusal = page.call(method, fields).unwrap_err();
        assert!(refusal.contains(limit), "{refusal}");
    }
    case.scratch.write("orchard/big.txt", past(2 << 20));
    let preview =
        page.call("previewQuestion", attached(json!({ "kind": "file", "path": "big.txt" }), 1));
    assert!(preview.unwrap()["body"].as_str().unwrap().contains("larger than 2 MB"));
    page.call("ask", json!({ "briefing": true })).unwrap();
    let files = Vec::from_iter((0..51).map(|number| json!({ "path": format!("{number}.py") })));
    let refusal = page.call("create", json!({ "exchange": 0, "files": files })).unwrap_err();
    assert!(refusal.contains("1 to 50") && endpoint.heard().is_empty(), "{refusal}");
}

#[test]
fn an_answer_that_never_ends_is_ended() {
    let case = Case::showcase();
    let more = |reply: Reply, _| reply.delta(json!({ "content": "word ".repeat(2_000) }));
    let one_line = Reply::raw(&format!("data: {}", "a".repeat((2 << 20) + 1)));
    for endless in [(0..105).fold(Reply::stream(), more), one_line] {
        let output = case.ask(&Endpoint::new([endless.held()]), &["--json", "--timeout", "20"]);
        assert!(text(&output.stderr).contains("past 1 MB"), "{}", text(&output.stderr));
    }
}
