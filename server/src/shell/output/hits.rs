//! The files and lines that a search matched, from output in the style of grep.

use std::cell::Cell;

use super::{leading_number, lines};
use crate::effect::{Deed, Effect, Extent};
use crate::log_path::LogPath;
use crate::shell::arg::{Arg, base_name, looks_like_file, resolve};
use crate::shell::stream::{Loss, Report, Search};
use crate::trace::LineRange;

/// Who else may have printed into the same text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Company {
    Alone,
    Others,
    /// A search of another single file for the same thing: their lines look alike.
    Rivals,
}

/// The hits in the output of an agent's own search tool. `searched` is the tool's path argument.
pub fn search_hits(output: &str, cwd: &LogPath, searched: Option<&str>) -> Vec<Effect> {
    let within = searched.map_or_else(|| cwd.clone(), |searched| cwd.join(searched));
    let is_one_file = searched.is_some_and(looks_like_file);
    let mut found = Found::default();
    let mut heading = None;
    for line in lines(output) {
        let unnamed = numbered_match(line.trim_start().trim_start_matches("Line "));
        if let Some((number, _)) = unnamed {
            found.add(heading.unwrap_or(""), Some(number));
        } else if is_context(line) {
        } else if let Some((path, number, _)) = split_numbered(line).filter(|hit| is_path(hit.0)) {
            found.add(path, Some(number));
        } else if let Some(path) = line.strip_suffix(':').filter(|path| is_sure_path(path)) {
            heading = Some(path);
        } else {
            let (path, text) = split_name(line).unwrap_or((line, ""));
            if is_one_file && base_name(path) != within.file_name() {
                let is_notice = ["No matches", "No files", "Found ", "["]
                    .iter()
                    .any(|start| line.starts_with(start));
                found.extend((!is_notice && !line.is_empty()).then_some(""));
            } else if is_sure_path(path) && text != "0" {
                heading = Some(path);
                found.add(path, None);
            }
        }
    }
    // Some tools name files from the working folder, and others from the one that they searched.
    found.effects(|path| match cwd.join(path) {
        _ if is_one_file || path.is_empty() => searched.map(|_| within.clone()),
        file if file.below(&within).is_some() => Some(file),
        _ => Some(within.join(path)),
    })
}

/// The hits of one search in a text that may hold other things too.
pub fn hits<'t>(search: &'t Search, loss: Loss, text: &'t str, company: Company) -> Vec<Effect> {
    let mut found = Found::default();
    let is_wary = company != Company::Alone || search.context;
    let holds_needle = |text: &str| {
        !is_wary
            || search.needles.is_empty()
            || search.needles.iter().any(|needle| holds(text, needle))
    };
    let is_acceptable = |path: &str| {
        let is_operand = || search.operands.iter().any(|operand| operand.text == path);
        is_path(path)
            && search.covers(path)
            && (is_sure_path(path)
                || is_operand()
                || !is_wary && (!path.contains(' ') || is_likely_path(path)))
    };
    // A file's matches come in a row.
    let accepted = Cell::new("");
    let accepts = |path: &'t str| {
        let is_good = (!path.is_empty() && accepted.get() == path) || is_acceptable(path);
        accepted.set(if is_good { path } else { "" });
        is_good
    };
    let only_file = search.only_file(text, company);
    let mut heading = None;
    for line in lines(text) {
        match (search.report, only_file) {
            (Report::Names, _) => found.extend(accepts(line).then_some(line)),
            (Report::Counts, _) => {
                let (path, count) =
                    line.rsplit_once(':').unwrap_or((only_file.unwrap_or_default(), line));
                found
                    .extend((matches!(count.parse(), Ok(1u32..)) && accepts(path)).then_some(path));
            }
            (Report::Lines, Some(file)) => match numbered_match(line).filter(|_| search.numbered) {
                Some((number, text)) if loss == Loss::Shape || holds_needle(text) => {
                    found.add(file, (company != Company::Rivals).then_some(number));
                }
                None if !search.numbered || loss == Loss::Shape => {
                    let is_telling = company == Company::Alone || !search.needles.is_empty();
                    found.extend(
                        (is_telling && !line.is_empty() && holds_needle(line)).then_some(file),
                    );
                }
                _ => {}
            },
            (Report::Lines, None) if search.named == Some(false) || is_context(line) => {}
            (Report::Lines, None) => {
                let numbered = match (heading, numbered_match(line)) {
                    (Some(path), Some((number, text))) => Some((path, number, text)),
                    _ => split_numbered(line).filter(|hit| search.numbered && accepts(hit.0)),
                };
                if let Some((path, number, text)) = numbered {
                    if holds_needle(text) {
                        found.add(path, Some(number));
                    }
                } else if !search.numbered || loss == Loss::Shape {
                    let (path, text) = split_name(line).unwrap_or((line, ""));
                    let is_whole = path.len() < line.len() || loss == Loss::Shape;
                    let is_sure = loss < Loss::Shape || is_sure_path(path);
                    found.extend(
                        (is_whole && is_sure && accepts(path) && holds_needle(text))
                            .then_some(path),
                    );
                } else if is_sure_path(line) && search.covers(line) {
                    heading = Some(line);
                }
            }
        }
    }
    let mut effects = found.effects(|path| resolve(path, search.cwd.as_ref()));
    let is_guess = only_file.is_some()
        && (company == Company::Rivals || company == Company::Others && !search.numbered);
    effects.iter_mut().for_each(|effect| effect.weak = is_guess);
    effects
}

