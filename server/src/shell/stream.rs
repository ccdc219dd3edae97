//! What flows through a pipe, described rather than computed.

use super::arg::{Arg, is_known};
use super::lines::Lines;
use super::stage::StageId;
use crate::clue::{Extract, Fact, Fidelity, Ingredient, Window};
use crate::effect::Subject;
use crate::log_path::LogPath;

/// A part of a stream, which is there only if the stage that made it ran.
#[derive(Debug, Clone)]
pub struct Piece {
    pub stage: StageId,
    pub content: Content,
    pub loss: Loss,
    pub copying: Copying,
}

/// How the lines that are left of a piece compare with its text or its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Copying {
    Verbatim,
    /// Its last line is ended, whether or not it was.
    Padded,
    Altered,
}

#[derive(Debug, Clone)]
pub enum Content {
    /// Spelled out in the command, perhaps with holes.
    Text(String),
    Excerpt(Excerpt),
    Matches(Box<Search>),
    /// The names of the files that these patterns match.
    Names(Vec<Arg>),
    /// What `wc -l` says of files below this folder, or of the one that it was fed.
    Lengths {
        cwd: Option<LogPath>,
        fed: Option<LogPath>,
    },
    Opaque,
    /// The same, without lines that can only have said that all is well, as after `grep -v ^ok`.
    BadNews,
}

/// What later filters may have done to a piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    None,
    /// Only its end is sure to be left, as after `tail`.
    Start,
    /// Only the stream's first so many lines are left, as after `head`.
    After(u32),
    /// Any of its lines may be gone or moved.
    Lines,
    /// Its lines were rewritten.
    Shape,
}

/// Lines of a file.
#[derive(Debug, Clone)]
pub struct Excerpt {
    pub subject: Subject,
    /// The argument that named it.
    pub operand: String,
    pub lines: Lines,
    /// Each line starts with its number in the file.
    pub numbered: bool,
    /// It comes from git, so its length may not be the file's.
    pub past: bool,
    /// It shared a `head` or `tail` of this many lines with other text, and may have been left out.
    pub crowded: Option<u32>,
    /// The last stage that it passed through.
    pub shown_by: StageId,
    /// A heading, `==> name <==`, names it from this folder.
    pub headed: Option<LogPath>,
}

#[derive(Debug, Clone, Default)]
pub struct Search {
    pub cwd: Option<LogPath>,
    /// Where it looked; nothing stands for the working folder.
    pub operands: Vec<Arg>,
    /// Every matching line holds one of these, in any case. Empty when that cannot be said.
    pub needles: Vec<String>,
    pub report: Report,
    /// Whether lines start with their file's name, where an option decides it.
    pub named: Option<bool>,
    /// Whether lines carry their number in the file.
    pub numbered: bool,
    /// Lines around the matches are shown too.
    pub context: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Report {
    #[default]
    Lines,
    Names,
    Counts,
}

impl Excerpt {
    /// All of the file that this argument names.
    pub fn of(file: &Arg, cwd: Option<&LogPath>) -> Option<Self> {
        Some(Self {
            subject: file.subject(cwd)?,
            operand: file.text.clone(),
            lines: Lines::all(),
            numbered: false,
            past: false,
            shown_by: 0,
            crowded: None,
            headed: None,
        })
    }

    pub fn extract(&self) -> Option<Extract> {
        let Subject::File(file) = &self.subject else { return None };
        let window = match &self.lines {
            Lines::Ranges(ranges) => Window::Ranges(ranges.clone()),
            Lines::Last(count) => Window::Last(*count),
            Lines::Unknown => return None,
        };
        Some(Extract { file: file.clone(), is_committed: self.past, window })
    }
}

impl Piece {
    pub fn new(stage: StageId, content: Content) -> Self {
        Self { stage, content, loss: Loss::None, copying: Copying::Verbatim }
    }

    pub fn verbatim_text(&self) -> Option<&str> {
        let Content::Text(text) = &self.content else { return None };
        (self.loss == Loss::None && self.copying == Copying::Verbatim && is_known(text))
            .then_some(text)
    }

    pub fn faithful_excerpt(&self) -> Option<&Excerpt> {
        let Content::Excerpt(excerpt) = &self.content else { return None };
        (self.loss == Loss::None && self.copying < Copying::Altered && excerpt.crowded.is_none())
            .then_some(excerpt)
    }

    /// About how much work it is to pass on.
    pub fn weight(&self) -> usize {
        match &self.content {
            Content::Text(text) => text.len(),
            Content::Excerpt(Excerpt { lines: Lines::Ranges(ranges), .. }) => 64 * ranges.len(),
            _ => 64,
        }
    }

    pub fn lose(&mut self, loss: Loss) {
        self.loss = match (self.loss, loss) {
            (Loss::Start, Loss::After(_)) | (Loss::After(_), Loss::Start) => Loss::Lines,
            (Loss::After(one), Loss::After(other)) => Loss::After(one.min(other)),
            (one, other) => one.max(other),
        };
    }
}

/// The text of a stream, if the command spells all of it out.
pub fn text_of(stream: &[Piece]) -> Option<String> {
    let texts = stream.iter().map(|piece| match &piece.content {
        Content::Text(text) if piece.loss == Loss::None => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

/// What it means for `file` that the stream is written to it.
pub fn fact_of(stream: &[Piece], file: Option<&LogPath>, appends: bool) -> Option<Fact> {
    let ingredient = |piece: &Piece| {
        let plain = piece
            .faithful_excerpt()
            .filter(|excerpt| !excerpt.numbered && excerpt.headed.is_none());
        // A file is emptied before it is read.
        let is_other = |extract: &Extract| {
            extract.is_committed || file.is_some_and(|file| *file != extract.file)
        };
        let lines = plain
            .filter(|_| piece.copying == Copying::Verbatim)
            .and_then(Excerpt::extract)
            .filter(is_other);
        lines
            .map(Ingredient::Lines)
            .or_else(|| Some(Ingredient::Text(piece.verbatim_text()?.to_owned())))
    };
    let ingredients = stream.iter().map(ingredient).collect::<Option<_>>()?;
    Some(if appends {
        Fact::Gained(ingredients)
    } else {
        Fact::Became(ingredients, Fidelity::Exact)
    })
}

/// The arguments that a stream becomes, as in `xargs` or `$(…)`.
pub fn args_of(stream: &[Piece], separates: fn(char) -> bool) -> Vec<Arg> {
    let mut args = Vec::new();
    for piece in stream {
        match (&piece.content, piece.loss) {
            (Content::Text(text), Loss::None) => {
                args.extend(text.split(separates).filter(|arg| !arg.is_empty()).map(Arg::literal));
            }
            (Content::Names(patterns), Loss::None) => args.extend_from_slice(patterns),
            _ => args.push(Arg::unknown()),
        }
    }
    args
}
