//! Python, Node, Perl, Ruby and PHP: a module, a script, a syntax check or inline code.

use std::sync::Arc;

use super::options::Options;
use super::{Call, checks, inline, readers, sed, tasks};
use crate::effect::{Deed, Extent};
use crate::shell::arg::{Arg, base_name, is_known};
use crate::shell::stage::Check;
use crate::stream_edit::parse_perl;

pub fn python(call: &mut Call) {
    let args = match call.args {
        [command, args @ ..] if call.name == "coverage" && command.text == "run" => args,
        _ if call.name == "coverage" => return call.runs(),
        args => args,
    };
    if let Some(at) = args
        .iter()
        .take_while(|arg| !arg.text.ends_with(".py") && arg.text != "-c")
        .position(|arg| arg.text == "-m")
    {
        return match &args[at + 1..] {
            [module, files @ ..] if module.text == "json.tool" => {
                let mut files = Options::parse(files, "indent").operands;
                for output in files.split_off(files.len().min(1)) {
                    call.edits(output, Deed::Write, Extent::Whole);
                }
                call.passes(&files);
                call.loses(crate::shell::stream::Loss::Shape);
            }
            [module, ..] if module.text == "build" => call.checks(Check::Task),
            [module, ..] if matches!(&*module.text, "pip" | "venv" | "http.server") => call.runs(),
            [module, ..] if module.text.contains('.') => call.runs_anything(),
            words => call.hands_to(words),
        };
    }
    let (options, rest) = Options::leading(args, "c W X");
    match (options.value("c"), rest) {
        (Some(code), args) => inline::python(call, code, args),
        (None, [script, ..]) if matches!(base_name(&script.text), "manage.py" | "setup.py") => {
            call.hands_to(rest)
        }
        (None, words) => run_script(call, words, inline::python),
    }
}

pub fn node(call: &mut Call) {
    let (options, rest) =
        Options::leading(call.args, "e p r eval print require import loader input-type run");
    match options.value("e p eval print") {
        Some(code) => inline::javascript(call, code, rest),
        None if options.has("test") => checks::run(call, Some(Check::Tests)),
        None if options.has("c check") => call.checks(Check::Quiet),
        None => run_script(call, rest, inline::javascript),
    }
}

pub fn php(call: &mut Call) {
    match Options::leading(call.args, "d r") {
        (options, _) if options.has("l") => call.checks(Check::Quiet),
        (_, words @ [script, ..]) if !script.text.ends_with(".php") => call.hands_to(words),
        _ => call.runs_anything(),
    }
}

pub fn perl_or_ruby(call: &mut Call) {
    let (mut letters, mut code, mut backup) = (String::new(), None, None);
    let (mut args, mut programs) = (call.args.iter(), 0);
    let mut has_extras = call.name != "perl";
    while let Some(bundle) = args.as_slice().first().and_then(|arg| arg.text.strip_prefix('-')) {
        args.next();
        // Each of these takes the rest of its bundle as a value.
        let (plain, rest) = bundle.split_at(
            bundle.find(['i', 'e', 'E', 'I', 'M', 'm', 'F', 'r', 'C', '-']).unwrap_or(bundle.len()),
        );
        letters.push_str(plain);
        programs += usize::from(rest.starts_with(['e', 'E']));
        has_extras |= rest.starts_with(['E', 'M', 'm', 'F', 'C']);
        match rest.split_at_checked(1) {
            Some(("i", suffix)) => backup = Some(suffix),
            Some(("e" | "E", "")) => code = args.next().map(|code| code.text.as_str()),
            Some(("e" | "E", attached)) => code = Some(attached),
            Some(("I" | "r", "")) => drop(args.next()),
            _ => {}
        }
    }
    let files: Vec<_> = args.collect();
    match (code, backup) {
        (Some(code), Some(suffix)) => {
            let switches = letters.replace(['p', 'w'], "");
            let is_plain = call.run.clues.is_some()
                && letters.contains('p')
                && matches!(&*switches, "" | "0" | "0777")
                && (programs, has_extras) == (1, false)
                && is_known(code);
            let script =
                is_plain.then(|| parse_perl(code, !switches.is_empty())).flatten().map(Arc::new);
            call.stage.failure_signs = &[" at -e line ", "-e:1:"];
            files.iter().for_each(|file| sed::edit_in_place(call, file, suffix, script.as_ref()));
        }
        (Some(code), None)
            if letters.contains('n')
                && let Some(lines) = perl_range(code) =>
        {
            call.passes(&files);
            call.picks(&lines);
        }
        (Some(_), None) if letters.contains('p') => {
            call.passes(&files);
            readers::rewrite(call);
        }
        (None, _) if letters.contains('c') => call.checks(Check::Quiet),
        (None, _)
            if files.first().is_some_and(|file| tasks::script_checks(base_name(&file.text))) =>
        {
            call.checks(Check::Tests)
        }
        (Some(code), None)
            if !["open", "File", "system", "unlink", "rename", "`"]
                .iter()
                .any(|word| code.contains(word)) =>
        {
            call.runs()
        }
        _ => call.runs_anything(),
    }
}

/// `print if 10..20`, or the same said of `$.`
fn perl_range(code: &str) -> Option<crate::shell::lines::Lines> {
    let condition: String = code.strip_prefix("print if")?.split([' ', '(', ')', ';']).collect();
    let (first, last) = condition
        .split_once("..")
        .or_else(|| condition.strip_prefix("$.>=")?.split_once("&&$.<="))?;
    Some(crate::shell::lines::Lines::between(first.parse().ok()?, last.parse().ok()?))
}

/// A script from standard input, or from a file that the same command line wrote, is inline code too.
fn run_script(call: &mut Call, words: &[Arg], inline: fn(&mut Call, &str, &[Arg])) {
    let script = words.first().filter(|script| script.text != "-");
    if script.is_some_and(|script| tasks::script_checks(base_name(&script.text))) {
        return call.checks(Check::Tests);
    }
    match call.take_text(script) {
        Some(code) => inline(call, &code, words.get(1..).unwrap_or_default()),
        None => call.runs_anything(),
    }
}
