//! The texts that a trace leaves in the log, gathered when a few records are read again.

use std::collections::{BTreeMap, BTreeSet};

use super::{Call, CallId, Position};
use crate::log_path::LogPath;
use crate::trace::{FileDiff, Prompt, StepDetail};

const LONGEST_TEXT: usize = 256 * 1024;

#[derive(Debug, Default)]
pub struct Texts {
    pub(super) calls: BTreeMap<(u64, Position, u32), CallTexts>,
    pub(super) words: Vec<(Position, String)>,
    pub(super) prompts: Vec<(Position, String)>,
    pub(super) commands: Vec<(CallId, String)>,
}

#[derive(Debug, Default)]
pub(super) struct CallTexts {
    pub input: String,
    pub outputs: BTreeMap<u32, String>,
    pub diffs: BTreeMap<u32, Vec<(LogPath, String)>>,
}

impl Texts {
    /// Gives nothing when the records no longer hold the call.
    pub fn detail(
        &mut self,
        call: &Call,
        said_after: &[Position],
        name_file: impl Fn(&LogPath) -> String,
    ) -> Option<StepDetail> {
        let texts = self.calls.remove(&call.identity())?;
        let mut truncated = false;
        let mut fit = |text: String| {
            truncated |= text.len() > LONGEST_TEXT;
            without_middle(text)
        };
        let diffs = texts.diffs.into_values().flatten();
        Some(StepDetail {
            input: fit(texts.input),
            output: joined(texts.outputs.values(), "\n").map(&mut fit),
            diffs: diffs
                .map(|(file, hunks)| FileDiff { path: name_file(&file), hunks: fit(hunks) })
                .collect(),
            said_before: at(&self.words, &call.said_before).map(&mut fit),
            said_after: at(&self.words, said_after).map(&mut fit),
            truncated,
        })
    }

    pub fn prompt(&self, position: Position, reply: &[Position]) -> Option<Prompt> {
        let text = without_middle(at(&self.prompts, &[position])?);
        Some(Prompt { text, reply: at(&self.words, reply).map(without_middle) })
    }
}

fn at(texts: &[(Position, String)], positions: &[Position]) -> Option<String> {
    let positions: BTreeSet<_> = positions.iter().collect();
    let wanted = texts.iter().filter(|(position, _)| positions.contains(position));
    joined(wanted.map(|(_, text)| text), "\n\n")
}

fn joined<'a>(texts: impl Iterator<Item = &'a String>, gap: &str) -> Option<String> {
    let texts: Vec<_> = texts.map(String::as_str).collect();
    (!texts.is_empty()).then(|| texts.join(gap))
}

fn without_middle(mut text: String) -> String {
    if text.len() > LONGEST_TEXT {
        let start = text.floor_char_boundary(LONGEST_TEXT / 2);
        let end = text.ceil_char_boundary(text.len() - LONGEST_TEXT / 2);
        text.replace_range(start..end, "\n…\n");
    }
    text
}