impl Search {
    /// The one file searched, whose name the lines therefore lack.
    fn only_file(&self, text: &str, company: Company) -> Option<&str> {
        let [operand] = &self.operands[..] else { return None };
        let name = operand
            .known()
            .filter(|name| self.named != Some(true) && !name.ends_with(['/', '.']))?;
        let is_below =
            |line: &str| line.strip_prefix(name).is_some_and(|rest| rest.starts_with(['/', '\\']));
        let is_file = looks_like_file(name) || (company == Company::Alone && self.named.is_none());
        (is_file && !lines(text).any(is_below)).then_some(name)
    }

    /// Whether it could have printed this path.
    fn covers(&self, path: &str) -> bool {
        let path = path.trim_start_matches("./");
        let covers = |operand: &Arg| {
            let stem = match operand.known() {
                Some(name) => name,
                None => operand.text.split(['*', '?', '[', '\0']).next().unwrap_or_default(),
            };
            let stem = stem.trim_start_matches("./");
            matches!(stem, "" | ".")
                || stem.starts_with('~')
                || stem.contains('\\')
                || path.starts_with(stem)
        };
        // Past this many, checking each line against each operand would cost too much.
        self.operands.is_empty() || self.operands.len() > 64 || self.operands.iter().any(covers)
    }
}

/// Paths with their matching lines, in the order of the output.
#[derive(Default)]
struct Found<'a>(Vec<(&'a str, Vec<LineRange>)>);

impl<'a> Found<'a> {
    fn add(&mut self, path: &'a str, line: Option<u32>) {
        if self.0.last().is_none_or(|last| last.0 != path) {
            self.0.push((path, Vec::new()));
        }
        if let (Some((_, ranges)), Some(line @ 1..)) = (self.0.last_mut(), line) {
            match ranges.last_mut() {
                Some(last) if last.1 == line - 1 => last.1 = line,
                _ => ranges.push(LineRange(line, line)),
            }
        }
    }

    fn extend(&mut self, path: Option<&'a str>) {
        if let Some(path) = path {
            self.add(path, None);
        }
    }

    fn effects(self, locate: impl Fn(&str) -> Option<LogPath>) -> Vec<Effect> {
        let effects = self.0.into_iter().filter_map(|(path, mut ranges)| {
            ranges.sort_unstable();
            let extent = if ranges.is_empty() { Extent::Unknown } else { Extent::Lines(ranges) };
            Some(Effect::new(locate(path)?, Deed::Hit, extent))
        });
        effects.collect()
    }
}

/// `12:text`
fn numbered_match(line: &str) -> Option<(u32, &str)> {
    let (number, rest) = leading_number(line)?;
    Some((number, if rest.is_empty() { rest } else { rest.strip_prefix(':')? }))
}

/// `path:text`
fn split_name(line: &str) -> Option<(&str, &str)> {
    let drive = if matches!(line.as_bytes(), [_, b':', b'/' | b'\\', ..]) { 2 } else { 0 };
    let colon = drive + memchr::memchr(b':', &line.as_bytes()[drive..])?;
    Some((&line[..colon], &line[colon + 1..]))
}

/// `path:12:text`
fn split_numbered(line: &str) -> Option<(&str, u32, &str)> {
    let (path, rest) = split_name(line)?;
    let (number, text) = numbered_match(rest).filter(|_| rest.contains(':'))?;
    Some((path, number, text))
}

/// `path.ext-12-text`, a line around a match.
fn is_context(line: &str) -> bool {
    let name = split_name(line).map_or(line, |(name, _)| name);
    memchr::memchr_iter(b'-', name.as_bytes()).take(16).any(|dash| {
        let is_numbered =
            leading_number(&name[dash + 1..]).is_some_and(|(_, rest)| rest.starts_with('-'));
        is_numbered && looks_like_file(&name[..dash])
    })
}

fn is_path(text: &str) -> bool {
    let is_alien =
        |byte| matches!(byte, b'"' | b'<' | b'>' | b'|' | b'*' | b';' | b'`' | b'\'' | ..b' ');
    (1..1024).contains(&text.len())
        && !text.starts_with([' ', '-', '#'])
        && !text.ends_with([' ', '/', '.', ')'])
        && !text.bytes().any(is_alien)
        && (text.is_ascii() || !text.contains('…'))
        && !text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A path that is no mere word.
fn is_likely_path(text: &str) -> bool {
    let extension = text.rsplit_once('.').map_or("", |split| split.1);
    is_path(text)
        && !text.contains(": ")
        && match looks_like_file(text) {
            true => !extension.contains([' ', '(', '=']),
            false => !text.contains(' ') && text.contains(['/', '\\']),
        }
}

/// Nor a sentence that ends in a file's name.
fn is_sure_path(text: &str) -> bool {
    is_likely_path(text) && text.split_once(' ').is_none_or(|(word, _)| word.contains(['/', '\\']))
}

fn holds(text: &str, needle: &str) -> bool {
    let (text, needle) = (text.as_bytes(), needle.as_bytes());
    let Some(first) = needle.first() else { return true };
    memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), text).any(|at| {
        text.get(at..at + needle.len()).is_some_and(|found| found.eq_ignore_ascii_case(needle))
    })
}
