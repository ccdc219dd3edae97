//! Where each step and prompt lies, so that finding one again costs the same in any size of log.

use super::Assembly;
use crate::recording::{CallId, Position};
use crate::trace::StepId;

/// Each list has an entry for each agent.
pub struct Directory {
    steps: Vec<Vec<StepEntry>>,
    /// One for each mark, whether or not it is a prompt.
    prompts: Vec<Vec<Option<PromptEntry>>>,
}

pub struct StepEntry {
    pub file: usize,
    pub call: CallId,
    pub said_after: Box<[Position]>,
}

pub struct PromptEntry {
    pub file: usize,
    pub position: Position,
    pub reply: Box<[Position]>,
}

impl Directory {
    pub fn of(assembly: &Assembly) -> Self {
        let steps = assembly.strands.iter().map(|strand| {
            let entries = strand.steps.iter().map(|step| StepEntry {
                file: step.file,
                call: step.id,
                said_after: step.said_after.into(),
            });
            entries.collect()
        });
        let prompts = assembly.strands.iter().map(|strand| {
            let entries = strand.marks.iter().map(|placed| {
                let prompt = placed.prompt?;
                let reply = prompt.reply.into();
                Some(PromptEntry { file: prompt.file, position: prompt.position, reply })
            });
            entries.collect()
        });
        Self { steps: steps.collect(), prompts: prompts.collect() }
    }

    pub fn step(&self, StepId { agent, seq }: StepId) -> Option<&StepEntry> {
        self.steps.get(agent as usize)?.get(seq as usize)
    }

    /// The prompt that is this agent's `mark`th mark.
    pub fn prompt(&self, agent: usize, mark: usize) -> Option<&PromptEntry> {
        self.prompts.get(agent)?.get(mark)?.as_ref()
    }
}
