//! Runs an adapter's fold over a log of JSON lines, and can go on from where it stopped.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::error::Category;

use super::bytes::{LogBytes, json_text};
use super::lines::{Batch, Batches, Cursor, LONGEST_LINE, Line, LineState};
use super::opening::Opening;
use super::recognise::Shape;
use super::relay::Relay;
use super::{Fault, Reader};
use crate::recording::{Position, Recording};
use crate::trace::Loss;

/// Small enough to stay in a core's cache from reading to folding.
const BATCH: usize = 192 << 10;
/// A listing reads this much at a time from the start, and this much from the end.
const GLANCE: usize = 32 << 10;
const LONGEST_GLANCE: u64 = 2 << 20;
const NOT_UTF_8: &str = "Lost the characters of a line that are not saved as UTF-8.";

/// Records in, neutral calls out. It must bear being fed any few of a log's records, in their order.
pub trait Fold: Send + Sync + 'static {
    type Record<'a>: Deserialize<'a>;

    /// Runs on any core, ahead of `feed`.
    fn parse(line: &str) -> serde_json::Result<Self::Record<'_>> {
        serde_json::from_str(line)
    }

    /// Whether a record of this shape matters, so that failing to read it is a problem.
    fn needs(shape: &Shape) -> bool;

    /// For a format whose logs start with a header.
    fn is_header(_record: &Self::Record<'_>) -> Option<bool> {
        None
    }

    fn feed(&mut self, record: Self::Record<'_>, recording: &mut Recording);
}

pub struct JsonlReader<F> {
    path: PathBuf,
    fold: F,
    cursor: Cursor,
    opening: Opening,
}

impl<F: Fold> JsonlReader<F> {
    pub fn boxed(path: &Path, fold: F) -> Box<dyn Reader> {
        let opening = Opening::default();
        Box::new(Self { path: path.to_owned(), fold, cursor: Cursor::START, opening })
    }

    fn read_while(
        &mut self,
        batch_size: usize,
        recording: &mut Recording,
        go_on: impl Fn(&Recording, Cursor) -> bool + Sync,
    ) -> Result<(), Fault> {
        let bytes = LogBytes::open(&self.path)?;
        let is_long = |length: u64| length > self.cursor.offset + 4 * BATCH as u64;
        let in_parallel = batch_size == BATCH && bytes.length().is_none_or(is_long);
        let batches = Batches::new(bytes, self.cursor, batch_size)?;
        recording.problems.unfinished_line = None;
        Relay::run(batches, (self, recording), in_parallel, |relay| {
            let mut batch = Batch::default();
            loop {
                let ((filled, cursor), turn) =
                    relay.next(|batches| (batches.next_into(&mut batch), batches.cursor()));
                if !filled? {
                    return Ok(());
                }
                let texts: Vec<Cow<str>> =
                    batch.lines.iter().map(|line| json_text(batch.bytes_of(line))).collect();
                let records: Vec<_> = texts.iter().map(|text| F::parse(text)).collect();
                let folded = turn.take(|(reader, recording)| {
                    reader.cursor = cursor;
                    for ((line, text), record) in batch.lines.iter().zip(&texts).zip(records) {
                        let was_mended = matches!(text, Cow::Owned(_)) && record.is_ok();
                        if was_mended && str::from_utf8(batch.bytes_of(line)).is_err() {
                            recording.problems.report(
                                Loss::Characters,
                                Some(line.number),
                                NOT_UTF_8.into(),
                            );
                        }
                        reader.take(line, text, record, recording);
                    }
                    (recording.take_unsettled(), go_on(recording, reader.cursor))
                });
                let Some((commands, wants_more)) = folded else { return Ok(()) };
                commands.settle();
                if !wants_more {
                    return Ok(());
                }
            }
        })
    }

    fn take(
        &mut self,
        line: &Line,
        text: &str,
        record: serde_json::Result<F::Record<'_>>,
        recording: &mut Recording,
    ) {
        let is_cut = record.as_ref().is_err_and(|error| error.classify() != Category::Data);
        if line.state == LineState::Unterminated {
            if is_cut {
                recording.problems.unfinished_line = Some(line.number);
                return;
            }
            self.cursor.offset += u64::from(line.position.length);
        }
        match record {
            Ok(record) => {
                let is_header = F::is_header(&record);
                if is_header.is_none_or(|is_header| self.opening.admits(text, is_header, recording))
                {
                    recording.move_to(line.position);
                    self.fold.feed(record, recording);
                }
            }
            Err(error) => {
                let Some(cause) = Self::cause(line, text, &error) else { return };
                let (number, message) = (Some(line.number), format!("Skipped a line {cause}."));
                if line.state == LineState::TooLong || text.contains(['{', '}']) {
                    recording.lose_record(number, message);
                } else {
                    recording.problems.report(Loss::Nothing, number, message);
                }
            }
        }
    }

    fn cause(line: &Line, text: &str, error: &serde_json::Error) -> Option<String> {
        if line.state == LineState::TooLong {
            return Some(format!("that is longer than the limit of {} MiB", LONGEST_LINE >> 20));
        }
        match Shape::of(text) {
            Some(shape) if !F::needs(&shape) => None,
            Some(_) if error.is_syntax() => {
                Some("that nests deeper than the limit of 128 levels".into())
            }
            Some(_) => {
                Some(format!("whose record has an unknown form at column {}", error.column()))
            }
            None if text.trim().is_empty() => None,
            None if text.trim_end() == "{" => Some("whose record has been reformatted".into()),
            None if error.is_eof() => Some("that was cut short".into()),
            None => Some("that is not a JSON record".into()),
        }
    }
}

impl<F: Fold> Reader for JsonlReader<F> {
    fn catch_up(&mut self, recording: &mut Recording) -> Result<(), Fault> {
        self.read_while(BATCH, recording, |_, _| true)
    }

    fn glance(&mut self, recording: &mut Recording) -> Result<(), Fault> {
        self.read_while(GLANCE, recording, |recording, cursor| {
            !recording.facts.are_listable() && cursor.offset < LONGEST_GLANCE
        })?;
        // Titles and the last time lie at the end. Its first, partial line is skipped as damaged.
        let Some(length) = LogBytes::open(&self.path)?.length() else { return Ok(()) };
        self.cursor.offset = self.cursor.offset.max(length.saturating_sub(GLANCE as u64));
        self.read_while(GLANCE, recording, |_, _| true)
    }

    fn revisit(&mut self, positions: &[Position], recording: &mut Recording) -> Result<(), Fault> {
        let mut bytes = LogBytes::open(&self.path)?;
        for position in positions {
            let mut line = Vec::with_capacity(position.length as usize);
            bytes.skip_to(position.offset)?;
            bytes.read_into(&mut line, position.length as usize)?;
            let text = json_text(&line);
            recording.move_to(*position);
            self.fold.feed(F::parse(&text).map_err(|_| Fault::Rewritten)?, recording);
        }
        Ok(())
    }
}
