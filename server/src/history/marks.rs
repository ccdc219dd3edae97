//! The lines that were read and written, followed through each change and onto any later text.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::change::Change;
use super::story::{Node, Story};
use super::text::{Sketch, Word};
use super::{Tick, Version};
use crate::trace::{Contact, LineRange, Splice, StepId, Touch, ranges};

const DIFF_PATIENCE: Duration = Duration::from_millis(50);
/// Marks from before more changes that cannot be followed are given up.
const MAX_LAYERS: usize = 6;
/// A log may claim any line number.
const MAX_LINES: usize = 1 << 20;

#[derive(Debug, Default)]
pub struct Marks {
    pub read: Vec<LineRange>,
    pub written: Vec<LineRange>,
    /// The length of the text that they are on.
    pub lines: u32,
}

/// The marks between two changes that cannot be followed.
#[derive(Default)]
struct Layer {
    touches: Vec<Option<Touch>>,
    /// The file was read to an end that is not known.
    is_all_read: bool,
    /// Of the text that they end on.
    bodies: Vec<Word>,
}

impl Version<'_> {
    /// What the step that has just ended read and wrote.
    pub fn last_marks(self) -> Marks {
        let Story { nodes, .. } = self.story;
        let now = Tick::played(self.tick.steps_done());
        let mut own: Vec<_> =
            self.story.lineage(self.node()).take_while(|node| nodes[*node].until >= now).collect();
        own.retain(|node| now > Tick::START && nodes[*node].from <= now);
        let mut layer = Layer::default();
        own.iter().rev().for_each(|node| layer.take(&nodes[*node], true, true));
        let (text, _) = self.text();
        let lines = text.lines().count();
        let mut marks = Marks::of(&layer.on_own_text(lines));
        if !self.is_numbered() {
            marks.read.clear();
            marks.written = Vec::from_iter(
                (!marks.written.is_empty() || own.iter().any(|node| nodes[*node].stroke.is_some()))
                    .then_some(LineRange(1, lines as u32)),
            );
        }
        marks.written.retain(|range| range.0 <= range.1);
        marks
    }

    /// What the steps so far that `counts` accepts read and wrote: on `text`, or else on its own.
    pub fn marks(self, counts: impl Fn(StepId) -> bool, text: Option<&str>) -> Marks {
        let Story { nodes, lexicon, .. } = self.story;
        let mut lineage: Vec<_> = self.story.lineage(self.node()).collect();
        lineage.reverse();
        let (mut layers, mut layer) = (Vec::new(), Layer::default());
        for node in lineage.into_iter().map(|node| &nodes[node]) {
            let is_followed = node.stroke.as_ref().is_some_and(|stroke| stroke.splices.is_some());
            if let Some(link) = node.link.as_ref().filter(|link| {
                !is_followed && !matches!(link.change, Change::None | Change::Ensured)
            }) {
                layers.push((std::mem::take(&mut layer), nodes[link.source].best()));
            }
            // The version that the next step will find is there before that step has read it.
            let is_played = node.until <= self.tick || node.contacts.is_empty();
            layer.take(node, is_played && node.step.is_some_and(&counts), false);
        }
        let own = bodies(self.sketch());
        let target = text.map_or_else(|| own.clone(), |text| lexicon.bodies_in(text));
        let mut touches = match text {
            Some(_) => Layer { bodies: own, ..layer }.on(&target, self.story),
            None => layer.on_own_text(if self.sketch().ends {
                own.len()
            } else {
                own.len().max(layer.touches.len())
            }),
        };
        for (layer, sketch) in layers.into_iter().rev().take(MAX_LAYERS) {
            let older = Layer { bodies: bodies(sketch), ..layer }.on(&target, self.story);
            touches.iter_mut().zip(older).for_each(|(touch, older)| *touch = older.max(*touch));
        }
        Marks::of(&touches)
    }

    /// Where these lines are in `text`. For lines that are gone, what stands in their place.
    pub fn find(self, LineRange(first, last): LineRange, text: &str) -> LineRange {
        let (mut own, target) = (bodies(self.sketch()), self.story.lexicon.bodies_in(text));
        let end = (last as usize).clamp(1, MAX_LINES);
        let start = (first as usize).clamp(1, end) - 1;
        own.resize(own.len().max(end), Word::UNKNOWN);
        let places = align(&own, &target, self.story);
        let above = places[..start].iter().rev().flatten().next().map_or(0, |place| place + 1);
        let below = places[end..].iter().flatten().next().copied().unwrap_or(target.len());
        let first = places[start].unwrap_or(above).min(target.len().saturating_sub(1));
        let last =
            places[end - 1].unwrap_or(below.saturating_sub(1).min(first + 2 * (end - start)));
        LineRange(first as u32 + 1, last.max(first) as u32 + 1)
    }
}

