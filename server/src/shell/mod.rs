//! A command line and its result in, file effects out. Nothing is run, and no disk is consulted.

use crate::effect::Effect;
use crate::log_path::LogPath;
use crate::trace::{Action, Verdict};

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
}

#[derive(Debug, Clone, PartialEq)]
pub enum CommandLine {
    /// POSIX shell, or PowerShell where `cwd` is on Windows and the text reads as such.
    Script(String),
    PowerShell(String),
    Argv(Vec<String>),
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

#[derive(Debug, Clone, PartialEq)]
pub struct Interpretation {
    /// Of the stages that really ran and worked, in order.
    pub effects: Vec<Effect>,
    /// Files that a stage meant to read or edit, and failed on.
    pub attempted: Vec<LogPath>,
    /// What the command set out to do, whether or not it worked.
    pub action: Action,
    pub check: Option<Verdict>,
    /// A non-zero exit only says that a search found nothing.
    pub no_match: bool,
    /// The names of the programs that were not understood.
    pub unknown: Vec<String>,
}

pub fn interpret(_: Run) -> Interpretation {
    let (effects, attempted, unknown) = (Vec::new(), Vec::new(), vec!["sh".to_owned()]);
    Interpretation {
        effects,
        attempted,
        action: Action::Exec,
        check: None,
        no_match: false,
        unknown,
    }
}

pub fn search_hits(_: &str, _: &LogPath, _: Option<&str>) -> Vec<Effect> {
    Vec::new()
}
