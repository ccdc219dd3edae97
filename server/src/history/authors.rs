//! The step that wrote a line of today's text, by the line itself and by its neighbours.

use foldhash::HashMap;

use super::story::{NodeId, Story, Stroke};
use super::text::Word;
use crate::trace::StepId;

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

impl Story {
    /// The last step that wrote any of these `lines` of `text`, counted from 0, with its place
    /// among all steps.
    pub fn author(&self, text: &str, lines: std::ops::Range<usize>) -> Option<(u32, StepId)> {
        let concordance = self.concordance.get_or_init(|| self.concordance());
        let bodies = self.lexicon.bodies_in(text);
        let latest = |line: usize| {
            let mut writings = concordance.get(bodies.get(line)?)?.iter().take(MAX_WRITINGS);
            let (node, _) = writings.find(|(node, at)| {
                self.nodes[*node]
                    .stroke
                    .as_ref()
                    .is_some_and(|stroke| self.is_same_line(stroke, *at, &bodies, line))
            })?;
            Some(*node)
        };
        let node =
            &self.nodes[(lines.start..lines.end.min(bodies.len())).filter_map(latest).max()?];
        Some((node.from.steps_done().checked_sub(1)?, node.step?))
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
        if support < TELLING_NEIGHBOURS && !stands_alone {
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

    /// The weight of the lines above and below that are the same in both.
    fn support(&self, stroke: &Stroke, at: usize, today: &[Word], line: usize) -> usize {
        let then = &stroke.text.lines;
        let same = |then: Option<Word>, today: Option<&Word>| {
            then.filter(|body| *body != Word::UNKNOWN && Some(body) == today)
        };
        let above = (1..=RADIUS.min(at).min(line))
            .map_while(|far| same(then.get(at - far).map(|line| line.body), today.get(line - far)));
        let below = then
            .iter_from(at + 1)
            .zip(line + 1..)
            .take(RADIUS)
            .map_while(|(then, line)| same(Some(then.body), today.get(line)));
        let is_whole_file = stroke.text.ends
            && then.len() == today.len()
            && at == line
            && then.iter_from(0).zip(today).all(|(then, body)| then.body == *body);
        above.chain(below).map(|body| self.weight(body)).sum::<usize>()
            + TELLING_NEIGHBOURS * usize::from(is_whole_file)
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
