//! The repository as it would be: the disk, with the planned changes on top.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use similar::{DiffTag, TextDiff};

use crate::confine::{Refusal, file_inside, text_inside, vacancy_inside};
use crate::imports::Project;
use crate::rpc::protocol::{LineChange, PlannedEdit};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Draft<'a> {
    pub root: &'a Path,
    /// The new files are in it.
    pub project: Project,
    pub changes: Vec<FileChange>,
}

/// Its texts are the file's to the byte.
pub struct FileChange {
    pub path: String,
    pub file: PathBuf,
    /// Absent for a new file.
    pub before: Option<String>,
    pub after: String,
}

impl<'a> Draft<'a> {
    pub fn new(root: &'a Path, project: Project) -> Self {
        Self { root, project, changes: vec![] }
    }

    pub fn is_new(&self, path: &str) -> bool {
        self.change(path).is_some_and(|change| change.before.is_none())
    }

    /// Also one that was made after the map was.
    pub fn exists(&self, path: &str) -> bool {
        self.is_new(path) || file_inside(self.root, path).is_ok()
    }

    /// With `\n` for line ends, and no byte order mark.
    pub fn text(&self, path: &str) -> Result<String> {
        let text = match self.change(path) {
            Some(change) => unmarked(&change.after).to_owned(),
            None => text_inside(self.root, path).map_err(|refusal| refused(path, &refusal))?,
        };
        Ok(text.replace("\r\n", "\n"))
    }

    pub fn create(&mut self, path: &str, text: String) -> Result<()> {
        let file = vacancy_inside(self.root, path).map_err(|refusal| refused(path, &refusal))?;
        self.project.add(path);
        match self.changes.iter_mut().find(|change| change.path == path) {
            Some(change) => change.after = text,
            None => self.changes.push(FileChange {
                path: path.to_owned(),
                file,
                before: None,
                after: text,
            }),
        }
        Ok(())
    }

    /// Adds `added` at a byte of `text(path)`, with the line ends that the file has.
    pub fn insert(&mut self, path: &str, at: usize, added: &str) -> Result<()> {
        let plain = self.text(path)?;
        if self.change(path).is_none() {
            let file = file_inside(self.root, path).map_err(|refusal| refused(path, &refusal))?;
            let text = fs::read_to_string(&file)
                .map_err(|_| anyhow!("{path} is not in UTF-8, so nothing can be added to it."))?;
            self.changes.push(FileChange {
                path: path.to_owned(),
                file,
                before: Some(text.clone()),
                after: text,
            });
        }
        let Some(FileChange { after, .. }) =
            self.changes.iter_mut().find(|change| change.path == path)
        else {
            return Ok(());
        };
        let (line, column) = (
            plain[..at].matches('\n').count(),
            at - plain[..at].rfind('\n').map_or(0, |end| end + 1),
        );
        let line_start: usize =
            unmarked(after).split_inclusive('\n').take(line).map(str::len).sum();
        let line_end = if after.contains("\r\n") { "\r\n" } else { "\n" };
        after.insert_str(
            after.len() - unmarked(after).len() + line_start + column,
            &added.replace('\n', line_end),
        );
        Ok(())
    }

    /// The same for whole lines, at the start of a line or at the end of the text.
    pub fn insert_lines(&mut self, path: &str, at: usize, lines: &str) -> Result<()> {
        let is_mid_line = at > 0 && !self.text(path)?[..at].ends_with('\n');
        self.insert(path, at, &format!("{}{lines}", if is_mid_line { "\n" } else { "" }))
    }

    pub fn edits(&self) -> Vec<PlannedEdit> {
        self.changes.iter().map(FileChange::planned).collect()
    }

    fn change(&self, path: &str) -> Option<&FileChange> {
        self.changes.iter().find(|change| change.path == path)
    }
}

impl FileChange {
    fn planned(&self) -> PlannedEdit {
        let (before, after) = (self.before.as_deref().map(unmarked), unmarked(&self.after));
        let diff = TextDiff::from_lines(before.unwrap_or_default(), after);
        let changes =
            diff.ops().iter().filter(|op| op.tag() != DiffTag::Equal).map(|op| LineChange {
                start: op.old_range().start as u32,
                end: op.old_range().end as u32,
                text: op.new_range().filter_map(|line| diff.new_slice(line)).collect(),
            });
        PlannedEdit {
            path: self.path.clone(),
            file: self.file.to_string_lossy().into_owned(),
            before: before.map(str::to_owned),
            changes: changes.collect(),
            hunks: diff.unified_diff().missing_newline_hint(false).to_string(),
        }
    }
}

fn unmarked(text: &str) -> &str {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)
}

fn refused(path: &str, refusal: &Refusal) -> anyhow::Error {
    anyhow!("{path} {refusal}.")
}
