//! What holds for every command line, whatever its output.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{CommandLine, Exit, Interpretation, Run, Transcript, interpret};
use crate::log_path::LogPath;
use crate::seeded::seeded;

const PROGRAMS: &str = "cat head tail nl sed awk grep rg find xargs git cp mv rm tee patch perl echo \
    printf cd bash env make npm wc sort python3 node read set exit Get-Content Select-Object Set-Content";
const WORDS: &str = r#"a.txt 苹/é.md *.py {a,b} {1..9} . .. / ~ - -- -n -i -e -c -r -ba -I -A3 -0 +2 0 1
    4294967295 99999999999 1,3p 0,0p '$d' s/a/é/ 'NR>=4294967295' 'NR<0' show HEAD:a -L -exec {} \; test
    $x "$@" ${x%.*} ${x/é} $((1+x)) $? ${PIPESTATUS[1]} $'\n' '%é' "\é" x=é -Skip -Index 0..1 @( )"#;
const JOINTS: &[&str] = &[" | ", " && ", " || ", "; ", "\n", " & ", " > ", " 2>&1 | ", " <<< "];
const FRAMES: &[(&str, &str)] = &[
    ("", ""),
    ("(", ")"),
    ("echo $(", ")"),
    ("for x in a é *; do ", "; done"),
    ("if ", "; then rm a; else f; fi"),
    ("f() { ", "; f; }; f 1"),
    ("while read x; do ", "; done < a"),
    ("python3 - <<E\n", "\nE"),
];
const LINES: &[&str] = &[
    "",
    "a.txt:0:é",
    "a.txt:4294967295:",
    "     0\t",
    "4294967295\tb",
    "==> a.txt <==",
    "3 a.txt",
    "1 failed",
    "cat: a.txt: No such file or directory",
    "bash: line 1: é",
    "\u{1b}[",
    "é-1-é",
    "0",
    "patching file é",
];

fn command_line() -> impl Strategy<Value = String> {
    let one_of = |words: &'static str| select(words.split_whitespace().collect::<Vec<_>>());
    let simple = (one_of(PROGRAMS), vec(one_of(WORDS), 0..5), select(JOINTS))
        .prop_map(|(program, words, joint)| format!("{program} {}{joint}", words.join(" ")));
    let framed = (select(FRAMES), vec(simple, 1..4), one_of(PROGRAMS))
        .prop_map(|((open, close), body, last)| format!("{open}{}{last}{close}", body.concat()));
    prop_oneof![4 => vec(framed, 1..3).prop_map(|parts| parts.join("; ")), 1 => "[ -~\né]{0,40}"]
}

fn interpreted(command: CommandLine, output: &str, exit: Exit) -> Interpretation {
    let cwd = LogPath::new("/r");
    interpret(Run {
        command: &command,
        cwd: &cwd,
        output: Some(output),
        output_cut: false,
        exit,
        clues: Some(Transcript::Trimmed),
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_command_line_panics(
        script in command_line(),
        output in vec(select(LINES), 0..6),
        exit in select(&[Exit::Code(0), Exit::Code(1), Exit::Failure, Exit::Interrupted, Exit::Unknown][..]),
    ) {
        for command in [CommandLine::Script(script.clone()), CommandLine::PowerShell(script)] {
            let meaning = interpreted(command, &output.join("\n"), exit);
            prop_assert!(!meaning.no_match || matches!(exit, Exit::Code(1) | Exit::Failure));
        }
    }

    #[test]
    fn a_quoted_command_line_does_nothing(script in command_line()) {
        let quoted = format!("echo '{}'", script.replace('\'', r"'\''"));
        let meaning = interpreted(CommandLine::Script(quoted), &script, Exit::Code(0));
        prop_assert_eq!((meaning.effects, meaning.checks), (Vec::new(), None));
    }
}

#[test]
fn what_trips_the_grammar_is_only_not_understood() {
    for script in [
        "cat 99999999999>a",
        "cat <<'' ",
        "cat <<\"\" \\",
        &format!("rm a; [[ a == ]] && {}a ]]", "! a && ".repeat(99)),
        &format!("rm a; {}{}{}", "case a in a) ".repeat(12), "b;".repeat(99), " esac".repeat(12)),
        &format!("cat <<E {}; rm a\nE", "b ".repeat(9_000)),
    ] {
        let meaning = interpreted(CommandLine::Script(script.into()), "", Exit::Code(0));
        assert_eq!(meaning.effects, [], "{script:.20}");
    }
}

#[test]
fn what_is_past_a_limit_has_no_effects_and_keeps_the_stack() {
    let nested =
        |open: &str, close: &str| format!("{}rm a{}", open.repeat(1_999), close.repeat(1_999));
    let loops = format!("{}rm a{}", "for x in {1..99}; do ".repeat(8), "; done".repeat(8));
    for script in [
        nested("( ", " )"),
        nested("$(", ")"),
        nested("\"$(", ")\""),
        nested("${x:-", "}"),
        nested("$((", "))"),
        nested("{ ", "; }"),
        nested("eval ", ""),
        format!("[[ {}", nested("! ", " ]]")),
        "$(".repeat(100_000),
        nested("function f { ", "; }"),
        nested("coproc { ", "; }"),
        nested("time -p { ", "; }"),
        nested("{ a > }; ", "; }"),
        format!("rm {}", "a ".repeat(10_001)),
        loops,
        format!("rm a # {}", "x".repeat(2 << 20)),
    ] {
        for command in
            [CommandLine::Script(script.clone()), CommandLine::PowerShell(script.clone())]
        {
            assert_eq!(interpreted(command, "", Exit::Code(0)).effects, [], "{}", &script[..20]);
        }
    }
}
