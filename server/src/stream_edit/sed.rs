//! sed's `s`, `d`, `i` and `a`, with addresses.

use super::pattern::{Pattern, Syntax};
use super::{Address, Command, Piece, Script, Substitution, Unit, Verb, substitution_parts, until};

#[derive(Debug, Clone, Copy)]
pub struct Sed {
    /// Unless that is known, GNU's extensions are refused: BSD's sed reads them otherwise.
    pub is_gnu: bool,
    pub is_extended: bool,
}

pub fn parse(mut script: &str, sed: Sed) -> Option<Script> {
    let mut commands = Vec::new();
    loop {
        script = script.trim_start_matches([';', '\n', ' ', '\t']);
        if script.is_empty() {
            let unit = Unit::Line { is_gnu: sed.is_gnu };
            return (!commands.is_empty()).then_some(Script { commands, unit });
        }
        let command;
        (command, script) = sed.command(script)?;
        commands.push(command);
    }
}

impl Sed {
    fn command(self, mut text: &str) -> Option<(Command, &str)> {
        let mut addresses = Vec::new();
        if text.starts_with(|c: char| c.is_ascii_digit() || "$/".contains(c)) {
            let (first, rest) = self.address(text)?;
            addresses.push(first);
            text = rest;
            if let Some(rest) = rest.strip_prefix(',') {
                let (last, rest) = self.address(rest)?;
                addresses.push(last);
                text = rest;
            }
        }
        // A range with a pattern at only one end has rules of its own for the lines that `d` skips.
        if let [Address::Matching(_) | Address::Last, Address::Line(_)] = &addresses[..] {
            return None;
        }
        let negated = text.trim_start().strip_prefix('!');
        let (letter, rest) = negated.unwrap_or(text).trim_start().split_at_checked(1)?;
        let (verb, rest) = match letter {
            "s" => self.substitution(rest)?,
            "d" => (Verb::Delete, rest),
            "i" => self.lines(rest).map(|(lines, rest)| (Verb::Insert(lines), rest))?,
            "a" => self.lines(rest).map(|(lines, rest)| (Verb::Append(lines), rest))?,
            _ => return None,
        };
        let rest = rest.trim_start_matches(' ');
        let command = Command { addresses, is_negated: negated.is_some(), verb };
        (rest.is_empty() || rest.starts_with([';', '\n'])).then_some((command, rest))
    }

    fn address(self, text: &str) -> Option<(Address, &str)> {
        if let Some(rest) = text.strip_prefix('$') {
            return Some((Address::Last, rest));
        } else if let Some(rest) = text.strip_prefix('/') {
            let (pattern, rest) = until(rest, '/')?;
            return Some((Address::Matching(self.pattern(pattern, '/', "")?), rest));
        }
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Some((Address::Line(digits.parse().ok().filter(|line| *line > 0)?), rest))
    }

    fn substitution(self, text: &str) -> Option<(Verb, &str)> {
        let (delimiter, pattern, replacement, rest) = substitution_parts(text)?;
        let (flags, rest) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        let count = flags.replace(['I', 'i'], "");
        let only = match &*count {
            "" => Some(1),
            "g" => None,
            number => Some(number.parse().ok().filter(|nth| *nth > 0)?),
        };
        let pattern = self.pattern(pattern, delimiter, if count == flags { "" } else { "i" })?;
        let template = self.template(replacement)?;
        Some((Verb::Substitute(Substitution { pattern, template, only }), rest))
    }

    fn pattern(self, spelled: &str, delimiter: char, flags: &str) -> Option<Pattern> {
        let Self { is_gnu, is_extended } = self;
        let syntax =
            if is_extended { Syntax::Extended { is_gnu } } else { Syntax::Basic { is_gnu } };
        // An earlier command may have put a line feed into the line, and `.` matches it.
        Pattern::new(spelled, syntax, delimiter, &format!("s{flags}"))
    }

    fn template(self, replacement: &str) -> Option<Vec<Piece>> {
        let (mut characters, mut pieces) = (replacement.chars(), Vec::new());
        while let Some(next) = characters.next() {
            pieces.push(match next {
                '&' => Piece::Group(0),
                '\\' => match characters.next()? {
                    digit @ '1'..='9' => Piece::Group(digit as usize - '0' as usize),
                    escaped => Piece::Text(self.escaped(escaped)?),
                },
                '\n' => return None,
                _ => Piece::Text(next),
            });
        }
        Some(pieces)
    }

    /// The text of `i` or `a`. Only GNU's sed is sure to keep its indentation.
    fn lines(self, text: &str) -> Option<(String, &str)> {
        let text = text.trim_start_matches([' ', '\t']);
        let text = match text.strip_prefix('\\') {
            Some(rest) if rest.starts_with(['n', 't', '\\']) => return None,
            Some(rest) => rest.strip_prefix('\n').unwrap_or(rest),
            None => text,
        };
        let (spelled, rest) =
            until(text, '\n').map_or((text, ""), |(spelled, _)| text.split_at(spelled.len()));
        let (mut characters, mut lines) = (spelled.chars(), String::new());
        while let Some(next) = characters.next() {
            lines.push(if next == '\\' { self.escaped(characters.next()?)? } else { next });
        }
        let is_indented = lines.lines().any(|line| line.starts_with([' ', '\t']));
        (!lines.is_empty() && (self.is_gnu || !is_indented)).then(|| (lines + "\n", rest))
    }

    fn escaped(self, character: char) -> Option<char> {
        match character {
            'n' if self.is_gnu => Some('\n'),
            't' if self.is_gnu => Some('\t'),
            _ => {
                (character.is_ascii_punctuation() || " \n".contains(character)).then_some(character)
            }
        }
    }
}
