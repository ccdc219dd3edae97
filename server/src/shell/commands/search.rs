//! `grep`, `rg` and their kin. Their hits are read from the output, never from their arguments.

use std::mem::take;

use super::Call;
use super::options::{COUNT, Options};
use crate::effect::{Deed, Extent, Subject};
use crate::shell::arg::{Arg, is_known, looks_like_file};
use crate::shell::lines::Lines;
use crate::shell::stage::Temper;
use crate::shell::stream::{Content, Loss, Report, Search};
use crate::trace::Action;

const GREP_VALUED: &str = "e f m A B C d D regexp file max-count after-context before-context \
    context include exclude exclude-dir max-depth";
const RG_VALUED: &str = "e f m A B C g t T j M r E d regexp file max-count after-context \
    before-context context glob iglob type type-not type-add threads max-columns max-depth \
    max-filesize replace encoding sort sortr color colors ignore-file engine pre";

pub fn grep(call: &mut Call) {
    let is_rg = matches!(call.name, "rg" | "ag" | "ack");
    let mut options = Options::parse(call.args, if is_rg { RG_VALUED } else { GREP_VALUED });
    if options.has("files") {
        return super::listing::rg_files(call, &options);
    } else if options.has("version help type-list") {
        return call.runs();
    }
    let mut patterns: Vec<_> = options.values("e regexp").collect();
    if !options.has("e regexp f file") {
        patterns.extend(options.shift().map(|pattern| pattern.text.as_str()));
    }
    let is_git = call.name == "git";
    let is_verbatim =
        !(options.has("v invert-match replace") || is_rg && options.has("r U multiline"));
    let search = Search {
        cwd: call.cwd().cloned(),
        operands: options.operands.iter().map(|&operand| operand.clone()).collect(),
        needles: needles(&patterns, options.has("F fixed-strings"))
            .filter(|_| is_verbatim)
            .unwrap_or_default(),
        report: match () {
            () if options.has("l files-with-matches name-only") => Report::Names,
            () if options.has("c count count-matches") => Report::Counts,
            () => Report::Lines,
        },
        named: match options.has(if is_rg { "I no-filename" } else { "h no-filename" }) {
            true => Some(false),
            false => (is_git || options.has("H with-filename vimgrep")).then_some(true),
        },
        numbered: options.has("n line-number vimgrep") || matches!(call.name, "ag" | "ack"),
        context: options.has("A B C after-context before-context context") || options.has(COUNT),
    };
    call.stage.temper = Temper::Searches;
    call.stage.muted |= options.has("no-messages") || (!is_rg && options.has("s"));
    call.stage.operands.extend(search.operands.iter().map(|operand| operand.text.clone()));

    let is_recursive =
        is_git || is_rg && call.input.is_empty() || !is_rg && options.has("r R recursive");
    if search.operands.is_empty() && !is_recursive {
        call.passes(&[]);
        if options.has("q quiet") {
            return call.output.clear();
        }
        if options.has("v invert-match")
            && !options.has("c count")
            && drops_only_good_news(call, &patterns)
        {
            return call.output.iter_mut().for_each(|piece| piece.content = Content::BadNews);
        }
        return sift(call, &search);
    }
    call.stage.action = Action::Search;
    if options.has("q quiet") {
        if let [file] = &search.operands[..]
            && let Some(subject @ Subject::File(_)) =
                file.subject(call.cwd()).filter(|_| looks_like_file(&file.text))
        {
            call.plans(subject, Deed::Hit, Extent::Unknown, &[file]);
        }
    } else if options.has("files-without-match json") || (!is_rg && options.has("L")) {
        call.show(Content::Opaque);
    } else if matches!(patterns[..], ["" | "^" | ".*"])
        && is_verbatim
        && search.report == Report::Lines
        && !is_recursive
    {
        // Every line matches: this is a way to read a file with its numbers.
        call.stage.operands.clear();
        call.stage.temper = Temper::Complains;
        call.passes(&options.operands);
    } else {
        call.show(Content::Matches(Box::new(search)));
    }
}

fn drops_only_good_news(call: &Call, patterns: &[&str]) -> bool {
    let is_harmless = |word: &String| {
        let word = word.to_ascii_lowercase();
        word.len() > 1 && !["fail", "err", "panic"].iter().any(|bad| word.contains(bad))
    };
    call.output.iter().all(|piece| matches!(piece.content, Content::Opaque | Content::BadNews))
        && needles(patterns, false).is_some_and(|words| words.iter().all(is_harmless))
}

/// Keeps the matching lines of the output. What was a file's text becomes a search of that file.
pub fn sift(call: &mut Call, search: &Search) {
    let is_alone = call.output.len() == 1;
    let mut output = take(&mut call.output);
    for piece in &mut output {
        match &mut piece.content {
            Content::Excerpt(excerpt) if is_alone && let Subject::File(file) = &excerpt.subject => {
                let is_placed = excerpt.lines.first() == Some(1) && piece.loss == Loss::None;
                let is_one_range =
                    matches!(&excerpt.lines, Lines::Ranges(ranges) if ranges.len() == 1);
                piece.content = Content::Matches(Box::new(Search {
                    cwd: file.parent(),
                    operands: vec![Arg::literal(file.file_name())],
                    numbered: search.numbered && is_placed && is_one_range,
                    named: None,
                    ..search.clone()
                }));
                call.stage.action = Action::Search;
                piece.lose(Loss::Lines);
            }
            Content::Matches(earlier) if search.report == Report::Lines && !search.numbered => {
                earlier.context |= search.context;
                piece.lose(Loss::Lines);
            }
            Content::Text(_) | Content::Opaque | Content::BadNews | Content::Lengths { .. }
                if search.report == Report::Lines =>
            {
                piece.lose(Loss::Lines)
            }
            _ => (piece.content, piece.loss) = (Content::Opaque, Loss::Shape),
        }
    }
    call.output = output;
}

/// For each alternative of the patterns, a word that its matches must hold.
pub fn needles(patterns: &[&str], are_fixed: bool) -> Option<Vec<String>> {
    let mut needles = Vec::new();
    for pattern in patterns {
        if !is_known(pattern)
            || pattern.len() > 1024
            || (!are_fixed && [")?", ")*", "(?", "){"].iter().any(|form| pattern.contains(form)))
        {
            return None;
        }
        for alternative in pattern.split(['|', '\n']) {
            needles.push(longest_word(alternative)?.to_owned());
        }
    }
    Some(needles).filter(|needles| needles.len() <= 32)
}

/// The longest run of letters and digits that no class, escape or repetition takes part in.
fn longest_word(pattern: &str) -> Option<&str> {
    let bytes = pattern.as_bytes();
    let (mut longest, mut at) = ("", 0);
    while let Some(&byte) = bytes.get(at) {
        let length = bytes[at..]
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_')
            .count();
        let skip_to =
            |close| bytes[at..].iter().rposition(|byte| *byte == close).map_or(1, |end| end + 1);
        at += match byte {
            b'\\' => 2,
            b'[' => skip_to(b']'),
            b'{' => skip_to(b'}'),
            _ if length == 0 => 1,
            _ => {
                let rest = &bytes[at + length..];
                let is_optional =
                    matches!(rest, [b'?' | b'*' | b'{', ..] | [b'\\', b'?' | b'{', ..]);
                let word = &pattern[at..at + length - usize::from(is_optional)];
                longest = if word.len() > longest.len() { word } else { longest };
                length
            }
        };
    }
    Some(&longest[..longest.len().min(32)]).filter(|word| !word.is_empty())
}
