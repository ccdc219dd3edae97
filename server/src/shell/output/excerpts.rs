//! The lines that were really shown: a range that was asked for may run past the end of its file.

use super::{Passage, count_lines, leading_number, lines, lines_at};
use crate::effect::{Deed, Effect, Extent, Subject};
use crate::log_path::LogPath;
use crate::shell::arg::{is_known, resolve};
use crate::shell::lines::{END, Lines};
use crate::shell::stage::StageId;
use crate::shell::stream::{Content, Excerpt, Loss, Piece};
use crate::trace::LineRange;

/// The blank lines that trimming may have taken from one end of the output.
const TRIMMED_LINES: u32 = 2;

/// The reads of `pieces`, which are all that printed into the passage.
/// `passage` is absent when the output is, or was cut. `measured` gives a file's length at a stage.
pub fn reads<'a>(
    pieces: &[&'a Piece],
    passage: Option<&Passage>,
    measured: impl Fn(&LogPath, StageId) -> Option<u32>,
) -> Vec<(&'a Piece, Effect)> {
    let mut readings = Vec::new();
    for piece in pieces {
        let Content::Excerpt(excerpt) = &piece.content else { continue };
        let length = match &excerpt.subject {
            Subject::File(file) if !excerpt.past => measured(file, piece.stage),
            _ => None,
        };
        let (subject, lines) = (excerpt.subject.clone(), excerpt.lines.clone());
        readings.push(Reading { piece, excerpt, subject, lines, length, is_settled: false });
    }
    match passage {
        Some(passage) if !readings.is_empty() => {
            readings = settle_by_headings(readings, pieces, passage);
            settle_by_numbers(&mut readings, passage.text);
            settle_by_count(&mut readings, pieces, passage);
        }
        _ => readings.retain(|reading| reading.excerpt.crowded.is_none()),
    }
    readings.into_iter().filter_map(Reading::effect).collect()
}

/// The files and lengths in the output of `wc -l`.
pub fn lengths(text: &str, cwd: Option<&LogPath>, fed: Option<&LogPath>) -> Vec<(LogPath, u32)> {
    let found = lines(text).filter_map(|line| match (leading_number(line.trim_start())?, fed) {
        ((length, ""), Some(file)) => Some((file.clone(), length)),
        ((_, " total"), _) | (_, Some(_)) => None,
        ((length, name), None) => Some((resolve(name.strip_prefix(' ')?, cwd)?, length)),
    });
    found.take(if fed.is_some() { 1 } else { 1024 }).collect()
}

struct Reading<'a> {
    piece: &'a Piece,
    excerpt: &'a Excerpt,
    subject: Subject,
    lines: Lines,
    length: Option<u32>,
    is_settled: bool,
}

impl<'a> Reading<'a> {
    /// Only this many of its lines came out, so the file ends with them.
    fn ends_after(&mut self, shown: u32, is_exact: bool) {
        self.is_settled = true;
        if self.lines.count().is_some_and(|asked| shown >= asked) || self.length.is_some() {
            return;
        }
        if let Lines::Last(_) = self.lines {
            self.lines = Lines::all();
        }
        let nth = |nth| self.lines.through(&Lines::between(nth, nth)).first();
        let last = if shown == 0 { Some(0) } else { nth(shown) };
        let is_end = last.is_some_and(|last| nth(shown.saturating_add(1)) == last.checked_add(1));
        if is_end && is_exact {
            self.length = last;
        } else {
            self.lines = self.lines.through(&Lines::between(1, shown));
        }
    }

    fn effect(self) -> Option<(&'a Piece, Effect)> {
        let extent = self.lines.into_extent(self.length);
        let file_lines = self.length.filter(|_| !self.excerpt.past);
        let shows_nothing = matches!(&extent, Extent::Lines(ranges) if ranges.is_empty());
        let effect =
            Effect { subject: self.subject, deed: Deed::Read, extent, file_lines, weak: false };
        (!shows_nothing).then_some((self.piece, effect))
    }
}

/// `head` and `tail` name each file, which also resolves their globs.
fn settle_by_headings<'a>(
    readings: Vec<Reading<'a>>,
    pieces: &[&Piece],
    passage: &Passage,
) -> Vec<Reading<'a>> {
    if readings.iter().all(|reading| reading.excerpt.headed.is_none()) {
        return readings;
    }
    let headings = lines_at(passage.text)
        .filter_map(|(at, line)| Some((at, line.strip_prefix("==> ")?.strip_suffix(" <==")?)));
    let mut headings = headings.peekable();
    let mut settled = Vec::new();
    for reading in readings {
        let (excerpt, count) = (reading.excerpt, settled.len());
        let (start, end) = excerpt.operand.split_once('*').unwrap_or((&excerpt.operand, ""));
        let end = end.rsplit(['*', '?', ']']).next().unwrap_or_default();
        let start = start.split(['?', '[']).next().unwrap_or_default();
        while let Some(cwd) = &excerpt.headed
            && let Some((at, name)) =
                headings.next_if(|(_, name)| name.starts_with(start) && name.ends_with(end))
        {
            let (subject, lines) = (Subject::File(cwd.join(name)), reading.lines.clone());
            let mut named = Reading { subject, lines, is_settled: true, ..reading };
            let is_last = pieces.last().is_some_and(|last| std::ptr::eq(*last, named.piece));
            let shown = match headings.peek() {
                _ if named.piece.loss != Loss::None => None,
                // A blank line comes before each further heading.
                Some((next, _)) => Some(count_lines(&passage.text[at..*next]).saturating_sub(2)),
                None if is_last => Some(count_lines(&passage.text[at..]) - 1).filter(|shown| {
                    let trimmed = TRIMMED_LINES * u32::from(passage.trimmed_end);
                    named.lines.count().is_none_or(|asked| asked > shown.saturating_add(trimmed))
                }),
                None => None,
            };
            if let Some(shown) = shown {
                named.ends_after(shown, true);
            }
            settled.push(named);
            if matches!(reading.subject, Subject::File(_)) {
                break;
            }
        }
        if settled.len() == count {
            settled.push(reading);
        }
    }
    settled
}

