//! Replays that follow their logs.

mod growing;
mod mishaps;
mod viewer;

use serde_json::json;

use crate::support::Scratch;
use crate::trace::logs::{Claude, lines};

const LOG: &str = "home/.claude/projects/-r/s.jsonl";

/// A session that runs now, in a repository of the files `a`, `b` and `c`.
fn session(scratch: &Scratch) -> Claude {
    let mut log = Claude::new(&scratch.repository("r", &["a", "b", "c"]));
    log.common["timestamp"] = json!(jiff::Timestamp::now());
    log.user("Go on.")
}

/// Appends the records that `more` adds.
fn go_on(scratch: &Scratch, log: Claude, more: impl FnOnce(Claude) -> Claude) -> Claude {
    let known = log.records.len();
    let log = more(log);
    scratch.append(LOG, lines(&log.records[known..]));
    log
}
