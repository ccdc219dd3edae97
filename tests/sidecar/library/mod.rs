//! Listing, searching and resuming sessions, and the index behind them.

mod index;
mod list;
mod search;
mod watching;

use serde_json::{Value, json};

use crate::support::{Scratch, column};
use crate::trace::logs::Claude;

/// Writes a session of this id, which ran in `cwd` on that day of January.
fn session(
    scratch: &Scratch,
    (id, cwd, day): (&str, &str, u8),
    write: impl FnOnce(Claude) -> Claude,
) -> String {
    let mut log = Claude::new(cwd);
    log.common["sessionId"] = id.into();
    log.common["timestamp"] = format!("2026-01-{day:02}T00:00:00Z").into();
    let mut log = write(log);
    for (index, record) in log.records.iter_mut().enumerate() {
        record["uuid"] = format!("{id}-{index}").into();
    }
    scratch.write(&format!("home/.claude/projects/-r/{id}.jsonl"), log.text())
}

/// The ids of the sessions that the command line finds.
fn found(scratch: &Scratch, text: &str) -> Vec<String> {
    ids(&scratch.json(&["sessions", "--json", &format!("--search={text}")]))
}

fn ids(sessions: &Value) -> Vec<String> {
    column(sessions, "id").into_iter().map(str::to_owned).collect()
}

fn text_query(text: &str) -> Value {
    json!({ "query": { "kind": "text", "text": text } })
}
