//! A forked thread's log opens with a copy of its parent's history, under new times. This tells
//! where the copy ends, by the best evidence that the log's version gives.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use foldhash::HashSet;
use jiff::{SignedDuration, Timestamp};

use super::record::{Payload, Record};
use crate::adapters::bytes::{LogBytes, json_text};
use crate::adapters::lines::{Batch, Batches, Cursor};
use crate::recording::fingerprint;

/// A copy is written at once, and a model takes longer than this to answer.
const COPY_PAUSE: SignedDuration = SignedDuration::from_millis(500);

pub struct Inheritance {
    path: PathBuf,
    own_id: String,
    /// Records below this ordinal are inherited, or have been read already.
    next_ordinal: u64,
    copy: Option<Copying>,
}

struct Copying {
    parent_id: String,
    last_time: Option<Timestamp>,
    in_parents_turn: bool,
    /// From the parent's own log, if it is still there.
    parents_calls: OnceLock<Option<HashSet<u64>>>,
}

impl Inheritance {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), own_id: String::new(), next_ordinal: 0, copy: None }
    }

    pub fn start(&mut self, meta: &Payload) {
        self.own_id = meta.id.as_deref().unwrap_or_default().to_owned();
        self.next_ordinal = self.next_ordinal.max(meta.subagent_history_start_ordinal.unwrap_or(0));
    }

    pub fn is_own(
        &mut self,
        kind: &str,
        ordinal: Option<u64>,
        payload: &Payload,
        time: Option<Timestamp>,
    ) -> bool {
        if let Some(ordinal) = ordinal {
            if ordinal < self.next_ordinal {
                return false;
            }
            self.next_ordinal = ordinal.saturating_add(1);
        }
        if kind == "session_meta"
            && let Some(id) =
                payload.id.as_deref().filter(|id| !self.own_id.is_empty() && *id != self.own_id)
            && self.copy.is_none()
        {
            let parent_id = id.to_owned();
            self.copy = Some(Copying {
                parent_id,
                last_time: time,
                in_parents_turn: false,
                parents_calls: OnceLock::new(),
            });
        }
        let Some(copy) = &mut self.copy else { return true };
        if copy.ends_at(payload, time, &self.own_id, &self.path) {
            self.copy = None;
        }
        self.copy.is_none()
    }
}

impl Copying {
    fn ends_at(
        &mut self,
        payload: &Payload,
        time: Option<Timestamp>,
        own_id: &str,
        log: &Path,
    ) -> bool {
        let last_time = std::mem::replace(&mut self.last_time, time);
        // These ids start with the time at which they were made.
        if let Some(turn) =
            payload.turn_id.as_deref().filter(|turn| is_uuid_v7(turn) && is_uuid_v7(own_id))
        {
            self.in_parents_turn = turn[..13] < own_id[..13];
            return !self.in_parents_turn;
        }
        if self.in_parents_turn {
            return false;
        }
        if let Some(call) = payload.call_id.as_deref()
            && let Some(calls) = self.parents_calls.get_or_init(|| calls_of(&self.parent_id, log))
        {
            return !calls.contains(&fingerprint(call));
        }
        time.zip(last_time).is_some_and(|(time, last)| time.duration_since(last) > COPY_PAUSE)
    }
}

fn is_uuid_v7(id: &str) -> bool {
    id.len() == 36 && id.is_ascii() && id.as_bytes()[14] == b'7'
}

fn calls_of(thread: &str, near: &Path) -> Option<HashSet<u64>> {
    let path = super::rollouts_of(&[thread].into(), near).pop()?;
    let mut batches = Batches::new(LogBytes::open(&path).ok()?, Cursor::START, 1 << 20).ok()?;
    let (mut batch, mut calls) = (Batch::default(), HashSet::default());
    while batches.next_into(&mut batch).ok()? {
        calls.extend(batch.lines.iter().filter_map(|line| {
            let text = json_text(batch.bytes_of(line));
            Some(fingerprint(&*serde_json::from_str::<Record>(&text).ok()?.payload?.call_id?))
        }));
    }
    Some(calls)
}
