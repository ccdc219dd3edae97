//! How each change moved a file's lines, and which of them the agent wrote.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::{LinkKind, NodeId, Web};
use crate::clue::Fidelity;
use crate::history::change::Change;
use crate::history::text::{Lexicon, Sketch};
use crate::trace::Splice;

/// After this, what is left of a diff counts as all changed.
const DIFF_PATIENCE: Duration = Duration::from_millis(200);
/// Of a text whose length is not known.
const ALL_LINES: u32 = u32::MAX;

pub struct Stroke {
    /// `None` where the log does not place the change, and `text` is only what it put in.
    pub splices: Option<Vec<Splice>>,
    /// The text that it left.
    pub text: Sketch,
    /// The agent's own lines in that text, from 0.
    pub written: Vec<Range<usize>>,
}

impl Web {
    pub(super) fn trace_strokes(&mut self) {
        for node in 0..self.nodes.len() {
            self.nodes[node].stroke = self.stroke(node);
        }
    }

    fn stroke(&mut self, node: NodeId) -> Option<Stroke> {
        let link = self.nodes[node].link.as_ref()?;
        let (before, after) = (&self.nodes[link.source], &self.nodes[node]);
        let (old, new) = (before.best().clone(), after.best().clone());
        let are_whole = old.is_whole() && new.is_whole();
        let are_sure = before.known.is_whole() && after.known.is_whole();
        match &link.change {
            Change::None if link.doubt.is_none() || !are_whole => None,
            Change::None => {
                // A formatter that the agent ran is no author, and nor is whoever wrote in between.
                let splices = differences(&old, &new);
                let is_news = !splices.is_empty() || link.kind == LinkKind::Event;
                is_news.then_some(Stroke { splices: Some(splices), text: new, written: Vec::new() })
            }
            Change::Patched(hunks) => Some(Stroke::placed(hunks.splices(), new)),
            Change::Unknown(_) | Change::Overwritten | Change::Assembled(_) if are_sure => {
                Some(Stroke::between(&old, new))
            }
            Change::Unknown(command) => are_whole.then(|| {
                let stroke = Stroke::between(&old, new);
                let written = spelled_by(
                    command.as_deref().unwrap_or_default(),
                    &stroke,
                    &old,
                    &self.lexicon,
                );
                Stroke { written, ..stroke }
            }),
            Change::Overwritten => {
                let text = if after.shown.is_whole() { new } else { after.hint.clone()? };
                let all = Splice { at: 1, removed: ALL_LINES, added: text.lines.len() as u32 };
                Some(if old.is_whole() {
                    Stroke::between(&old, text)
                } else {
                    Stroke::placed(vec![all], text)
                })
            }
            _ if are_sure && link.doubt.is_none() => Some(Stroke::between(&old, new)),
            _ => self.own_work(node, &old, new),
        }
    }

    /// The guesses on its two sides may differ in more than the change itself.
    fn own_work(&mut self, node: NodeId, old: &Sketch, new: Sketch) -> Option<Stroke> {
        let made =
            self.across(node, old).ok().filter(|made| made.exists.is_some() && !made.is_same(old));
        let change = &self.nodes[node].link.as_ref()?.change;
        if let Some(made) = made.filter(|made| made.ends == old.ends && old.exists.is_some()) {
            let stroke = Stroke::between(old, made);
            if stroke
                .written
                .iter()
                .any(|lines| stroke.text.lines.get(lines.start).is_some_and(|line| line.is_known()))
                || old.is_whole()
            {
                return Some(stroke);
            }
        }
        let undone = change.guess_backward(&new, &mut self.lexicon);
        if undone.is_whole() {
            return Some(Stroke::between(&undone, new));
        }
        let (taken, put): (Vec<_>, Vec<_>) = change.scraps().into_iter().unzip();
        let [taken, put] = [taken, put]
            .map(|scraps| self.lexicon.whole(&(scraps.join("\n") + "\n"), Fidelity::Normalised));
        let stroke = Stroke::between(&taken, Sketch { ends: false, ..put });
        Some(Stroke { splices: None, ..stroke })
    }
}

impl Stroke {
    pub fn replaces_the_unknown(&self) -> bool {
        self.splices.iter().flatten().any(|splice| splice.removed == ALL_LINES)
    }

    fn between(old: &Sketch, new: Sketch) -> Self {
        Self::placed(differences(old, &new), new)
    }

    fn placed(splices: Vec<Splice>, text: Sketch) -> Self {
        let added = splices.iter().filter(|splice| splice.added > 0);
        let written = added
            .map(|splice| splice.at as usize - 1..(splice.at + splice.added) as usize - 1)
            .collect();
        Self { splices: Some(splices), text, written }
    }
}

/// Line ends do not count.
fn differences(old: &Sketch, new: &Sketch) -> Vec<Splice> {
    let (start, end) = old.lines.common_ends(&new.lines);
    let [old, new] = [old, new].map(|text| {
        let lines = text.lines.slice(start..text.lines.len() - end);
        lines.into_iter().map(|line| (line.indent, line.body)).collect::<Vec<_>>()
    });
    let steps = capture_diff_slices_deadline(
        Algorithm::Myers,
        &old,
        &new,
        Some(Instant::now() + DIFF_PATIENCE),
    );
    let (mut splices, mut at) = (Vec::new(), start as u32 + 1);
    for step in steps {
        let (removed, added) = (step.old_range().len() as u32, step.new_range().len() as u32);
        splices.extend((step.tag() != DiffTag::Equal).then_some(Splice { at, removed, added }));
        at += added;
    }
    splices
}

/// Of the lines that differ, those whose new part stands in the command.
fn spelled_by(
    command: &str,
    stroke: &Stroke,
    old: &Sketch,
    lexicon: &Lexicon,
) -> Vec<Range<usize>> {
    let body =
        |text: &Sketch, at: usize| text.lines.get(at).map_or("", |line| lexicon.string(line.body));
    let (mut written, mut growth) = (Vec::new(), 0isize);
    for &Splice { at, removed, added } in stroke.splices.iter().flatten() {
        for nth in 0..added as usize {
            let at = at as usize - 1 + nth;
            let before = if nth < removed as usize {
                body(old, at.saturating_add_signed(-growth))
            } else {
                ""
            };
            let fresh = new_part(before, body(&stroke.text, at));
            written.extend((fresh.len() > 2 && command.contains(fresh)).then_some(at..at + 1));
        }
        growth += added as isize - removed as isize;
    }
    written
}

fn new_part<'a>(old: &str, new: &'a str) -> &'a str {
    let length = |(_, character): (char, char)| character.len_utf8();
    let start: usize = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).map(length).sum();
    let (old, new) = (&old[start..], &new[start..]);
    let end: usize =
        old.chars().rev().zip(new.chars().rev()).take_while(|(a, b)| a == b).map(length).sum();
    &new[..new.len() - end]
}
