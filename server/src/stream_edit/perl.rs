//! Perl programs that are nothing but substitutions.

use super::pattern::{Pattern, Syntax};
use super::{Command, Piece, Script, Substitution, Unit, Verb, substitution_parts};

/// `slurps`: the program is given the whole text at once, as with `-0777`.
pub fn parse(mut program: &str, slurps: bool) -> Option<Script> {
    let mut commands = Vec::new();
    loop {
        program = program.trim_start_matches([';', '\n', ' ', '\t']);
        if program.is_empty() {
            let unit = if slurps { Unit::WholeText } else { Unit::LineWithBreak };
            return (!commands.is_empty()).then_some(Script { commands, unit });
        }
        let (delimiter, pattern, replacement, rest) =
            substitution_parts(program.strip_prefix('s')?)?;
        let (flags, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
        program = rest.trim_start();
        let is_understood = flags.chars().all(|flag| "gims".contains(flag))
            && !matches!(delimiter, '_' | '=')
            && (program.is_empty() || program.starts_with(';'));
        // An earlier substitution may have put a line feed into the line.
        let knows_end = flags.contains('m') || (!slurps && commands.is_empty());
        // After the last line feed, Perl's `^` does not match, and ours would.
        let has_last_start =
            flags.contains('m') && pattern.contains('^') && matches_nothing(pattern);
        let syntax = Syntax::Perl { knows_end };
        let substitution = Substitution {
            pattern: Pattern::new(pattern, syntax, delimiter, &flags.replace('g', ""))?,
            template: template(replacement)?,
            only: (!flags.contains('g')).then_some(1),
        };
        let verb =
            Some(Verb::Substitute(substitution)).filter(|_| is_understood && !has_last_start)?;
        commands.push(Command { addresses: Vec::new(), is_negated: false, verb });
    }
}

/// Whether it may match an empty text.
fn matches_nothing(pattern: &str) -> bool {
    let pattern = Pattern::new(pattern, Syntax::Perl { knows_end: true }, '/', "");
    pattern.and_then(|pattern| pattern.matches("")).is_none_or(|found| !found.is_empty())
}

fn template(mut rest: &str) -> Option<Vec<Piece>> {
    let mut pieces = Vec::new();
    while let Some(next) = rest.chars().next() {
        let after = &rest[next.len_utf8()..];
        let group = |digit: &u8| Piece::Group(usize::from(digit - b'0'));
        let (piece, length) = match (next, after.as_bytes()) {
            ('$', [b'&', b'[' | b'{' | b'-', ..]) => return None,
            ('$' | '\\', [b'1'..=b'9', b'0'..=b'9' | b'[' | b'{', ..]) => return None,
            ('$', [b'1'..=b'9', b'-', b'>', ..] | [b'{', _, b'}', b'[' | b'{', ..]) => return None,
            ('$', [b'&', ..]) => (Piece::Group(0), 1),
            ('$' | '\\', [digit @ b'1'..=b'9', ..]) => (group(digit), 1),
            ('$', [b'{', digit @ b'1'..=b'9', b'}', ..]) => (group(digit), 3),
            ('\\', [b'n', ..]) => (Piece::Text('\n'), 1),
            ('\\', [b't', ..]) => (Piece::Text('\t'), 1),
            ('\\', [mark, ..]) if mark.is_ascii_punctuation() => (Piece::Text((*mark).into()), 1),
            ('$' | '@' | '\\', _) => return None,
            _ => (Piece::Text(next), 0),
        };
        pieces.push(piece);
        rest = &after[length..];
    }
    Some(pieces)
}
