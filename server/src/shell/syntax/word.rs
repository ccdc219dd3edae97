//! The quotes and `$` forms within a word that the grammar has already delimited.
//!
//! brush-parser's own word parser takes a global lock and backtracks; this is one pass.

use super::{Part, Word};

pub fn parse(mut text: String) -> Word {
    let special =
        |byte| matches!(byte, b'\'' | b'"' | b'\\' | b'$' | b'`' | b'*' | b'?' | b'[' | b'{');
    if text == "[" || !text.bytes().any(special) {
        return Word::Literal(text);
    }
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    if inside('\'').is_some_and(|inside| !inside.contains('\''))
        || inside('"').is_some_and(|inside| !inside.contains(['"', '\\', '$', '`']))
    {
        text.pop();
        text.remove(0);
        return Word::Literal(text);
    }
    Word::Parts(parts(&text, Context::Bare))
}

/// A word in a place where the shell neither splits nor globs, such as an assignment.
pub fn parse_unsplit(text: String) -> Word {
    let mut word = parse(text);
    if let Word::Parts(parts) = &mut word {
        for part in parts {
            match part {
                Part::Bare(text) => *part = Part::Quoted(std::mem::take(text)),
                Part::Variable { quoted, .. } | Part::Command { quoted, .. } => *quoted = true,
                _ => {}
            }
        }
    }
    word
}

/// The body of a here-document whose delimiter is not quoted.
pub fn parse_document(text: String) -> Word {
    match memchr::memchr3(b'$', b'`', b'\\', text.as_bytes()) {
        None => Word::Literal(text),
        Some(_) => Word::Parts(parts(&text, Context::Document)),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    Bare,
    DoubleQuotes,
    Document,
}

fn parts(mut rest: &str, mut context: Context) -> Vec<Part> {
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let stops: &[char] = match context {
            Context::Bare => &['\\', '$', '`', '"', '\''],
            Context::DoubleQuotes => &['\\', '$', '`', '"'],
            Context::Document => &['\\', '$', '`'],
        };
        let quoted = context != Context::Bare;
        let (text, tail) = rest.split_at(rest.find(stops).unwrap_or(rest.len()));
        if !text.is_empty() {
            parts.push(if quoted { Part::Quoted(text.into()) } else { Part::Bare(text.into()) });
        }
        let mut chars = tail.chars();
        let Some(stop) = chars.next() else { break };
        let after = chars.as_str();
        let part;
        (part, rest) = match stop {
            '"' => {
                context = if quoted { Context::Bare } else { Context::DoubleQuotes };
                (Part::Quoted(String::new()), after)
            }
            '\'' => {
                let (text, rest) = after.split_once('\'').unwrap_or((after, ""));
                (Part::Quoted(text.into()), rest)
            }
            '`' => {
                let (script, rest) = after.split_once('`').unwrap_or((after, ""));
                (Part::Command { script: script.into(), quoted }, rest)
            }
            '$' => dollar(after, quoted),
            _ => match chars.next() {
                Some('\n') => (Part::Quoted(String::new()), chars.as_str()),
                Some(next) if !quoted || stops.contains(&next) => {
                    (Part::Quoted(next.into()), chars.as_str())
                }
                _ => (Part::Quoted("\\".into()), after),
            },
        };
        parts.push(part);
    }
    parts
}

/// Takes the expansion that follows a `$`.
fn dollar(text: &str, quoted: bool) -> (Part, &str) {
    let variable = |name: &str, modifier: &str| Part::Variable {
        name: name.into(),
        modifier: modifier.into(),
        quoted,
    };
    match text.as_bytes().first() {
        Some(b'(') => match enclosed(text, b'(', b')') {
            Some((inside, rest)) => {
                match inside.strip_prefix('(').and_then(|s| s.strip_suffix(')')) {
                    Some(expression) => (Part::Arithmetic(expression.into()), rest),
                    None => (Part::Command { script: inside.into(), quoted }, rest),
                }
            }
            None => (Part::Unknown, ""),
        },
        Some(b'{') => match enclosed(text, b'{', b'}') {
            Some((inside @ ("@" | "?"), rest)) => (variable(inside, ""), rest),
            Some((inside, rest)) => {
                let (name, modifier) = split_name(inside);
                (variable(name, modifier), rest)
            }
            None => (Part::Unknown, ""),
        },
        Some(b'\'') if !quoted => ansi_c(&text[1..]),
        Some(b'0'..=b'9' | b'@' | b'*' | b'?' | b'#' | b'$' | b'!' | b'-') => {
            (variable(&text[..1], ""), &text[1..])
        }
        _ => match split_name(text) {
            ("", _) => (Part::Quoted("$".into()), text),
            (name, rest) => (variable(name, ""), rest),
        },
    }
}

pub(super) fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()))
}

/// What lies within the bracket that opens `text`, and what follows its mate.
fn enclosed(text: &str, open: u8, close: u8) -> Option<(&str, &str)> {
    let bytes = text.as_bytes();
    let (mut at, mut depth, mut in_quotes) = (0, 0, false);
    let mut delimiter = None;
    loop {
        match *bytes.get(at)? {
            b'\\' => at += 1,
            b'"' => in_quotes = !in_quotes,
            _ if in_quotes => {}
            b'\'' => at += 1 + memchr::memchr(b'\'', &bytes[at + 1..])?,
            b'<' if bytes.get(at + 1) == Some(&b'<') && bytes.get(at + 2) != Some(&b'<') => {
                let name = text[at + 2..].trim_start_matches(['-', ' ', '\'', '"', '\\']);
                delimiter = Some(split_name(name).0).filter(|name| !name.is_empty());
            }
            b'\n' if let Some(delimiter) = delimiter.take() => {
                let mut lines = text[at + 1..].split('\n').inspect(|line| at += line.len() + 1);
                lines.find(|line| line.trim_start() == delimiter)?;
            }
            byte if byte == open => depth += 1,
            byte if byte == close && depth == 1 => return Some((&text[1..at], &text[at + 1..])),
            byte if byte == close => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

/// The rest of `$'…'`.
fn ansi_c(text: &str) -> (Part, &str) {
    let mut value = Some(String::new());
    let mut chars = text.chars();
    while let Some(next) = chars.next().filter(|next| *next != '\'') {
        let meant = match next {
            '\\' => match chars.next() {
                Some('n') => Some('\n'),
                Some('t') => Some('\t'),
                Some('r') => Some('\r'),
                escaped => escaped.filter(char::is_ascii_punctuation),
            },
            _ => Some(next),
        };
        match (&mut value, meant) {
            (Some(value), Some(meant)) => value.push(meant),
            _ => value = None,
        }
    }
    (value.map_or(Part::Unknown, Part::Quoted), chars.as_str())
}
