//! Code mode: one call is a script that runs many tools, and Codex's records of those tools do not
//! name their script.

use std::collections::VecDeque;

use jiff::Timestamp;

use super::output::reads_as_error;
use super::runs::Runs;
use super::work::Work;
use crate::adapters::json::Content;
use crate::adapters::markup::{leading_number, mentions};
use crate::log_path::LogPath;
use crate::recording::{CallId, Recording};
use crate::trace::Outcome;

/// A command's record can come many calls after its script.
const REMEMBERED: usize = 256;

#[derive(Default)]
pub struct Scripts {
    recent: VecDeque<Script>,
}

pub struct Script {
    pub call: CallId,
    started: Option<Timestamp>,
    ended: Option<Timestamp>,
    progress: Progress,
    pub work: Work,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Running,
    /// It yielded, and goes on as this cell.
    Cell(u32),
    Ended,
}

impl Scripts {
    pub fn begin(
        &mut self,
        call: CallId,
        source: &str,
        cwd: &LogPath,
        paginated: bool,
        now: Option<Timestamp>,
    ) {
        if self.recent.len() == REMEMBERED {
            self.recent.pop_front();
        }
        self.recent.push_back(Script {
            call,
            started: now,
            ended: None,
            progress: Progress::Running,
            work: Work::new(call, source, cwd, paginated),
        });
    }

    pub fn of_call(&mut self, call: CallId) -> Option<&mut Script> {
        self.recent.iter_mut().rfind(|script| script.call == call)
    }

    pub fn of_cell(&mut self, cell: u32) -> Option<&mut Script> {
        self.recent.iter_mut().rfind(|script| script.progress == Progress::Cell(cell))
    }

    /// A new turn shows that scripts whose output never came are dead.
    pub fn abandon_running(&mut self, now: Option<Timestamp>) {
        for script in self.recent.iter_mut().filter(|script| script.progress == Progress::Running) {
            (script.progress, script.ended) = (Progress::Ended, now);
        }
    }

    /// The script behind a tool that started at `started`, whose input `hint` may be in its text.
    pub fn owner(&mut self, hint: &str, started: Option<Timestamp>) -> Option<&mut Script> {
        let was_active = |script: &Script| match (started, script.started, script.ended) {
            (Some(time), Some(from), until) => {
                from <= time && until.is_none_or(|until| time <= until)
            }
            _ => script.progress != Progress::Ended,
        };
        let mut candidates: Vec<_> =
            (0..self.recent.len()).filter(|at| was_active(&self.recent[*at])).collect();
        if candidates.is_empty() {
            candidates.extend((0..self.recent.len()).rev());
        }
        let quoted = serde_json::to_string(hint).unwrap_or_default();
        let is_alone = candidates.len() == 1;
        // Scripts that were asked for together run in order, so among equals the first is the one.
        let best = candidates.into_iter().min_by_key(|at| {
            let Script { work: Work { source, .. }, progress, .. } = &self.recent[*at];
            let names_it = is_alone || mentions(source, &quoted) || mentions(source, hint);
            (!names_it, *progress != Progress::Running, *progress == Progress::Ended)
        });
        self.recent.get_mut(best?)
    }
}

impl Script {
    /// The output of the script's own call, or of a `wait` for it.
    pub fn hear(&mut self, output: &Content, runs: &mut Runs, recording: &mut Recording) {
        let mut texts = output.texts();
        let first = texts.next().unwrap_or_default();
        let (header, rest) = first.split_once("\nOutput:\n").unwrap_or((first, ""));
        let printed = (!rest.is_empty()).then_some(rest).into_iter().chain(texts);
        self.work.printed.extend(printed.map(str::to_owned));
        if let Some(cell) =
            header.strip_prefix("Script running with cell ID ").and_then(leading_number)
        {
            self.progress = Progress::Cell(cell);
            return recording.write(self.call).ended(Outcome::Unknown);
        }
        (self.progress, self.ended) = (Progress::Ended, recording.now());
        let outcome = if header.contains("aborted") || header.starts_with("Script terminated") {
            runs.note_aborted(self.call);
            Outcome::Interrupted
        } else if header.starts_with("Script failed") || reads_as_error(header) {
            Outcome::Failed
        } else {
            Outcome::Ok
        };
        self.work.conclude(outcome, runs, recording);
    }
}
