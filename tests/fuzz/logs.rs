//! The adapters, and all that reads what they give: the trace, details and files' histories.

use std::path::{Path, PathBuf};
use std::{env, fs, process};

use rusqlite::Connection;

use crate::adapters::Log;
use crate::history::{History, Sources};
use crate::trace::StepId;

const TABLES: &str = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
    CREATE TABLE session(id, parent_id, directory, title, time_created, time_updated, revert);
    CREATE TABLE message(id, session_id, time_created, data);
    CREATE TABLE part(id, message_id, time_created, data);
    INSERT INTO session VALUES ('s', NULL, '/home/dev/orchard', '', 0, 0, NULL)";

pub fn log(input: &[u8]) {
    let path = scratch_file();
    fs::write(&path, input).unwrap();
    read(&path);
}

/// Each line is a row of opencode's: a message if it has a role, and else a part of the last one.
pub fn store(input: &[u8]) {
    let path = scratch_file();
    fs::write(&path, "").unwrap();
    let store = Connection::open(&path).unwrap();
    store.execute_batch(TABLES).unwrap();
    let mut message = String::new();
    for (number, row) in String::from_utf8_lossy(input).lines().enumerate() {
        let id = format!("{number:04}");
        if row.contains("\"role\"") {
            store.execute("INSERT INTO message VALUES (?, 's', 0, ?)", (&id, row)).unwrap();
            message = id;
        } else {
            store.execute("INSERT INTO part VALUES (?, ?, 0, ?)", (&id, &message, row)).unwrap();
        }
    }
    read(&path);
}

fn scratch_file() -> PathBuf {
    env::temp_dir().join(format!("log-{}", process::id()))
}

/// The log does not change, so whatever its trace holds has to be found in it again.
fn read(path: &Path) {
    let Ok(log) = Log::read(path, None) else { return };
    let trace = log.trace(None);
    let (history, sources) = (History::default(), Sources { log: &log, trace: &trace, root: None });
    let steps: &[StepId] = history.steps(sources);
    log.details(&trace, steps).unwrap();
    for target in steps.iter().flat_map(|step| &trace.event(*step).unwrap().targets).take(8) {
        history.story(sources, &target.path).unwrap();
    }
}
