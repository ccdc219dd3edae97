//! The generations of Codex before today's.

use serde_json::json;

use super::logs::*;
use super::{steps, trace_of};
use crate::support::{Scratch, column};

#[test]
fn the_first_logs_have_no_envelope() {
    let said =
        |text: &str| json!({ "type": "message", "role": "user", "content": [{ "text": text }] });
    let output = json!({ "output": "a\n", "metadata": { "exit_code": 0 } }).to_string();
    let [call, answer] =
        function("c", "shell", json!({ "command": ["bash", "-lc", "cat /r/a"] }), &output);
    let trace = trace_of(&[
        json!({ "id": "t", "timestamp": TIME, "instructions": null }),
        json!({ "record_type": "state" }),
        said("<environment_context><cwd>/r</cwd></environment_context>"),
        said("Read it."),
        call["payload"].clone(),
        answer["payload"].clone(),
    ]);
    assert_eq!(
        (&trace["session"]["title"], steps(&trace)),
        (&json!("Read it."), vec!["read a".into()])
    );
}

#[test]
fn shell_command_has_its_folder_and_its_exit_code_in_text() {
    let run = |id, output| {
        function(id, "shell_command", json!({ "command": "cat a", "workdir": "/r/sub" }), output)
    };
    let calls = [
        run("1", "Exit code: 0\nWall time: 0 seconds\nOutput:\na\n"),
        run(
            "2",
            "Exit code: 1\nWall time: 0 seconds\nOutput:\ncat: a: No such file or directory\n",
        ),
        run("3", "exec command rejected by user"),
    ];
    assert_eq!(steps(&trace_of(&rollout("t", calls.concat()))), ["read sub/a", "failed", "failed"]);
}

#[test]
fn a_poll_gives_its_news_to_the_command_that_it_polls() {
    let calls = [
        function(
            "1",
            "exec_command",
            json!({ "cmd": "go test ./..." }),
            "Process running with session ID 7\nOutput:\n",
        ),
        function(
            "2",
            "write_stdin",
            json!({ "session_id": 7 }),
            "Process exited with code 1\nOutput:\nFAIL\n",
        ),
    ];
    let trace = trace_of(&rollout("t", calls.concat()));
    assert_eq!(steps(&trace), ["check failed, failed", ""]);
    assert_eq!(
        [&trace["events"][1]["action"], &trace["events"][1]["summary"]],
        ["other", "go test ./..."]
    );
}

#[test]
fn an_older_script_is_read_from_its_text_and_from_what_it_printed() {
    let printed = json!({ "output": "a\n", "exit_code": 0 }).to_string();
    let calls = [
        script(
            "1",
            r#"text(await tools.exec_command({cmd: "cat a", workdir: "/r/sub"}))"#,
            &printed,
        ),
        script("2", r#"if (never) await tools.exec_command({cmd: "rm a"})"#, ""),
    ];
    assert_eq!(steps(&trace_of(&rollout("t", calls.concat()))), ["read sub/a", ""]);
}

#[test]
fn a_rollback_marks_its_turns_as_undone() {
    let rollback = codex("event_msg", json!({ "type": "thread_rolled_back", "num_turns": 1 }));
    let records = [
        &exec_command("1", "rm a", "", 0)[..],
        &[user_message("More.")],
        &exec_command("2", "rm b", "", 0),
        &[rollback],
    ];
    assert_eq!(steps(&trace_of(&rollout("t", records.concat()))), ["delete a", "delete b, undone"]);
}

#[test]
fn a_reverted_thread_is_one_session_across_its_logs() {
    let scratch = Scratch::new();
    let kept = lines(&rollout("t", exec_command("1", "rm a", "", 0)));
    let first = kept.clone() + &lines(&exec_command("2", "rm b", "", 0));
    let base = json!({ "history_base": { "thread_id": "t", "end_byte_offset": kept.len() } });
    let second = [&[meta("t", base)][..], &exec_command("3", "rm c", "", 0)].concat();
    scratch.write(&format!("sessions/{}", rollout_name("t")), first);
    let log = scratch.write(&format!("sessions/{}", rollout_name("t_2")), lines(&second));
    let trace = scratch.json(&["trace", &log]);
    assert_eq!(steps(&trace), ["delete a", "delete b, undone", "delete c"]);
    assert_eq!(column(&trace["marks"], "type"), ["user-message"]);
}

#[test]
fn a_request_that_is_logged_twice_is_one_turn() {
    let again = |time: &str| with(user_message("Go on."), json!({ "timestamp": time }));
    let trace =
        trace_of(&rollout("t", [again("2026-01-01T00:00:00.009Z"), again("2026-01-01T00:01:00Z")]));
    assert_eq!(trace["stats"]["userTurns"], 2);
}

#[test]
fn a_servers_tool_fails_when_its_record_says_so() {
    let [call, answer] = function("1", "mcp__docs__find", json!({}), "No such page.");
    let item = json!({ "type": "McpToolCall", "id": "1", "status": "failed" });
    let record = codex("event_msg", json!({ "type": "item_completed", "item": item }));
    assert_eq!(steps(&trace_of(&rollout("t", [call, record, answer]))), ["failed"]);
}
