//! What a command printed of a file. Only what else is known may show which lines those were, but
//! a text that does not fit them is wrong in any case.

use std::ops::Range;
use std::sync::Arc;

use super::{Node, NodeId, Web};
use crate::clue::{Fidelity, Printout, Sighting, UNREADABLE, Window};
use crate::history::text::{Conflict, Grade, Lexicon, Sketch};

/// Something that must hold of a version.
pub enum Check {
    /// It has this many line feeds.
    Breaks(u32),
    /// It is not the version before it.
    Tampered,
    Printed(Showing),
}

/// One part of a printout.
#[derive(Clone)]
pub struct Showing {
    pub printout: Arc<Printout>,
    pub part: usize,
    pub track: usize,
    /// The track and the version of the next part.
    pub next: Option<(usize, NodeId)>,
    pub is_placed: bool,
}

/// What a printout's place in its file may be worked out from.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    Command,
    /// Also the lines and the length that other steps gave. They must have been checked first.
    Known,
}

impl Web {
    /// True if any more links are doubted.
    pub(super) fn heed_checks(&mut self) -> bool {
        let mut has_news = false;
        for node in 0..self.nodes.len() {
            let Node { checks, known, .. } = &self.nodes[node];
            let is_tampered = checks.iter().any(|check| matches!(check, Check::Tampered));
            let is_belied = checks.iter().any(|check| !check.allows(known, &self.lexicon));
            has_news |= (is_tampered || is_belied) && self.contradict(node, is_belied);
        }
        has_news
    }

    /// True if anything was learned or doubted.
    pub(super) fn place_printouts(&mut self, basis: Basis) -> bool {
        let mut has_news = false;
        for node in 0..self.nodes.len() {
            let mut checks = std::mem::take(&mut self.nodes[node].checks);
            for check in &mut checks {
                if let Check::Printed(showing) = check
                    && !showing.is_placed
                    && let Some(sketch) = self.placed(showing, node, basis)
                {
                    showing.is_placed = true;
                    has_news |= match self.nodes[node].known.clone().learn(&sketch) {
                        Ok(is_news) => self.nodes[node].shown.learn(&sketch).is_ok() && is_news,
                        // Then what it was placed by does not hold either.
                        Err(Conflict) => self.contradict(node, true),
                    };
                }
            }
            self.nodes[node].checks = checks;
        }
        has_news
    }

    fn placed(&mut self, showing: &Showing, node: NodeId, basis: Basis) -> Option<Sketch> {
        let Showing { printout, part, track, next, .. } = showing;
        let lines: Vec<_> = printout.text.split_inclusive('\n').collect();
        let extract = printout.parts[*part].as_ref()?;
        let is_last = part + 1 == printout.parts.len();
        let start_of = |part: usize, version| {
            (basis == Basis::Known).then(|| self.pinned(printout, part, version, &lines))?
        };
        let span = full_span(printout, *part, lines.len()).or_else(|| {
            let start = match *part == 0 && !printout.trimmed_start {
                true => 0,
                false => {
                    start_of(*part, (*track, node)).filter(|start| *part > 0 || *start == 0)?
                }
            };
            Some(start..if is_last { lines.len() } else { start_of(part + 1, (*next)?)? })
        })?;
        let known = &self.nodes[node].known;
        let length = (known.ends && basis == Basis::Known).then_some(known.lines.len());
        let tail = if is_last && printout.trimmed_end {
            Tail::Trimmed
        } else if printout.is_padded {
            Tail::Padded
        } else {
            Tail::Kept
        };
        sketch_of(&extract.window, lines.get(span)?, tail, length, &mut self.lexicon)
    }

    /// Where a part starts, by a known line of its file that was printed just once. Unless that is its
    /// first, the first must be the witness's, since a file before it may have left a line unended.
    fn pinned(
        &self,
        printout: &Printout,
        part: usize,
        (track, node): (usize, NodeId),
        lines: &[&str],
    ) -> Option<usize> {
        let Window::Ranges(ranges) = &printout.parts[part].as_ref()?.window else { return None };
        let (first, last) = ranges.first().map(|range| (range.0 as usize - 1, range.1 as usize))?;
        let spelled = |sketch: &Sketch, at: usize| {
            let line = sketch.lines.get(at).filter(|line| line.grade() >= Grade::Spelled)?;
            Some(self.lexicon.normalised(&[line]))
        };
        let known = &self.nodes[node].known;
        let candidates = (first..last.min(known.lines.len()).min(first + lines.len()))
            .filter_map(|at| Some((at, spelled(known, at)?)));
        let mut telling =
            candidates.filter(|(_, text)| text.contains(char::is_alphanumeric)).take(8);
        let (at, printed_at) = telling.find_map(|(at, text)| {
            let mut places = (0..lines.len()).filter(|place| lines[*place].ends_with(&text));
            let only = places.next().filter(|_| places.next().is_none())?;
            (lines[only] == text).then_some((at, only))
        })?;
        let start = printed_at.checked_sub(at - first)?;
        let witnessed = || spelled(self.tracks[track].witness.as_ref()?, first);
        ((part, start) == (0, 0) || spelled(known, first).or_else(witnessed)? == lines[start])
            .then_some(start)
    }
}