/// `nl -ba` and `cat -n` show the very numbers.
fn settle_by_numbers(readings: &mut [Reading], text: &str) {
    let numbers = lines(text).filter_map(|line| {
        let (number, rest) = leading_number(line.trim_ascii_start())?;
        (rest.starts_with('\t') || (rest.is_empty() && line.starts_with(' '))).then_some(number)
    });
    let mut numbers = numbers.peekable();
    for reading in readings.iter_mut().filter(|reading| reading.excerpt.numbered) {
        let wanted = match &reading.lines {
            Lines::Ranges(ranges)
                if numbers.peek().copied() != reading.lines.first() || ranges.is_empty() =>
            {
                continue;
            }
            Lines::Ranges(ranges) => &ranges[..],
            _ => &[LineRange(1, END)],
        };
        let is_wanted = |number: u32| {
            wanted
                .get(wanted.partition_point(|range| range.1 < number))
                .is_some_and(|range| range.0 <= number)
        };
        let mut shown: Vec<LineRange> = Vec::new();
        while let Some(number) = numbers
            .next_if(|&next| is_wanted(next) && shown.last().is_none_or(|last| next > last.1))
        {
            match shown.last_mut() {
                Some(last) if last.1 == number - 1 => last.1 = number,
                _ => shown.push(LineRange(number, number)),
            }
        }
        let Some(&LineRange(_, last)) = shown.last() else { continue };
        let ran_out = reading.lines != Lines::Unknown && is_wanted(last.saturating_add(1));
        if ran_out && reading.piece.loss == Loss::None {
            reading.length = Some(last);
        }
        (reading.lines, reading.is_settled) = (Lines::of(shown), true);
    }
}

/// Compares the lines that were asked for with those in the passage.
fn settle_by_count(readings: &mut Vec<Reading>, pieces: &[&Piece], passage: &Passage) {
    let total = count_lines(passage.text);
    let is_alone = pieces.len() == 1 && passage.pieces.start > 0;
    let trimmed = TRIMMED_LINES * u32::from(passage.trimmed_end);
    readings.retain(|reading| match reading.excerpt.crowded {
        _ if total == 0 && reading.lines == Lines::Unknown => false,
        Some(_) if is_alone && total > 0 => true,
        Some(room) => reading.is_settled || total.saturating_add(trimmed) < room && !is_alone,
        None => true,
    });

    // The lines that the unsettled readings share, if everything else can be counted.
    let mut left = pieces.iter().try_fold(total, |left, piece| match &piece.content {
        _ if piece.loss != Loss::None => None,
        Content::Text(text) if is_known(text) => left.checked_sub(count_lines(text)),
        Content::Lengths { cwd, fed } => {
            match lengths(passage.text, cwd.as_ref(), fed.as_ref()).len() {
                1 => left.checked_sub(1),
                _ => None,
            }
        }
        Content::Excerpt(Excerpt { subject: Subject::File(_), headed: None, .. }) => Some(left),
        _ => None,
    });
    let mut open = Vec::new();
    for reading in readings {
        if let Some(length) = reading.length {
            left = left.and_then(|left| left.checked_sub(reading.lines.within(length).count()?));
        } else if reading.is_settled {
            left = left.and_then(|left| left.checked_sub(reading.lines.count()?));
        } else {
            open.push(reading);
        }
    }
    let starts_within = open.first().is_some_and(|reading| reading.lines.first() != Some(1));
    let lost_start = passage.trimmed_start && starts_within;
    let slack = TRIMMED_LINES * u32::from(lost_start) + trimmed;

    let asked: Option<u64> = open.iter().map(|reading| reading.lines.count().map(u64::from)).sum();
    match (left, asked, &mut open[..]) {
        (Some(0), _, [only]) => only.ends_after(0, true),
        (Some(left), Some(asked), _) if asked <= u64::from(left) + u64::from(slack) => {}
        (Some(left), _, [only]) => only.ends_after(left, !lost_start),
        (left, asked, open) => {
            let missing = left.zip(asked).map(|(left, asked)| asked - u64::from(left));
            let could_lack =
                |reading: &&mut &mut Reading| reading.lines.count().map(u64::from) > missing;
            let mut suspects = open.iter_mut().filter(could_lack);
            if let (Some(missing), Some(short), None) = (missing, suspects.next(), suspects.next())
            {
                let shown = short.lines.count().map_or(0, |asked| asked - missing as u32);
                return short.ends_after(shown, false);
            }
            for reading in open.iter_mut().filter(|reading| reading.piece.loss == Loss::None) {
                let overran =
                    reading.lines.count().is_some_and(|asked| asked > total.saturating_add(slack));
                if let (true, Lines::Ranges(ranges)) = (overran, &mut reading.lines)
                    && let [only] = &mut ranges[..]
                {
                    only.1 = END;
                }
            }
        }
    }
}
