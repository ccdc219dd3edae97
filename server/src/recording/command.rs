//! A command that ran. Interpreting it is the dearest part of reading a log, so it is put off until
//! any core is free, and not done at all if a later record says more.

use std::sync::{Arc, OnceLock};

use super::Finding;
use crate::clue::Clue;
use crate::effect::Effect;
use crate::log_path::LogPath;
use crate::shell::{self, CommandLine, Exit, Interpretation, Run, Transcript};
use crate::trace::Outcome;

#[derive(Debug, Clone)]
pub struct CommandRun {
    pub command: CommandLine,
    pub cwd: LogPath,
    pub output: Option<String>,
    pub output_cut: bool,
    pub transcript: Transcript,
    pub exit: Exit,
    /// The agent took the non-zero exit for an answer, not an error, as with `diff`.
    pub excused: bool,
}

/// Commands whose calls are not complete until `settle` has run.
#[derive(Debug, Default)]
#[must_use]
pub struct Unsettled(Vec<Job>);

#[derive(Debug)]
struct Job {
    run: CommandRun,
    /// It never started, and the call ended so instead.
    instead: Option<Outcome>,
    finding: Arc<OnceLock<Finding>>,
}

impl Unsettled {
    pub(super) fn add(
        &mut self,
        run: CommandRun,
        instead: Option<Outcome>,
    ) -> Arc<OnceLock<Finding>> {
        let finding = Arc::default();
        self.0.push(Job { run, instead, finding: Arc::clone(&finding) });
        finding
    }

    pub fn settle(self) {
        let is_wanted = |job: &Job| Arc::strong_count(&job.finding) > 1;
        for Job { run, instead, finding } in self.0.into_iter().filter(is_wanted) {
            finding.get_or_init(|| match instead {
                Some(outcome) => run.finding().undone(outcome),
                None => run.finding(),
            });
        }
    }
}

impl CommandRun {
    pub fn new(command: CommandLine, cwd: LogPath, exit: Exit) -> Self {
        Self {
            command,
            cwd,
            output: None,
            output_cut: false,
            transcript: Transcript::Rendered,
            exit,
            excused: false,
        }
    }

    pub(super) fn testify(&self) -> (Vec<Effect>, Vec<Clue>) {
        let Interpretation { effects, mut clues, reach, .. } =
            self.interpreted(Some(self.transcript));
        if clues.is_empty() {
            clues.push(Clue::Stir(reach));
        }
        (effects, clues)
    }

    fn interpreted(&self, clues: Option<Transcript>) -> Interpretation {
        shell::interpret(Run {
            command: &self.command,
            cwd: &self.cwd,
            output: self.output.as_deref(),
            output_cut: self.output_cut,
            exit: self.exit,
            clues,
        })
    }

    fn finding(&self) -> Finding {
        let meaning = self.interpreted(None);
        let outcome = match self.exit {
            Exit::Code(0) => Outcome::Ok,
            Exit::Code(_) | Exit::Failure if meaning.no_match || self.excused => Outcome::Ok,
            Exit::Code(_) | Exit::Failure => Outcome::Failed,
            Exit::Interrupted => Outcome::Interrupted,
            Exit::Unknown => Outcome::Unknown,
        };
        Finding {
            action: Some(meaning.action),
            checks: meaning.checks,
            reach: meaning.reach,
            attempted: meaning.attempted.into(),
            unknown_programs: meaning.unknown.into(),
            destructive: meaning.destructive.into(),
            lengths: meaning.lengths.into(),
            ..Finding::new(outcome, meaning.effects)
        }
    }
}