impl Check {
    pub fn allows(&self, text: &Sketch, lexicon: &Lexicon) -> bool {
        match self {
            _ if text.grade() < Grade::Spelled => true,
            Self::Tampered => true,
            Self::Breaks(count) => {
                let last = text.lines.len().checked_sub(1).and_then(|last| text.lines.get(last));
                text.lines.len() - usize::from(last.is_some_and(|last| !last.ending.is_break()))
                    == *count as usize
            }
            Self::Printed(Showing { printout, part, .. }) => {
                let Some(extract) = &printout.parts[*part] else { return true };
                let ranges = extract.window.within(text.lines.len());
                let expected: String = ranges
                    .into_iter()
                    .map(|range| lexicon.normalised(&text.lines.slice(range)))
                    .collect();
                let printed = printout.text.replace("\r\n", "\n").replace('\u{feff}', "");
                if printout.parts.len() == 1 {
                    printed.trim() == expected.trim()
                } else {
                    printed.contains(expected.trim())
                }
            }
        }
    }

    /// The text that a printout of one part suggests, had nothing been trimmed from it.
    pub fn hint(&self, lexicon: &mut Lexicon) -> Option<Sketch> {
        let Self::Printed(Showing { printout, .. }) = self else { return None };
        let [Some(extract)] = &printout.parts[..] else { return None };
        let text = [&*printout.text, if printout.trimmed_end { "\n" } else { "" }].concat();
        sketch_of(
            &extract.window,
            &text.split_inclusive('\n').collect::<Vec<_>>(),
            Tail::Kept,
            None,
            lexicon,
        )
    }
}

/// What became of a part's last line.
#[derive(Clone, Copy, PartialEq)]
enum Tail {
    Kept,
    Padded,
    Trimmed,
}

/// The lines of a part, if all parts are as long as they can be.
fn full_span(printout: &Printout, part: usize, printed: usize) -> Option<Range<usize>> {
    let asked = printout.parts.iter().map(|part| {
        Some(match &part.as_ref()?.window {
            Window::Last(count) => *count as usize,
            window => window.within(usize::MAX).iter().map(Range::len).sum(),
        })
    });
    let asked: Vec<usize> = asked.collect::<Option<_>>()?;
    let start = asked[..part].iter().sum();
    (asked.iter().sum::<usize>() == printed).then(|| start..start + asked[part])
}

/// `length` is the file's, if that is known.
fn sketch_of(
    window: &Window,
    mut lines: &[&str],
    tail: Tail,
    length: Option<usize>,
    lexicon: &mut Lexicon,
) -> Option<Sketch> {
    let ranges = match window {
        Window::Last(count) if lines.len() >= *count as usize || tail == Tail::Trimmed => {
            window.within(length?)
        }
        Window::Last(count) => vec![0..*count as usize; 1],
        Window::Ranges(_) => window.within(usize::MAX),
    };
    let mut all = Sketch::default();
    for range in ranges {
        let Some((shown, rest)) = lines
            .split_at_checked(range.len().min(lines.len()))
            .filter(|(shown, _)| !shown.is_empty())
        else {
            break;
        };
        let mut text = shown.concat();
        if rest.is_empty() && tail == Tail::Trimmed {
            text.push_str(UNREADABLE);
        }
        let reaches_end = shown.len() < range.len() && tail != Tail::Trimmed;
        let sighting =
            Sighting::of(range.start.try_into().ok()?, text, reaches_end, Fidelity::Normalised);
        all.learn(
            &lexicon.sighted(&Sighting {
                is_padded: rest.is_empty() && tail == Tail::Padded,
                ..sighting
            }),
        )
        .ok()?;
        lines = rest;
    }
    lines.is_empty().then_some(all)
}
