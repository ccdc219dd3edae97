//! Reads whole logs into the index, a few at a time, so that it can stop and be shared at any point.

use std::collections::{HashMap, VecDeque};

use rayon::prelude::*;

use super::contents::Contents;
use super::{Library, Row};

/// Small enough that nobody waits long for a turn, or for a cancellation.
const BATCH: usize = 24;

pub struct Indexing {
    waiting: VecDeque<Row>,
    total: usize,
}

impl Indexing {
    /// Those of `rows` that need it, in their order.
    pub fn of<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Self {
        let waiting: VecDeque<_> =
            rows.into_iter().filter(|row| !row.is_indexed).cloned().collect();
        Self { total: waiting.len(), waiting }
    }

    pub fn total(&self) -> usize {
        self.total
    }

    /// More than one batch.
    pub fn is_long(&self) -> bool {
        self.total > BATCH
    }

    pub fn done(&self) -> usize {
        self.total - self.waiting.len()
    }

    /// One batch. Says whether there is more to do.
    pub fn advance(&mut self, library: &Library) -> bool {
        if self.waiting.is_empty() {
            return false;
        }
        let (index, _turn) = (&library.index, library.index.take_turn());
        let rows: Vec<_> = self.waiting.drain(..BATCH.min(self.waiting.len())).collect();
        // Another process may have come first.
        let filed = index.filed(&rows.iter().map(|row| &row.source).collect::<Vec<_>>());
        let (mut summaries, mut unread) = (HashMap::new(), vec![]);
        for (row, filed) in rows.iter().zip(filed) {
            match filed.and_then(|filed| filed.summary).filter(|summary| summary.is_of(&row.stamp))
            {
                Some(summary) => drop(summaries.insert(row.source.clone(), summary)),
                None => unread.push(row),
            }
        }
        let contents: Vec<_> =
            unread.par_iter().map(|row| (&row.source, Contents::of(row))).collect();
        if !contents.is_empty() {
            index.file_contents(&contents);
        }
        summaries.extend(
            contents.into_iter().map(|(source, contents)| (source.clone(), contents.summary)),
        );
        library.catalog.lock().note_indexed(summaries, index);
        !self.waiting.is_empty()
    }
}
