//! The parts of a command's output that are files' lines, letter for letter.

use std::sync::Arc;

use super::conclusion::Story;
use super::output::Complaints;
use super::stage::StageId;
use super::stream::{Content, Copying, Excerpt, Piece};
use super::testimony::PROVEN;
use super::{Run, Transcript};
use crate::clue::{Clue, Extract, Fact, Fidelity, Printout, Sighting, UNREADABLE, Window};
use crate::effect::Subject;

/// Agents cut a longer output without a word.
const MAX_OUTPUT_BYTES: usize = 1_000_000;
const MAX_PIECES: usize = 256;

/// The output between two texts that the command spells out.
struct Segment<'a> {
    /// `None` for one that may not have been printed.
    pieces: Vec<Option<&'a Piece>>,
    text: &'a str,
    trimmed_start: bool,
    trimmed_end: bool,
}

pub fn of(story: &Story, run: &Run, complaints: &Complaints) -> Vec<(StageId, Clue)> {
    let is_legible = matches!(run.clues, Some(Transcript::Faithful | Transcript::Trimmed))
        && story.heard.is_some_and(|heard| heard.is_whole)
        && complaints.is_empty()
        && !story.plan.is_approximate
        && story.plan.shown.len() <= MAX_PIECES;
    let Some(output) =
        run.output.filter(|output| is_legible && (1..MAX_OUTPUT_BYTES).contains(&output.len()))
    else {
        return Vec::new();
    };
    let is_trimmed = run.clues == Some(Transcript::Trimmed);
    let mut whole = Segment {
        pieces: Vec::new(),
        text: output,
        trimmed_start: is_trimmed,
        trimmed_end: is_trimmed,
    };
    let possible: Vec<_> =
        story.plan.shown.iter().filter(|piece| story.that_it_showed(piece) > -PROVEN).collect();
    if let [first, others @ ..] = &possible[..]
        && !others.is_empty()
        && others
            .iter()
            .all(|other| story.plan.stages[other.stage].instead_of.contains(&first.stage))
    {
        whole.pieces = possible.iter().copied().map(Some).collect();
        let choice = Printout { is_choice: true, ..whole.printout() };
        let is_clear = choice.parts.iter().all(Option::is_some);
        return Vec::from_iter(is_clear.then(|| (first.stage, Clue::Printout(Arc::new(choice)))));
    }
    whole.pieces = possible
        .iter()
        .map(|piece| Some(*piece).filter(|piece| story.that_it_showed(piece) >= PROVEN))
        .collect();
    // What other programs write to standard error may come last.
    let has_others = possible.iter().any(|piece| {
        !matches!(piece.content, Content::Text(_) | Content::Excerpt(_) | Content::Lengths { .. })
    });
    whole.pieces.extend(has_others.then_some(None));

    let mut clues = Vec::new();
    for segment in whole.divided().unwrap_or_else(|| vec![whole]) {
        let excerpts = segment
            .pieces
            .iter()
            .flatten()
            .filter(|piece| matches!(piece.content, Content::Excerpt(_)));
        let stages: Vec<_> = excerpts.map(|piece| piece.stage).collect();
        let (Some(&first), Some(&last)) = (stages.iter().min(), stages.iter().max()) else {
            continue;
        };
        if story.plan.stages[first..last]
            .iter()
            .all(|stage| stage.deeds.is_empty() && stage.reach.is_empty())
        {
            let told = segment.by_numbers().or_else(|| segment.by_headings());
            let told = told.unwrap_or_else(|| vec![Clue::Printout(Arc::new(segment.printout()))]);
            clues.extend(told.into_iter().map(|clue| (first, clue)));
        }
    }
    clues
}

impl<'a> Segment<'a> {
    /// `None` unless each text is found just as often as it was printed.
    fn divided(&self) -> Option<Vec<Self>> {
        let spelled = |piece: &Option<&'a Piece>| piece.and_then(Piece::verbatim_text);
        let runs =
            self.pieces.chunk_by(|one, next| spelled(one).is_some() == spelled(next).is_some());
        let runs: Vec<(_, Option<String>)> =
            runs.map(|run| (run, run.iter().map(spelled).collect())).collect();
        let markers = || runs.iter().filter_map(|(_, text)| text.as_deref().map(str::trim));
        let mut open = Self { pieces: Vec::new(), ..*self };
        let mut segments = Vec::new();
        for (pieces, text) in &runs {
            let Some(text) = text.as_deref().filter(|text| !text.trim().is_empty()) else {
                open.pieces.extend(*pieces);
                continue;
            };
            let marker = text.trim();
            let is_clear = self.text.matches(marker).count()
                == markers().filter(|other| *other == marker).count();
            let (above, below) = open.text.split_once(marker).filter(|_| is_clear)?;
            let (lead, trail) = text.split_once(marker)?;
            let above = above
                .strip_suffix(lead)
                .or((open.trimmed_start && above.trim().is_empty()).then_some(""))?;
            let below = below
                .strip_prefix(trail)
                .or((open.trimmed_end && below.is_empty()).then_some(""))?;
            let rest = Self { pieces: Vec::new(), text: below, trimmed_start: false, ..open };
            segments.push(Self {
                text: above,
                trimmed_end: false,
                ..std::mem::replace(&mut open, rest)
            });
        }
        segments.push(open);
        Some(segments)
    }

