//! Edits that say at which lines they were made.

use std::ops::Range;

use super::{Replacing, restore_earlier_endings, restore_endings};
use crate::clue::{Fidelity, Indents, Matching, Patch, Sighting};
use crate::history::text::{Lexicon, Line, Sketch, Word};
use crate::trace::Splice;

pub struct Hunks {
    /// All that they show of the old text, and of the new.
    pub old: Sketch,
    pub new: Sketch,
    /// The changed lines: their places in the old text, and in the new.
    swaps: Vec<[Range<usize>; 2]>,
    /// The same from the first hunk's first line to the last one's last.
    extent: [Range<usize>; 2],
    fidelity: Fidelity,
    indents: Indents,
    replacing: Replacing,
}

const OLD: usize = 0;
const NEW: usize = 1;

/// One hunk, as it is read.
#[derive(Default)]
struct Hunk {
    start: [usize; 2],
    end: [usize; 2],
    texts: [String; 2],
    /// No unchanged line follows its last change, so the file has none.
    reaches_end: bool,
}

impl Hunks {
    /// `None` unless they are well formed.
    pub fn new(patch: &Patch, lexicon: &mut Lexicon) -> Option<Self> {
        let (hunks, swaps) = read(&patch.hunks)?;
        let matching = match patch.indents {
            Indents::TabsAsSpaces => Matching::ExactTakingBreak,
            Indents::Kept | Indents::Dedented => Matching::Exact,
        };
        let replacing = Replacing::new(&patch.replacements, matching, lexicon);
        let mut side = |side: usize| {
            let spelled: Vec<_> =
                replacing.pairs().flat_map(|pair| [pair.0, pair.1][side].lines()).collect();
            let mut all = Sketch::default();
            for hunk in &hunks {
                let (skipped, text) = (hunk.start[side].try_into().ok()?, hunk.texts[side].clone());
                let mut shown =
                    lexicon.sighted(&Sighting::of(skipped, text, hunk.reaches_end, patch.fidelity));
                let place = hunk.start[side]..hunk.end[side];
                (shown.lines.len() == place.end).then_some(())?;
                if patch.indents != Indents::Kept {
                    let mut lines = shown.lines.slice(place.clone());
                    for (at, line) in place.clone().zip(&mut lines) {
                        let next = swaps.partition_point(|swap| swap[side].end <= at);
                        let is_changed =
                            swaps.get(next).is_some_and(|swap| swap[side].contains(&at));
                        blur(line, patch.indents, if is_changed { &spelled } else { &[] }, lexicon);
                    }
                    shown.lines.splice(place, &lines);
                }
                all.learn(&shown).ok()?;
            }
            // A patch of an empty file is also how some tools show a new one.
            Some(Sketch {
                exists: all.exists.filter(|_| side == NEW || all.lines.len() > 0),
                ..all
            })
        };
        let (old, new) = (side(OLD)?, side(NEW)?);
        let (first, last) = (hunks.first()?, hunks.last()?);
        let extent = [OLD, NEW].map(|side| first.start[side]..last.end[side]);
        Some(Self {
            old,
            new,
            swaps,
            extent,
            fidelity: patch.fidelity,
            indents: patch.indents,
            replacing,
        })
    }

    pub fn splices(&self) -> Vec<Splice> {
        let splice = |[old, new]: &[Range<usize>; 2]| Splice {
            at: new.start as u32 + 1,
            removed: old.len() as u32,
            added: new.len() as u32,
        };
        self.swaps.iter().map(splice).collect()
    }

    pub fn forward(&self, old: &Sketch, lexicon: &mut Lexicon) -> Sketch {
        self.cross(old, OLD, lexicon).unwrap_or_default()
    }

    pub fn backward(&self, new: &Sketch, lexicon: &mut Lexicon) -> Sketch {
        self.cross(new, NEW, lexicon).unwrap_or_default()
    }

    fn cross(&self, source: &Sketch, from: usize, lexicon: &mut Lexicon) -> Option<Sketch> {
        let (shown, to) = ([&self.old, &self.new], 1 - from);
        let margin = self.margin(source, shown[from], self.extent[from].clone(), lexicon);
        let mut result = Sketch { exists: shown[to].exists, ..source.clone() };
        for swap in &self.swaps {
            let mut lines = shown[to].lines.slice(swap[to].clone());
            if let Some(margin) = &margin {
                lines.iter_mut().for_each(|line| indent(line, margin, lexicon));
            }
            result.lines.splice(swap[to].start..swap[to].start + swap[from].len(), &lines);
        }
        match self.fidelity {
            Fidelity::Exact => result.has_bom = shown[to].has_bom.or(source.has_bom),
            Fidelity::Normalised if from == OLD => restore_endings(&mut result, source, lexicon),
            Fidelity::Normalised => restore_earlier_endings(&mut result, source, lexicon),
        }
        if self.indents == Indents::TabsAsSpaces && self.replacing.pairs().next().is_some() {
            let spelled = self.replaced(source, from, lexicon);
            result.learn(&spelled).ok()?;
        }
        Some(result)
    }

