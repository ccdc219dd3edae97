//! The step that wrote a line of today's text, by the line itself and by its neighbours.

use std::ops::Range;

use foldhash::HashMap;

use super::story::{Node, NodeId, Story, Stroke};
use super::text::{Line, Word};
use crate::trace::{Change, StepId};

/// How many lines on each side are compared.
const RADIUS: usize = 40;
/// Lines are weighed in letters and digits. One that has this many can speak for itself.
const TELLING_LINE: usize = 10;
/// Any other needs neighbours that have this many together.
const TELLING_NEIGHBOURS: usize = 6;
/// Of the times that a session wrote the same line, only so many of the last are tried.
const MAX_WRITINGS: usize = 2000;

/// For each line that the agent wrote: the versions that have it, the latest first, and where.
pub type Concordance = HashMap<Word, Vec<(NodeId, usize)>>;

pub struct Writing {
    pub step: StepId,
    /// Among the steps of all agents.
    pub place: u32,
    /// The step overwrote a text that is not known, which may have had the line already.
    pub is_rewrite: bool,
}

impl Story {
    /// The last step that wrote any of these `lines` of `text`, counted from 0. A rewrite counts only
    /// where no other step does.
    pub fn author(&self, text: &str, lines: Range<usize>) -> Option<Writing> {
        let concordance = self.concordance.get_or_init(|| self.concordance());
        let bodies = self.lexicon.bodies_in(text);
        let latest = |line: usize| {
            let writings = concordance.get(bodies.get(line)?)?.iter().take(MAX_WRITINGS);
            let first_among = |rewrites: bool| {
                let mut kind =
                    writings.clone().filter(|(node, _)| self.is_rewrite(*node) == rewrites);
                kind.find(|(node, at)| {
                    let stroke = self.nodes[*node].stroke.as_ref();
                    stroke.is_some_and(|stroke| self.is_same_line(stroke, *at, &bodies, line))
                })
            };
            Some(first_among(false).or_else(|| first_among(true))?.0)
        };
        let node = (lines.start..lines.end.min(bodies.len())).filter_map(latest).max()?;
        let Node { step, from, .. } = self.nodes[node];
        let place = from.steps_done().checked_sub(1)?;
        Some(Writing { step: step?, place, is_rewrite: self.is_rewrite(node) })
    }

    fn is_rewrite(&self, node: NodeId) -> bool {
        let Node { stroke, contacts, .. } = &self.nodes[node];
        stroke.as_ref().is_some_and(Stroke::replaces_the_unknown)
            && contacts.iter().all(|contact| contact.change != Some(Change::Create))
    }

    fn concordance(&self) -> Concordance {
        let mut concordance = Concordance::default();
        for node in self.own.last().into_iter().flat_map(|last| self.lineage(*last)) {
            let Some(Stroke { text, written, .. }) =
                self.nodes[node].stroke.as_ref().filter(|_| self.nodes[node].step.is_some())
            else {
                continue;
            };
            for lines in written {
                let own = lines.clone().zip(text.lines.iter_from(lines.start));
                for (at, line) in own.filter(|(_, line)| line.body > Word::EMPTY) {
                    concordance.entry(line.body).or_default().push((node, at));
                }
            }
        }
        concordance
    }

    /// Each must be the other's best match, so that a line does not pass for its twin.
    fn is_same_line(&self, stroke: &Stroke, at: usize, today: &[Word], line: usize) -> bool {
        let body = today[line];
        let support = self.support(stroke, at, today, line);
        let stands_alone = self.weight(body) >= TELLING_LINE;
        let is_backed =
            || support >= TELLING_NEIGHBOURS && self.has_its_company(stroke, at, today, line);
        if !stands_alone && !is_backed() {
            return false;
        }
        let mut twins_today =
            (0..today.len()).filter(|other| *other != line && today[*other] == body);
        let then = stroke.text.lines.iter_from(0).enumerate();
        let mut twins_then = then.filter(|(other, found)| {
            found.body == body && !stroke.written.iter().any(|own| own.contains(other))
        });
        !twins_today.any(|twin| {
            support < TELLING_NEIGHBOURS || self.support(stroke, at, today, twin) > support
        }) && !twins_then.any(|(twin, _)| self.support(stroke, twin, today, line) >= support)
    }

    /// Whether the lines that were written with it are still beside it. Older neighbours would back
    /// any `}` that has taken its place.
    fn has_its_company(&self, stroke: &Stroke, at: usize, today: &[Word], line: usize) -> bool {
        let weight_within = |lines: Range<usize>| {
            let own = stroke.written.iter().find(|own| own.contains(&at)).unwrap_or(&lines);
            self.weight_around(stroke, at, lines.start.max(own.start)..lines.end.min(own.end))
        };
        let written = weight_within(at.saturating_sub(RADIUS)..at + RADIUS + 1);
        weight_within(agreement(stroke, at, today, line)) >= written.min(TELLING_NEIGHBOURS)
    }

    /// The weight of the lines above and below that are the same in both.
    fn support(&self, stroke: &Stroke, at: usize, today: &[Word], line: usize) -> usize {
        let same = agreement(stroke, at, today, line);
        let is_whole_file =
            stroke.text.ends && same == (0..today.len()) && stroke.text.lines.len() == today.len();
        self.weight_around(stroke, at, same) + TELLING_NEIGHBOURS * usize::from(is_whole_file)
    }

    /// Of these lines of the stroke's text, but for the one `at`.
    fn weight_around(&self, stroke: &Stroke, at: usize, lines: Range<usize>) -> usize {
        let found = lines.clone().zip(stroke.text.lines.iter_from(lines.start));
        found.filter(|(other, _)| *other != at).map(|(_, line)| self.weight(line.body)).sum()
    }

    fn weight(&self, body: Word) -> usize {
        self.lexicon
            .string(body)
            .chars()
            .filter(|c| c.is_alphanumeric())
            .take(2 * TELLING_LINE)
            .count()
    }
}

/// The lines around `at` in the stroke's text that are the same as those around `line` today.
fn agreement(stroke: &Stroke, at: usize, today: &[Word], line: usize) -> Range<usize> {
    let then = &stroke.text.lines;
    let is_same = |then: Line, today: &Word| then.body != Word::UNKNOWN && then.body == *today;
    let above = (1..=RADIUS.min(at).min(line))
        .take_while(|far| then.get(at - far).is_some_and(|then| is_same(then, &today[line - far])));
    let below = then.iter_from(at + 1).zip(&today[line + 1..]).take(RADIUS);
    at - above.count()..at + 1 + below.take_while(|(then, today)| is_same(*then, today)).count()
}
