//! Regular expressions of sed and Perl, in the syntax of `regex-automata`.

use std::ops::Range;
use std::str::Chars;
use std::sync::OnceLock;

use regex_automata::meta::Regex;
use regex_automata::util::syntax;
use regex_automata::{Anchored, Input, MatchKind};

/// The whole match, then each group.
pub type Groups = Vec<Option<Range<usize>>>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Syntax {
    Basic {
        is_gnu: bool,
    },
    Extended {
        is_gnu: bool,
    },
    /// Unless it goes line by line, `$` can match before the text's last line feed.
    Perl {
        knows_end: bool,
    },
}

#[derive(Debug)]
pub struct Pattern {
    source: String,
    is_posix: bool,
    is_plain: bool,
    /// For bytes, and for characters.
    engines: [OnceLock<Option<Engine>>; 2],
}

#[derive(Debug)]
struct Engine {
    first: Regex,
    longest: Option<Regex>,
}

impl Pattern {
    /// `flags` are those of `(?ims)`.
    pub fn new(spelled: &str, syntax: Syntax, delimiter: char, flags: &str) -> Option<Self> {
        let mut translation = Translation {
            rest: spelled.chars(),
            syntax,
            delimiter,
            source: String::new(),
            is_plain: !flags.contains('i'),
        };
        while let Some(next) = translation.rest.next() {
            translation.take(next)?;
        }
        let Translation { source, is_plain, .. } = translation;
        (!source.is_empty()).then(|| Self {
            source: format!("(?{flags}:{source})"),
            is_posix: !matches!(syntax, Syntax::Perl { .. }),
            is_plain,
            engines: Default::default(),
        })
    }

    /// It spells out all that it matches, but for single characters.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// `None` if the answer depends on the locale, or on POSIX's rule of the longest match.
    pub fn matches(&self, text: &str) -> Option<Vec<Groups>> {
        let in_bytes = self.engine(false)?.matches(text)?;
        let has_one_reading = !self.is_posix || text.is_ascii();
        (has_one_reading || self.engine(true)?.matches(text)? == in_bytes).then_some(in_bytes)
    }

    fn engine(&self, is_unicode: bool) -> Option<&Engine> {
        let build = |kind| {
            let mut builder = Regex::builder();
            builder.syntax(syntax::Config::new().unicode(is_unicode).utf8(false));
            builder.configure(Regex::config().match_kind(kind).utf8_empty(false));
            builder.build(&self.source).ok()
        };
        let engine = self.engines[usize::from(is_unicode)].get_or_init(|| {
            let may_differ = self.is_posix && !self.is_plain;
            let longest = if may_differ { Some(build(MatchKind::All)?) } else { None };
            Some(Engine { first: build(MatchKind::LeftmostFirst)?, longest })
        });
        engine.as_ref()
    }
}

impl Engine {
    fn matches(&self, text: &str) -> Option<Vec<Groups>> {
        if !self.first.is_match(text) {
            return Some(Vec::new());
        }
        let found = self.first.captures_iter(text).map(|captures| {
            let whole = captures.get_match()?;
            let from_here = Input::new(text).range(whole.start()..).anchored(Anchored::Yes);
            let longest = self.longest.as_ref().and_then(|regex| regex.search_half(&from_here));
            let groups = captures.iter().map(|span| span.map(|span| span.range()));
            longest.is_none_or(|end| end.offset() == whole.end()).then(|| groups.collect())
        });
        found.collect()
    }
}

struct Translation<'a> {
    rest: Chars<'a>,
    syntax: Syntax,
    delimiter: char,
    source: String,
    is_plain: bool,
}

