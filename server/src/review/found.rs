//! What a rule has found, before it is put in the terms of the protocol.

use super::words::{distinct, listed};
use crate::rpc::protocol::{FindingKind, Severity};
use crate::trace::LineRange;

#[derive(Clone)]
pub struct Found {
    pub kind: FindingKind,
    /// Tells it from the others of its kind, however the log goes on.
    pub cause: String,
    pub severity: Severity,
    pub message: String,
    /// A few words for each changed file that it bears on.
    pub reason: &'static str,
    /// The weightiest first. There is at least one.
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub struct Row {
    pub position: usize,
    /// Further steps that show the same.
    pub others: Vec<usize>,
    pub note: String,
    pub path: Option<String>,
    pub lines: Option<LineRange>,
    /// The changed file that it bears on, where that is not `path`.
    pub source: Option<String>,
}

impl Found {
    pub fn id(&self) -> String {
        let cause = if self.cause.is_empty() { "" } else { ":" };
        format!("{}{cause}{}", self.kind, self.cause)
    }
}

impl Row {
    pub fn at(position: usize, note: impl Into<String>) -> Self {
        Self { position, others: vec![], note: note.into(), path: None, lines: None, source: None }
    }

    pub fn on(self, path: &str, lines: Option<LineRange>) -> Self {
        Self { path: Some(path.to_owned()), lines, ..self }
    }

    pub fn with(self, others: impl IntoIterator<Item = usize>) -> Self {
        Self { others: others.into_iter().collect(), ..self }
    }
}

pub fn paths(rows: &[Row]) -> Vec<&str> {
    distinct(rows.iter().filter_map(|row| row.path.as_deref()))
}

/// Their files as the subject of a sentence, with the form of the verb that suits their number.
pub fn subject(rows: &[Row], one: &str, many: &str) -> String {
    let paths = paths(rows);
    let verb = if paths.len() == 1 { one } else { many };
    format!("{} {verb}", listed(paths))
}
