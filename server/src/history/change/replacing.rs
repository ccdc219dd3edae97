//! Edits that say what they replaced, but not where.

use std::ops::Range;

use super::{restore_earlier_endings, restore_endings};
use crate::clue::{Fidelity, Matching, Replacement};
use crate::history::text::{Conflict, Ending, Grade, Lexicon, Line, Sketch};

/// Past this, a replacement that is made everywhere is not worked out.
const MAX_GROWTH_BYTES: usize = 16 << 20;

pub struct Replacing {
    replacements: Vec<Replacement>,
    matching: Matching,
}

enum Miss {
    NotFound,
    Unclear,
}

impl Replacing {
    pub fn new(replacements: &[Replacement], matching: Matching, lexicon: &mut Lexicon) -> Self {
        let mut normalised = |text: &String| {
            lexicon.notice(text);
            text.replace("\r\n", "\n")
        };
        let replacements =
            replacements.iter().map(|Replacement { old, new, is_everywhere }| Replacement {
                old: normalised(old),
                new: normalised(new),
                is_everywhere: *is_everywhere,
            });
        Self { replacements: replacements.collect(), matching }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.replacements.iter().map(|replacement| (&*replacement.old, &*replacement.new))
    }

    pub fn is_reversible(&self) -> bool {
        matches!(self.matching, Matching::Exact | Matching::ExactTakingBreak)
    }

    /// That the tool found a text which a whole file lacks is a conflict.
    pub fn forward(&self, old: &Sketch, lexicon: &mut Lexicon) -> Result<Sketch, Conflict> {
        if self.matching == Matching::Hunks && !is_plain(old, lexicon) {
            let text = (old.grade() >= Grade::Spelled).then(|| lexicon.normalised(&old.to_vec()));
            let lacks = |(text, (sought, _)): (String, (&str, &str))| !text.contains(sought.trim());
            let is_missed = text.zip(self.pairs().next()).is_some_and(lacks);
            return if is_missed { Err(Conflict) } else { Ok(Sketch::default()) };
        }
        let (mut new, mut from) = (old.clone(), 0);
        for Replacement { old: sought, new: put, is_everywhere } in &self.replacements {
            let with_break = format!("{sought}\n");
            let takes_break = self.matching == Matching::ExactTakingBreak
                && put.is_empty()
                && !sought.ends_with('\n')
                && runs(&new, 0).iter().any(|run| lexicon.normalised(&run.1).contains(&with_break));
            let sought = if takes_break { &with_break } else { sought };
            let edit = Edit { sought, put, is_everywhere: *is_everywhere, matching: self.matching };
            match edit.make(&mut new, from, lexicon) {
                Ok(end) if self.matching == Matching::Hunks => from = end,
                Ok(_) => {}
                Err(Miss::NotFound) if old.grade() >= Grade::Spelled => return Err(Conflict),
                Err(_) => return Ok(Sketch::default()),
            }
        }
        restore_endings(&mut new, old, lexicon);
        let is_sure = self.matching != Matching::Hunks || is_plain(&new, lexicon);
        Ok(if is_sure { new } else { Sketch::default() })
    }

    /// It needs all of the text, to be sure that it takes back the right place.
    pub fn backward(&self, new: &Sketch, lexicon: &mut Lexicon) -> Sketch {
        let mut old = new.clone();
        let is_undone = new.grade() >= Grade::Spelled
            && self.replacements.iter().rev().all(
                |Replacement { old: put, new: sought, .. }| {
                    let edit = Edit { sought, put, is_everywhere: false, matching: self.matching };
                    edit.make(&mut old, 0, lexicon).is_ok()
                },
            );
        restore_earlier_endings(&mut old, new, lexicon);
        if is_undone { old } else { Sketch::default() }
    }
}

/// Patch programs, and their versions, differ in what they make of any other text.
fn is_plain(text: &Sketch, lexicon: &Lexicon) -> bool {
    let last = text.lines.len().checked_sub(1).and_then(|last| text.lines.get(last));
    let ends_plainly =
        last.is_some_and(|last| lexicon.normalised(&[last]).len() > 1 && last.ending.is_break());
    lexicon.is_exact(text) && !lexicon.suspects_crlf && !lexicon.suspects_bom && ends_plainly
}

