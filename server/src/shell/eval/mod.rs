//! Unfolds a syntax tree into stages, the ways between them, and what they would show.
//!
//! This follows the shell's own rules. What each program does is for `commands` to say.

mod builtins;
mod control;
mod expand;
mod redirect;
mod simple;
mod variables;

use std::mem::{replace, take};
use std::ops::Range;
use std::rc::Rc;

use self::variables::Variables;
use super::arg::Arg;
use super::flow::{Ending, Exits, Flow, Point};
use super::made::Made;
use super::output::Complaints;
use super::stage::{Stage, StageId, Temper};
use super::stream::{Content, Piece};
use super::syntax::{self, MAX_NESTING, Node};
use super::{CommandLine, Dialect, MAX_COMMAND_BYTES, Run};
use crate::clue::Reach;
use crate::log_path::LogPath;

/// The most stages that one command line may unfold into, its loops unrolled.
const MAX_STAGES: usize = 1_000;
/// The most text that parsing and expanding one command line may go through.
const MAX_WORK_BYTES: usize = 8 * MAX_COMMAND_BYTES;
/// The most arguments of all its stages together. Many are compared each with each.
const MAX_WORDS: usize = 10_000;

pub struct Plan {
    pub stages: Vec<Stage>,
    pub flow: Flow,
    pub exits: Exits,
    /// Where the flow ends if the command was stopped.
    pub stopped: Point,
    /// What reaches the log, in order.
    pub shown: Vec<Piece>,
    /// The stage whose status the command passes on, as with `rc=$?; …; exit $rc`.
    pub exits_as: Option<StageId>,
    pub unknown: Vec<String>,
    /// Some text in it is good enough to name a file, and may not be right letter for letter.
    pub is_approximate: bool,
    /// Somewhere `~` stands for the home folder.
    pub names_home: bool,
}

/// `None` when the command is not valid, or is past a limit.
pub fn unfold(run: &Run, complaints: &Complaints) -> Option<Plan> {
    let mut shell = Evaluator::new(run, complaints);
    let exits = shell.subshell(|shell| match run.command {
        CommandLine::Script(script) => {
            let dialect = Dialect::of(script, run.cwd);
            shell.script(script, dialect, Point::START)
        }
        CommandLine::PowerShell(script) => shell.script(script, Dialect::PowerShell, Point::START),
        CommandLine::Argv(words) => {
            let args: Vec<_> = words.iter().map(Arg::literal).collect();
            shell.spend_on(&args);
            shell.program(&args, Point::START)
        }
    });
    (!shell.exhausted).then_some(Plan { exits, ..shell.plan })
}

struct Evaluator<'a> {
    run: &'a Run<'a>,
    complaints: &'a Complaints<'a>,
    /// Its `shown` is the standard output of whatever is being unfolded.
    plan: Plan,
    scope: Scope,
    input: Vec<Piece>,
    jumps: Jumps,
    dialect: Dialect,
    errors: Errors,
    /// The status at hand is being tested, so `set -e` does not act on it.
    tested: bool,
    /// A path has been guessed, and later ones may rest on it.
    guessed: bool,
    instead_of: Range<StageId>,
    /// The last stage of each command of the last pipeline.
    statuses: Vec<StageId>,
    functions: Vec<(String, Rc<Node>)>,
    made: Made,
    depth: usize,
    work: usize,
    words: usize,
    exhausted: bool,
}

/// What a subshell inherits and cannot change.
#[derive(Clone, Default)]
struct Scope {
    cwd: Option<Rc<LogPath>>,
    /// Earlier folders, for `cd -` and `popd`.
    left: Vec<Option<Rc<LogPath>>>,
    /// A `cd` may have failed unheard.
    may_be_elsewhere: bool,
    variables: Variables,
    exit_on_error: bool,
    pipe_fails: bool,
    /// A glob stands for each of its files in turn.
    one_at_a_time: bool,
}

#[derive(Default)]
struct Jumps {
    exited: Exits,
    returned: Exits,
    broke: Point,
    continued: Point,
}

/// Where standard error goes.
#[derive(Clone, Copy, PartialEq)]
enum Errors {
    Log,
    WithOutput,
    Nowhere,
}

impl<'a> Evaluator<'a> {
    fn new(run: &'a Run<'a>, complaints: &'a Complaints<'a>) -> Self {
        let plan = Plan {
            stages: Vec::new(),
            flow: Flow::new(),
            exits: Exits::default(),
            stopped: Point::NEVER,
            shown: Vec::new(),
            exits_as: None,
            unknown: Vec::new(),
            is_approximate: false,
            names_home: false,
        };
        Self {
            run,
            complaints,
            plan,
            scope: Scope { cwd: Some(Rc::new(run.cwd.clone())), ..Scope::default() },
            input: Vec::new(),
            jumps: Jumps::default(),
            dialect: Dialect::Posix,
            errors: Errors::Log,
            tested: false,
            guessed: false,
            instead_of: 0..0,
            statuses: Vec::new(),
            functions: Vec::new(),
            made: Made::default(),
            depth: 0,
            work: 0,
            words: 0,
            exhausted: false,
        }
    }

    fn script(&mut self, script: &str, dialect: Dialect, from: Point) -> Exits {
        let tree = match dialect {
            _ if script.len() > MAX_COMMAND_BYTES || !self.spend(script.len()) => None,
            Dialect::Posix => syntax::posix::parse(script),
            Dialect::PowerShell => syntax::powershell::parse(script),
        };
        let Some(tree) = tree else { return self.opaque(from) };
        let outer = replace(&mut self.dialect, dialect);
        let exits = self.deeper(from, |shell| shell.node(&tree, from));
        self.dialect = outer;
        exits
    }

