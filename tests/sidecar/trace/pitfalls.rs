//! Seventeen ways in which log viewers have failed their users. R2 is among the map's hazards.

use serde_json::{Value, json};

use super::logs::*;
use super::{sessions_in, steps, trace_of};
use crate::support::{Scratch, column, items};

const PROJECTS: &str = "home/.claude/projects";
const DAY: &str = "home/.codex/sessions/2026/01/01";

#[test]
fn r1_a_patch_in_a_script_is_one_edit_with_or_without_its_record() {
    let source = r#"const patch="*** Begin Patch\n*** Update File: a.go\n@@\n-a\n+b\n*** End Patch";await tools.apply_patch(patch)"#;
    let [call, output] = script("c", source, "{}");
    let change =
        json!({ "/r/a.go": { "type": "update", "unified_diff": "@@ -3 +3 @@\n-a\n+b\n" } });
    let end = json!({ "type": "patch_apply_end", "call_id": "exec-1", "success": true, "changes": change });

    assert_eq!(steps(&trace_of(&rollout("t", [call.clone(), output.clone()]))), ["edit a.go"]);
    let recorded = trace_of(&rollout("t", [call, codex("event_msg", end), output]));
    assert_eq!(steps(&recorded), ["edit a.go 3"]);
    assert_eq!(recorded["stats"]["maxEditsPerFile"], 1);
}

#[test]
fn r3_a_paginated_log_has_its_prompts() {
    let item =
        json!({ "type": "UserMessage", "content": [{ "type": "text", "text": "fix login" }] });
    let completed = codex("event_msg", json!({ "type": "item_completed", "item": item }));
    let trace = trace_of(&[meta("t", json!({ "history_mode": "paginated" })), completed]);
    assert_eq!(
        (&trace["stats"]["userTurns"], &trace["session"]["title"]),
        (&json!(1), &json!("fix login"))
    );
}

#[test]
fn r4_a_fork_counts_only_its_own_work() {
    let usage = json!({ "input_tokens": 500, "output_tokens": 5 });
    let count = json!({ "type": "token_count", "info": { "last_token_usage": usage, "total_token_usage": usage } });
    let metas = [meta("child", json!({ "forked_from_id": "parent" })), meta("parent", json!({}))];
    let (copied, own) =
        (exec_command("old", "cat a", "a\n", 0), exec_command("new", "cat b", "b\n", 0));
    let later =
        own.clone().map(|record| with(record, json!({ "timestamp": "2026-01-01T00:00:09Z" })));
    let trace = trace_of(&[&metas[..], &copied, &[codex("event_msg", count)], &later].concat());
    assert_eq!(
        (&trace["session"]["id"], &trace["stats"]["tokens"]),
        (&json!("child"), &Value::Null)
    );
    assert_eq!(steps(&trace), ["read b"]);

    // With no pause to go by, the parent's own log tells the copies.
    let scratch = Scratch::new();
    scratch.write(
        &format!("{DAY}/{}", rollout_name("parent")),
        lines(&rollout("parent", copied.clone())),
    );
    let child = scratch
        .write(&format!("{DAY}/{}", rollout_name("child")), lines(&[metas, copied, own].concat()));
    assert_eq!(steps(&scratch.json(&["trace", &child])), ["read b"]);
}

#[test]
fn r5_a_backgrounded_session_is_whole_and_linked_to_its_original() {
    for is_marked in [false, true] {
        let scratch = Scratch::new();
        let session = |id: &str, fields: Value| {
            let mut log = Claude::new("/r");
            log.common = with(log.common, with(json!({ "sessionId": id }), fields));
            log.user("Look.").read("/r/a")
        };
        let mut original = session("A", json!({}));
        original.records.extend(
            is_marked.then(|| json!({ "type": "continued-in", "continuedInSessionId": "B" })),
        );
        let copy = session("B", json!({ "sessionKind": "bg" })).read("/r/b");
        let copy = copy.having(json!({ "timestamp": "2026-01-02T00:00:00Z" }));
        scratch.write(&format!("{PROJECTS}/-r/A.jsonl"), original.text());
        let copy = scratch.write(&format!("{PROJECTS}/-r/B.jsonl"), copy.text());

        let sessions = sessions_in(&scratch);
        let links: Value =
            items(&sessions).iter().map(|one| json!([one["id"], one["continues"]])).collect();
        assert_eq!(links, json!([["B", "claude-code:A"], ["A", null]]));
        assert_eq!(steps(&scratch.json(&["trace", &copy])), ["read a", "read b"]);
    }
}