    /// What the replacements make of the lines that the hunks span.
    fn replaced(&self, source: &Sketch, from: usize, lexicon: &mut Lexicon) -> Sketch {
        let excerpt = Sketch::of(0, &source.lines.slice(self.extent[from].clone()), true);
        let result = match from {
            OLD => self.replacing.forward(&excerpt, lexicon).unwrap_or_default(),
            _ => self.replacing.backward(&excerpt, lexicon),
        };
        let lines = Sketch::of(self.extent[1 - from].start, &result.to_vec(), false);
        Sketch { exists: None, ..if result.exists.is_some() { lines } else { Sketch::default() } }
    }

    /// The indentation that was taken from all lines.
    fn margin(
        &self,
        source: &Sketch,
        shown: &Sketch,
        extent: Range<usize>,
        lexicon: &Lexicon,
    ) -> Option<String> {
        let pairs = source.lines.iter_from(extent.start).zip(shown.lines.iter_from(extent.start));
        let mut pairs =
            pairs.take(if self.indents == Indents::Dedented { extent.len() } else { 0 });
        let (real, shown) =
            pairs.find(|(real, shown)| real.is_indent_sure && shown.body > Word::EMPTY)?;
        lexicon.string(real.indent).strip_suffix(lexicon.string(shown.indent)).map(str::to_owned)
    }
}

/// Marks an indentation as only displayed, unless the replacement's `spelled` lines settle it.
fn blur(line: &mut Line, indents: Indents, spelled: &[&str], lexicon: &mut Lexicon) {
    let (shown, body) = (lexicon.string(line.indent), lexicon.string(line.body));
    let alike = spelled.iter().filter_map(|text| text.strip_suffix(body));
    let mut candidates = alike.filter(|indent| indent.bytes().all(|byte| b" \t".contains(&byte)));
    let real = match indents {
        Indents::TabsAsSpaces if !shown.starts_with("  ") => return,
        Indents::TabsAsSpaces => {
            let is_shown_so = |indent: &&str| {
                let rest = indent.trim_start_matches('\t');
                "  ".repeat(indent.len() - rest.len()) + rest == shown
            };
            let mut candidates = candidates.filter(is_shown_so);
            candidates.next().filter(|first| candidates.all(|other| other == *first))
        }
        _ if body.is_empty() && shown.is_empty() && !spelled.is_empty() => {
            candidates.all(str::is_empty).then_some("")
        }
        _ => None,
    };
    line.is_indent_sure = real.is_some() && line.is_known();
    line.indent = real.map_or(line.indent, |real| lexicon.word(real));
}

/// A blank line may have lost any part of the margin.
fn indent(line: &mut Line, margin: &str, lexicon: &mut Lexicon) {
    let is_blank = line.body == Word::EMPTY && line.indent == Word::EMPTY;
    if line.is_known() && !line.is_indent_sure && (!is_blank || margin.is_empty()) {
        line.indent = lexicon.word(&format!("{margin}{}", lexicon.string(line.indent)));
        line.is_indent_sure = true;
    }
}

/// A range on the old side, and one on the new.
type Swap = [Range<usize>; 2];

fn read(text: &str) -> Option<(Vec<Hunk>, Vec<Swap>)> {
    let (mut hunks, mut swaps) = (Vec::<Hunk>::new(), Vec::<Swap>::new());
    let (mut sides, mut promised): (&[usize], _) = (&[], [0, 0]);
    for line in text.split_inclusive('\n') {
        if line.starts_with("@@") {
            let before = hunks.last().map_or([0, 0], |hunk| hunk.end);
            let (start, count) = header(line).filter(|_| before == promised)?;
            // Unchanged lines are as many on one side as on the other.
            let start = [start, start.checked_sub(before[OLD])? + before[NEW]];
            promised = [OLD, NEW].map(|side| start[side] + count[side]);
            hunks.push(Hunk { start, end: start, ..Hunk::default() });
            continue;
        }
        let hunk = hunks.last_mut()?;
        let (sign, rest) = line.split_at_checked(1)?;
        if sign == "\\" {
            sides.iter().for_each(|side| _ = hunk.texts[*side].pop());
            continue;
        }
        sides = match sign {
            "-" => &[OLD],
            "+" => &[NEW],
            " " => &[OLD, NEW],
            _ => return None,
        };
        let before = hunk.end;
        for &side in sides {
            hunk.texts[side].push_str(rest);
            hunk.end[side] += 1;
        }
        hunk.reaches_end = sign != " ";
        match swaps.last_mut() {
            _ if sign == " " => {}
            Some(swap) if [swap[OLD].end, swap[NEW].end] == before => swap[sides[0]].end += 1,
            _ => swaps.push([OLD, NEW].map(|side| before[side]..hunk.end[side])),
        }
    }
    (hunks.last()?.end == promised && text.ends_with('\n')).then_some((hunks, swaps))
}

/// The number of old lines above the hunk, and its lines on each side.
fn header(line: &str) -> Option<(usize, [usize; 2])> {
    let mut ranges = line.split(' ').skip(1).map(|range| {
        let (start, count) = range.get(1..)?.split_once(',').unwrap_or((range.get(1..)?, "1"));
        Some((start.parse::<u32>().ok()? as usize, count.parse::<u32>().ok()? as usize))
    });
    let ((start, old), (_, new)) = (ranges.next()??, ranges.next()??);
    // Tools give context, so a hunk with no old lines is that of an empty file.
    Some((if old == 0 { (start <= 1).then_some(0)? } else { start.checked_sub(1)? }, [old, new]))
}
