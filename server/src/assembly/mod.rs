//! Recordings in, one trace out: links the agents, orders their steps, and places every path in or
//! outside the repository. It reads no disk; the repository is a list of names.

mod agents;
mod bookmark;
mod choices;
mod directory;
mod inventory;
mod ledger;
mod order;
mod root;
mod strand;

use std::path::Path;

use jiff::Timestamp;

use crate::clue::Clue;
use crate::recording::Recording;
use crate::trace::{
    Agent, CheckRun, Event, Loss, Outcome, Problem, Session, Stats, StepRef, TRACE_VERSION, Trace,
};
pub use bookmark::Bookmark;
pub use directory::Directory;
use ledger::Ledger;
pub use root::Root;
use strand::{Step, Strand};

#[derive(Debug, Clone, Copy)]
pub struct Repository<'a> {
    /// Where it is now.
    pub root: &'a Path,
    /// Sorted, from the root, with `/`.
    pub files: &'a [String],
}

#[derive(Clone, Copy)]
pub struct LogFile<'a> {
    pub path: &'a Path,
    pub recording: &'a Recording,
}

pub struct Assembly<'a> {
    /// The session's own log comes first.
    files: Vec<LogFile<'a>>,
    /// The main agent, then the subagents in order of launch.
    strands: Vec<Strand<'a>>,
}

impl<'a> Assembly<'a> {
    pub fn new(files: Vec<LogFile<'a>>) -> Self {
        Self { strands: agents::link(&files), files }
    }

    pub fn trace(&self, session: Session, repository: Option<Repository>) -> Trace {
        let root = Root::find(&self.files, repository);
        let listed = repository.map_or(&[][..], |repository| repository.files);
        let mut ledger = Ledger::new(&root, listed);
        let order = order::by_time(&self.strands);
        let mut events: Vec<Vec<Event>> =
            self.strands.iter().map(|strand| Vec::with_capacity(strand.steps.len())).collect();
        for &(agent, seq) in &order {
            events[agent].push(event(self.strands[agent].steps[seq], seq, &root, &mut ledger));
        }
        self.bind(session, &root, listed.len(), order, events)
    }

    /// For a log that is being written: the calls of each agent's last turn that have no result
    /// count as running, unless they were made before `since`.
    pub fn let_calls_run(&mut self, since: Option<Timestamp>) {
        for strand in &mut self.strands {
            let prompt = strand.marks.iter().rfind(|placed| placed.prompt.is_some());
            let turn =
                strand.steps.iter_mut().skip(prompt.map_or(0, |last| last.mark.seq as usize));
            for step in turn.filter(|step| step.call.time.is_none() || step.call.time >= since) {
                step.is_running =
                    !step.call.has_result() && step.call.outcome() == Outcome::Unknown;
            }
        }
    }

    fn bind(
        &self,
        session: Session,
        root: &Root,
        files_in_repo: usize,
        order: Vec<(usize, usize)>,
        events: Vec<Vec<Event>>,
    ) -> Trace {
        let id_of = |agent: usize| (agent > 0).then(|| self.strands[agent].id.clone());
        let mut agents: Vec<Agent> = std::iter::zip(&self.strands, events)
            .map(|(strand, events)| {
                let marks: Vec<_> = strand.marks.iter().map(|placed| placed.mark.clone()).collect();
                Agent {
                    id: strand.id.clone(),
                    parent_id: id_of(strand.parent),
                    label: strand.label.clone(),
                    launch_seq: strand.launch.map(|seq| seq as u32),
                    forked: strand.forked,
                    stats: Stats::of(&events, &marks, files_in_repo, strand.tokens),
                    events,
                    marks,
                }
            })
            .collect();
        let Agent { events, marks, stats, .. } = agents.remove(0);
        let step = |(agent, seq): (usize, usize)| StepRef { seq: seq as u32, agent: id_of(agent) };
        Trace {
            version: TRACE_VERSION,
            session,
            root: root.spelling(),
            events,
            marks,
            stats,
            agents,
            order: order.into_iter().map(step).collect(),
            problems: self.problems(),
        }
    }

    pub fn strands(&self) -> &[Strand<'a>] {
        &self.strands
    }

    pub fn step(&self, agent: usize, seq: usize) -> Option<Step<'a>> {
        self.strands.get(agent)?.steps.get(seq).copied()
    }

    /// With its agent, and the `seq` of the step that came next.
    pub fn asides(&self) -> impl Iterator<Item = (usize, usize, &[Clue])> {
        let strands = self.strands.iter().enumerate();
        strands.flat_map(|(agent, strand)| {
            strand.asides.iter().map(move |(seq, clues)| (agent, *seq, *clues))
        })
    }

    pub fn root(&self, trace: &Trace) -> Root {
        Root::of(trace, &self.files)
    }

    fn problems(&self) -> Vec<Problem> {
        let mut problems = self.files[0].recording.problems.list();
        for LogFile { path, recording } in &self.files[1..] {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            problems.extend(recording.problems.list().into_iter().map(|problem| Problem {
                message: format!("{name}: {}", problem.message),
                ..problem
            }));
        }
        let missing: usize = self.strands.iter().map(|strand| strand.missing_children).sum();
        let message = match missing {
            0 => return problems,
            1 => "One subagent's log was not found, so its steps are missing.".to_owned(),
            _ => format!(
                "The logs of {missing} subagents were not found, so their steps are missing."
            ),
        };
        problems.push(Problem { line: None, message, loss: Loss::Subagents });
        problems
    }
}

fn event(step: Step, seq: usize, root: &Root, ledger: &mut Ledger) -> Event {
    let Step { call, undone, is_running, .. } = step;
    let touched = ledger.enter(call);
    let outcome = if is_running { Outcome::Running } else { call.outcome() };
    let mut unknown_programs: Vec<_> =
        call.findings().flat_map(|finding| finding.unknown_programs.iter().cloned()).collect();
    unknown_programs.sort_unstable();
    unknown_programs.dedup();
    let checks = || call.findings().filter_map(|finding| finding.checks.as_deref());
    let runs =
        checks().flat_map(|checks| &checks.runs).map(|(command, folder, verdict)| CheckRun {
            command: command.clone(),
            folder: folder
                .as_ref()
                .and_then(|folder| root.inside(folder))
                .filter(|f| !f.is_empty()),
            verdict: *verdict,
        });
    Event {
        seq: seq as u32,
        ts: call.time,
        tool: call.tool.clone(),
        action: call.action(),
        summary: call.summary.clone(),
        targets: touched.targets,
        outside: touched.outside,
        attempted: touched.attempted.into(),
        result_bytes: call.result_bytes,
        is_error: outcome == Outcome::Failed,
        outcome,
        check: checks().map(|checks| checks.verdict).max(),
        checks: runs.collect(),
        unknown_programs: unknown_programs.into(),
        destructive: call
            .findings()
            .flat_map(|finding| finding.destructive.iter().cloned())
            .collect(),
        undone,
    }
}
