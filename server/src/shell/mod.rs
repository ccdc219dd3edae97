//! A command line and its result in, file effects out. Nothing is run, and no disk is consulted.

mod arg;
mod commands;
mod conclusion;
mod eval;
mod evidence;
mod flow;
mod lines;
mod made;
mod output;
mod printouts;
#[cfg(test)]
mod properties;
mod scratch_files;
mod stage;
mod stream;
mod syntax;
mod testimony;

use std::borrow::Cow;
use std::sync::Arc;

use self::output::Complaints;
pub use self::output::search_hits;
use crate::clue::{Clue, Reach};
use crate::effect::Effect;
use crate::log_path::LogPath;
use crate::trace::{Action, Verdict};

/// A longer command line is not interpreted.
const MAX_COMMAND_BYTES: usize = 1 << 20;

/// Never fails: a command that is not valid, or is past a limit, has no effects.
pub fn interpret(run: Run) -> Interpretation {
    let plain = run.output.map(output::without_colours);
    let has_colours = plain.as_deref().map(str::len) != run.output.map(str::len);
    let clues =
        run.clues.map(|transcript| if has_colours { Transcript::Rendered } else { transcript });
    let run = Run { output: plain.as_deref(), clues, ..run };
    let complaints = Complaints::find(run.output.unwrap_or_default());
    match eval::unfold(&run, &complaints) {
        Some(plan) if plan.stages.is_empty() => Interpretation::unknown(Reach::empty()),
        Some(plan) => conclusion::draw(&run, plan, &complaints),
        None => Interpretation::unknown(Reach::ANY_FILE),
    }
}

/// One run of a command, as a log records it.
#[derive(Debug, Clone, Copy)]
pub struct Run<'a> {
    pub command: &'a CommandLine,
    pub cwd: &'a LogPath,
    /// Standard output and error without the agent's own wrapping, if the log holds them.
    pub output: Option<&'a str>,
    /// The agent cut part of the output, so its length proves nothing.
    pub output_cut: bool,
    pub exit: Exit,
    /// Clues are wanted, from an output of this kind.
    pub clues: Option<Transcript>,
}

/// How the output in a log relates to what the command printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transcript {
    Faithful,
    /// Without blank lines at its start, or white space at its end.
    Trimmed,
    /// As a terminal showed it, or changed in ways that are not known.
    Rendered,
}

#[derive(Debug, Clone, PartialEq)]
pub enum CommandLine {
    /// POSIX shell, or PowerShell where `cwd` is on Windows and the text reads as such.
    Script(String),
    PowerShell(String),
    Argv(Vec<String>),
}

impl CommandLine {
    /// As one would type it: the script itself where the arguments only hand it to a shell.
    pub fn text(&self) -> Cow<'_, str> {
        let is_shell = |program: &str| {
            let name = program.trim_end_matches(".exe");
            name.ends_with("sh") || name.ends_with("powershell")
        };
        match self {
            Self::Script(script) | Self::PowerShell(script) => script.into(),
            Self::Argv(argv) => match &argv[..] {
                [program, .., flag, script]
                    if matches!(&**flag, "-c" | "-lc" | "-Command") && is_shell(program) =>
                {
                    script.into()
                }
                _ => argv.join(" ").into(),
            },
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    /// It failed, with a code that the log omits.
    Failure,
    /// The user or a timeout stopped it.
    Interrupted,
    /// It started, and the log does not say how it ended.
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Interpretation {
    /// Of the stages that really ran and worked, in order.
    pub effects: Vec<Effect>,
    /// Files that a stage meant to read or edit, and failed on.
    pub attempted: Vec<LogPath>,
    /// The lengths of files that were measured, as by `wc -l`, once the effects were made.
    pub lengths: Vec<(LogPath, u32)>,
    /// What the command set out to do, whether or not it worked.
    pub action: Action,
    pub checks: Option<Box<Checks>>,
    /// A non-zero exit only says that a search found nothing.
    pub no_match: bool,
    /// The names of the programs that were not understood.
    pub unknown: Vec<String>,
    /// The words of the destructive commands that surely ran.
    pub destructive: Vec<Box<str>>,
    pub reach: Reach,
    /// Only if they were asked for.
    pub clues: Vec<Clue>,
}

/// The tests, builds, lints and type checks of one command line.
#[derive(Debug, Clone, PartialEq)]
pub struct Checks {
    /// It can be a failure although no run's is: one failed, and the log does not say which.
    pub verdict: Verdict,
    pub runs: Box<[RunOfCheck]>,
}

/// Its words, its folder and its verdict.
pub type RunOfCheck = (Arc<str>, Option<LogPath>, Verdict);

impl Interpretation {
    fn unknown(reach: Reach) -> Self {
        Self {
            effects: Vec::new(),
            attempted: Vec::new(),
            lengths: Vec::new(),
            action: Action::Exec,
            checks: None,
            no_match: false,
            unknown: Vec::new(),
            destructive: Vec::new(),
            reach,
            clues: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Posix,
    PowerShell,
}

impl Dialect {
    fn of(script: &str, cwd: &LogPath) -> Self {
        let reads_as_powershell = cwd.ignores_case() && syntax::powershell::recognises(script);
        if reads_as_powershell { Self::PowerShell } else { Self::Posix }
    }
}
