//! What of a log could not be read, and why.

use crate::trace::{Loss, Problem};

const MOST_LISTED: usize = 100;
const HALF_WRITTEN: &str = "The last line is only half written, and was skipped.";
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
    pub fn report(&mut self, loss: Loss, line: Option<u32>, message: String) {
        // The first of each kind is always listed, since the review and the history go by them.
        if self.listed.len() < MOST_LISTED || !self.has(loss) {
            self.listed.push(Problem { line, message, loss });
        } else {
            self.unlisted += 1;
        }
    }

    pub fn has(&self, loss: Loss) -> bool {
        self.listed.iter().any(|problem| problem.loss == loss)
    }

    pub fn list(&self) -> Vec<Problem> {
        let problem = |loss, line, message: &str| Problem { line, message: message.into(), loss };
        let start = self.lacks_start.then(|| problem(Loss::Start, None, LACKS_START));
        let more = (self.unlisted > 0).then(|| {
            problem(Loss::Nothing, None, &format!("{} more records were skipped.", self.unlisted))
        });
        let end = self.unfinished_line.map(|line| problem(Loss::End, Some(line), HALF_WRITTEN));
        start.into_iter().chain(self.listed.iter().cloned()).chain(more).chain(end).collect()
    }
}
