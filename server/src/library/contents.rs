//! What a whole log gives to the index.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Row;
use super::checkout::Checkout;
use crate::adapters::{Log, Passage, Stamp};
use crate::log_path::LogPath;
use crate::recording::fingerprint;
use crate::review::{Review, parents};
use crate::rpc::protocol::{Digest, MatchSource, SubagentRow};
use crate::text::flattened;
use crate::trace::{StepId, Touch, Trace, Verdict};

/// The rest of a longer prompt, answer or command is not searched.
const MAX_PASSAGE_BYTES: usize = 64 << 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    /// The log's, from before it was read.
    pub stamp: Stamp,
    /// Those of its subagents' logs.
    parts: Vec<(PathBuf, Stamp)>,
    pub events: u32,
    /// Absent for a log that cannot be read.
    pub digest: Option<Digest>,
}

pub struct Contents {
    pub summary: Summary,
    /// A line for each passage.
    pub text: String,
    /// For each of those lines, one of JSON with its source and its step.
    pub places: String,
    /// By each file's identity: the last of the steps that went deepest.
    pub touches: BTreeMap<String, (Touch, StepId)>,
}

impl Summary {
    pub fn is_of(&self, stamp: &Stamp) -> bool {
        self.stamp == *stamp && self.parts.iter().all(|(part, stamp)| Stamp::of(part) == *stamp)
    }
}

impl Contents {
    /// A log that cannot be read is empty, and is tried again when it changes.
    pub fn of(row: &Row) -> Self {
        let summary = Summary { stamp: row.stamp.clone(), parts: vec![], events: 0, digest: None };
        let mut contents =
            Self { summary, text: String::new(), places: String::new(), touches: BTreeMap::new() };
        let Ok(log) = Log::read_with_words(&row.source) else { return contents };
        let trace = log.trace(None);
        let review = Review::of(trace.steps());
        let others = log.stamps().filter(|(part, _)| *part != row.source.path);
        contents.summary.parts =
            others.map(|(part, stamp)| (part.to_owned(), stamp.clone())).collect();
        contents.summary.events = trace.events.len() as u32;
        contents.summary.digest = Some(digest(&trace, &review));

        let mut said = HashSet::new();
        let mut add = |source: MatchSource, step: Option<StepId>, text: &str| {
            // So a phrase is found wherever it was broken.
            let line = flattened(&text[..text.floor_char_boundary(MAX_PASSAGE_BYTES)]);
            if !line.is_empty() && said.insert(fingerprint(&line)) {
                contents.text.extend([&*line, "\n"]);
                contents.places += &format!("{}\n", serde_json::json!((source, step)));
            }
        };
        log.passages(|passage, step, text| {
            let source = match passage {
                Passage::Prompt => MatchSource::Prompt,
                Passage::Words => MatchSource::Words,
                Passage::Command => MatchSource::Command,
            };
            add(source, step, text);
        });
        let root = LogPath::new(trace.root.as_deref().unwrap_or_default());
        let checkout = Checkout::of(trace.session.cwd.as_deref().unwrap_or_default());
        let mut deepest = BTreeMap::<&str, (Touch, StepId)>::new();
        for step in &review.steps {
            let inside =
                step.event.targets.iter().map(|target| (&target.path, target.contact.touch));
            for (path, touch) in
                inside.chain(step.event.outside.iter().map(|file| (&file.path, file.touch)))
            {
                let held = deepest.entry(path).or_insert((touch, step.id));
                *held = if touch >= held.0 { (touch, step.id) } else { *held };
            }
        }
        for (path, (touch, step)) in deepest {
            add(MatchSource::Path, Some(step), path);
            if touch > Touch::Hit {
                contents.touches.insert(checkout.identity(&root.join(path)), (touch, step));
            }
        }
        // A search's pattern, a subagent's task and the like.
        for step in review.steps.iter().filter(|step| step.event.edits().next().is_none()) {
            let is_file_name =
                step.event.targets.iter().any(|target| target.path.ends_with(&*step.event.summary));
            if !is_file_name && !step.event.summary.ends_with('…') {
                add(MatchSource::Command, Some(step.id), &step.event.summary);
            }
        }
        contents
    }
}

fn digest(trace: &Trace, review: &Review) -> Digest {
    let checks = match (review.failing().next(), review.last_pass) {
        (Some(_), _) => Some(Verdict::Failed),
        (None, Some(_)) => Some(Verdict::Passed),
        (None, None) => review.steps.iter().find_map(|step| step.event.check),
    };
    let subagents = trace.agents.iter().zip(parents(trace)).map(|(agent, parent)| SubagentRow {
        label: agent.label.clone(),
        parent,
        steps: agent.events.len() as u32,
    });
    Digest {
        steps: review.steps.len() as u32,
        files_edited: review.files.iter().filter(|file| !file.edits.is_empty()).count() as u32,
        checks,
        subagents: subagents.collect(),
    }
}
