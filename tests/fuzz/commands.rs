//! Command lines, and the little languages inside them. A NUL parts a program from its text.

use crate::log_path::LogPath;
use crate::patch::{envelope, unified};
use crate::shell::{self, CommandLine, Exit, Run, Transcript};
use crate::stream_edit::{Sed, parse_perl, parse_sed};

/// The first byte chooses the language and the exit.
pub fn shell(input: &[u8]) {
    let Some((choice, rest)) = input.split_first() else { return };
    let (script, output) = halves(rest);
    let inline = |program: &str, flag: &str| {
        CommandLine::Argv(vec![program.into(), flag.into(), script.clone()])
    };
    let command = match choice % 4 {
        0 => CommandLine::Script(script),
        1 => CommandLine::PowerShell(script),
        2 => inline("python3", "-c"),
        _ => inline("node", "-e"),
    };
    let exits = [Exit::Code(0), Exit::Code(1), Exit::Interrupted, Exit::Unknown];
    let cwd = LogPath::new("/r");
    shell::interpret(Run {
        command: &command,
        cwd: &cwd,
        output: Some(&output),
        output_cut: false,
        exit: exits[usize::from(choice / 4) % exits.len()],
        clues: Some(Transcript::Trimmed),
    });
    shell::search_hits(&output, &cwd, Some("src"));
}

pub fn stream_edit(input: &[u8]) {
    let (program, text) = halves(input);
    let seds =
        [false, true].map(|is_extended| parse_sed(&program, Sed { is_gnu: true, is_extended }));
    let perls = [false, true].map(|slurps| parse_perl(&program, slurps));
    for script in seds.iter().chain(&perls).flatten() {
        script.apply(&text);
    }
}

pub fn patch(input: &[u8]) {
    let (text, cwd) = (String::from_utf8_lossy(input), LogPath::new("/r"));
    for patch in envelope::parse(&text).iter().chain(&unified::parse(&text)) {
        patch.effects(&cwd);
        patch.clues(&cwd);
    }
}

fn halves(input: &[u8]) -> (String, String) {
    let text = String::from_utf8_lossy(input);
    let (first, second) = text.split_once('\0').unwrap_or((&text, ""));
    (first.to_owned(), second.to_owned())
}
