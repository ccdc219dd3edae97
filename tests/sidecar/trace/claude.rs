//! What the recordings of today's Claude Code do not show.

use serde_json::json;

use super::logs::{Claude, with};
use super::{steps, trace_of};
use crate::support::{Client, Editor, Scratch, column, items};

#[test]
fn what_failed_was_refused_or_was_stopped_lights_nothing() {
    let edit = json!({ "file_path": "/r/a", "old_string": "a", "new_string": "b" });
    let log = Claude::new("/r")
        .call("Edit", edit.clone())
        .result("<tool_use_error>String to replace not found</tool_use_error>", true)
        .call("Bash", json!({ "command": "rm a" }))
        .result("The user doesn't want to proceed with this tool use.", true)
        .call("Edit", edit)
        .result("[Request interrupted by user for tool use]", true);
    let trace = trace_of(&log.records);
    assert_eq!(steps(&trace), ["failed", "failed", "interrupted"]);
    assert!(items(&trace["events"]).iter().all(|event| event["attempted"] == json!(["a"])));
}

#[test]
fn a_command_in_the_background_gives_its_verdict_to_the_step_that_started_it() {
    let notice = "<task-notification><task-id>b1</task-id><status>failed</status>\
                  <summary>It failed with exit code 101</summary></task-notification>";
    let started = Claude::new("/r")
        .call("Bash", json!({ "command": "cargo test" }))
        .result("Command running in background with ID: b1", false);
    assert_eq!(steps(&trace_of(&started.records)), ["check unknown, unknown"]);
    let ended = trace_of(&started.user(notice).records);
    assert_eq!(
        (steps(&ended), &ended["stats"]["userTurns"]),
        (vec!["check failed, failed".into()], &json!(0))
    );
}

#[test]
fn version_1_has_its_subagents_inline() {
    let child = |parent: Option<&str>| json!({ "isSidechain": true, "parentUuid": parent });
    let log = Claude::new("/r")
        .call("Task", json!({ "description": "Survey", "prompt": "Read a." }))
        .user("Read a.")
        .having(child(None))
        .call("Read", json!({ "file_path": "/r/a" }))
        .having(child(Some("u1")))
        .result("     1→a", false)
        .having(child(Some("u2")));
    let trace = trace_of(&log.records);
    let agent = &trace["agents"][0];
    assert_eq!(
        json!([trace["stats"]["userTurns"], agent["label"], agent["launchSeq"]]),
        json!([0, "Survey", 0])
    );
    assert_eq!(
        (column(&trace["events"], "tool"), steps(agent)),
        (vec!["Task"], vec!["read a".into()])
    );
}

#[test]
fn a_subagent_whose_log_is_gone_is_read_from_its_parents_progress() {
    let mut log = Claude::new("/r").call("Task", json!({ "description": "Survey" }));
    for nested in Claude::new("/r").user("Look.").edit("/r/a").records {
        let data = json!({ "agentId": "a", "message": with(nested, json!({ "uuid": null })) });
        log = log.record(json!({ "type": "progress", "parentToolUseID": "toolu_0", "data": data }));
    }
    let trace = trace_of(&log.records);
    assert_eq!(
        (&trace["agents"][0]["launchSeq"], steps(&trace["agents"][0])),
        (&json!(0), vec!["edit a".into()])
    );
}

