use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Running, Scratch, column, complaint_of, text};

#[test]
fn bad_input_gets_one_sentence_that_names_the_cause() {
    let scratch = Scratch::new();
    let log = scratch.recording("claude/bugfix");
    scratch.write("notes.txt", "Milk\nEggs\n");
    let cases: [(&[&str], &str); 12] = [
        (&["trace", "gone.jsonl"], "gone.jsonl does not exist"),
        (&["trace", "home"], "home is a folder"),
        (&["trace", "notes.txt"], "notes.txt is not the session log"),
        (&["trace", &log, "--repo", "gone"], "gone does not exist"),
        (&["trace", &log, "--session", "other"], "no session `other`"),
        (&["trace", &log, "-o", "gone/trace.json"], "gone/trace.json does not exist"),
        (&["open", "--no-open", "gone.jsonl"], "gone.jsonl does not exist"),
        (&["open", "--no-open", "notes.txt"], "notes.txt is not the session log"),
        (&["open", "--no-open", &log, "--repo", "notes.txt"], "notes.txt is not a folder"),
        (&["map", "--no-open", "gone"], "gone does not exist"),
        (&["build", "notes.txt"], "notes.txt is not a folder"),
        (&["build", "home", "-o", "home"], "Cannot write to home"),
    ];
    for (arguments, cause) in cases {
        let complaint = complaint_of(scratch.run(arguments));
        assert!(complaint.contains(cause), "{arguments:?}: {complaint}");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let cases: [&[&str]; 4] = [&["fly"], &["trace"], &["serve", "--port", "70000"], &["--fast"]];
    for arguments in cases {
        let output = Scratch::new().run(arguments);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""), "{arguments:?}");
    }
}

#[test]
fn the_version_is_the_crates() {
    let expected = format!("nightwalk {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(text(&Scratch::new().run(&["--version"]).stdout), expected);
}

#[test]
fn bash_completes_verbs_and_their_flags() {
    let scratch = Scratch::new();
    scratch.write("completions", scratch.run(&["completions", "bash"]).stdout);
    for (typed, word) in [("se", "serve sessions"), ("trace --re", "--repo")] {
        let script = format!(
            "source completions; COMP_WORDS=(nightwalk {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _nightwalk nightwalk ${{COMP_WORDS[@]: -1}} ${{COMP_WORDS[@]: -2:1}}; echo ${{COMPREPLY[@]}}"
        );
        let output = Scratch::finish(scratch.command_of("/bin/bash").args(["-c", &script]));
        assert_eq!(text(&output.stdout).trim(), word, "{}", text(&output.stderr));
    }
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert!(text(&scratch.run(&["completions", shell]).stdout).contains("claude-dir"));
    }
}

#[test]
fn a_file_gets_what_stdout_would() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["a.rs"]);
    for (verb, input) in [("trace", &scratch.recording("codex/bugfix")), ("build", &repo)] {
        let output = scratch.run(&[verb, input, "-o", "out.json"]);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(0), ""));
        assert_eq!(fs::read(scratch.path("out.json")).unwrap(), scratch.run(&[verb, input]).stdout);
    }
}

#[test]
fn a_run_that_fails_overwrites_nothing() {
    let scratch = Scratch::new();
    let log = scratch.log_of_reads("log.jsonl", "/gone", &["a.rs"]);
    let before = fs::read(&log).unwrap();
    assert!(complaint_of(scratch.run(&["trace", &log, "-o", "./log.jsonl"])).contains("overwrite"));
    complaint_of(scratch.run(&["trace", "gone.jsonl", "-o", &log]));
    assert_eq!(fs::read(&log).unwrap(), before);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let scratch = Scratch::new();
    // Far more output than a pipe holds.
    let log = scratch.log_of_reads("log.jsonl", "/gone", &["a.rs"; 3000]);
    let mut command = scratch.command(&["trace", &log]);
    let mut process =
        Running(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    process.0.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let status = process.ended();
    let said = std::io::read_to_string(process.0.stderr.take().unwrap()).unwrap();
    assert_eq!((status.code(), said.as_str()), (Some(0), ""));
}

#[test]
fn control_characters_reach_no_terminal() {
    let scratch = Scratch::new();
    let name = "a\u{1b}[31m\u{9b}2J\u{7f}£.rs";
    let is_inert = |text: &str| !text.trim_end().contains(char::is_control);
    let output = scratch.run(&["trace", &scratch.log_of_reads("log.jsonl", "/gone", &[name])]);
    assert!(is_inert(text(&output.stdout)));
    let trace: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(column(&trace["events"][0]["targets"], "path"), [name]);
    assert!(is_inert(&complaint_of(scratch.run(&["trace", name]))));
}

#[test]
fn trace_counts_from_the_root_of_the_repository_where_it_is_now() {
    let scratch = Scratch::new();
    scratch.repository("repo", &["README.md", "web/a.ts"]);
    let log = scratch.log_of_reads("log.jsonl", &scratch.path("repo/web"), &["a.ts"]);
    let seen = |flags: &[&str]| {
        let trace = scratch.json(&[&["trace", &log], flags].concat());
        format!("{} of {}", trace["events"][0]["targets"][0]["path"], trace["stats"]["filesInRepo"])
    };
    assert_eq!(seen(&[]), r#""web/a.ts" of 2"#);
    fs::rename(scratch.path("repo"), scratch.path("moved")).unwrap();
    assert_eq!(seen(&[]), r#""a.ts" of 0"#);
    assert_eq!(seen(&["--repo", "moved"]), r#""web/a.ts" of 2"#);
}
