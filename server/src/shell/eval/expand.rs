//! Words into arguments: variables, substitutions, braces, splitting and globs.

use std::mem::{replace, take};

use super::variables::modified;
use super::{Errors, Evaluator};
use crate::clue::Reach;
use crate::shell::arg::{Arg, HOLE, STATUS};
use crate::shell::flow::{Exits, Point};
use crate::shell::stage::{Stage, Temper};
use crate::shell::stream::{Content, Copying, Piece, args_of, text_of};
use crate::shell::syntax::{Part, Word};

/// The most arguments that braces may make of one word.
const MAX_ALTERNATIVES: usize = 256;
/// Unquoted `{`, `,` and `}`, until braces are expanded.
const BRACES: [(char, char); 3] = [('{', '\u{2}'), (',', '\u{3}'), ('}', '\u{4}')];

impl Evaluator<'_> {
    /// Substitutions run on the way, so `at` moves past them.
    pub(super) fn expand_all(&mut self, words: &[Word], at: &mut Point) -> Vec<Arg> {
        let mut args = Vec::with_capacity(words.len());
        for word in words {
            let before = args.len();
            match word {
                _ if self.exhausted => break,
                Word::Literal(text) => {
                    self.spend(text.len() + 8);
                    self.plan.names_home |= may_name_home(text);
                    args.push(Arg::literal(text));
                }
                Word::Parts(parts) => self.expand_parts(parts, at, &mut args),
            }
            self.count_words(args.len() - before);
        }
        args
    }

    pub(super) fn expand_one(&mut self, word: &Word, at: &mut Point) -> Arg {
        let args = self.expand_all(std::slice::from_ref(word), at);
        <[Arg; 1]>::try_from(args).map_or_else(|_| Arg::unknown(), |[only]| only)
    }

    fn expand_parts(&mut self, parts: &[Part], at: &mut Point, args: &mut Vec<Arg>) {
        let mut fields = Vec::new();
        let mut field: Option<Arg> = None;
        for part in parts {
            self.note_unfollowed(part, at);
            let values = match part {
                Part::Bare(text) => {
                    let text =
                        text.chars().map(|c| BRACES.iter().find(|b| b.0 == c).map_or(c, |b| b.1));
                    vec![unquoted(text.collect())]
                }
                Part::Quoted(text) => vec![Arg::literal(text)],
                Part::Variable { name, modifier, quoted } => {
                    split(self.variable(name, modifier), *quoted)
                }
                Part::Command { script, quoted } => {
                    let dialect = self.dialect;
                    let stream =
                        self.capture(at, |shell, from| shell.script(script, dialect, from));
                    match text_of(&stream) {
                        Some(text) => {
                            self.plan.is_approximate |=
                                stream.iter().any(|piece| piece.copying != Copying::Verbatim);
                            split(vec![Arg::literal(text.trim_end_matches('\n'))], *quoted)
                        }
                        None => args_of(&stream, char::is_whitespace),
                    }
                }
                Part::Nested(node) => {
                    self.capture(at, |shell, from| shell.node(node, from));
                    vec![Arg::unknown()]
                }
                Part::Arithmetic(sum) => {
                    vec![
                        self.sum(sum)
                            .map_or_else(Arg::unknown, |sum| Arg::literal(sum.to_string())),
                    ]
                }
                Part::Unknown => vec![Arg::unknown()],
            };
            if !self.spend(values.iter().map(|value| value.text.len() + 8).sum()) {
                return;
            }
            for (index, value) in values.into_iter().enumerate() {
                match &mut field {
                    Some(field) if index == 0 => {
                        field.text.push_str(&value.text);
                        field.is_glob |= value.is_glob;
                    }
                    _ => fields.extend(field.replace(value)),
                }
            }
        }
        for field in fields.into_iter().chain(field) {
            if !field.text.contains(BRACES.map(|brace| brace.1)) {
                args.push(field);
            } else if let Some(texts) = alternatives(field.text) {
                self.spend(texts.iter().map(String::len).sum());
                args.extend(texts.into_iter().map(|text| Arg { text, is_glob: field.is_glob }));
            } else {
                args.push(Arg::unknown());
            }
        }
    }

    /// Notes what expanding this part may do beyond what is worked out here.
    fn note_unfollowed(&mut self, part: &Part, at: &mut Point) {
        let expression = match part {
            Part::Bare(text) | Part::Quoted(text) => {
                self.plan.names_home |= may_name_home(text);
                // Brackets are taken for part of a name, and may have matched one.
                self.plan.is_approximate |= matches!(part, Part::Bare(_)) && text.contains(']');
                return;
            }
            Part::Variable { name, modifier, .. } => {
                self.plan.names_home |= name == "HOME";
                // zsh gives all of an array here, and bash only its first value.
                let is_array = self.scope.variables.get(name).is_some_and(|all| all.len() > 1);
                self.plan.is_approximate |= is_array && modifier.is_empty() && name != "@";
                modifier
            }
            Part::Arithmetic(sum) => sum,
            _ => return,
        };
        self.plan.is_approximate |= ["=", "++", "--"].iter().any(|sign| expression.contains(sign));
        if expression.contains("$(") || expression.contains('`') {
            let command = Stage { reach: Reach::ANY_FILE, ..Stage::new("", Temper::NeverFails) };
            *at = self.add(command, *at).ok;
        }
    }

    /// Runs commands whose output does not reach the log, and returns that output.
    pub(super) fn capture(
        &mut self,
        at: &mut Point,
        unfold: impl FnOnce(&mut Self, Point) -> Exits,
    ) -> Vec<Piece> {
        let (shown, statuses) = (take(&mut self.plan.shown), take(&mut self.statuses));
        let errors = self.errors;
        let first = self.next_stage();
        if errors == Errors::WithOutput {
            self.errors = Errors::Log;
        }
        let exits = self.subshell(|shell| unfold(shell, *at));
        *at = self.plan.flow.either(exits);
        (self.errors, self.statuses) = (errors, statuses);
        let mut stream = replace(&mut self.plan.shown, shown);
        // In `$(a || echo b)`, the text is only one of the possible values.
        if self.plan.stages[first..]
            .iter()
            .any(|stage| stage.instead_of.start >= first && !stage.instead_of.is_empty())
        {
            stream.truncate(1);
            stream.iter_mut().for_each(|piece| piece.content = Content::Opaque);
        }
        stream
    }

    fn variable(&self, name: &str, modifier: &str) -> Vec<Arg> {
        let status = |stage: Option<usize>| {
            stage
                .map_or_else(Arg::unknown, |stage| Arg::literal(format!("{STATUS}{stage}{STATUS}")))
        };
        let index =
            modifier.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.parse().ok());
        let nth =
            |values: &[Arg], index: usize| values.get(index).cloned().unwrap_or_else(Arg::unknown);
        let value = match (name, self.scope.variables.get(name)) {
            ("@", Some(values)) => return values.to_vec(),
            (_, Some(values)) if matches!(modifier, "[@]" | "[*]") => return values.to_vec(),
            (_, Some(values)) if let Some(index) = index => return vec![nth(values, index)],
            (_, Some([value])) => value.clone(),
            (_, Some(values)) if modifier.is_empty() => return values.to_vec(),
            ("?" | "lastexitcode", _) => status(self.next_stage().checked_sub(1)),
            ("PIPESTATUS", _) => {
                return vec![status(self.statuses.get(index.unwrap_or(0)).copied())];
            }
            ("HOME", _) => Arg::literal("~"),
            ("PWD", _) if let Some(cwd) = self.cwd().filter(|cwd| cwd.is_absolute()) => {
                Arg::literal(cwd.as_str())
            }
            _ => match (name.parse::<usize>(), self.scope.variables.get("@")) {
                (Ok(position @ 1..), Some(values)) => nth(values, position - 1),
                _ => Arg::unknown(),
            },
        };
        if modifier.is_empty() {
            return vec![value];
        }
        vec![Arg::literal(
            value.known().and_then(|text| modified(text, modifier)).unwrap_or(HOLE.into()),
        )]
    }

    /// Sums of numbers and variables, which is how line numbers get computed.
    fn sum(&self, expression: &str) -> Option<i64> {
        let (mut total, mut sign) = (0i64, 1);
        for term in expression.split_inclusive(['+', '-']) {
            let name = term.trim_end_matches(['+', '-']).trim().trim_start_matches('$');
            let value = match self.scope.variables.get(name) {
                Some([value]) => &value.text,
                _ => name,
            };
            total = total.checked_add(value.parse::<i64>().ok()?.checked_mul(sign)?)?;
            sign = if term.ends_with('-') { -1 } else { 1 };
        }
        Some(total)
    }
}

