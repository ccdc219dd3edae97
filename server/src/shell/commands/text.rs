//! Programs whose output or status follows from their arguments alone.

use super::Call;
use super::options::Options;
use crate::shell::arg::{Arg, HOLE, base_name};
use crate::shell::stage::Temper;
use crate::shell::stream::{Content, Copying};

/// `printf` repeats its format for further arguments, up to this much text.
const MAX_PRINTED_BYTES: usize = 1 << 20;

pub fn echo(call: &mut Call) {
    let is_option = |arg: &&Arg| matches!(&*arg.text, "-n" | "-e" | "-E" | "-ne" | "-en");
    let (options, words) = call.args.split_at(call.args.iter().take_while(is_option).count());
    let has = |letter| options.iter().any(|option| option.text.contains(letter));
    let mut text = words.iter().map(spelled).collect::<Vec<_>>().join(" ");
    // Without `-e`, some shells work out escapes and some do not.
    let is_portable =
        if has('e') { !has('E') && has_plain_escapes(&text) } else { !text.contains('\\') };
    if has('e') {
        text = unescape(&text);
    }
    if !has('n') {
        text.push('\n');
    }
    prints(call, text);
    if !is_portable {
        call.copying = Copying::Altered;
    }
}

pub fn printf(call: &mut Call) {
    let args = call.args.strip_prefix(&[Arg::literal("--")]).unwrap_or(call.args);
    let Some((format, values)) = args.split_first() else { return call.runs() };
    let is_number = |value: &Arg| {
        value.text.parse::<i64>().is_ok_and(|number| number.to_string() == value.text)
    };
    let mut is_portable = has_plain_escapes(&format.text)
        && (!format.text.starts_with('-') || args.len() < call.args.len());
    let (format, mut values) = (unescape(&format.text), values.iter());
    let mut text = String::new();
    loop {
        let (mut rest, left) = (format.as_str(), values.len());
        while let Some((literal, directive)) = rest.split_once('%') {
            text.push_str(literal);
            let end = directive
                .find(|c: char| c.is_ascii_alphabetic() || c == '%')
                .map_or(directive.len(), |at| at + 1);
            match &directive[..end] {
                "%" => text.push('%'),
                kind @ ("s" | "d") => {
                    let value = values.next();
                    is_portable &= kind == "s" || value.is_some_and(is_number);
                    text.push_str(value.map_or("", spelled));
                }
                _ => {
                    is_portable = false;
                    text.extend(values.next().map(|_| HOLE));
                }
            }
            rest = &directive[end..];
        }
        text.push_str(rest);
        if values.len() == 0 || values.len() == left {
            prints(call, text);
            call.copying = if is_portable { Copying::Verbatim } else { Copying::Altered };
            return;
        } else if (call.args.len() - values.len()) * format.len() > MAX_PRINTED_BYTES {
            return call.runs();
        }
    }
}

pub fn pwd(call: &mut Call) {
    let folder =
        call.cwd().filter(|cwd| cwd.is_absolute()).map_or(HOLE.into(), ToString::to_string);
    prints(call, folder + "\n");
}

pub fn path_part(call: &mut Call) {
    let options = Options::parse(call.args, "");
    let Some(path) = options.operands.first().and_then(|path| path.known()) else {
        return call.runs();
    };
    let name = base_name(path);
    let part = match (call.name, options.operands.get(1)) {
        ("dirname", _) => path.rsplit_once('/').map_or(".", |(folder, _)| folder),
        (_, Some(suffix)) => name.strip_suffix(&suffix.text).unwrap_or(name),
        _ => name,
    };
    prints(call, format!("{part}\n"));
}

pub fn succeed(call: &mut Call) {
    call.stage.temper = Temper::NeverFails;
}

pub fn fail(call: &mut Call) {
    call.stage.temper = Temper::AlwaysFails;
}

pub fn test(call: &mut Call) {
    call.stage.temper = Temper::Asks;
    let words: Vec<_> = call.args.iter().filter(|arg| arg.text != "]").collect();
    if let [predicate, file] = words[..]
        && matches!(&*predicate.text, "-f" | "-e" | "-r" | "-s")
    {
        call.stage.asks_existence = true;
        call.stage.probes = file.path(call.cwd());
    }
}

/// Its status is an answer, like that of `which` or `cmp`.
pub fn ask(call: &mut Call) {
    call.digests();
    call.stage.temper = Temper::Asks;
}

pub fn prints(call: &mut Call, text: String) {
    call.stage.temper = Temper::NeverFails;
    call.copying = Copying::Verbatim;
    call.show(Content::Text(text));
}

fn has_plain_escapes(text: &str) -> bool {
    text.split("\\\\")
        .all(|part| part.split('\\').skip(1).all(|escaped| escaped.starts_with(['n', 't', 'r'])))
}

fn spelled(arg: &Arg) -> &str {
    if arg.is_glob { "\0" } else { &arg.text }
}

fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(next) = chars.next() {
        match (next == '\\').then(|| chars.next()).flatten() {
            None => plain.push(next),
            Some('n') => plain.push('\n'),
            Some('t') => plain.push('\t'),
            Some('r') => plain.push('\r'),
            Some('\\') => plain.push('\\'),
            Some('0'..='9' | 'x' | 'e' | 'u' | 'a' | 'b' | 'c' | 'f' | 'v') => plain.push(HOLE),
            Some(other) => plain.extend(['\\', other]),
        }
    }
    plain
}
