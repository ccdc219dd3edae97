//! What a call shows of files' texts, and what it did to them. Adapters and the shell give these
//! when a few records are read again, and `history` puts them together.

mod reach;

pub use reach::Reach;

use std::sync::Arc;

use crate::effect::Subject;
use crate::log_path::LogPath;
use crate::stream_edit::Script;
use crate::trace::LineRange;

/// Stands for a line that a tool cut short. Bytes that were no UTF-8 look the same in a log.
pub const UNREADABLE: &str = "\u{fffd}";

#[derive(Debug, Clone)]
pub enum Clue {
    /// Unless it is sure, it may not have happened.
    File {
        subject: Subject,
        fact: Fact,
        is_sure: bool,
    },
    Printout(Arc<Printout>),
    /// What `git status` said in this folder. A file that it does not name is as committed.
    Status {
        folder: LogPath,
        output: String,
    },
    /// Files that cannot be named may have been written.
    Stir(Reach),
}

#[derive(Debug, Clone)]
pub enum Fact {
    Shows(Sighting),
    /// It holds this many line feeds.
    Counts(u32),
    IsAbsent,
    /// The agent found that something else had changed it.
    WasTamperedWith,

    Became(Vec<Ingredient>, Fidelity),
    Gained(Vec<Ingredient>),
    Patched(Patch),
    Replaced(Vec<Replacement>, Matching),
    Streamed(Arc<Script>),
    /// It was made, empty, unless it existed.
    Ensured,
    Removed,
    /// In a way that cannot be followed, by this command if it was one.
    Changed(Option<Arc<str>>),
    MayHaveChanged,
    /// From now on it may change while no step names it: through a link, or by a background job.
    Exposed,
}

/// How a text in the log relates to the file's bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fidelity {
    Exact,
    /// The file may have CRLF where this has LF, and a byte order mark.
    Normalised,
}

/// Lines that the file held.
#[derive(Debug, Clone)]
pub struct Sighting {
    /// The number of lines above them.
    pub skipped: u32,
    pub text: String,
    pub reaches_end: bool,
    /// The text ends in a line feed whether or not the file does.
    pub is_padded: bool,
    pub fidelity: Fidelity,
}

#[derive(Debug, Clone)]
pub enum Ingredient {
    Text(String),
    Lines(Extract),
}

#[derive(Debug, Clone)]
pub struct Extract {
    pub file: LogPath,
    /// Of the file as git has it, not as it is on disk.
    pub is_committed: bool,
    pub window: Window,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Window {
    /// Ascending and apart. They may run past the end of the file.
    Ranges(Vec<LineRange>),
    Last(u32),
}

/// Unified hunks that the tool itself made, so that their line numbers hold.
#[derive(Debug, Clone)]
pub struct Patch {
    pub hunks: String,
    pub fidelity: Fidelity,
    pub indents: Indents,
    /// The same change as it was asked for, which spells what the hunks blur.
    pub replacements: Vec<Replacement>,
}

/// What a tool does to indentation for display.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Indents {
    Kept,
    /// Each leading tab is shown as two spaces.
    TabsAsSpaces,
    /// What all lines share is left out.
    Dedented,
}

#[derive(Debug, Clone)]
pub struct Replacement {
    pub old: String,
    pub new: String,
    pub is_everywhere: bool,
}

/// How a tool finds what to replace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Matching {
    Exact,
    /// As `Exact`, and a line that is replaced by nothing takes its line break along.
    ExactTakingBreak,
    /// Failing an exact match it takes a near one, so the old text is not sure.
    Lenient,
    /// As `Lenient`, with whole lines, in order: a patch whose line numbers mean nothing.
    Hunks,
}

/// Output that is files' lines, with nothing to show where one file's lines end.
#[derive(Debug)]
pub struct Printout {
    /// `None` is any other output.
    pub parts: Vec<Option<Extract>>,
    pub text: String,
    /// Blank lines may be missing at its start, and any white space at its end.
    pub trimmed_start: bool,
    pub trimmed_end: bool,
    /// As in `Sighting`.
    pub is_padded: bool,
    /// Only one of the parts was printed, as by `cat a || cat b`.
    pub is_choice: bool,
}

impl Clue {
    pub fn sure(file: LogPath, fact: Fact) -> Self {
        Self::File { subject: Subject::File(file), fact, is_sure: true }
    }

    pub fn unsure(file: LogPath, fact: Fact) -> Self {
        Self::File { subject: Subject::File(file), fact, is_sure: false }
    }

    pub fn perhaps(subject: Subject) -> Self {
        Self::File { subject, fact: Fact::MayHaveChanged, is_sure: false }
    }

    /// `edit` is made on the way.
    pub fn of_move(from: LogPath, to: LogPath, edit: Option<Fact>) -> Vec<Self> {
        let copied =
            [Self::sure(to.clone(), Fact::copy_of(from.clone())), Self::sure(from, Fact::Removed)];
        copied.into_iter().chain(edit.map(|edit| Self::sure(to, edit))).collect()
    }

    pub fn doubted(self) -> Self {
        match self {
            Self::File { subject, fact, .. } => Self::File { subject, fact, is_sure: false },
            other => other,
        }
    }
}

impl Fact {
    pub fn became(text: &str, fidelity: Fidelity) -> Self {
        Self::Became(vec![Ingredient::Text(text.to_owned())], fidelity)
    }

    pub fn copy_of(file: LogPath) -> Self {
        Self::Became(vec![Ingredient::Lines(Extract::whole(file))], Fidelity::Exact)
    }

    pub fn shows_whole(text: &str, fidelity: Fidelity) -> Self {
        Self::Shows(Sighting::of(0, text.to_owned(), true, fidelity))
    }

    pub fn is_write(&self) -> bool {
        !matches!(self, Self::Shows(_) | Self::Counts(_) | Self::IsAbsent | Self::WasTamperedWith)
    }

    /// Whether it only casts doubt.
    pub fn is_suspicion(&self) -> bool {
        matches!(self, Self::MayHaveChanged | Self::Exposed)
    }

    /// The other texts that it is made of.
    pub fn extracts(&self) -> impl Iterator<Item = &Extract> {
        let ingredients = match self {
            Self::Became(ingredients, _) | Self::Gained(ingredients) => &ingredients[..],
            _ => &[],
        };
        ingredients.iter().filter_map(|ingredient| match ingredient {
            Ingredient::Lines(extract) => Some(extract),
            Ingredient::Text(_) => None,
        })
    }
}

impl Sighting {
    pub fn of(skipped: u32, text: String, reaches_end: bool, fidelity: Fidelity) -> Self {
        Self { skipped, text, reaches_end, is_padded: false, fidelity }
    }
}

impl Extract {
    pub fn whole(file: LogPath) -> Self {
        Self { file, is_committed: false, window: Window::Ranges(vec![LineRange(1, u32::MAX)]) }
    }

    pub fn is_whole(&self) -> bool {
        matches!(&self.window, Window::Ranges(ranges) if ranges[..] == [LineRange(1, u32::MAX)])
    }
}

impl Window {
    /// The places of its lines, from 0, in a file of this length.
    pub fn within(&self, length: usize) -> Vec<std::ops::Range<usize>> {
        match self {
            Self::Last(count) => vec![length.saturating_sub(*count as usize)..length; 1],
            Self::Ranges(ranges) => {
                let cut = |range: &LineRange| range.0 as usize - 1..length.min(range.1 as usize);
                ranges.iter().map(cut).filter(|range| !range.is_empty()).collect()
            }
        }
    }
}
