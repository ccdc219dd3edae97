//! What the command line has made so far, for its later stages to use.

use std::rc::Rc;

use crate::log_path::LogPath;

/// Later ones are not remembered.
const MAX_REMEMBERED: usize = 64;

#[derive(Default)]
pub struct Made {
    folders: Vec<LogPath>,
    texts: Vec<(LogPath, Rc<str>)>,
}

impl Made {
    pub fn add_folder(&mut self, folder: LogPath) {
        if self.folders.len() < MAX_REMEMBERED {
            self.folders.push(folder);
        }
    }

    pub fn has_folder(&self, folder: &LogPath) -> bool {
        self.folders.iter().any(|made| made.below(folder).is_some())
    }

    /// A file was written, with a text that the command may spell out.
    pub fn set_text(&mut self, file: LogPath, text: Option<String>) {
        self.texts.retain(|(known, _)| *known != file);
        if let Some(text) = text.filter(|_| self.texts.len() < MAX_REMEMBERED) {
            self.texts.push((file, text.into()));
        }
    }

    pub fn text(&self, file: &LogPath) -> Option<Rc<str>> {
        self.texts.iter().find(|(known, _)| known == file).map(|(_, text)| Rc::clone(text))
    }
}
