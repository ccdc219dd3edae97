//! Programs that list files. A list lights nothing, but a later stage may act on the files in it.

use super::options::{Options, is_among};
use super::{Call, Delegate};
use crate::effect::{Deed, Extent};
use crate::shell::arg::{Arg, is_known, looks_like_file};
use crate::shell::stage::Temper;
use crate::shell::stream::Content;
use crate::trace::Action;

pub fn ls(call: &mut Call) {
    let options = Options::parse(call.args, "I L");
    call.stage.action = Action::Search;
    call.stage.operands.extend(options.operands.iter().map(|operand| operand.text.clone()));
    call.stage.probes = options.operands.first().and_then(|operand| operand.path(call.cwd()));
    let names_files = !options.operands.is_empty()
        && options.operands.iter().all(|operand| looks_like_file(&operand.text));
    call.show(match names_files && call.name == "ls" && !options.has("l s i") {
        true => Content::Names(options.operands.into_iter().cloned().collect()),
        false => Content::Opaque,
    });
}

pub fn rg_files(call: &mut Call, options: &Options) {
    let names: Vec<_> = options.values("g glob").collect();
    let is_plain = !options.has("t T type type-not iglob d max-depth")
        && names.iter().all(|name| !name.contains(['!', '/']));
    list(call, &options.operands, if is_plain { &names } else { &[] }, "**/");
}

pub fn fd(call: &mut Call) {
    let command = call
        .args
        .iter()
        .position(|arg| matches!(&*arg.text, "-x" | "-X" | "--exec" | "--exec-batch"));
    let (own, command) = call.args.split_at(command.unwrap_or(call.args.len()));
    let mut options = Options::parse(own, "e t d E extension type max-depth exclude");
    let matches_all = options.shift().is_none_or(|pattern| pattern.text == ".")
        && !options.has("d E max-depth exclude");
    let names: Vec<_> = options
        .values("e extension")
        .filter(|_| matches_all)
        .map(|extension| format!("*.{extension}"))
        .collect();
    let files =
        list(call, &options.operands, &names.iter().map(String::as_str).collect::<Vec<_>>(), "**/");
    if let [_, command @ ..] = command {
        let mut words = command.to_vec();
        if words.iter().all(|word| !word.text.contains("{}")) {
            words.push(Arg::literal("{}"));
        }
        call.delegate = Some(Delegate::Programs(vec![substitute(&words, "{}", &files)]));
    }
}

pub fn find(call: &mut Call) {
    let start = call
        .args
        .iter()
        .position(|arg| arg.text.starts_with(['-', '(', '!']))
        .unwrap_or(call.args.len());
    let (roots, expression) = call.args.split_at(start);
    let (mut names, mut depth, mut is_plain, mut has_or) = (Vec::new(), "**/", true, false);
    let (mut commands, mut deletes) = (Vec::new(), false);
    let mut words = expression.iter();
    while let Some(word) = words.next() {
        let mut value = || words.next().map_or("", |value| &value.text);
        match &*word.text {
            "-name" => names.push(value()),
            "-type" => is_plain &= value() == "f",
            "-maxdepth" => (depth, is_plain) = ("", is_plain && value() == "1"),
            "-not" | "!" => is_plain &= value() == "-path" && is_never_listed(value()),
            "-o" | "-or" => has_or = true,
            "(" | ")" | "-print" | "-print0" => {}
            "-delete" => deletes = true,
            "-exec" => {
                let rest = words.as_slice();
                let length =
                    words.by_ref().take_while(|word| !matches!(&*word.text, ";" | "+")).count();
                commands
                    .push((&rest[..length], rest.get(length).is_some_and(|end| end.text == "+")));
                // A command is also a condition of those after it.
                is_plain &= commands.len() == 1;
            }
            _ => is_plain = false,
        }
    }
    if names.is_empty() && expression.iter().any(|word| word.text == "-type") {
        names.push("*");
    }
    is_plain &= names.len() < 2 || has_or;
    let files =
        list(call, &roots.iter().collect::<Vec<_>>(), if is_plain { &names } else { &[] }, depth);
    if deletes {
        files.iter().for_each(|file| call.edits(file, Deed::Delete, Extent::Whole));
    }
    if !commands.is_empty() {
        let programs = commands.iter().map(|(words, _)| substitute(words, "{}", &files)).collect();
        let passes_on_failure = commands.iter().all(|command| command.1);
        call.one_at_a_time = !passes_on_failure;
        call.delegate = Some(if passes_on_failure {
            Delegate::Programs(programs)
        } else {
            Delegate::Regardless(programs)
        });
    }
}

/// Whether a pattern names only what a repository's list leaves out anyway.
fn is_never_listed(pattern: &str) -> bool {
    pattern.split('/').any(|name| is_among(name, ".git node_modules .venv __pycache__ target"))
}

/// Lists the files with one of `names` below `roots`. With no names, they are not known.
fn list(call: &mut Call, roots: &[&Arg], names: &[&str], depth: &str) -> Vec<Arg> {
    call.stage.action = Action::Search;
    call.stage.temper = if call.name == "rg" { Temper::Searches } else { Temper::Complains };
    call.stage.operands.extend(roots.iter().map(|root| root.text.clone()));
    let here = Arg::literal(".");
    let roots = if roots.is_empty() { &[&here][..] } else { roots };
    let is_plain = !names.is_empty()
        && names.len() * roots.len() <= 64
        && names.iter().all(|name| is_known(name));
    let below = |root: &Arg, name: &str| {
        Arg::glob(format!("{}/{depth}{name}", root.text.trim_end_matches('/')))
    };
    let files: Vec<_> = match is_plain {
        true => roots.iter().flat_map(|root| names.iter().map(|name| below(root, name))).collect(),
        false => vec![Arg::unknown()],
    };
    call.show(Content::Names(files.clone()));
    files
}

/// Puts the files in the place of a mark such as `{}`.
pub fn substitute(words: &[Arg], mark: &str, files: &[Arg]) -> Vec<Arg> {
    let mut marks_left = 8;
    let mut substituted = Vec::new();
    for word in words {
        match files {
            _ if !word.text.contains(mark) => substituted.push(word.clone()),
            _ if word.text == mark && marks_left > 0 => {
                marks_left -= 1;
                substituted.extend_from_slice(files);
            }
            [file] if file.text.len() < 1024 && marks_left > 0 => {
                marks_left -= 1;
                substituted.push(Arg {
                    text: word.text.replacen(mark, &file.text, 8),
                    is_glob: file.is_glob,
                });
            }
            _ => substituted.push(Arg::literal(word.text.replace(mark, &Arg::unknown().text))),
        }
    }
    substituted
}
