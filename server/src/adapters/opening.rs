//! What a log's header tells of how the log was copied: without its start, or twice over.

use crate::recording::{Recording, fingerprint};

#[derive(Default)]
pub struct Opening {
    /// Its fingerprint. A header has a time, so only a copy is the same to the letter.
    header: Option<u64>,
    records: u64,
    /// How many of the next records are copies.
    copies: u64,
}

impl Opening {
    /// Whether the record on this line is new.
    pub fn admits(&mut self, line: &str, is_header: bool, recording: &mut Recording) -> bool {
        let header = is_header.then(|| fingerprint(line.trim()));
        if self.records == 0 {
            (self.header, recording.problems.lacks_start) = (header, !is_header);
        } else if is_header && header == self.header {
            self.copies = self.records;
        }
        let is_new = self.copies == 0;
        if is_new {
            self.records += 1;
        } else {
            self.copies -= 1;
        }
        is_new
    }
}
