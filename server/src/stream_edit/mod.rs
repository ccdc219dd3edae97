//! The scripts of `sed -i` and `perl -pi` whose meaning is certain, worked out without running
//! them. Whatever differs between versions, systems or locales is refused.

mod pattern;
mod perl;
mod sed;

pub use perl::parse as parse_perl;
pub use sed::{Sed, parse as parse_sed};

use pattern::Pattern;

/// A script may make a text at most this long.
const MAX_TEXT_BYTES: usize = 16 << 20;

#[derive(Debug)]
pub struct Script {
    commands: Vec<Command>,
    unit: Unit,
}

/// What each command works on.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Unit {
    /// Only GNU sed is sure to leave a last line unended.
    Line {
        is_gnu: bool,
    },
    LineWithBreak,
    WholeText,
}

#[derive(Debug)]
struct Command {
    /// None, one, or the two ends of a range.
    addresses: Vec<Address>,
    is_negated: bool,
    verb: Verb,
}

#[derive(Debug)]
enum Address {
    Line(usize),
    Last,
    Matching(Pattern),
}

#[derive(Debug)]
enum Verb {
    Substitute(Substitution),
    Delete,
    Insert(String),
    Append(String),
}

#[derive(Debug)]
struct Substitution {
    pattern: Pattern,
    template: Vec<Piece>,
    /// The number of the match to replace, from 1; all of them if there is none.
    only: Option<usize>,
}

#[derive(Debug)]
enum Piece {
    Text(char),
    Group(usize),
}

/// One line, as addresses see it.
#[derive(Clone, Copy)]
struct Place<'a> {
    number: usize,
    is_last: bool,
    text: &'a str,
}

impl Script {
    /// `None` where the result is not certain for this text.
    pub fn apply(&self, text: &str) -> Option<String> {
        let (units, is_gnu): (Vec<_>, _) = match self.unit {
            Unit::Line { is_gnu } => (text.split_terminator('\n').collect(), is_gnu),
            Unit::LineWithBreak => (text.split_inclusive('\n').collect(), false),
            Unit::WholeText => (vec![Some(text).filter(|text| !text.is_empty())?], false),
        };
        let ending = if matches!(self.unit, Unit::Line { .. }) { "\n" } else { "" };
        let is_unended = !ending.is_empty() && !text.is_empty() && !text.ends_with('\n');
        if is_unended && !(is_gnu && self.substitutions().count() == self.commands.len()) {
            return None;
        }
        let mut result = String::with_capacity(text.len());
        let mut open_ranges = vec![false; self.commands.len()];
        for (number, unit) in (1..).zip(&units) {
            let (mut kept, mut below) = (Some((*unit).to_owned()), String::new());
            for (command, is_open) in self.commands.iter().zip(&mut open_ranges) {
                let Some(text) = &kept else { break };
                if !command
                    .selects(Place { number, is_last: number == units.len(), text }, is_open)?
                {
                    continue;
                }
                match &command.verb {
                    Verb::Substitute(substitution) => kept = Some(substitution.apply(text)?),
                    Verb::Delete => kept = None,
                    Verb::Insert(lines) => result.push_str(lines),
                    Verb::Append(lines) => below.push_str(lines),
                }
            }
            result.extend(kept.iter().flat_map(|kept| [kept, ending]).chain([&*below]));
            if result.len() > MAX_TEXT_BYTES {
                return None;
            }
        }
        result.truncate(result.len() - usize::from(is_unended));
        Some(result)
    }

    /// Whether it wipes out text without spelling it, so that its result says nothing of that text.
    pub fn erases(&self) -> bool {
        self.commands.iter().any(|command| matches!(command.verb, Verb::Delete))
            || self.substitutions().any(|substitution| !substitution.pattern.is_plain())
    }

    fn substitutions(&self) -> impl Iterator<Item = &Substitution> {
        self.commands.iter().filter_map(|command| match &command.verb {
            Verb::Substitute(substitution) => Some(substitution),
            _ => None,
        })
    }
}

impl Command {
    fn selects(&self, place: Place, is_open: &mut bool) -> Option<bool> {
        let is_selected = match &self.addresses[..] {
            [] => true,
            [only] => only.matches(place)?,
            [Address::Line(first), Address::Line(last)] => {
                (*first..=*last.max(first)).contains(&place.number)
            }
            [Address::Line(first), Address::Last] => place.number >= *first,
            [_, last, ..] if *is_open => {
                *is_open = !last.matches(place)?;
                true
            }
            [first, ..] => {
                *is_open = first.matches(place)?;
                *is_open
            }
        };
        Some(is_selected != self.is_negated)
    }
}

impl Address {
    fn matches(&self, place: Place) -> Option<bool> {
        Some(match self {
            Self::Line(number) => place.number == *number,
            Self::Last => place.is_last,
            Self::Matching(pattern) => !pattern.matches(place.text)?.is_empty(),
        })
    }
}

impl Substitution {
    fn apply(&self, text: &str) -> Option<String> {
        let found = self.pattern.matches(text)?;
        let whole = |groups: &pattern::Groups| groups.first().cloned().flatten();
        // Programs disagree on whether an empty match may follow another match.
        let has_empty = found.iter().filter_map(whole).any(|span| span.is_empty());
        if self.only != Some(1) && found.len() > 1 && has_empty {
            return None;
        }
        let (mut result, mut copied) = (String::new(), 0);
        for (_, groups) in (1..).zip(&found).filter(|(nth, _)| self.only.is_none_or(|n| n == *nth))
        {
            let span = whole(groups)?;
            result.push_str(text.get(copied..span.start)?);
            for piece in &self.template {
                match piece {
                    Piece::Text(character) => result.push(*character),
                    Piece::Group(group) => {
                        result.push_str(text.get(groups.get(*group)?.clone().unwrap_or_default())?)
                    }
                }
            }
            copied = Some(span.end).filter(|_| result.len() <= MAX_TEXT_BYTES)?;
        }
        Some(result + text.get(copied..)?)
    }
}

/// What comes before the next `delimiter` that has no back slash, and what comes after it.
fn until(text: &str, delimiter: char) -> Option<(&str, &str)> {
    let mut characters = text.char_indices();
    loop {
        match characters.next()? {
            (_, '\\') => drop(characters.next()),
            (at, found) if found == delimiter => {
                return Some((&text[..at], &text[at + found.len_utf8()..]));
            }
            _ => {}
        }
    }
}

/// The delimiter, the pattern, the replacement and the rest of what follows an `s`.
fn substitution_parts(text: &str) -> Option<(char, &str, &str, &str)> {
    let delimiter = text.chars().next().filter(|c| "/|#,:;@!%~=_+".contains(*c))?;
    let (pattern, rest) = until(&text[1..], delimiter)?;
    let (replacement, rest) = until(rest, delimiter)?;
    Some((delimiter, pattern, replacement, rest))
}
