//! Divides the output at the lines that `echo` printed, so that each stage is judged by its own part.

use std::ops::Range;

use super::lines_at;
use crate::shell::arg::{HOLE, STATUS};
use crate::shell::stage::StageId;
use crate::shell::stream::{Content, Loss, Piece};

/// Later ones are not looked for.
const MAX_MARKERS: usize = 48;

#[derive(Debug)]
pub struct Passage<'a> {
    pub text: &'a str,
    /// The pieces that may have printed it, by their place among all that are shown.
    pub pieces: Range<usize>,
    /// Blank lines may be missing here, since some agents trim the output.
    pub trimmed_start: bool,
    pub trimmed_end: bool,
}

/// What the output says of a piece of text.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Sighting {
    #[default]
    Unsure,
    Absent,
    Present,
    /// It is present, and reports the exit status of that stage.
    Status(StageId, u32),
}

/// The first line of a text that is not blank.
#[derive(PartialEq)]
struct Marker<'a> {
    before: &'a str,
    hole: Hole,
    after: &'a str,
}

#[derive(PartialEq)]
enum Hole {
    None,
    Text,
    Number,
}

/// The passages, and a sighting for each piece.
pub fn divide<'a>(output: &'a str, shown: &[Piece]) -> (Vec<Passage<'a>>, Vec<Sighting>) {
    let mut sightings = vec![Sighting::Unsure; shown.len()];
    let markers: Vec<_> = (shown.iter().enumerate())
        .filter_map(|(index, piece)| match &piece.content {
            Content::Text(text) if piece.loss < Loss::Shape => {
                Some((index, text, Marker::of(text)?))
            }
            _ => None,
        })
        .take(MAX_MARKERS)
        .collect();

    let trimmed = !output.ends_with('\n');
    let mut passages = Vec::new();
    let (mut start, mut first_piece) = (0, 0);
    for (nth, (index, text, marker)) in markers.iter().enumerate() {
        let is_twin = |other: &&(usize, &String, Marker)| other.2 == *marker;
        let twins = markers.iter().filter(is_twin).count();
        let found: Vec<_> =
            lines_at(output).filter(|line| marker.fits(line.1)).take(twins + 1).collect();
        if found.is_empty() && shown[*index].loss == Loss::None && !marker.may_be_within(output) {
            sightings[*index] = Sighting::Absent;
        } else if found.len() > twins && marker.hole == Hole::None {
            sightings[*index] = Sighting::Present;
        }
        if found.len() != twins {
            continue;
        }
        let (at, line) = found[markers[..nth].iter().filter(is_twin).count()];
        let status =
            text.split(STATUS).nth(1).and_then(|stage| stage.parse().ok()).zip(marker.number(line));
        sightings[*index] =
            status.map_or(Sighting::Present, |(stage, code)| Sighting::Status(stage, code));
        if at < start {
            continue;
        }
        // The marker's own blank lines and further lines belong to no passage.
        let blanks = text.len() - text.trim_start_matches('\n').len();
        let before = (0..blanks).fold(&output[start..at], |before, _| {
            before
                .strip_suffix('\n')
                .filter(|rest| rest.is_empty() || rest.ends_with('\n'))
                .unwrap_or(before)
        });
        let pieces = first_piece..*index;
        passages.push(Passage {
            text: before,
            pieces,
            trimmed_start: trimmed && start == 0,
            trimmed_end: false,
        });
        let after = lines_at(&output[at..]).nth(text[blanks..].lines().count());
        (start, first_piece) = (after.map_or(output.len(), |line| at + line.0), index + 1);
    }
    passages.push(Passage {
        text: &output[start..],
        pieces: first_piece..shown.len(),
        trimmed_start: trimmed && start == 0,
        trimmed_end: trimmed,
    });
    (passages, sightings)
}

impl<'a> Marker<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let line = text.lines().map(str::trim).find(|line| !line.is_empty())?;
        let Some((before, _)) = line.split_once([HOLE, STATUS]) else {
            return Some(Self { before: line, hole: Hole::None, after: "" });
        };
        let (_, after) = line.rsplit_once([HOLE, STATUS])?;
        if line.contains(HOLE) || line.matches(STATUS).count() != 2 {
            let (before, after) = (before.trim_end(), after.trim_start());
            return (before.len() + after.len() > 1).then_some(Self {
                before,
                hole: Hole::Text,
                after,
            });
        }
        Some(Self { before, hole: Hole::Number, after })
    }

    fn fits(&self, line: &str) -> bool {
        match self.hole {
            Hole::None => line.trim_ascii() == self.before,
            Hole::Text => self.middle(line).is_some(),
            Hole::Number => self.number(line).is_some(),
        }
    }

    /// After text with no last newline, a marker does not start its line.
    fn may_be_within(&self, output: &str) -> bool {
        self.hole != Hole::None || super::lines(output).any(|line| line.contains(self.before))
    }

    fn middle<'l>(&self, line: &'l str) -> Option<&'l str> {
        line.trim_ascii().strip_prefix(self.before)?.strip_suffix(self.after)
    }

    fn number(&self, line: &str) -> Option<u32> {
        self.middle(line).filter(|_| self.hole == Hole::Number)?.parse().ok()
    }
}
