//! opencode's store, while opencode is writing to it.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use super::{sessions_in, steps};
use crate::support::{Client, Editor, Scratch, column, complaint_of, truth};

/// Holds a recording's store open in WAL mode, and never moves its rows into the main file.
pub struct Writer {
    pub connection: Connection,
    session: String,
}

impl Writer {
    pub fn new(store: &str, recording: &str) -> Self {
        let connection = Connection::open(store).unwrap();
        connection
            .execute_batch("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0")
            .unwrap();
        Self { connection, session: truth(recording)["session_id"].as_str().unwrap().to_owned() }
    }

    fn put(&self, id: &str, role: &str, part: Value) {
        let message = "INSERT OR IGNORE INTO message VALUES (?, ?, 4e12, 4e12, ?)";
        self.connection
            .execute(message, (id, &self.session, json!({ "role": role }).to_string()))
            .unwrap();
        let upsert = "INSERT INTO part VALUES (?1, ?1, ?2, 4e12, 4e12, ?3) ON CONFLICT DO UPDATE SET data = ?3";
        self.connection.execute(upsert, (id, &self.session, part.to_string())).unwrap();
    }

    pub fn remove(&self, id: &str, file: &str, status: &str) {
        let state = json!({ "status": status, "input": { "command": format!("rm {file}") }, "metadata": { "exit": 0 } });
        self.put(
            id,
            "assistant",
            json!({ "type": "tool", "tool": "bash", "callID": id, "state": state }),
        );
    }
}

#[test]
fn rows_are_read_from_the_wal_and_the_writer_never_waits() {
    let scratch = Scratch::new();
    let store = scratch.recording("opencode/interrupted");
    let writer = Writer::new(&store, "opencode/interrupted");
    let (main_file, known) =
        (fs::read(&store).unwrap(), steps(&scratch.json(&["trace", &store])).len());
    let news = || steps(&scratch.json(&["trace", &store])).split_off(known);

    writer.remove("m1", "a", "running");
    assert_eq!(news(), ["unknown"]);
    writer.remove("m1", "a", "completed");
    writer.connection.execute_batch("BEGIN IMMEDIATE").unwrap();
    writer.remove("m2", "b", "completed");
    assert_eq!(news(), ["delete a"]);
    writer.connection.execute_batch("COMMIT").unwrap();
    assert_eq!(news(), ["delete a", "delete b"]);

    // With no patience, a writer that had to wait would fail.
    writer.connection.busy_timeout(std::time::Duration::ZERO).unwrap();
    std::thread::scope(|scope| {
        let readers = scope.spawn(|| (0..5).map(|_| news().len()).collect::<Vec<_>>());
        for turn in (0..150).cycle().take_while(|_| !readers.is_finished()) {
            writer.remove(&format!("m3{turn:03}"), "c", "completed");
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        assert!(readers.join().unwrap().is_sorted());
    });
    assert!(fs::read(&store).unwrap() == main_file);
}

#[test]
fn a_users_command_a_damaged_row_and_a_revert_are_each_told_apart() {
    let scratch = Scratch::new();
    let store = scratch.recording("opencode/interrupted");
    let (writer, before) =
        (Writer::new(&store, "opencode/interrupted"), scratch.json(&["trace", &store]));
    let by_user = json!({ "type": "text", "synthetic": true, "text": "The following tool was executed by the user" });
    writer.put("m1", "user", by_user);
    writer.remove("m2", "a", "completed");
    writer.put("m3", "user", json!({ "type": "text", "text": "Remove b." }));
    writer.put("m4", "assistant", json!("no part"));
    writer.remove("m5", "b", "completed");
    writer.connection.execute_batch(r#"UPDATE session SET revert = '{"messageID":"m3"}'"#).unwrap();

    let trace = scratch.json(&["trace", &store]);
    assert_eq!(steps(&trace).split_off(steps(&before).len()), ["delete b, undone"]);
    assert_eq!(column(&trace["problems"], "message"), ["Skipped the row m4: unknown form."]);
    assert_eq!(trace["stats"]["userTurns"], 2);
}

#[test]
fn a_store_holds_many_sessions() {
    let scratch = Scratch::new();
    let store = scratch.recording("opencode/subagents");
    let writer = Writer::new(&store, "opencode/subagents");
    writer.connection.execute_batch("UPDATE session SET parent_id = NULL").unwrap();
    let sessions = sessions_in(&scratch);
    let ids = column(&sessions, "id");

    assert_eq!(
        (ids.len(), &scratch.json(&["trace", &store])["session"]["id"]),
        (3, &json!(ids[0]))
    );
    let copy =
        scratch.copy(std::path::Path::new(&store).parent().unwrap(), "copy") + "/opencode.db";
    let page =
        Editor::start(&scratch, &[]).request("nightwalk/sessions", json!({ "log": copy })).unwrap();
    assert_eq!(
        (column(&page["sessions"], "id"), &page["sessions"][0]["path"]),
        (ids.clone(), &json!(copy))
    );
    assert_eq!(scratch.json(&["trace", &store, "--session", ids[2]])["session"]["id"], ids[2]);
    assert!(
        complaint_of(scratch.run(&["trace", &store, "--session", "' OR 1"]))
            .contains("holds no session")
    );
    writer.connection.execute_batch("DROP TABLE part").unwrap();
    assert!(complaint_of(scratch.run(&["trace", &store])).contains("is not the session log"));
}

#[test]
fn a_patch_has_its_lines_and_only_what_the_model_was_sent_is_a_turn() {
    let scratch = Scratch::new();
    let store = scratch.recording("opencode/interrupted");
    let writer = Writer::new(&store, "opencode/interrupted");
    let patch = "*** Begin Patch\n*** Update File: a\n@@\n-x\n+y\n*** End Patch";
    let files = json!([{ "patch": "--- a\n+++ a\n@@ -7,2 +7,2 @@\n w\n-x\n+y\n" }]);
    let state = json!({ "status": "completed", "input": { "patchText": patch }, "metadata": { "files": files } });
    writer.put("m1", "user", json!({ "type": "subtask", "prompt": "Review it." }));
    writer.put("m2", "assistant", json!({ "type": "tool", "tool": "apply_patch", "state": state }));
    writer.put("m3", "user", json!({ "type": "text", "text": "A notice.", "ignored": true }));

    let trace = scratch.json(&["trace", &store]);
    assert_eq!(steps(&trace).last().unwrap(), "edit a 8");
    assert_eq!(column(&trace["marks"], "note")[1..], ["Review it."]);
}