#[test]
fn r6_records_that_a_resume_repeats_count_once() {
    let log = Claude::new("/r").record(json!({ "type": "system", "subtype": "compact_boundary" }));
    let log = log.user("Go on.").read("/r/a");
    let trace = trace_of(&[log.records.clone(), log.records].concat());
    assert_eq!(column(&trace["marks"], "type"), ["compaction", "user-message"]);
    assert_eq!(steps(&trace), ["read a"]);
}

#[test]
fn r7_a_reply_on_two_lines_has_its_call_and_its_tokens_once() {
    let line = |block: Value, output: u32| {
        let usage =
            json!({ "input_tokens": 7, "cache_read_input_tokens": 100, "output_tokens": output });
        json!({ "type": "assistant", "message": { "id": "m", "content": [block], "usage": usage } })
    };
    let log = Claude::new("/r").record(line(json!({ "type": "text", "text": "So." }), 1));
    let log =
        log.record(line(json!({ "type": "tool_use", "id": "t", "name": "Glob", "input": {} }), 90));
    let trace = trace_of(&log.records);
    assert_eq!(trace["stats"]["tokens"], json!({ "input": 107, "cached": 100, "output": 90 }));
    assert_eq!(column(&trace["events"], "tool"), ["Glob"]);
}

#[test]
fn r8_a_huge_line_loses_nothing() {
    let scratch = Scratch::new();
    let log = Claude::new("/r")
        .user("Dump it.")
        .call("WebFetch", json!({}))
        .result("HUGE", false)
        .read("/r/a");
    let log = scratch.write(
        &format!("{PROJECTS}/-r/s.jsonl"),
        log.text().replace("HUGE", &"x".repeat(50_000_000)),
    );
    let trace = scratch.json(&["trace", &log]);
    assert_eq!(
        (steps(&trace), &trace["events"][0]["resultBytes"]),
        (vec!["".into(), "read a".into()], &json!(50_000_000))
    );
    assert_eq!(column(&sessions_in(&scratch), "title"), ["Dump it."]);
}

#[test]
fn r9_a_lone_surrogate_costs_one_character() {
    let scratch = Scratch::new();
    let log = Claude::new("/r").user("PROMPT").bash("cat a", "RESULT", 0).text();
    let log = log.replace("PROMPT", r"x\ud83d \udcb2 \ud83d\udcb2").replace("RESULT", r"x\ud83d");
    let trace = scratch.json(&["trace", &scratch.write("log", log)]);
    assert_eq!(trace["session"]["title"], "x\u{fffd} \u{fffd} 💲");
    assert_eq!(steps(&trace), ["read a"]);
}

#[test]
fn r10_a_packed_rollout_is_listed_and_its_plain_twin_wins() {
    let scratch = Scratch::new();
    let (name, log) = (format!("{DAY}/{}", rollout_name("t")), lines(&rollout("t", [])));
    let packed =
        scratch.write(&format!("{name}.zst"), zstd::encode_all(log.as_bytes(), 0).unwrap());
    assert_eq!(column(&sessions_in(&scratch), "path"), [packed]);
    let plain = scratch.write(&name, log);
    assert_eq!(column(&sessions_in(&scratch), "path"), [plain]);
}

#[test]
fn r11_an_archived_rollout_is_listed_once() {
    let scratch = Scratch::new();
    for folder in ["home/.codex/archived_sessions", DAY] {
        scratch.write(&format!("{folder}/{}", rollout_name("t")), lines(&rollout("t", [])));
        assert_eq!(column(&sessions_in(&scratch), "id"), ["t"]);
    }
}

#[test]
fn r12_a_removed_worktree_counts_as_its_repository() {
    for cwd in ["/r/.claude/worktrees/x", "/r.worktrees/x"] {
        let scratch = Scratch::new();
        let log = Claude::new(cwd).user("Edit.").edit(&format!("{cwd}/a.ts")).edit("/r/a.ts");
        let log = scratch.write(&format!("{PROJECTS}/x/s.jsonl"), log.text());
        assert_eq!(column(&sessions_in(&scratch), "project"), ["/r"]);
        assert_eq!(steps(&scratch.json(&["trace", &log])), ["edit a.ts", "edit a.ts"]);
    }
}