/// Bash expands `~` after `name=` too.
fn may_name_home(word: &str) -> bool {
    let value = word.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    word.starts_with('~') || value.starts_with("=~")
}

/// Brackets alone are taken as part of a name, as in `app/[id]/page.tsx`: the shell does the same
/// when they match nothing.
fn unquoted(text: String) -> Arg {
    let is_range = |(_, rest): (&str, &str)| matches!(rest.as_bytes(), [_, b'-', _, b']', ..]);
    Arg { is_glob: text.contains(['*', '?']) || text.split_once('[').is_some_and(is_range), text }
}

fn split(values: Vec<Arg>, quoted: bool) -> Vec<Arg> {
    if quoted {
        return values;
    }
    let fields = values.iter().flat_map(|value| value.text.split_whitespace());
    fields.map(|field| unquoted(field.to_owned())).collect()
}

/// Expands `{a,b}` and `{1..3}`, innermost first. `None` when there are too many.
fn alternatives(word: String) -> Option<Vec<String>> {
    let [(_, open), (_, comma), (_, close)] = BRACES;
    let plain = |text: &str| -> String {
        text.chars().map(|c| BRACES.iter().find(|b| b.1 == c).map_or(c, |b| b.0)).collect()
    };
    let (mut pending, mut done) = (vec![word], Vec::new());
    for _ in 0..2 * MAX_ALTERNATIVES {
        let Some(word) = pending.pop() else { return Some(done) };
        let group =
            word.split_once(close).and_then(|(head, tail)| Some((head.rsplit_once(open)?, tail)));
        let Some(((head, inside), tail)) = group else {
            let word = plain(&word);
            if !done.contains(&word) {
                done.push(word);
            }
            continue;
        };
        let bounds =
            inside.split_once("..").and_then(|(a, b)| a.parse::<u16>().ok().zip(b.parse().ok()));
        let choices: Vec<_> = match bounds {
            Some((first, last)) if first > last || inside != format!("{first}..{last}") => {
                return None;
            }
            Some((first, last)) => {
                (first..=last).take(MAX_ALTERNATIVES + 1).map(|n| n.to_string()).collect()
            }
            None if inside.contains(comma) => inside.split(comma).map(str::to_owned).collect(),
            None if inside.contains("..") => return None,
            None => vec![format!("{{{inside}}}")],
        };
        if pending.len() + choices.len() > MAX_ALTERNATIVES || word.len() > 4096 {
            return None;
        }
        pending.extend(choices.iter().rev().map(|choice| format!("{head}{choice}{tail}")));
    }
    None
}
