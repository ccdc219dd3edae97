//! Cuts a log into batches of whole lines, holding no more than one batch at a time.

use std::io;

use super::bytes::LogBytes;
use crate::recording::Position;

pub const LONGEST_LINE: usize = 128 << 20;

/// Where reading goes on: the start of a line, and that line's number.
#[derive(Debug, Clone, Copy)]
pub struct Cursor {
    pub offset: u64,
    pub line: u32,
}

impl Cursor {
    pub const START: Self = Self { offset: 0, line: 1 };
}

pub struct Batches {
    bytes: LogBytes,
    cursor: Cursor,
    /// The start of the line at the cursor.
    carried: Vec<u8>,
    size: usize,
    /// What a growing file gains after this is not the start of a line.
    ended: bool,
}

#[derive(Default)]
pub struct Batch {
    bytes: Vec<u8>,
    /// Blank lines are left out.
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub number: u32,
    pub position: Position,
    pub state: LineState,
    start: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineState {
    Whole,
    /// The file ends before a line break does.
    Unterminated,
    /// Over the limit: it has no bytes here.
    TooLong,
}

impl Batch {
    pub fn bytes_of(&self, line: &Line) -> &[u8] {
        &self.bytes[line.start..][..line.position.length as usize]
    }
}

impl Batches {
    pub fn new(mut bytes: LogBytes, cursor: Cursor, size: usize) -> io::Result<Self> {
        bytes.skip_to(cursor.offset)?;
        Ok(Self { bytes, cursor, carried: Vec::new(), size, ended: false })
    }

    /// Just after the last line break that was handed out.
    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    /// Fills `batch` anew, reusing its memory. False at the end of the file.
    pub fn next_into(&mut self, batch: &mut Batch) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        batch.lines.clear();
        batch.bytes.clear();
        batch.bytes.append(&mut self.carried);
        let mut searched = 0;
        let end = loop {
            let fresh = self.read_more(&mut batch.bytes)?;
            if let Some(last) = memchr::memrchr(b'\n', &batch.bytes[searched..]) {
                break searched + last + 1;
            } else if fresh == 0 {
                self.ended = true;
                self.push_line(batch, 0, batch.bytes.len(), LineState::Unterminated);
                return Ok(!batch.lines.is_empty());
            } else if batch.bytes.len() > LONGEST_LINE {
                self.pass_long_line(batch)?;
                return Ok(true);
            }
            searched = batch.bytes.len();
        };
        self.carried.extend_from_slice(&batch.bytes[end..]);
        let mut start = 0;
        while let Some(length) = memchr::memchr(b'\n', &batch.bytes[start..end]) {
            self.push_line(batch, start, length, LineState::Whole);
            self.advance(length);
            start += length + 1;
        }
        Ok(true)
    }

    fn read_more(&mut self, into: &mut Vec<u8>) -> io::Result<usize> {
        into.reserve(self.size);
        self.bytes.read_into(into, self.size)
    }

    fn push_line(&self, batch: &mut Batch, start: usize, length: usize, state: LineState) {
        let (length, state) =
            if length > LONGEST_LINE { (0, LineState::TooLong) } else { (length, state) };
        if state == LineState::TooLong || !batch.bytes[start..][..length].trim_ascii().is_empty() {
            let position = Position { offset: self.cursor.offset, length: length as u32 };
            batch.lines.push(Line { number: self.cursor.line, position, state, start });
        }
    }

    fn advance(&mut self, line_length: usize) {
        self.cursor.offset += line_length as u64 + 1;
        self.cursor.line = self.cursor.line.saturating_add(1);
    }

    fn pass_long_line(&mut self, batch: &mut Batch) -> io::Result<()> {
        self.push_line(batch, 0, 0, LineState::TooLong);
        let mut length = batch.bytes.len();
        loop {
            batch.bytes.clear();
            let fresh = self.read_more(&mut batch.bytes)?;
            let end = memchr::memchr(b'\n', &batch.bytes);
            length += end.unwrap_or(fresh);
            if let Some(end) = end {
                self.carried.extend_from_slice(&batch.bytes[end + 1..]);
            }
            if end.is_some() || fresh == 0 {
                self.advance(length);
                return Ok(());
            }
        }
    }
}
