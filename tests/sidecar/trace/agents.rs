//! Gemini CLI, pi, Copilot and Cursor, where no recording shows it, and how every agent is found.

use serde_json::{Value, json};

use super::logs::{Claude, TIME, lines, rollout, rollout_name, with};
use super::{sessions_in, steps, trace_of};
use crate::support::{Client, Editor, Scratch, column, fixtures, truth};

fn gemini_session() -> Value {
    let call = |name: &str, args: Value, status: &str, output: &str| {
        let result = json!([{ "functionResponse": { "response": { "output": output } } }]);
        json!({ "id": output, "name": name, "args": args, "status": status, "result": result })
    };
    let shell = |status, output| {
        call("run_shell_command", json!({ "command": "rm a", "directory": "sub" }), status, output)
    };
    let calls = [
        shell(
            "success",
            "Command: rm a\nDirectory: sub\nOutput: (empty)\nError: (none)\nExit Code: 0\nSignal: (none)",
        ),
        shell("success", "Output: rm: a: Permission denied\nExit Code: 1\nProcess Group PGID: 7"),
        shell("cancelled", "[Operation Cancelled] Reason: User denied execution."),
        call(
            "search_file_content",
            json!({ "pattern": "x", "path": "sub" }),
            "success",
            "---\nFile: b.py\nL4: x\nL5- y\n---",
        ),
    ];
    let messages = json!([{ "id": "1", "type": "user", "content": "Tidy." }, { "id": "2", "type": "gemini", "toolCalls": calls }]);
    json!({ "sessionId": "g", "projectHash": "h", "startTime": TIME, "messages": messages })
}

