//! What of a log could not be read, and why.

use crate::trace::Problem;

const MOST_LISTED: usize = 100;
pub const HALF_WRITTEN: &str = "The last line is only half written, and was skipped.";
const LACKS_START: &str = "The start of the session is missing from this log.";

#[derive(Debug, Default)]
pub struct Problems {
    pub lacks_start: bool,
    /// The last line, while it is only half written.
    pub unfinished_line: Option<u32>,
    listed: Vec<Problem>,
    unlisted: u64,
}

impl Problems {
    pub fn report(&mut self, line: Option<u32>, message: String) {
        if self.listed.len() < MOST_LISTED {
            self.listed.push(Problem { line, message });
        } else {
            self.unlisted += 1;
        }
    }

    pub fn list(&self) -> Vec<Problem> {
        let problem = |line, message: &str| Problem { line, message: message.to_owned() };
        let start = self.lacks_start.then(|| problem(None, LACKS_START));
        let more = (self.unlisted > 0)
            .then(|| problem(None, &format!("{} more records were skipped.", self.unlisted)));
        let end = self.unfinished_line.map(|line| problem(Some(line), HALF_WRITTEN));
        start.into_iter().chain(self.listed.iter().cloned()).chain(more).chain(end).collect()
    }
}
