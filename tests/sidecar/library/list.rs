//! `nightwalk sessions`, and what a row says.

use serde_json::json;

use super::{found, ids, session};
use crate::support::{Client, Listener, Scratch, complaint_of, items, text, truth};

#[test]
fn only_the_folders_that_were_given_or_found_are_listed() {
    let scratch = Scratch::new();
    session(&scratch, ("own", "/r", 9), |log| log.user("An apple."));
    for id in ["wsl", "work"] {
        scratch.log_of_reads(&format!("{id}/-r/{id}.jsonl"), "/r", &[format!("{id}/apple")]);
    }
    let both = ["sessions", "--json", "--claude-dir", "wsl", "--claude-dir", "work"];
    let mut listed = ids(&scratch.json(&[&both[..], &["--search", "apple"]].concat()));
    listed.sort();
    assert_eq!(listed, ["work", "wsl"]);
    // The index now holds the others too.
    assert_eq!(found(&scratch, "apple"), ["own"]);
    assert_eq!(ids(&scratch.json(&["sessions", "--json"])), ["own"]);
    assert!(complaint_of(scratch.run(&["sessions", "--codex-dir", "typo"])).contains("typo"));
}

#[test]
fn the_table_is_newest_first_and_carries_no_escape_from_a_log() {
    let scratch = Scratch::new();
    let empty = scratch.run(&["sessions"]);
    assert_eq!([text(&empty.stdout), text(&empty.stderr)], ["", "No session was found.\n"]);
    assert_eq!(scratch.json(&["sessions", "--json"]), json!([]));

    session(&scratch, ("old", "/r/pear", 1), |log| log.user("修复苹果"));
    let log = session(&scratch, ("new", "/r/\x1b[2Jplum", 2), |mut log| {
        log.common["gitBranch"] = "fix\x07".into();
        log.user("Fix \x1b]0;it\x07 苹果").edit("a").bash("pytest", "1 failed", 1)
    });
    for arguments in [&["sessions"][..], &["sessions", "--search", "苹果"]] {
        let output = scratch.run(arguments);
        let table = text(&output.stdout);
        assert!(!table.contains(|c: char| c.is_control() && c != '\n'), "{table:?}");
        assert!(table.find("plum").unwrap() < table.find("修复苹果").unwrap(), "{table}");
        assert!(table.starts_with("AGE") && table.contains(&log), "{table}");
    }
    let output = scratch.run(&["sessions"]);
    let row: Vec<_> = text(&output.stdout).lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!([row[2], row[5], row[6]], ["claude-code", "1", "failed"], "{row:?}");
}

#[test]
fn a_digest_holds_the_files_edited_the_checks_and_the_subagents() {
    let scratch = Scratch::new();
    scratch.recording("claude/subagents");
    let failed = |log: crate::trace::logs::Claude| {
        log.user("Test.").edit("a").edit("a").edit("b").bash("pytest", "1 failed", 1)
    };
    session(&scratch, ("fixed", "/r", 3), |log| failed(log).bash("pytest", "2 passed", 0));
    session(&scratch, ("linted", "/r", 2), |log| failed(log).bash("ruff check", "", 0));
    session(&scratch, ("empty", "/r", 1), |log| log.user("Hello."));
    found(&scratch, "anything");

    let listed = scratch.json(&["sessions", "--json"]);
    let digests: Vec<_> = items(&listed).iter().map(|session| &session["digest"]).collect();
    let figures = |at: usize| ["steps", "filesEdited", "checks"].map(|name| &digests[at][name]);
    let expected = json!([[5, 2, "passed"], [5, 2, "failed"], [0, 0, null]]);
    assert_eq!(json!([1, 2, 3].map(figures)), expected);
    assert_eq!(digests.len(), 4);
    let launched = items(&truth("claude/subagents")["subagents"]).len();
    assert_eq!(items(&digests[0]["subagents"]).len(), launched);
}

#[test]
fn worktrees_belong_to_their_repository() {
    let scratch = Scratch::new();
    let main = scratch.repository("main", &["src/a"]);
    scratch.write("side/.git", format!("gitdir: {main}/.git/worktrees/side\n"));
    let folders = ["main/src", "side", "main/.claude/worktrees/gone", "other"];
    for (folder, day) in folders.into_iter().zip(1..) {
        let cwd = scratch.path(folder);
        session(&scratch, (&format!("s{day}"), &cwd, 9 - day), |log| log.user("Go."));
    }
    let page = Listener::start(&scratch, &[&main]).request("nightwalk/sessions", json!({}));
    let page = page.unwrap();
    let rows = items(&page["sessions"]).iter();
    let rows = rows.map(|row| json!([row["repository"], row["worktree"], row["inWorkspace"]]));
    let other = scratch.path("other");
    let expected = json!([
        [main, null, true],
        [main, "side", true],
        [main, "gone", true],
        [other, null, false]
    ]);
    assert_eq!(json!(rows.collect::<Vec<_>>()), expected);
}

#[test]
fn a_session_is_resumed_with_its_own_agents_command() {
    let commands = [
        ("claude", "claude --resume"),
        ("codex", "codex resume"),
        ("gemini", "gemini --resume"),
        ("opencode", "opencode --session"),
        ("pi", "pi --session"),
    ];
    for (agent, command) in commands {
        let scratch = Scratch::new();
        scratch.recording(&format!("{agent}/bugfix"));
        let session = &scratch.json(&["sessions", "--json"])[0];
        let resumed = Listener::start(&scratch, &[]).ui("resume", json!({ "key": session["key"] }));
        let command = format!("{command} {}", session["id"].as_str().unwrap());
        assert_eq!(resumed, Ok(json!({ "command": command })));
    }
}

#[test]
fn an_id_that_a_shell_would_read_is_never_typed() {
    let scratch = Scratch::new();
    let folder = scratch.repository("it's $(here)", &[]);
    let hostile = ["a; rm -r x", "$(x)", "a\nb", "--yolo", "a'b"];
    for id in hostile.into_iter().chain(["plain"]) {
        session(&scratch, (id, &folder, 1), |log| log.user("Go."));
    }
    let mut client = Listener::start(&scratch, &[]);
    let mut resume = |id| client.ui("resume", json!({ "key": format!("claude-code:{id}") }));
    for id in hostile {
        assert!(resume(id).unwrap_err().contains("not safe"), "{id}");
    }
    assert!(resume("unheard-of").unwrap_err().contains("none of your log folders"));
    assert_eq!(
        resume("plain"),
        Ok(json!({ "command": "claude --resume plain", "folder": folder }))
    );
}
