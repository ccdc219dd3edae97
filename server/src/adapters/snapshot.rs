//! Logs that their agent changes in place, so that nothing can be read from where reading stopped.

use std::io::Read;
use std::path::Path;

use super::bytes::{LogBytes, json_text};
use super::lines::LONGEST_LINE;
use super::{Fault, Reader};
use crate::recording::{Position, Recording};

pub trait Snapshot: Send + Sync + 'static {
    /// Reads the session as it is now; with `only`, at least the records at those positions.
    fn read(&self, only: Option<&[Position]>, recording: &mut Recording) -> Result<(), Fault>;
}

pub struct SnapshotReader<S>(S);

impl<S: Snapshot> SnapshotReader<S> {
    pub fn boxed(snapshot: S) -> Box<dyn Reader> {
        Box::new(Self(snapshot))
    }
}

impl<S: Snapshot> Reader for SnapshotReader<S> {
    fn catch_up(&mut self, recording: &mut Recording) -> Result<(), Fault> {
        let mut fresh = recording.successor();
        self.0.read(None, &mut fresh)?;
        fresh.take_unsettled().settle();
        *recording = fresh;
        Ok(())
    }

    fn glance(&mut self, recording: &mut Recording) -> Result<(), Fault> {
        self.0.read(None, recording)
    }

    fn revisit(&mut self, positions: &[Position], recording: &mut Recording) -> Result<(), Fault> {
        self.0.read(Some(positions), recording)
    }
}

/// The text of a log that is one JSON document.
pub fn document(path: &Path) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    LogBytes::open(path)?.take(LONGEST_LINE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LONGEST_LINE {
        return Err(Fault::DocumentTooLarge { limit: LONGEST_LINE });
    }
    Ok(json_text(&bytes).into_owned())
}

/// The text of a small file that lies near a log, if it is one.
pub fn side_file(path: &Path) -> Option<String> {
    document(path).ok()
}
