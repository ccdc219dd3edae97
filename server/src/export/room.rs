//! Refuses an export as soon as its texts pass the limit, before all of them are in memory.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use serde::Serialize;

/// A browser must parse all of it at once.
const MAX_BYTES: usize = 128_000_000;

#[derive(Default)]
pub struct Room(AtomicUsize);

impl Room {
    pub fn admit<T: Serialize>(&self, part: T) -> Result<T> {
        let bytes = serde_json::to_vec(&part)?.len();
        check(self.0.fetch_add(bytes, Ordering::Relaxed) + bytes).map(|()| part)
    }
}

pub fn check(bytes: usize) -> Result<()> {
    ensure!(
        bytes <= MAX_BYTES,
        "The export would be larger than 128 MB. Leave out the outputs, the diffs or the prompts."
    );
    Ok(())
}
