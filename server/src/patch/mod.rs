//! Patches, in the two notations that agents write, as changes to files.

pub mod envelope;
mod facts;
pub mod unified;

use crate::effect::{Deed, Effect, Extent};
use crate::log_path::LogPath;
use crate::trace::{LineRange, Splice};

#[derive(Debug, Clone, PartialEq)]
pub struct FilePatch {
    /// As the patch spells it; the old name, when the file moves.
    pub path: String,
    pub operation: Operation,
    /// Unified hunks. A bare `@@` opens a hunk whose place is not given.
    pub hunks: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Operation {
    Add,
    Delete,
    Update,
    MoveTo(String),
}

impl FilePatch {
    pub fn new(path: &str, operation: Operation) -> Self {
        Self { path: path.to_owned(), operation, hunks: String::new() }
    }

    /// A patch that replaces `old` with `new` at some place in the file.
    pub fn replacing(path: &str, old: &str, new: &str) -> Self {
        let diff = similar::TextDiff::configure()
            .timeout(std::time::Duration::from_secs(1))
            .diff_lines(old, new);
        let mut patch = Self::new(path, Operation::Update);
        patch.push_line("@@");
        for change in diff.iter_all_changes() {
            let line = change.value().trim_end_matches(['\r', '\n']);
            patch.push_line(&format!("{}{line}", change.tag()));
        }
        patch
    }

    /// A patch that gives the file the whole of `text`.
    pub fn adding(path: &str, text: &str) -> Self {
        let header = format!("@@ -0,0 +1,{} @@", text.lines().count());
        Self::new(path, Operation::Add).with_hunk(&header, '+', text)
    }

    /// A patch that removes a file whose text was `text`.
    pub fn deleting(path: &str, text: &str) -> Self {
        let header = format!("@@ -1,{} +0,0 @@", text.lines().count());
        Self::new(path, Operation::Delete).with_hunk(&header, '-', text)
    }

    fn with_hunk(mut self, header: &str, sign: char, text: &str) -> Self {
        self.push_line(header);
        for line in text.lines() {
            self.hunks.push(sign);
            self.push_line(line);
        }
        self
    }

    /// The file's name once the patch is applied.
    pub fn new_path(&self) -> &str {
        match &self.operation {
            Operation::MoveTo(path) => path,
            _ => &self.path,
        }
    }

    pub fn effects(&self, cwd: &LogPath) -> Vec<Effect> {
        let file = cwd.join(&self.path);
        match &self.operation {
            Operation::Add => {
                let lines = self.hunks.lines().filter(|line| line.starts_with('+')).count();
                let created = Effect::new(file, Deed::Create, Extent::Whole);
                vec![Effect { file_lines: u32::try_from(lines).ok(), ..created }]
            }
            Operation::Delete => vec![Effect::new(file, Deed::Delete, Extent::Whole)],
            Operation::Update => vec![modification(file, unified::splices(&self.hunks))],
            Operation::MoveTo(new_path) => {
                let splices = unified::splices(&self.hunks);
                let extent = written_lines(&splices);
                let renamed = Deed::Rename { from: file.clone(), splices };
                vec![
                    Effect::new(file, Deed::Delete, Extent::Whole),
                    Effect::new(cwd.join(new_path), renamed, extent),
                ]
            }
        }
    }

    pub fn push_line(&mut self, line: &str) {
        self.hunks.push_str(line);
        self.hunks.push('\n');
    }
}

pub fn modification(file: LogPath, splices: Vec<Splice>) -> Effect {
    let extent = written_lines(&splices);
    Effect::new(file, Deed::Modify(splices), extent)
}

/// Lines that were only removed are gone, so the line above them stands for the place.
fn written_lines(splices: &[Splice]) -> Extent {
    let range = |&Splice { at, added, .. }: &Splice| match added {
        0 => LineRange(at.max(2) - 1, at.max(2) - 1),
        _ => LineRange(at, at.saturating_add(added - 1)),
    };
    if splices.is_empty() {
        Extent::Unknown
    } else {
        Extent::Lines(splices.iter().map(range).collect())
    }
}
