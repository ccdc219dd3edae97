//! VS Code's log of changes: a first state, and then what was set, appended or deleted at a path.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::adapters::Fault;
use crate::adapters::bytes::{LogBytes, json_text};
use crate::adapters::lines::{Batch, Batches, Cursor, LineState};
use crate::recording::Recording;

#[derive(Deserialize)]
struct Change {
    kind: u8,
    #[serde(default, rename = "k")]
    path: Vec<Value>,
    #[serde(default, rename = "v")]
    value: Value,
    /// An append first cuts its list to this length.
    #[serde(rename = "i")]
    kept: Option<usize>,
}

/// Real paths have five steps at most. Without a limit, changes could nest the state without end.
const LONGEST_PATH: usize = 16;

pub fn apply_all(log: &Path, recording: &mut Recording) -> Result<Value, Fault> {
    let mut batches = Batches::new(LogBytes::open(log)?, Cursor::START, 1 << 20)?;
    let (mut batch, mut state) = (Batch::default(), Value::Null);
    while batches.next_into(&mut batch)? {
        for line in &batch.lines {
            let text = json_text(batch.bytes_of(line));
            let change = serde_json::from_str::<Change>(&text).ok();
            match change.and_then(|change| change.apply(&mut state)) {
                Some(()) => {}
                None if text.trim().is_empty() && line.state != LineState::TooLong => {}
                None if line.state == LineState::Unterminated => {
                    recording.problems.unfinished_line = Some(line.number)
                }
                None if state.is_null() => recording.problems.lacks_start = true,
                None => {
                    let message = "Skipped a line that is no change to the session.".to_owned();
                    recording.lose_record(Some(line.number), message);
                }
            }
        }
    }
    Ok(state)
}

impl Change {
    fn apply(self, state: &mut Value) -> Option<()> {
        (self.path.len() <= LONGEST_PATH).then_some(())?;
        let place = self.path.iter().try_fold(state, |value, key| match (value, key) {
            (Value::Object(fields), Value::String(name)) => {
                Some(fields.entry(name).or_insert(Value::Null))
            }
            (Value::Array(items), index) => items.get_mut(usize::try_from(index.as_u64()?).ok()?),
            _ => None,
        })?;
        match self.kind {
            0 | 1 => *place = self.value,
            2 => {
                let mut items = into_list(place.take());
                items.truncate(self.kept.unwrap_or(usize::MAX));
                items.extend(into_list(self.value));
                *place = items.into();
            }
            3 => *place = Value::Null,
            _ => {}
        }
        Some(())
    }
}

fn into_list(value: Value) -> Vec<Value> {
    if let Value::Array(items) = value { items } else { Vec::new() }
}
