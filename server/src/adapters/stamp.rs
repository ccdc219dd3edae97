//! Whether a log is as it was, has grown, or has become another.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use crate::recording::fingerprint;

const SAMPLE_BYTES: u64 = 1024;

/// Differs whenever a session does.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp(pub String);

impl Stamp {
    /// Empty for a file that is not there.
    pub fn of(file: &Path) -> Self {
        let Ok(metadata) = fs::metadata(file) else { return Self::default() };
        let modified =
            metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self(format!("{} {}", metadata.len(), modified.unwrap_or_default().as_nanos()))
    }

    /// Differs whenever either does.
    pub fn with(self, other: Self) -> Self {
        Self(fingerprint((self.0, other.0)).to_string())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    None,
    Appended,
    /// Truncated, replaced, removed, or changed in place.
    Rewritten,
}

/// A log as it was just before it was read.
pub struct Seen {
    pub stamp: Stamp,
    length: u64,
    /// Its first and last bytes.
    ends: Vec<u8>,
}

impl Seen {
    pub fn now(log: &Path) -> Self {
        let (stamp, length) = (Stamp::of(log), length(log));
        Self { stamp, length, ends: ends(log, length).unwrap_or_default() }
    }

    pub fn change(&self, log: &Path) -> Change {
        // SQLite writes to the `-wal` file, and leaves the store itself as it is.
        if self.ends.starts_with(b"SQLite format") {
            Change::Rewritten
        } else if Stamp::of(log) == self.stamp {
            Change::None
        } else if length(log) > self.length
            && ends(log, self.length).is_ok_and(|ends| ends == self.ends)
        {
            Change::Appended
        } else {
            Change::Rewritten
        }
    }
}

fn length(log: &Path) -> u64 {
    fs::metadata(log).map_or(0, |metadata| metadata.len())
}

fn ends(log: &Path, length: u64) -> io::Result<Vec<u8>> {
    let (mut ends, sample) = (vec![], length.min(SAMPLE_BYTES));
    // A FIFO has no length, and must not be opened.
    if sample > 0 {
        let mut file = File::open(log)?;
        (&file).take(sample).read_to_end(&mut ends)?;
        file.seek(SeekFrom::Start(length - sample))?;
        file.take(sample).read_to_end(&mut ends)?;
    }
    Ok(ends)
}
