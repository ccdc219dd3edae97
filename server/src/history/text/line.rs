//! A line in three parts, since a log can show any of them without the others.

/// A string of the lexicon.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word(pub(super) u32);

impl Word {
    pub const UNKNOWN: Self = Self(0);
    pub const EMPTY: Self = Self(1);
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Line {
    pub indent: Word,
    /// Unless it is, `indent` is only how a tool displayed it.
    pub is_indent_sure: bool,
    pub body: Word,
    pub ending: Ending,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Unknown,
    /// LF or CRLF.
    Break,
    Lf,
    CrLf,
    /// The file ends here, with no line break.
    Missing,
}

/// How much of a line is known. Of several lines, the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Gap,
    /// Its indentation or its end is in doubt.
    Worded,
    /// Only whether it ends in LF or in CRLF is.
    Spelled,
    Exact,
}

impl Line {
    pub fn is_known(self) -> bool {
        self.body != Word::UNKNOWN
    }

    pub fn grade(self) -> Grade {
        match self.ending {
            _ if !self.is_known() => Grade::Gap,
            _ if !self.is_indent_sure => Grade::Worded,
            Ending::Unknown => Grade::Worded,
            Ending::Break => Grade::Spelled,
            Ending::Lf | Ending::CrLf | Ending::Missing => Grade::Exact,
        }
    }

    /// What both say of one line, unless they disagree.
    pub fn joined(self, other: Self) -> Option<Self> {
        if !self.is_known() || !other.is_known() {
            return Some(if other.is_known() { other } else { self });
        }
        let indents_differ =
            self.is_indent_sure && other.is_indent_sure && self.indent != other.indent;
        let ending = self.ending.joined(other.ending)?;
        let surer = if other.is_indent_sure { other } else { self };
        (self.body == other.body && !indents_differ).then_some(Self { ending, ..surer })
    }
}

impl Ending {
    pub fn is_break(self) -> bool {
        matches!(self, Self::Break | Self::Lf | Self::CrLf)
    }

    fn joined(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Unknown, known) | (known, Self::Unknown) => Some(known),
            (Self::Break, known) | (known, Self::Break) => known.is_break().then_some(known),
            _ => (self == other).then_some(self),
        }
    }
}
