//! Which agent wrote a file, told from its content.

use std::collections::BTreeMap;
use std::io::{BufReader, Read};
use std::path::Path;

use serde_json::value::RawValue;

use super::bytes::{LogBytes, json_text};
use super::json::{self, Text};
use super::lines::{Batch, Batches, Cursor, LONGEST_LINE, LineState};
use super::{ADAPTERS, Adapter, Fault, wrappings};

/// Damaged lines and bookkeeping may come first.
const MOST_LINES: u32 = 200;
const OPENING: usize = 16 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

/// The outline of a JSON object.
#[derive(Debug, Default)]
pub struct Shape {
    keys: Vec<String>,
    /// Its `type`.
    pub kind: String,
}

/// What a file is made of.
pub enum Sample<'a> {
    /// One of its first lines.
    Line(&'a Shape),
    /// One object that spans many lines.
    Document(&'a Shape),
    Sqlite,
}

impl Shape {
    pub fn of(json: &str) -> Option<Self> {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
        let kind: Option<Text> = json::field(fields.get("type").copied());
        Some(Self {
            kind: kind.as_deref().unwrap_or_default().to_owned(),
            keys: fields.into_keys().collect(),
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|known| known == key)
    }
}

pub fn recognise(path: &Path) -> Result<&'static dyn Adapter, Fault> {
    let mut opening = Vec::new();
    LogBytes::open(path)?.read_into(&mut opening, OPENING)?;
    if opening.starts_with(SQLITE_MAGIC) {
        return claimant(&Sample::Sqlite).ok_or(Fault::NoLog);
    }
    let text = opening.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&opening).trim_ascii_start();
    if let Some(fault) = wrappings::fault(text) {
        return Err(fault);
    }
    let start = (opening.len() - text.len()) as u64;
    match text.first() {
        // A formatter leaves small objects on one line, where they could pass for records.
        Some(b'{') if opens_alone(text) => recognise_document(path, start),
        // As `jq --slurp` saves a log.
        Some(b'[') if let Some(record) = text[1..].trim_ascii_start().strip_prefix(b"{") => {
            match recognise_document(path, (opening.len() - record.len() - 1) as u64) {
                Ok(_) | Err(Fault::Reformatted) => Err(Fault::Reformatted),
                Err(_) => recognise_lines(path).map_err(|_| Fault::NoLog),
            }
        }
        Some(b'{') => recognise_lines(path).or_else(|fault| match fault {
            Fault::NoLog => recognise_document(path, start),
            // An agent that has only just made its file has left nothing to go by but the name.
            Fault::Empty => by_name(path).ok_or(Fault::NoLog),
            fault => Err(fault),
        }),
        Some(_) => recognise_lines(path).map_err(|fault| match fault {
            Fault::Empty => Fault::NoLog,
            fault => fault,
        }),
        None => recognise_lines(path).or_else(|fault| by_name(path).ok_or(fault)),
    }
}

/// Whether the first line is an opening brace and no more.
fn opens_alone(text: &[u8]) -> bool {
    text.split(|byte| *byte == b'\n').next().is_some_and(|line| line.trim_ascii() == b"{")
}

/// A file with no whole line is `Empty`.
fn recognise_lines(path: &Path) -> Result<&'static dyn Adapter, Fault> {
    let mut batches = Batches::new(LogBytes::open(path)?, Cursor::START, OPENING)?;
    let mut batch = Batch::default();
    let (mut lines_seen, mut has_whole_line) = (0, false);
    while lines_seen < MOST_LINES && batches.next_into(&mut batch)? {
        for line in &batch.lines {
            let shape = Shape::of(&json_text(batch.bytes_of(line)));
            if let Some(adapter) = shape.as_ref().and_then(|shape| claimant(&Sample::Line(shape))) {
                return Ok(adapter);
            }
            lines_seen += 1;
            has_whole_line |= shape.is_some() || line.state != LineState::Unterminated;
        }
    }
    Err(if has_whole_line { Fault::NoLog } else { Fault::Empty })
}

/// For an agent that has written both: whether the log is one object with this field, not JSON lines.
pub fn is_document(path: &Path, field: &str) -> bool {
    let first_line = || {
        let mut batches = Batches::new(LogBytes::open(path).ok()?, Cursor::START, OPENING).ok()?;
        let mut batch = Batch::default();
        while batch.lines.is_empty() && batches.next_into(&mut batch).ok()? {}
        Some(json_text(batch.bytes_of(batch.lines.first()?)).into_owned())
    };
    first_line().is_some_and(|line| {
        opens_alone(line.as_bytes()) || Shape::of(&line).is_some_and(|shape| shape.has(field))
    })
}

fn recognise_document(path: &Path, start: u64) -> Result<&'static dyn Adapter, Fault> {
    let mut bytes = LogBytes::open(path)?;
    bytes.skip_to(start)?;
    let mut reader = BufReader::new(bytes.take(LONGEST_LINE as u64));
    let first = serde_json::Deserializer::from_reader(&mut reader).into_iter().next();
    let fields: BTreeMap<String, Box<RawValue>> = match first.ok_or(Fault::NoLog)? {
        Ok(fields) => fields,
        Err(error) if !error.is_eof() => return Err(Fault::NoLog),
        Err(_) if reader.get_ref().limit() == 0 => {
            return Err(Fault::DocumentTooLarge { limit: LONGEST_LINE });
        }
        Err(error) => return Err(Fault::Damaged(error)),
    };
    let kind = json::field(fields.get("type").map(|kind| &**kind)).unwrap_or_default();
    let shape = Shape { keys: fields.into_keys().collect(), kind };
    match claimant(&Sample::Document(&shape)) {
        Some(adapter) => Ok(adapter),
        None if claimant(&Sample::Line(&shape)).is_some() => Err(Fault::Reformatted),
        None if shape.has("info") && shape.has("messages") => Err(Fault::OpencodeExport),
        None => Err(Fault::NoLog),
    }
}

fn claimant(sample: &Sample) -> Option<&'static dyn Adapter> {
    ADAPTERS.iter().copied().find(|adapter| adapter.recognises(sample))
}

fn by_name(path: &Path) -> Option<&'static dyn Adapter> {
    ADAPTERS.iter().copied().find(|adapter| adapter.names_logs_like(path))
}