#[test]
fn gemini_once_wrote_one_document() {
    let scratch = Scratch::new();
    scratch.write("home/.gemini/projects.json", r#"{"projects": {"/r": "p"}}"#);
    for text in [
        format!("\u{feff}{:#}", gemini_session()).replace('\n', "\r\n"),
        gemini_session().to_string(),
    ] {
        let trace = scratch
            .json(&["trace", &scratch.write("home/.gemini/tmp/p/chats/session-g.json", text)]);
        assert_eq!(steps(&trace), ["delete sub/a", "failed", "failed", "hit sub/b.py 4"]);
        assert_eq!(column(&sessions_in(&scratch), "cwd"), ["/r"]);
    }
}

#[test]
fn gemini_adds_notes_to_reads_and_once_compacted_by_setting_all_messages() {
    let call = |name: &str, output: &str| {
        let result = json!([{ "functionResponse": { "response": { "output": output } } }]);
        json!({ "id": name, "name": name, "args": { "file_path": "/r/a" }, "status": "success", "result": result })
    };
    let calls = [
        call("read_file", "one\ntwo\n\n\n--- Newly Discovered Project Context ---\nNotes."),
        call(
            "read_many_files",
            "--- /r/b ---\n\n[WARNING: This file was truncated.]\n--- /r/c ---",
        ),
    ];
    let reply = json!({ "id": "s", "type": "gemini", "content": [{ "text": "Got it. Thanks for the additional context!" }] });
    let trace = trace_of(&[
        json!({ "sessionId": "g", "projectHash": "h" }),
        json!({ "id": "1", "type": "gemini", "toolCalls": calls }),
        json!({ "$set": { "messages": [reply] } }),
        json!({ "$set": { "messages": [reply] } }),
    ]);
    let [read, many] = [0, 1].map(|seq| &trace["events"][seq]["targets"]);
    assert_eq!(
        json!([
            read[0]["fileLines"],
            many[0]["whole"],
            many[1]["whole"],
            trace["stats"]["compactions"]
        ]),
        json!([2, null, true, 1])
    );
}

fn pi_session() -> Vec<Value> {
    let entry = |id: &str, parent: &str, message: Value| json!({ "type": "message", "id": id, "parentId": parent, "message": message });
    let write = |id: &str, parent: &str, stop: &str| {
        let call = json!({ "type": "toolCall", "id": id, "name": "write", "arguments": { "path": format!("@{id}"), "content": "" } });
        entry(id, parent, json!({ "role": "assistant", "content": [call], "stopReason": stop }))
    };
    let done =
        |id: &str| entry(&format!("{id}!"), id, json!({ "role": "toolResult", "toolCallId": id }));
    vec![
        json!({ "type": "session", "id": "p", "cwd": "/r", "parentSession": "/s/2026-01-01T00-00-00-000Z_old.jsonl" }),
        entry("start", "", json!({ "role": "user", "content": "Write." })),
        write("a", "start", "toolUse"),
        done("a"),
        write("b", "a!", "toolUse"),
        done("b"),
        write("c", "a!", "aborted"),
        json!({ "type": "session_info", "id": "name", "parentId": "c", "name": "Letters" }),
    ]
}

#[test]
fn pi_leaves_branches_behind() {
    let trace = trace_of(&pi_session());
    assert_eq!(steps(&trace), ["edit a", "edit b, undone", "interrupted"]);
    assert_eq!([&trace["session"]["title"], &trace["session"]["continues"]], ["Letters", "pi:old"]);
}

#[test]
fn pi_can_start_over_and_logs_a_skill_in_full() {
    let skill = "<skill name=\"tidy\" location=\"/s\">\nLong.\n</skill>\n\nthe docs";
    let again = json!({ "type": "message", "id": "again", "parentId": null, "message": { "role": "user", "content": skill } });
    let trace = trace_of(&[&pi_session()[..4], &[again]].concat());
    assert_eq!(steps(&trace), ["edit a, undone"]);
    assert_eq!(column(&trace["marks"], "note"), ["Write.", "/skill:tidy the docs"]);
}

fn copilot_events() -> Vec<Value> {
    let event = |kind: &str, data: Value| json!({ "type": kind, "timestamp": TIME, "data": data });
    let start = |id: &str, tool: &str, arguments: Value, fields: Value| {
        event(
            "tool.execution_start",
            with(json!({ "toolCallId": id, "toolName": tool, "arguments": arguments }), fields),
        )
    };
    let done = |id: &str, result: Value| {
        event(
            "tool.execution_complete",
            json!({ "toolCallId": id, "success": true, "result": result }),
        )
    };
    let patch = "*** Begin Patch\n*** Delete File: /r/old\n*** End Patch";
    vec![
        event(
            "session.start",
            json!({ "sessionId": "c", "context": { "cwd": "/r", "branch": "main" } }),
        ),
        event("user.message", json!({ "content": "Fix it." })),
        start("1", "view", json!({ "path": "/r/a", "view_range": [3, 90] }), json!({})),
        done("1", json!({ "content": "3. c\n4. d" })),
        start("2", "edit", json!({ "path": "/r/a", "old_str": "c", "new_str": "x" }), json!({})),
        done(
            "2",
            json!({ "detailedContent": "\n--- a/r/a\n+++ b/r/a\n@@ -3,2 +3,2 @@\n-c\n+x\n d\n" }),
        ),
        start("3", "bash", json!({ "command": "npm test" }), json!({})),
        done("3", json!({ "content": "1 failing\n<exited with exit code 1>" })),
        start("4", "task", json!({ "description": "Clean up" }), json!({})),
        start("5", "apply_patch", json!(patch), json!({ "parentToolCallId": "4" })),
        done("5", json!({})),
        event("session.compaction_complete", json!({ "success": true })),
        event("abort", json!({})),
    ]
}

#[test]
fn copilot_cli_has_its_subagents_inline() {
    let trace = trace_of(&copilot_events());
    assert_eq!(steps(&trace), ["read a 3-4", "edit a 3", "check failed, failed", "interrupted"]);
    assert_eq!(column(&trace["marks"], "type"), ["user-message", "subagent", "compaction"]);
    assert_eq!(
        (&trace["agents"][0]["label"], steps(&trace["agents"][0])),
        (&json!("Clean up"), vec!["delete old".into()])
    );
}

#[test]
fn copilot_cli_tells_whose_each_event_is() {
    let event = |kind: &str, data: Value| json!({ "type": kind, "data": data });
    let of_child = |kind, data| with(event(kind, data), json!({ "agentId": "child" }));
    let bash = |id: &str| json!({ "toolCallId": id, "toolName": "bash", "arguments": { "command": "rm a" } });
    let refusal =
        json!({ "toolCallId": "3", "success": false, "result": {}, "error": { "message": "No." } });
    let trace = trace_of(&[
        event("session.start", json!({ "context": { "cwd": "/r" } })),
        event("tool.user_requested", bash("1")),
        event("tool.execution_start", bash("1")),
        event("user.message", json!({ "content": "Go on.", "isAutopilotContinuation": true })),
        event("tool.execution_start", json!({ "toolCallId": "2", "toolName": "task" })),
        of_child("subagent.started", json!({ "toolCallId": "2" })),
        of_child("tool.execution_start", bash("3")),
        of_child("tool.execution_complete", refusal),
        of_child("session.compaction_complete", json!({ "success": true })),
    ]);
    assert_eq!(column(&trace["events"], "tool"), ["task"]);
    assert_eq!(column(&trace["marks"], "type"), ["subagent"]);
    assert_eq!(steps(&trace["agents"][0]), ["failed"]);
}

fn chat_changes() -> Vec<Value> {
    let made = |id: &str, name: &str, arguments: Value| json!({ "id": id, "name": name, "arguments": arguments.to_string() });
    let shown = |tool: &str, fields: Value| {
        with(
            json!({ "kind": "toolInvocationSerialized", "toolId": tool, "isConfirmed": { "type": 1 } }),
            fields,
        )
    };
    let answer = |text: &str| json!({ "content": [{ "value": text }] });
    let calls = [
        made("1", "read_file", json!({ "filePath": "/r/a", "startLine": 3, "endLine": 9 })),
        made(
            "2",
            "replace_string_in_file",
            json!({ "filePath": "/r/a", "oldString": "a", "newString": "b" }),
        ),
        made(
            "3",
            "replace_string_in_file",
            json!({ "filePath": "/r/b", "oldString": "a", "newString": "b" }),
        ),
        made("4", "run_in_terminal", json!({ "command": "rm -r ." })),
        made("5", "run_in_terminal", json!({ "command": "pytest" })),
    ];
    let results = json!({
        "1": answer("c"),
        "2": answer("The following files were successfully edited:\n/r/a"),
        "3": answer("String replacement failed"),
    });
    let terminal = json!({ "commandLine": { "original": "pytest" }, "terminalCommandState": { "exitCode": 1 } });
    let parts = [
        json!({ "value": "Looking.", "baseUri": { "path": "/r/" } }),
        shown("copilot_readFile", json!({})),
        shown("copilot_replaceString", json!({})),
        shown("vscode_editFile_internal", json!({})),
        shown("run_in_terminal", json!({ "isConfirmed": { "type": 0 } })),
        shown("run_in_terminal", json!({ "toolSpecificData": terminal })),
    ];
    let result = json!({ "metadata": { "toolCallRounds": [{ "toolCalls": calls }], "toolCallResults": results } });
    let stopped = shown(
        "copilot_readFile",
        json!({ "invocationMessage": { "uris": { "c": { "path": "/r/c" } } } }),
    );
    vec![
        json!({ "kind": 0, "v": { "sessionId": "v", "customTitle": "Gone", "requests": [] } }),
        json!({ "kind": 2, "k": ["requests"], "v": [{ "message": { "text": "Fix it." }, "response": [parts[0], stopped] }] }),
        json!({ "kind": 2, "k": ["requests", 0, "response"], "i": 1, "v": parts[1..] }),
        json!({ "kind": 1, "k": ["requests", 0, "result"], "v": result }),
        json!({ "kind": 2, "k": ["requests"], "v": [{ "message": { "text": "More." }, "response": [stopped] }] }),
        json!({ "kind": 3, "k": ["customTitle"] }),
    ]
}

#[test]
fn copilot_chat_is_rebuilt_from_its_changes() {
    let scratch = Scratch::new();
    let log = scratch.write("log", lines(&chat_changes()) + r#"{"kind":1,"k":["#);
    let trace = scratch.json(&["trace", &log]);
    assert_eq!(
        steps(&trace),
        ["read a 3-9", "edit a", "failed", "failed", "check failed, failed", "read c?, unknown"]
    );
    assert_eq!(
        json!([trace["session"]["title"], trace["problems"][0]["line"]]),
        json!(["Fix it.", 7])
    );

    let mut editor = Editor::start(&scratch, &[]);
    let header = editor.open_log(&log);
    let detail =
        editor.ui("step", json!({ "replay": header["replay"], "agent": 0, "seq": 0 })).unwrap();
    assert_eq!([&detail["saidBefore"], &detail["output"]], ["Looking.", "c"]);
}

#[test]
fn copilot_chat_edits_with_lint_errors_cuts_long_reads_and_takes_turns_back() {
    let turn = |tool: &str, answer: &str| {
        let call = json!({ "id": tool, "name": tool, "arguments": r#"{"filePath":"/r/a"}"# });
        let results = json!({ tool: { "content": answer } });
        let metadata =
            json!({ "toolCallRounds": [{ "toolCalls": [call] }], "toolCallResults": results });
        json!({ "response": [{ "baseUri": { "path": "/r" } }], "result": { "metadata": metadata } })
    };
    let edit = turn("replace_string_in_file", "The edit to /r/a was applied successfully.");
    let requests = [
        turn("read_file", "a\n[File content truncated at line 2000. Use read_file to view more.]"),
        with(edit, json!({ "shouldBeRemovedOnSend": { "requestId": "2" } })),
    ];
    let trace = trace_of(&[json!({ "sessionId": "v", "requests": requests })]);
    assert_eq!(steps(&trace), ["read a 1-2000", "edit a, undone"]);
}

fn cursor_transcript(prompt: &str, calls: &[(&str, Value)]) -> String {
    let calls: Vec<_> = calls
        .iter()
        .map(|(name, input)| json!({ "type": "tool_use", "name": name, "input": input }))
        .collect();
    lines(&[
        json!({ "role": "user", "message": { "content": [{ "text": format!("<user_query>\n{prompt}\n</user_query>") }] } }),
        json!({ "role": "assistant", "message": { "content": calls } }),
    ])
}

#[test]
fn cursor_has_no_results_so_all_is_a_guess() {
    let scratch = Scratch::new();
    let folder = "home/.cursor/projects/u-my-app/agent-transcripts/k";
    let calls = [
        ("Read", json!({ "path": "/u/my.app/src/a", "offset": 3, "limit": 2 })),
        ("Shell", json!({ "command": "rm b && cargo test" })),
        ("Task", json!({ "description": "Clean up", "prompt": "Delete c." })),
    ];
    let log = scratch.write(&format!("{folder}/k.jsonl"), cursor_transcript("Fix it.", &calls));
    let child = cursor_transcript("Delete c.", &[("Delete", json!({ "path": "/u/my.app/c" }))]);
    scratch.write(&format!("{folder}/subagents/j.jsonl"), child);
    let trace = scratch.json(&["trace", &log]);

    assert_eq!(
        steps(&trace),
        ["read src/a? 3-4, unknown", "delete b?, check unknown, unknown", "unknown"]
    );
    assert_eq!(
        (&trace["agents"][0]["launchSeq"], steps(&trace["agents"][0])),
        (&json!(2), vec!["delete c?, unknown".into()])
    );
    assert_eq!(
        trace["stats"]["observability"],
        json!({ "reads": "estimated", "errors": "unavailable" })
    );
    assert_eq!(column(&sessions_in(&scratch), "cwd"), ["/u/my.app"]);

    // Away from its project's folder, only its files say where it ran.
    let calls = ["/u/app/src/a", "/u/app/b"].map(|path| ("StrReplace", json!({ "path": path })));
    let moved =
        scratch.json(&["trace", &scratch.write("log", cursor_transcript("Fix it.", &calls))]);
    assert_eq!(steps(&moved), ["edit src/a?, unknown", "edit b?, unknown"]);
}

#[test]
fn each_agent_is_found_by_its_flag_and_by_its_variable() {
    let store = fixtures()
        .join("recorded/opencode/bugfix")
        .join(truth("opencode/bugfix")["log"].as_str().unwrap());
    let logs: [(_, _, _, _, &str, Vec<u8>); 8] = [
        (
            "claude-code",
            "--claude-dir",
            "CLAUDE_CONFIG_DIR",
            "projects",
            "-r/s.jsonl",
            Claude::new("/r").user("Hi.").text().into(),
        ),
        (
            "codex",
            "--codex-dir",
            "CODEX_HOME",
            "sessions",
            &rollout_name("t"),
            lines(&rollout("t", [])).into(),
        ),
        (
            "gemini",
            "--gemini-dir",
            "GEMINI_CLI_HOME",
            ".gemini/tmp",
            "p/chats/session-g.json",
            gemini_session().to_string().into(),
        ),
        (
            "pi",
            "--pi-dir",
            "PI_CODING_AGENT_DIR",
            "sessions",
            "--r--/0Z_p.jsonl",
            lines(&pi_session()).into(),
        ),
        (
            "opencode",
            "--opencode-dir",
            "XDG_DATA_HOME",
            "opencode",
            "opencode.db",
            std::fs::read(store).unwrap(),
        ),
        (
            "copilot-cli",
            "--copilot-cli-dir",
            "COPILOT_HOME",
            "session-state",
            "c/events.jsonl",
            lines(&copilot_events()).into(),
        ),
        (
            "copilot-chat",
            "--copilot-chat-dir",
            "VSCODE_APPDATA",
            "Code/User/workspaceStorage",
            "h/chatSessions/v.jsonl",
            lines(&chat_changes()).into(),
        ),
        (
            "cursor",
            "--cursor-dir",
            "CURSOR_DATA_DIR",
            "projects",
            "r/agent-transcripts/k/k.jsonl",
            cursor_transcript("Hi.", &[]).into(),
        ),
    ];
    for (harness, flag, variable, folder, name, log) in logs {
        let scratch = Scratch::new();
        scratch.write(&format!("elsewhere/{folder}/{name}"), log);
        let (mut by_flag, mut by_variable) = (scratch.command(&["lsp"]), scratch.command(&["lsp"]));
        by_flag.args([flag, &scratch.path(&format!("elsewhere/{folder}"))]);
        by_variable.env(variable, scratch.path("elsewhere"));
        assert_eq!(sessions_in(&scratch), json!([]));
        for command in [by_flag, by_variable] {
            let mut editor = Editor::running(command);
            editor.initialize(&[]);
            let page = editor.request("nightwalk/sessions", json!({})).unwrap();
            assert_eq!(column(&page["sessions"], "harness"), [harness]);
        }
    }
}