#[test]
fn a_steps_detail_has_its_input_output_diff_and_the_words_around_it() {
    let says = |text: &str| json!({ "type": "assistant", "message": { "content": [{ "type": "text", "text": text }] } });
    let hunk = json!({ "oldStart": 4, "oldLines": 1, "newStart": 4, "newLines": 2, "lines": ["-a", "+b", "+c"] });
    let log = Claude::new("/r").user("Fix it.").record(says("First this.")).edit("/r/a");
    let log =
        log.having(json!({ "toolUseResult": { "structuredPatch": [hunk] } })).record(says("Done."));
    let scratch = Scratch::new();
    let mut editor = Editor::start(&scratch, &[]);
    let header = editor.open_log(&scratch.write("log", log.text()));
    let detail =
        editor.ui("step", json!({ "replay": header["replay"], "agent": 0, "seq": 0 })).unwrap();

    assert_eq!(steps(&trace_of(&log.records)), ["edit a 4-5"]);
    assert_eq!(
        detail,
        json!({
            "input": format!("{:#}", log.records[2]["message"]["content"][0]["input"]),
            "output": "The file has been updated.",
            "diffs": [{ "path": "a", "hunks": "@@ -4,1 +4,2 @@\n-a\n+b\n+c\n" }],
            "saidBefore": "First this.",
            "saidAfter": "Done.",
        })
    );
}

#[test]
fn a_rewind_marks_the_replaced_turns_as_undone() {
    let after_first = json!({ "parentUuid": "u2" });
    let log = Claude::new("/r").user("One.").edit("/r/a").user("Two.").having(after_first.clone());
    let log = log.edit("/r/b").user("Two, again.").having(after_first).edit("/r/c");
    assert_eq!(steps(&trace_of(&log.records)), ["edit a", "edit b, undone", "edit c"]);
}

#[test]
fn a_turn_with_no_step_has_its_reply() {
    let says = |text: &str| json!({ "type": "assistant", "message": { "content": text } });
    let log = Claude::new("/r").user("/why").record(says("Because.")).user("Look.").read("/r/a");
    let log = log.record(says("Seen.")).user("Thanks.").record(says("Welcome."));
    let scratch = Scratch::new();
    let mut editor = Editor::start(&scratch, &[]);
    let header = editor.open_log(&scratch.write("log", log.text()));
    let replies = [0, 1, 2].map(|index| {
        editor
            .ui("prompt", json!({ "replay": header["replay"], "agent": 0, "index": index }))
            .unwrap()["reply"]
            .take()
    });
    assert_eq!(json!(replies), json!(["Because.", null, "Welcome."]));
    assert_eq!(header["session"]["title"], "Look.");
}

#[test]
fn version_1_has_no_exit_codes() {
    let mut log = Claude::new("/r");
    log.common["version"] = "1.0.98".into();
    let log = log.call("Bash", json!({ "command": "grep -rl x ." })).result("Error", true);
    let log = log.call("Bash", json!({ "command": "npm test" })).result("1 failing", true);
    assert_eq!(steps(&trace_of(&log.records)), ["", "check failed, failed"]);
}

#[test]
fn a_subagents_edits_are_placed_in_what_it_read() {
    const UPDATED: &str = "The file /r/a has been updated successfully.";
    let edit = |log: Claude, old: &str, new: &str, note: &str| {
        let input = json!({ "file_path": "/r/a", "old_string": old, "new_string": new });
        log.call("Edit", input).result(&format!("{UPDATED}{note}"), false)
    };
    let read = |log: Claude| {
        let input = json!({ "file_path": "/r/a", "offset": 7, "limit": 3 });
        log.call("Read", input).result("7\tone\n8\ttwo\n9\tthree", false)
    };
    let mut log = Claude::new("/r");
    log.common = with(log.common, json!({ "isSidechain": true, "agentId": "a" }));
    let log = edit(read(log), "one\ntwo", "one\nmore\nand more\ntwo", "");
    let log = edit(edit(log, "more\nand more", "", ""), "ree", "ird", "");
    let log =
        edit(log, "one", "1", " (note: the file had been modified on disk since you last read it)");
    let log = edit(log, "two", "2", "");
    let log = edit(read(log).bash("fix && cat a >/dev/null", "", 0), "two", "2", "");
    let log = edit(read(log), "four", "4", "");

    let edits: Vec<_> = steps(&trace_of(&log.records))
        .into_iter()
        .filter(|step| step.starts_with("edit"))
        .collect();
    assert_eq!(
        edits,
        ["edit a 8-9", "edit a 7", "edit a 9", "edit a", "edit a", "edit a", "edit a"]
    );
}
