//! One program of a command line: what it does if it runs and works.

use std::ops::Range;

use super::arg::{Arg, is_known};
use crate::clue::{Fact, Reach};
use crate::effect::{Effect, Subject};
use crate::log_path::LogPath;
use crate::trace::{Action, Touch};

pub type StageId = usize;

#[derive(Debug, Clone)]
pub struct Stage {
    /// The name that it complains under.
    pub program: String,
    pub temper: Temper,
    pub action: Action,
    /// The arguments that a complaint of its own would name.
    pub operands: Vec<String>,
    /// Edits, and the hits of a silent search. What is shown travels in the stream instead.
    pub deeds: Vec<Planned>,
    /// So many of its deeds were done even if it failed.
    pub done_early: usize,
    pub check: Option<Check>,
    /// For a check: its own words, and the folder that it ran in.
    pub invocation: Option<Box<(String, Option<LogPath>)>>,
    /// Its own words, if it destroys work or data.
    pub destructive: Option<Box<str>>,
    /// The argument that names the file which took its output.
    pub output_file: Option<String>,
    /// Any of these in the output says that it failed.
    pub failure_signs: &'static [&'static str],
    /// Its complaints do not reach the log.
    pub muted: bool,
    /// Its complaints travel with its output, as after `2>&1`.
    pub errors_piped: bool,
    /// Its paths rest on a guess.
    pub weak: bool,
    /// It runs only when these stages did not run, or failed.
    pub instead_of: Range<StageId>,
    /// Its status decides what runs next.
    pub is_tested: bool,
    /// It asks whether a file exists: the one that it `probes`, where that is known. `git status`
    /// probes its folder.
    pub asks_existence: bool,
    pub probes: Option<LogPath>,
    /// What it may write besides its deeds: by kind, and by name.
    pub reach: Reach,
    pub suspects: Vec<Subject>,
    /// What it writes or suspects may go on changing afterwards, as with a link or a background job.
    pub exposes: bool,
    /// It stands for any number of turns of a loop.
    pub repeats: bool,
    /// All that it prints is among the pieces.
    pub is_accounted_for: bool,
}

/// How a program fails.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Temper {
    NeverFails,
    AlwaysFails,
    /// Only with a complaint that starts with its name, like `cat` or `mv`.
    Complains,
    /// Also silently, when nothing matches.
    Searches,
    /// Its status is an answer, like that of `test`.
    Asks,
    /// In any way, and it may take long.
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Planned {
    pub effect: Effect,
    /// A complaint about one of these arguments calls it off.
    pub operands: Vec<String>,
    /// What it does to the text, where clues are wanted and the deed alone does not say.
    pub fact: Option<Box<Fact>>,
    /// That holds only if these stages worked.
    pub sources: Range<StageId>,
}

impl Planned {
    pub fn new(effect: Effect, operands: Vec<String>) -> Self {
        Self { effect, operands, fact: None, sources: 0..0 }
    }
}

/// A test, build, lint or type check.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Check {
    /// Sums up its results.
    Tests,
    /// May say that all is well, and says nothing else then.
    Quiet,
    /// Always says so at its end when it fails, like `make`.
    Loud,
    /// A script, which may run anything.
    Task,
}

impl Stage {
    pub fn new(program: &str, temper: Temper) -> Self {
        Self {
            program: program.to_owned(),
            temper,
            action: Action::Exec,
            operands: Vec::new(),
            deeds: Vec::new(),
            done_early: 0,
            check: None,
            invocation: None,
            destructive: None,
            failure_signs: &[],
            output_file: None,
            muted: false,
            errors_piped: false,
            weak: false,
            instead_of: 0..0,
            is_tested: false,
            asks_existence: false,
            probes: None,
            reach: Reach::empty(),
            suspects: Vec::new(),
            exposes: false,
            repeats: false,
            is_accounted_for: temper == Temper::NeverFails,
        }
    }

    pub fn edits(&self) -> impl Iterator<Item = &Planned> {
        self.deeds.iter().filter(|deed| deed.effect.deed.touch() == Touch::Edit)
    }

    /// It writes the file that this argument names, which could not be placed.
    pub fn writes_somewhere(&mut self, file: &Arg, cwd: Option<&LogPath>) {
        let is_lost = !is_known(&file.text) || file.is_glob || cwd.is_none();
        if is_lost && !["/tmp/", "/dev/"].iter().any(|folder| file.text.starts_with(folder)) {
            self.reach |= Reach::ANY_FILE;
        }
    }
}
