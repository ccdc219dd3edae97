//! Which session touched which file, and how.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::Likeness;
use crate::trace::{AgentStep, Touch, Trace};

/// A side is absent where that session did not touch the file.
#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct ComparedFile {
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<FileUse>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<FileUse>,
    /// Of its two final texts. Present where either session edited it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Likeness>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema, TS)]
pub struct FileUse {
    /// The deepest.
    pub touch: Touch,
    /// Only guesses reach that touch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub guess: bool,
    pub reads: u32,
    pub edits: u32,
    /// The last step with that touch, by its position among the steps of all agents.
    pub step: u32,
}

impl ComparedFile {
    pub fn is_edited(&self) -> bool {
        self.deepest() == Some(Touch::Edit)
    }

    fn deepest(&self) -> Option<Touch> {
        self.left.iter().chain(&self.right).map(|side| side.touch).max()
    }
}

pub fn of(traces: [&Trace; 2]) -> Vec<ComparedFile> {
    let [left, right] = traces.map(|trace| uses(&trace.steps()));
    let paths: BTreeSet<_> = left.keys().chain(right.keys()).copied().collect();
    let compared = paths.into_iter().map(|path| ComparedFile {
        path: path.to_owned(),
        left: left.get(path).copied(),
        right: right.get(path).copied(),
        ending: None,
    });
    let mut files: Vec<_> = compared.collect();
    files.sort_by_key(|file| Reverse(file.deepest()));
    files
}

pub fn uses<'a>(steps: &[AgentStep<'a>]) -> BTreeMap<&'a str, FileUse> {
    let mut files = BTreeMap::new();
    for (step, found) in (0..).zip(steps) {
        for target in &found.event.targets {
            let (touch, guess) = (target.contact.touch, target.contact.weak);
            let file = files.entry(target.path.as_str());
            let file = file.or_insert(FileUse { touch, guess, reads: 0, edits: 0, step });
            if (touch, !guess) >= (file.touch, !file.guess) {
                *file = FileUse { touch, guess, step, ..*file };
            }
            file.reads += u32::from(touch == Touch::Read);
            file.edits += u32::from(touch == Touch::Edit);
        }
    }
    files
}
