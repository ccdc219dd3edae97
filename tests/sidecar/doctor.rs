use crate::support::{Scratch, text};

fn report(scratch: &Scratch, arguments: &[&str], variables: &[(&str, &str)]) -> String {
    let mut command = scratch.command(&[&["doctor"], arguments].concat());
    let output = Scratch::finish(command.envs(variables.iter().copied()));
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
    text(&output.stdout).replace(&scratch.path(""), "")
}

fn assert_says(report: &str, lines: &[&str]) {
    lines.iter().for_each(|line| assert!(report.contains(line), "{line} is not in:\n{report}"));
}

#[test]
fn each_log_folder_is_named_with_what_it_holds() {
    let scratch = Scratch::new();
    scratch.recording("claude/bugfix");
    scratch.write("home/.claude/projects/-empty/e.jsonl", "");
    scratch.recording("opencode/bugfix");
    scratch.write("home/.gemini/tmp/p/chats/renamed.txt", "");
    assert_says(
        &report(&scratch, &["--codex-dir", "go\u{1b}ne"], &[]),
        &[
            "claude-code   /home/.claude/projects: 1 session, and 1 log of subagents or with no",
            "codex         /go\\u{1b}ne: not there",
            "/opencode: 1 session\n",
            "/.gemini/tmp: 0 sessions; passed over 1 file not named like its logs",
            "/home/.cache/nightwalk/index/",
            "0 of 2 sessions indexed",
            "/home/.local/share/nightwalk\n",
            "None: answers are briefings",
        ],
    );
    scratch.run(&["sessions", "--search", "anything"]);
    assert_says(&report(&scratch, &[], &[]), &["2 of 2 sessions indexed"]);
}

#[test]
fn folders_that_cannot_be_written_are_named() {
    let scratch = Scratch::new();
    scratch.write("home/.cache", "");
    scratch.write("home/.local", "");
    assert_says(&report(&scratch, &[], &[]), &["In memory", "share/nightwalk: cannot be written"]);
}

#[test]
fn the_model_is_shown_without_its_secrets() {
    let scratch = Scratch::new();
    let variables = [
        ("NIGHTWALK_BASE_URL", "http://me:hunter2@127.0.0.1:9/v1?key=hunter2"),
        ("NIGHTWALK_API_KEY", "hunter2-key"),
    ];
    let shown = report(&scratch, &["--model", "tiny"], &variables);
    assert_says(&shown, &["tiny at http://127.0.0.1:9/v1/", "NIGHTWALK_API_KEY is set"]);
    assert!(!shown.contains("hunter2"), "{shown}");
    assert_says(&report(&scratch, &[], &variables), &["Name the model too"]);
}