struct Edit<'a> {
    sought: &'a str,
    put: &'a str,
    is_everywhere: bool,
    matching: Matching,
}

impl Edit<'_> {
    /// Looks from line `from` on, and gives the line after the change.
    fn make(&self, text: &mut Sketch, from: usize, lexicon: &mut Lexicon) -> Result<usize, Miss> {
        if self.sought.is_empty() || (self.is_everywhere && text.grade() < Grade::Spelled) {
            return Err(Miss::Unclear);
        }
        let mut found = runs(text, from).into_iter().filter_map(|(first, lines)| {
            let run = lexicon.normalised(&lines);
            let places = self.places(&run);
            (!places.is_empty()).then_some((first, lines, run, places))
        });
        let (first, lines, run, places) = found.next().ok_or(Miss::NotFound)?;
        let is_one = places.len() == 1 && found.next().is_none();
        if !(is_one || self.is_everywhere) || places.len() * self.put.len() > MAX_GROWTH_BYTES {
            return Err(Miss::Unclear);
        }
        let bytes = whole_lines(&run, places[0]..places[places.len() - 1] + self.sought.len());
        let changed = match self.is_everywhere {
            true => run[bytes.clone()].replace(self.sought, self.put),
            false => [
                &run[bytes.start..places[0]],
                self.put,
                &run[places[0] + self.sought.len()..bytes.end],
            ]
            .concat(),
        };
        let start = run[..bytes.start].matches('\n').count();
        let end = start + run[bytes].split_inclusive('\n').count();
        let mut new_lines = lexicon.lines(&changed, Fidelity::Normalised);
        let is_last = text.ends && first + end == text.lines.len();
        match (lines[end - 1].ending, new_lines.last_mut()) {
            (Ending::Unknown, Some(last)) if last.ending == Ending::Missing => {
                last.ending = Ending::Unknown
            }
            (Ending::Unknown, _) => return Err(Miss::Unclear),
            // It has joined a line that is not known.
            (_, Some(last)) if last.ending == Ending::Missing && !is_last => {
                return Err(Miss::Unclear);
            }
            _ => {}
        }
        text.lines.splice(first + start..first + end, &new_lines);
        Ok(first + start + changed.matches('\n').count().min(self.put.matches('\n').count()))
    }

    /// Those that overlap count too, since they leave it open which was meant.
    fn places(&self, text: &str) -> Vec<usize> {
        let finder = memchr::memmem::Finder::new(self.sought);
        if self.is_everywhere {
            return finder.find_iter(text.as_bytes()).collect();
        }
        let next = |from: usize| Some(from + finder.find(&text.as_bytes()[from..])?);
        let starts_line = |at: &usize| *at == 0 || text.as_bytes()[at - 1] == b'\n';
        let all = std::iter::successors(next(0), |at| next(at + 1));
        all.filter(|at| self.matching != Matching::Hunks || starts_line(at)).take(2).collect()
    }
}

/// The stretches of lines that are known letter for letter, and where each starts.
fn runs(text: &Sketch, from: usize) -> Vec<(usize, Vec<Line>)> {
    let mut runs: Vec<(usize, Vec<Line>)> = Vec::new();
    let spelled = (from..).zip(text.lines.iter_from(from));
    for (at, line) in spelled.filter(|(_, line)| line.is_known() && line.is_indent_sure) {
        match runs.last_mut() {
            Some((first, run))
                if *first + run.len() == at && run[run.len() - 1].ending.is_break() =>
            {
                run.push(line)
            }
            _ => runs.push((at, vec![line])),
        }
    }
    runs
}

/// With the line that follows, which a change of the last line break would join.
fn whole_lines(text: &str, bytes: Range<usize>) -> Range<usize> {
    let start = text[..bytes.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[bytes.end..].find('\n').map_or(text.len(), |at| bytes.end + at + 1)
}