impl Layer {
    /// `marks_cuts`: a change that only removed lines marks the line above them.
    fn take(&mut self, node: &Node, is_marked: bool, marks_cuts: bool) {
        let placed =
            node.stroke.as_ref().and_then(|stroke| Some((stroke, stroke.splices.as_ref()?)));
        if let Some((stroke, splices)) = placed {
            splices.iter().for_each(|splice| self.shift(splice));
            stroke
                .written
                .iter()
                .filter(|_| is_marked)
                .for_each(|lines| self.mark(lines.clone(), Touch::Edit));
            for cut in splices.iter().filter(|splice| marks_cuts && splice.added == 0) {
                let above = cut.at.max(2) as usize - 2;
                self.mark(above..above + 1, Touch::Edit);
            }
        }
        let is_told = |contact: &&Contact| {
            is_marked
                && (contact.touch == Touch::Read || placed.is_none())
                && contact.from.is_none()
        };
        for contact in node.contacts.iter().filter(is_told) {
            let text = node.best();
            let length = if text.ends {
                Some(text.lines.len())
            } else {
                contact.file_lines.map(|lines| lines as usize)
            };
            match length {
                Some(length) if contact.whole => self.mark(0..length, contact.touch),
                _ => self.is_all_read |= contact.whole && contact.touch == Touch::Read,
            }
            for LineRange(first, last) in &contact.lines {
                self.mark(*first as usize - 1..*last as usize, contact.touch);
            }
        }
    }

    fn shift(&mut self, &Splice { at, removed, added }: &Splice) {
        let start = at as usize - 1;
        if start < self.touches.len() {
            let end = start.saturating_add(removed as usize).min(self.touches.len());
            self.touches.splice(start..end, std::iter::repeat_n(None, added as usize));
        }
    }

    fn mark(&mut self, lines: Range<usize>, touch: Touch) {
        let lines = lines.start.min(MAX_LINES)..lines.end.min(MAX_LINES);
        self.touches.resize(self.touches.len().max(lines.end), None);
        self.touches[lines].iter_mut().for_each(|mark| *mark = Some(touch).max(*mark));
    }

    fn on_own_text(&self, length: usize) -> Vec<Option<Touch>> {
        let least = self.is_all_read.then_some(Touch::Read);
        (0..length).map(|line| self.touches.get(line).copied().flatten().max(least)).collect()
    }

    fn on(mut self, target: &[Word], story: &Story) -> Vec<Option<Touch>> {
        let mut touches = vec![self.is_all_read.then_some(Touch::Read); target.len()];
        self.bodies.resize(self.bodies.len().max(self.touches.len()), Word::UNKNOWN);
        for (touch, place) in self.touches.iter().zip(align(&self.bodies, target, story)) {
            place.into_iter().for_each(|place| touches[place] = touches[place].max(*touch));
        }
        touches
    }
}

impl Marks {
    fn of(touches: &[Option<Touch>]) -> Self {
        let all = |wanted| {
            let lines = (1..).zip(touches).filter(|(_, touch)| **touch == Some(wanted));
            let mut lines = lines.map(|(number, _)| LineRange(number, number)).collect();
            ranges::normalise(&mut lines);
            lines
        };
        Self { read: all(Touch::Read), written: all(Touch::Edit), lines: touches.len() as u32 }
    }
}

fn bodies(text: &Sketch) -> Vec<Word> {
    text.lines.iter_from(0).map(|line| line.body).collect()
}

/// The place in `new` of each line of `old`. One that is not known moves with the line above it.
fn align(old: &[Word], new: &[Word], story: &Story) -> Vec<Option<usize>> {
    let (numbers, known): (Vec<_>, Vec<_>) =
        old.iter().copied().enumerate().filter(|(_, body)| *body != Word::UNKNOWN).unzip();
    let steps = capture_diff_slices_deadline(
        Algorithm::Myers,
        &known,
        new,
        Some(Instant::now() + DIFF_PATIENCE),
    );
    let mut places = vec![None; old.len()];
    for step in steps.iter().filter(|step| step.tag() == DiffTag::Equal) {
        // Blank lines and brackets match by chance.
        let has_words = |body: &Word| story.lexicon.string(*body).contains(char::is_alphanumeric);
        if known[step.old_range()].iter().any(has_words)
            || (known.len() == old.len() && step.old_range().len() > 1)
        {
            step.old_range()
                .zip(step.new_range())
                .for_each(|(line, place)| places[numbers[line]] = Some(place));
        }
    }
    let (mut limits, mut limit) = (vec![0; old.len()], new.len());
    for (line, place) in places.iter().enumerate().rev() {
        limit = place.unwrap_or(limit);
        limits[line] = limit;
    }
    let mut next = 0;
    for (line, place) in places.iter_mut().enumerate() {
        if old[line] == Word::UNKNOWN && next < limits[line] {
            *place = Some(next);
        }
        next = place.unwrap_or(next) + 1;
    }
    places
}
