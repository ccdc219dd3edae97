//! Programs that run another program, or a script.

use std::mem::take;

use super::listing::substitute;
use super::options::Options;
use super::{Call, Delegate};
use crate::shell::Dialect;
use crate::shell::arg::Arg;
use crate::shell::stream::{Content, args_of, text_of};

pub fn shell(call: &mut Call) {
    let (options, rest) = Options::leading(call.args, "o O");
    let (text, args) = match rest {
        [script, args @ ..] if options.has("c") => {
            (Some(script.text.clone()), args.get(1..).unwrap_or_default())
        }
        [_, ..] if options.has("n") => return call.checks(crate::shell::stage::Check::Quiet),
        [_, ..] if !options.has("s") => return call.hands_to(rest),
        args => (text_of(&take(&mut call.input)), args),
    };
    let Some(text) = text else { return call.runs_anything() };
    // Some of the shells that go by this name print `echo`'s options.
    call.is_approximate = matches!(call.name, "sh" | "dash") && text.contains("echo -");
    let options = call.args[..call.args.len() - rest.len()].to_vec();
    call.delegate =
        Some(Delegate::Script { text, dialect: Dialect::Posix, args: args.to_vec(), options });
}

/// `powershell -Command …` and `cmd /c …`, whose common commands PowerShell has too.
pub fn windows_shell(call: &mut Call) {
    let introduces =
        |arg: &Arg| ["-command", "-c", "/c"].iter().any(|flag| arg.text.eq_ignore_ascii_case(flag));
    let Some(at) = call.args.iter().position(introduces) else { return call.runs_anything() };
    let text = call.args[at + 1..].iter().map(|arg| &*arg.text).collect::<Vec<_>>().join(" ");
    call.delegate = Some(Delegate::Script {
        text,
        dialect: Dialect::PowerShell,
        args: Vec::new(),
        options: Vec::new(),
    });
}

/// `env`, `time`, `sudo` and the like: options, perhaps assignments, and then the program.
pub fn prefix(call: &mut Call) {
    let valued = match call.name {
        "env" => "u C unset chdir",
        "timeout" | "gtimeout" => "k s signal kill-after",
        "sudo" | "doas" => "u g",
        "nice" | "ionice" => "n c",
        "stdbuf" => "i o e",
        "time" => "f o",
        "xvfb-run" => "s n",
        "dotenv" => "e",
        _ => "",
    };
    let (options, rest) = Options::leading(call.args, valued);
    if call.name == "command" && options.has("v V") {
        return super::text::ask(call);
    }
    if let Some(folder) = options.value("C chdir") {
        call.enter(folder);
    }
    let own = match call.name {
        "timeout" | "gtimeout" | "flock" | "taskset" => rest.len().min(1),
        _ => rest.iter().take_while(|arg| arg.text.contains('=')).count(),
    };
    call.hands_to(&rest[own..]);
}

/// Runs a program of the project's environment, as `npx` and `uv run` do.
pub fn launch(call: &mut Call, args: &[Arg]) {
    let valued = "p package with extra group python project directory \
        env-file from n name e filter w workspace";
    let (options, rest) = Options::leading(args, valued);
    if let Some(folder) = options.value("directory") {
        call.enter(folder);
    }
    let mut words = rest.to_vec();
    if options.has("m module") {
        words.splice(..0, ["python", "-m"].map(Arg::literal));
    } else if let Some(program) = words.first_mut()
        && let Some(version @ 1..) = program.text.rfind('@')
    {
        program.text.truncate(version);
    }
    call.hands_to(&words);
}

pub fn xargs(call: &mut Call) {
    let (options, words) =
        Options::leading(call.args, "I J n P L d s E a max-args max-procs delimiter");
    let mut input = take(&mut call.input);
    if options.has("a") {
        input.clear();
    }
    let mark = options
        .value("I J")
        .or(options.has("i replace").then_some("{}"))
        .filter(|mark| !mark.is_empty());
    let mut files =
        args_of(&input, if mark.is_some() { |c| c == '\n' } else { char::is_whitespace });
    if files.is_empty() {
        files.push(Arg::unknown());
    }
    if words.is_empty() {
        return call.show(Content::Opaque);
    }
    let each = mark.is_some() || options.value("n L max-args") == Some("1");
    call.one_at_a_time = each;
    let batches = files.chunks(if each && files.len() <= 32 { 1 } else { files.len() });
    let programs = batches.map(|files| match mark {
        Some(mark) => substitute(words, mark, files),
        None => [words, files].concat(),
    });
    call.delegate = Some(Delegate::Programs(programs.collect()));
}
