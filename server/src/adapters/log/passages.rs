//! What was said and run in a session, step by step, for searching.

use super::Log;
use crate::trace::StepId;

#[derive(Clone, Copy)]
pub enum Passage {
    Prompt,
    /// The agent's own.
    Words,
    Command,
}

impl Log {
    /// Each with the step that it leads up to or follows. The log was read with `read_with_words`.
    pub fn passages(&self, mut take: impl FnMut(Passage, Option<StepId>, &str)) {
        let assembly = self.assembly();
        let spoken: Vec<_> = self.parts.iter().map(|part| part.recording.spoken()).collect();
        for (agent, strand) in (0..).zip(assembly.strands()) {
            let last = strand.steps.len().checked_sub(1);
            let id = |seq: usize| last.map(|last| StepId { agent, seq: seq.min(last) as u32 });
            for (seq, prompt) in
                strand.marks.iter().filter_map(|placed| Some((placed.mark.seq, placed.prompt?)))
            {
                let (spoken, step) = (&spoken[prompt.file], id(seq as usize));
                spoken.prompt(&prompt.position).for_each(|text| take(Passage::Prompt, step, text));
                spoken.words(prompt.reply).for_each(|text| take(Passage::Words, step, text));
            }
            for (seq, step) in strand.steps.iter().enumerate() {
                let spoken = &spoken[step.file];
                let around =
                    spoken.words(&step.call.said_before).chain(spoken.words(step.said_after));
                around.for_each(|text| take(Passage::Words, id(seq), text));
                spoken.commands(step.call).for_each(|text| take(Passage::Command, id(seq), text));
            }
        }
    }
}
