//! Steps by their names in text: `#4`, or `#a2.4` for the second subagent's.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Event, Outcome, Target, Touch, Trace, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StepId {
    /// 0 is the main agent, and `n` the `n`th subagent.
    pub agent: u32,
    pub seq: u32,
}

/// An event, and whose it is.
#[derive(Debug, Clone, Copy)]
pub struct AgentStep<'a> {
    pub id: StepId,
    pub event: &'a Event,
}

impl Trace {
    pub fn event(&self, StepId { agent, seq }: StepId) -> Option<&Event> {
        let events = match agent.checked_sub(1) {
            None => &self.events,
            Some(subagent) => &self.agents.get(subagent as usize)?.events,
        };
        events.get(seq as usize)
    }

    /// The steps of all agents, by time.
    pub fn steps(&self) -> Vec<AgentStep<'_>> {
        let agents: HashMap<_, _> = self.agents.iter().map(|agent| &*agent.id).zip(1..).collect();
        let placed = self.order.iter().filter_map(|step| {
            let agent = step.agent.as_deref().map_or(Some(0), |id| agents.get(id).copied())?;
            let id = StepId { agent, seq: step.seq };
            Some(AgentStep { id, event: self.event(id)? })
        });
        placed.collect()
    }
}

impl Event {
    /// The call failed, or the check that it ran did.
    pub fn is_failure(&self) -> bool {
        self.outcome == Outcome::Failed || self.check == Some(Verdict::Failed)
    }

    pub fn edits(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| target.contact.touch == Touch::Edit)
    }
}

impl fmt::Display for StepId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.agent {
            0 => write!(out, "#{}", self.seq),
            agent => write!(out, "#a{agent}.{}", self.seq),
        }
    }
}

/// The `#` may be left out, since a shell takes it for a comment.
impl FromStr for StepId {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.strip_prefix('#').unwrap_or(name);
        let (agent, seq) =
            name.strip_prefix('a').and_then(|rest| rest.split_once('.')).unwrap_or(("0", name));
        let step = agent.parse().ok().zip(seq.parse().ok());
        step.map(|(agent, seq)| Self { agent, seq })
            .ok_or("a step is named like 4, or like a2.4 for the second subagent's")
    }
}
