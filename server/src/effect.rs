//! What a call did to a file, as far as the log alone can tell. Adapters and the shell both speak this.

use crate::log_path::LogPath;
use crate::trace::{LineRange, Splice, Touch};

#[derive(Debug, Clone, PartialEq)]
pub struct Effect {
    pub subject: Subject,
    pub deed: Deed,
    pub extent: Extent,
    /// The file's length just after the call, where the call shows it.
    pub file_lines: Option<u32>,
    /// A guess.
    pub weak: bool,
}

/// All but `File` leave a choice, which the repository's file list may settle later.
#[derive(Debug, Clone, PartialEq)]
pub enum Subject {
    File(LogPath),
    /// A file, or else every file in the folder of that name, as in `rm -r a`.
    FileOrFolder(LogPath),
    /// The same for the copy of a file or folder, whose files may be known only by the original.
    CopyOf {
        original: LogPath,
        copy: LogPath,
    },
    /// The files that match `pattern`, a glob relative to `folder`.
    Glob {
        folder: LogPath,
        pattern: String,
    },
    /// The copies that those files have in another folder.
    CopiesIn {
        originals: Box<Subject>,
        folder: LogPath,
    },
    /// The first of these that is a file, as in `cat a || cat b`, or `cp a b` when `b` may be a folder.
    FirstOf(Vec<LogPath>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Deed {
    Hit,
    Read,
    Create,
    /// Changed a file that existed. The splices are empty when the log does not place the change.
    Modify(Vec<Splice>),
    /// Created the file or changed it, as `>` and `>>` do; the call does not show which.
    Write,
    /// Created the file unless it existed, as `touch` does.
    Ensure,
    Delete,
    /// The new name of a moved file or folder. The old name has a `Delete` of its own.
    Rename {
        from: LogPath,
        splices: Vec<Splice>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Extent {
    Unknown,
    Whole,
    /// These are cut at the file's end once its length is known.
    Lines(Vec<LineRange>),
    /// From this line to the end.
    From(u32),
    /// This many lines at the end.
    Last(u32),
}

impl Effect {
    pub fn new(file: LogPath, deed: Deed, extent: Extent) -> Self {
        Self { subject: Subject::File(file), deed, extent, file_lines: None, weak: false }
    }
}

impl Deed {
    pub fn touch(&self) -> Touch {
        match self {
            Self::Hit => Touch::Hit,
            Self::Read => Touch::Read,
            _ => Touch::Edit,
        }
    }
}