impl Translation<'_> {
    fn take(&mut self, next: char) -> Option<()> {
        let rest = self.rest.as_str();
        let at_start = self.source.is_empty() || self.follows(&['(', '|']);
        match (next, self.syntax) {
            ('\\', _) => return self.escape(),
            ('[', _) => return self.class(),
            ('.', _) => self.source.push('.'),
            ('*', _) if !at_start && !self.follows(&['^']) => return self.operator('*'),
            ('*', Syntax::Basic { .. }) => self.literal('*'),
            ('*', _) => return None,
            ('^', Syntax::Basic { .. }) if !at_start => self.literal('^'),
            ('^', _) => self.source.push('^'),
            ('$', Syntax::Basic { .. }) => {
                let at_end = rest.is_empty() || rest.starts_with("\\)") || rest.starts_with("\\|");
                if at_end { self.source.push('$') } else { self.literal('$') }
            }
            ('$', Syntax::Extended { .. }) => self.source.push('$'),
            // Elsewhere, it and `@` start the name of a variable.
            ('$', Syntax::Perl { knows_end }) => {
                let at_end = rest.is_empty() || rest.starts_with([')', '|']);
                (knows_end && at_end).then(|| self.source.push_str("(?m:$)"))?
            }
            ('@', Syntax::Perl { .. }) => return None,
            (_, Syntax::Basic { .. }) => self.literal(next),
            ('{', _) => return self.interval("}"),
            ('(', Syntax::Perl { .. }) if let Some(rest) = rest.strip_prefix("?:") => {
                self.rest = rest.chars();
                self.source.push_str("(?:");
            }
            ('(' | ')' | '|' | '+' | '?', _) => return self.operator(next),
            _ => self.literal(next),
        }
        Some(())
    }

    fn escape(&mut self) -> Option<()> {
        let next = self.rest.next()?;
        let (is_perl, has_extensions) = match self.syntax {
            Syntax::Basic { is_gnu } | Syntax::Extended { is_gnu } => (false, is_gnu),
            Syntax::Perl { .. } => (true, true),
        };
        let is_basic = matches!(self.syntax, Syntax::Basic { .. });
        match next {
            // The back slash is dropped first, and versions differ in what is then special.
            '|' | '+' if next == self.delimiter => return None,
            '(' | ')' if is_basic => return self.operator(next),
            '{' if is_basic => return self.interval("\\}"),
            '|' | '+' | '?' if is_basic => return has_extensions.then(|| self.operator(next))?,
            '<' | '>' | '`' | '\'' if !is_perl => return None,
            'n' => self.source.push_str("\\n"),
            't' | 'r' | 'b' if has_extensions => self.source.extend(['\\', next]),
            's' | 'S' | 'w' | 'W' | 'd' | 'D' if has_extensions => {
                self.is_plain = false;
                (is_perl || !matches!(next, 'd' | 'D')).then(|| self.source.extend(['\\', next]))?
            }
            _ if next.is_ascii_punctuation() || next == ' ' => self.literal(next),
            _ => return None,
        }
        Some(())
    }

    fn operator(&mut self, operator: char) -> Option<()> {
        // After another repetition it is lazy or possessive in Perl, and neither in sed.
        let is_lazy = operator == '?' && matches!(self.syntax, Syntax::Perl { .. });
        let is_stacked = self.follows(&['*', '+', '?', '}']) && !is_lazy;
        if "*+?".contains(operator) && (is_stacked || self.follows(&['('])) {
            return None;
        }
        self.is_plain &= matches!(operator, '(' | ')');
        self.source.push(operator);
        Some(())
    }

    fn interval(&mut self, closer: &str) -> Option<()> {
        let (bounds, rest) = self.rest.as_str().split_once(closer)?;
        let is_bounds = bounds.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
        (self.rest, self.is_plain) = (rest.chars(), false);
        is_bounds.then(|| self.source.extend(["{", bounds, "}"]))
    }

    fn class(&mut self) -> Option<()> {
        self.is_plain = false;
        self.source.push('[');
        if let Some(rest) = self.rest.as_str().strip_prefix('^') {
            self.source.push('^');
            self.rest = rest.chars();
        }
        let (is_perl, start) = (matches!(self.syntax, Syntax::Perl { .. }), self.source.len());
        loop {
            let (next, rest) = (self.rest.next()?, self.rest.as_str());
            let is_first = self.source.len() == start;
            match next {
                ']' if !is_first => break,
                '[' if rest.starts_with(':') => {
                    let (name, rest) = rest.split_once(":]")?;
                    self.source.extend(["[", name, ":]"]);
                    self.rest = rest.chars();
                }
                '[' if rest.starts_with(['.', '=']) => return None,
                '-' if !is_first && !rest.starts_with(']') => self.source.push('-'),
                '\\' if is_perl || rest.starts_with(['t', 'n']) => self.escape()?,
                '\\' => return None,
                '$' | '@' if is_perl => return None,
                _ if next.is_ascii() => self.literal(next),
                _ => return None,
            }
        }
        self.source.push(']');
        Some(())
    }

    /// Spelled by its code, so that no literal looks like an operator.
    fn literal(&mut self, character: char) {
        match character.is_ascii() {
            true => self.source.push_str(&format!("\\x{:02X}", character as u32)),
            false => self.source.push(character),
        }
    }

    fn follows(&self, operators: &[char]) -> bool {
        self.source.ends_with(operators)
    }
}
