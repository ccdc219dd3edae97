//! The client's open documents, saved or not.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use tower_lsp::lsp_types::{Position, TextDocumentContentChangeEvent, Url};

#[derive(Default)]
pub struct Documents(Mutex<HashMap<PathBuf, String>>);

impl Documents {
    pub fn open(&self, uri: &Url, text: String) {
        self.0.lock().extend(local_path(uri).map(|file| (file, text)));
    }

    pub fn change(&self, uri: &Url, changes: Vec<TextDocumentContentChangeEvent>) {
        let mut documents = self.0.lock();
        let Some(text) = local_path(uri).and_then(|file| documents.get_mut(&file)) else { return };
        for change in changes {
            let (start, end) = change.range.map_or((0, text.len()), |range| {
                (offset(text, range.start), offset(text, range.end))
            });
            text.replace_range(start..end.max(start), &change.text);
        }
    }

    pub fn close(&self, uri: &Url) {
        local_path(uri).map(|file| self.0.lock().remove(&file));
    }

    /// A client may know the file by another spelling, or through a link.
    pub fn text(&self, file: &Path) -> Option<String> {
        let documents = self.0.lock();
        let by_other_name = || {
            let real = file.canonicalize().ok()?;
            let mut namesakes =
                documents.iter().filter(|(open, _)| open.file_name() == file.file_name());
            namesakes
                .find(|(open, _)| open.canonicalize().is_ok_and(|open| open == real))
                .map(|(_, text)| text)
        };
        documents.get(file).or_else(by_other_name).cloned()
    }
}

pub fn local_path(uri: &Url) -> Option<PathBuf> {
    (uri.scheme() == "file").then(|| uri.to_file_path().ok())?
}

/// Columns count UTF-16 units. A place past the end of its line, or of the text, is that end.
fn offset(text: &str, Position { line, character }: Position) -> usize {
    let is_break = |at: &usize| text.as_bytes()[*at] == b'\n' || !text[at + 1..].starts_with('\n');
    let mut starts = [0].into_iter().chain(
        memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(is_break).map(|at| at + 1),
    );
    let Some(start) = starts.nth(line as usize) else { return text.len() };
    let mut units = 0;
    let is_there = |next: char| {
        units += next.len_utf16();
        units > character as usize || matches!(next, '\n' | '\r')
    };
    text[start..].find(is_there).map_or(text.len(), |column| start + column)
}