#[test]
fn r13_the_project_comes_from_the_records_not_from_their_folder() {
    let scratch = Scratch::new();
    let projects = [
        ("C--w-my-app", r"C:\w\my-app"),
        ("-u-j-d-p", "/u/j.d/p"),
        ("-u---", "/u/苹果"),
        ("-u---", "/u/香蕉"),
    ];
    for (id, (folder, cwd)) in projects.iter().enumerate() {
        let log = Claude::new(cwd).user("Hello.").having(json!({ "sessionId": id.to_string() }));
        scratch.write(&format!("{PROJECTS}/{folder}/{id}.jsonl"), log.text());
    }
    let sessions = sessions_in(&scratch);
    let mut found = column(&sessions, "project");
    found.sort_unstable();
    assert_eq!(found, ["/u/j.d/p", "/u/苹果", "/u/香蕉", "C:/w/my-app"]);
}

#[test]
fn r14_the_spellings_of_a_windows_path_are_one_root() {
    let windows =
        Claude::new(r"\\?\C:\r").edit(r"c:\r\a.ts").edit(r"C:\R\A.ts").edit(r"\\?\C:\r\a.ts");
    let trace = trace_of(&windows.records);
    assert_eq!((&trace["root"], steps(&trace)), (&json!("C:/r"), vec!["edit a.ts".to_owned(); 3]));
    let mounted = Claude::new("/mnt/c/Users/Me").edit("/mnt/c/users/me/a.ts");
    assert_eq!(steps(&trace_of(&mounted.records)), ["edit a.ts"]);
    let linux = Claude::new("/r").edit("/R/a.ts");
    assert_eq!(steps(&trace_of(&linux.records)), ["edit /R/a.ts in other"]);
}

#[test]
fn r15_injected_text_is_no_title() {
    let title = |records: &[Value]| trace_of(records)["session"]["title"].take();
    let claude = Claude::new("/r")
        .user("<local-command-caveat>Caveat</local-command-caveat>")
        .user("fix login");
    assert_eq!(title(&claude.records), "fix login");
    assert_eq!(
        title(&claude.record(json!({ "type": "ai-title", "aiTitle": "Login" })).records),
        "Login"
    );
    let said = |text: &str| {
        codex(
            "response_item",
            json!({ "type": "message", "role": "user", "content": [{ "text": text }] }),
        )
    };
    assert_eq!(
        title(&[meta("t", json!({})), said("# AGENTS.md instructions for /r"), said("fix login")]),
        "fix login"
    );
}

#[test]
fn r16_only_its_own_subagents_are_attached() {
    let scratch = Scratch::new();
    for (session, agent) in [("s", "a"), ("other", "b")] {
        let mut log = Claude::new("/r");
        log.common = with(
            log.common,
            json!({ "sessionId": session, "agentId": agent, "isSidechain": true }),
        );
        let name = format!("{PROJECTS}/-r/{session}/subagents/agent-{agent}.jsonl");
        scratch.write(&name, log.user("Look.").read("/r/a").text());
    }
    let parent =
        Claude::new("/r").call("Agent", json!({ "description": "Survey" })).result("Done.", false);
    let parent = parent.having(json!({ "toolUseResult": { "agentId": "a" } }));
    let trace =
        scratch.json(&["trace", &scratch.write(&format!("{PROJECTS}/-r/s.jsonl"), parent.text())]);
    let [agent] = items(&trace["agents"]) else { panic!("{trace}") };
    assert_eq!(json!([agent["id"], agent["label"], agent["launchSeq"]]), json!(["a", "Survey", 0]));
    assert_eq!(steps(agent), ["read a"]);
}

#[test]
fn r17_gemini_is_listed_and_its_rewound_steps_stay_as_undone() {
    let scratch = Scratch::new();
    let edit = |id: &str| {
        let call = json!({ "id": id, "name": "replace", "args": { "file_path": id }, "status": "success" });
        json!({ "id": id, "type": "gemini", "timestamp": TIME, "model": "g", "toolCalls": [call] })
    };
    let records = [
        json!({ "sessionId": "x", "projectHash": "h" }),
        json!({ "id": "m0", "type": "user", "content": "Edit both." }),
        edit("m1"),
        edit("m2"),
        json!({ "$set": { "lastUpdated": TIME } }),
        json!({ "$rewindTo": "m2" }),
        edit("m3"),
    ];
    let log = scratch.write("home/.gemini/tmp/p/chats/session-x.jsonl", lines(&records));
    assert_eq!(column(&sessions_in(&scratch), "key"), ["gemini:x"]);
    assert_eq!(steps(&scratch.json(&["trace", &log])), ["edit m1", "edit m2, undone", "edit m3"]);
}
