//! The steps and marks of all agents in one order, with agents named by their positions.

use std::collections::HashMap;
use std::iter;

use crate::rpc::protocol::{AgentHeader, StepMark};
use crate::trace::{Event, Mark, Trace};

pub struct Timeline {
    /// Pairs of agent and `seq`.
    pub steps: Vec<(u32, u32)>,
    /// In the order of their steps.
    pub marks: Vec<StepMark>,
}

impl Timeline {
    pub fn of(trace: &Trace) -> Self {
        let position = agent_positions(trace);
        let steps: Vec<_> =
            trace.order.iter().map(|step| (position(step.agent.as_deref()), step.seq)).collect();
        let mut places = vec![vec![]; trace.agents.len() + 1];
        for (&(agent, _), place) in steps.iter().zip(0..) {
            places[agent as usize].push(place);
        }
        let mut marks = vec![];
        for ((thread, places), agent) in threads(trace).zip(&places).zip(0..) {
            // A subagent's last marks stay with it. The main agent's close the session.
            let own_end = places.last().filter(|_| agent > 0).map(|last| last + 1);
            let end = own_end.unwrap_or(steps.len() as u32);
            marks.extend(thread.marks.iter().zip(0..).map(|(mark, index)| StepMark {
                step: places.get(mark.seq as usize).copied().unwrap_or(end),
                agent,
                index,
                kind: mark.kind,
                note: mark.note.clone(),
            }));
        }
        marks.sort_by_key(|mark| mark.step);
        Self { steps, marks }
    }

    /// The first position whose step or marks are not the same in `later`.
    pub fn first_difference(&self, later: &Self, same_steps: usize) -> Option<u32> {
        let same_marks = iter::zip(&self.marks, &later.marks).take_while(|(a, b)| a == b).count();
        let of_steps = |own: &Self| (own.steps.len() > same_steps).then_some(same_steps as u32);
        let of_marks = |own: &Self| own.marks.get(same_marks).map(|mark| mark.step);
        [self, later].into_iter().flat_map(|own| [of_steps(own), of_marks(own)]).flatten().min()
    }
}

pub struct Thread<'a> {
    pub events: &'a [Event],
    pub marks: &'a [Mark],
}

/// The main agent, then the subagents.
pub fn threads(trace: &Trace) -> impl Iterator<Item = Thread<'_>> {
    let subagents = trace.agents.iter();
    iter::once(Thread { events: &trace.events, marks: &trace.marks })
        .chain(subagents.map(|agent| Thread { events: &agent.events, marks: &agent.marks }))
}

pub fn agent_headers(trace: &Trace) -> Vec<AgentHeader> {
    let position = agent_positions(trace);
    let main = AgentHeader {
        id: None,
        label: "Main agent".to_owned(),
        parent: None,
        launch_seq: None,
        stats: trace.stats.clone(),
    };
    let subagents = trace.agents.iter().map(|agent| AgentHeader {
        id: Some(agent.id.clone()),
        label: agent.label.clone(),
        parent: Some(position(agent.parent_id.as_deref())),
        launch_seq: agent.launch_seq,
        stats: agent.stats.clone(),
    });
    iter::once(main).chain(subagents).collect()
}

fn agent_positions(trace: &Trace) -> impl Fn(Option<&str>) -> u32 {
    let positions: HashMap<_, _> = trace.agents.iter().map(|agent| &*agent.id).zip(1..).collect();
    move |id| id.and_then(|id| positions.get(id).copied()).unwrap_or(0)
}