    fn node(&mut self, node: &Node, from: Point) -> Exits {
        if from == Point::NEVER || !self.spend(64) {
            return Exits::default();
        }
        let exits = match node {
            Node::Simple(simple) => self.simple(simple, from),
            Node::Pipeline(commands) => self.pipeline(commands, from),
            Node::Subshell(body) => self.subshell(|shell| shell.node(body, from)),
            Node::Redirected(body, redirects) => return self.redirected(body, redirects, from),
            Node::Sequence(nodes) => {
                return nodes.iter().fold(succeeded(from), |exits, node| {
                    let from = self.plan.flow.either(exits);
                    self.node(node, from)
                });
            }
            Node::Not(body) => {
                let exits = self.condition(body, from);
                return Exits { ok: exits.failed, failed: exits.ok };
            }
            Node::Background(body) => {
                let first = self.next_stage();
                let exits = self.subshell(|shell| shell.node(body, from));
                self.plan.stages[first..].iter_mut().for_each(|stage| stage.exposes = true);
                return succeeded(self.plan.flow.either(exits));
            }
            Node::Chain(first, rest) => return self.chain(first, rest, from),
            Node::If(branches, otherwise) => {
                return self.branch(branches, otherwise.as_deref(), from);
            }
            Node::For { name, values, body } => {
                let mut from = from;
                let values = self.expand_all(values, &mut from);
                if self.zsh_gives_up(&values, true) {
                    return self.abort(from);
                }
                return self.for_each(name, values, body, from);
            }
            Node::While { condition, body } => return self.repeat(condition, body, from),
            Node::Function { name, body } => {
                self.functions.push((name.clone(), Rc::clone(body)));
                succeeded(from)
            }
            Node::Undecided => self.add(Stage::new("", Temper::Asks), from),
        };
        if !self.scope.exit_on_error || self.tested {
            return exits;
        }
        self.jumps.exited.failed = self.plan.flow.join(self.jumps.exited.failed, exits.failed);
        succeeded(exits.ok)
    }

    fn subshell(&mut self, unfold: impl FnOnce(&mut Self) -> Exits) -> Exits {
        let outer = (self.scope.clone(), take(&mut self.jumps));
        let exits = unfold(self);
        let jumps;
        (self.scope, jumps) = (outer.0, replace(&mut self.jumps, outer.1));
        let left = self.plan.flow.join(jumps.broke, jumps.continued);
        [jumps.exited, jumps.returned, succeeded(left)]
            .into_iter()
            .fold(exits, |all, exits| self.plan.flow.merge(all, exits))
    }

    /// Guards each way in which unfolding can go deeper than the tree at hand.
    fn deeper(&mut self, from: Point, unfold: impl FnOnce(&mut Self) -> Exits) -> Exits {
        if self.depth == MAX_NESTING {
            return self.opaque(from);
        }
        self.depth += 1;
        let exits = unfold(self);
        self.depth -= 1;
        exits
    }

    /// Something ran that is not understood.
    fn opaque(&mut self, from: Point) -> Exits {
        self.show(Content::Opaque);
        self.add(Stage { reach: Reach::ANY_FILE, ..Stage::new("", Temper::Unknown) }, from)
    }

    /// Shows this as the output of the stage that is added next.
    fn show(&mut self, content: Content) {
        self.plan.shown.push(Piece::new(self.next_stage(), content));
    }

    fn add(&mut self, mut stage: Stage, from: Point) -> Exits {
        let (id, flow) = (self.plan.stages.len(), &mut self.plan.flow);
        let mut exits = Exits::default();
        if stage.temper != Temper::AlwaysFails {
            exits.ok = flow.step(from, id, Ending::Ok);
        }
        if stage.temper != Temper::NeverFails {
            exits.failed = flow.step(from, id, Ending::Failed);
        }
        if self.run.exit == super::Exit::Interrupted {
            let stopped = flow.step(from, id, Ending::Stopped);
            self.plan.stopped = flow.join(self.plan.stopped, stopped);
        }
        stage.muted |= self.errors == Errors::Nowhere;
        stage.weak |= self.guessed;
        if self.scope.may_be_elsewhere && stage.edits().next().is_some() {
            stage.reach |= Reach::ANY_FILE;
        }
        stage.is_tested = self.tested;
        stage.repeats = self.scope.one_at_a_time;
        stage.instead_of = self.instead_of.clone();
        self.plan.stages.push(stage);
        self.statuses.clear();
        self.exhausted |= id == MAX_STAGES;
        exits
    }

    fn next_stage(&self) -> StageId {
        self.plan.stages.len()
    }

    fn cwd(&self) -> Option<&LogPath> {
        self.scope.cwd.as_deref()
    }

    fn spend_on(&mut self, args: &[Arg]) {
        self.count_words(args.len());
        self.spend(args.iter().map(|arg| arg.text.len()).sum());
    }

    fn count_words(&mut self, words: usize) {
        self.words += words;
        self.exhausted |= self.words > MAX_WORDS;
    }

    /// Whether there is still room for this much work.
    fn spend(&mut self, bytes: usize) -> bool {
        self.work += bytes;
        self.exhausted |= self.work > MAX_WORK_BYTES;
        !self.exhausted
    }
}

fn succeeded(at: Point) -> Exits {
    Exits { ok: at, failed: Point::NEVER }
}