    fn printout(&self) -> Printout {
        let plain = |piece: &Option<&Piece>| {
            let excerpt = piece
                .and_then(Piece::faithful_excerpt)
                .filter(|excerpt| !excerpt.numbered && excerpt.headed.is_none());
            excerpt?.extract()
        };
        Printout {
            parts: self.pieces.iter().map(plain).collect(),
            text: self.text.to_owned(),
            trimmed_start: self.trimmed_start,
            trimmed_end: self.trimmed_end,
            is_padded: self.pieces.iter().flatten().any(|piece| piece.copying == Copying::Padded),
            is_choice: false,
        }
    }

    fn excerpts(&self) -> Option<Vec<&'a Excerpt>> {
        self.pieces.iter().map(|piece| piece.and_then(Piece::faithful_excerpt)).collect()
    }

    /// `head` and `tail` put a line feed and `==> name <==` between files.
    fn by_headings(&self) -> Option<Vec<Clue>> {
        let excerpts = self.excerpts()?;
        let (first, cwd) =
            excerpts.first().and_then(|first| Some((first, first.headed.as_ref()?)))?;
        let is_alike = |other: &&Excerpt| {
            other.headed == first.headed && other.lines == first.lines && !other.numbered
        };
        let sections: Vec<_> = self
            .text
            .strip_prefix("==> ")
            .filter(|_| excerpts.iter().all(is_alike))?
            .split("\n==> ")
            .collect();
        let is_one_command = self
            .pieces
            .iter()
            .flatten()
            .all(|piece| Some(piece.stage) == self.pieces[0].map(|first| first.stage));
        let clues = sections.iter().enumerate().map(|(nth, section)| {
            let (name, text) = section
                .split_once(" <==\n")
                .filter(|(name, _)| is_one_command && !name.contains('\n'))?;
            let extract =
                Excerpt { subject: Subject::File(cwd.join(name)), ..(*first).clone() }.extract();
            Some(Clue::Printout(Arc::new(Printout {
                parts: vec![extract],
                text: text.to_owned(),
                trimmed_start: false,
                trimmed_end: self.trimmed_end && nth + 1 == sections.len(),
                is_padded: false,
                is_choice: false,
            })))
        });
        clues.collect()
    }

    /// `nl -ba` and `cat -n` put a number and a tab before each line.
    fn by_numbers(&self) -> Option<Vec<Clue>> {
        let numbered = |excerpt: &Excerpt| {
            excerpt.extract().filter(|extract| excerpt.numbered && !extract.is_committed)
        };
        let extracts: Vec<_> = self.excerpts()?.into_iter().map(numbered).collect::<Option<_>>()?;
        let lines = self.text.split_inclusive('\n').map(|line| {
            let (number, text) = line.split_once('\t').unwrap_or((line, ""));
            Some((number.trim_start().parse::<u32>().ok()?, text))
        });
        let mut lines = lines.collect::<Option<Vec<_>>>()?.into_iter().peekable();
        let mut wanted = Vec::new();
        for Extract { file, window, .. } in &extracts {
            let Window::Ranges(ranges) = window else { return None };
            wanted.extend(ranges.iter().map(|range| (file, range)));
        }
        // Where a file may end early, the next one's numbers must not be able to go on from its.
        if wanted.windows(2).any(|pair| {
            pair[0].0 != pair[1].0 && pair[0].1.0 < pair[1].1.0 && pair[1].1.0 <= pair[0].1.1
        }) {
            return None;
        }
        let mut clues = Vec::new();
        for (file, range) in wanted {
            let run =
                (range.0..=range.1).map_while(|number| lines.next_if(|line| line.0 == number));
            let run: Vec<_> = run.map(|(_, text)| text).collect();
            let is_cut = self.trimmed_end && lines.peek().is_none();
            let text = run.concat() + if is_cut { UNREADABLE } else { "" };
            let reaches_end = run.len() <= (range.1 - range.0) as usize;
            let sighting = Sighting::of(range.0 - 1, text, reaches_end, Fidelity::Normalised);
            clues.extend((!run.is_empty()).then(|| {
                Clue::sure(file.clone(), Fact::Shows(Sighting { is_padded: true, ..sighting }))
            }));
        }
        lines.next().is_none().then_some(clues)
    }
}
