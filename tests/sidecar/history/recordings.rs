//! The recordings of the real agents, against the texts that they really left.

use std::fs::{self, File};

use jiff::{SignedDuration, Timestamp};
use rayon::prelude::*;
use serde_json::Value;

use super::shown;
use crate::support::{Scratch, fixtures, items, truth};

const WITH_FINAL_TEXTS: [&str; 7] = [
    "claude/bugfix-lines",
    "claude/resume-lines",
    "claude/shell-hard",
    "claude/showcase",
    "codex/bugfix-lines",
    "codex/resume-lines",
    "codex/shell-hard",
];

#[derive(Clone, Copy, PartialEq)]
enum Case {
    /// The start is committed, and the edits are on disk.
    End,
    /// The same repository, asked for the text after the first step.
    Start,
    /// No git, and every edited file has changed since.
    Later,
}

#[test]
fn final_texts_are_known_just_after_the_session() {
    assert!(percent_known(Case::End) >= 95);
}

#[test]
fn most_first_texts_are_known_from_git() {
    assert!(percent_known(Case::Start) >= 75);
}

#[test]
fn many_final_texts_are_known_from_the_log_alone() {
    assert!(percent_known(Case::Later) >= 60);
}

#[test]
fn every_agent_that_made_the_same_fix_gives_the_same_text() {
    let path = "orchard/billing/pricing.py";
    let fixed = truth("claude/bugfix-lines")["after"][path].take();
    for agent in ["claude", "codex", "gemini", "pi", "opencode"] {
        let scratch = Scratch::new();
        let (log, repo) = (scratch.recording(&format!("{agent}/bugfix")), orchard(&scratch));
        commit(&scratch, &repo);
        let text = shown(scratch.run(&["show", &log, path, "--repo", &repo, "--guess"]));
        assert_eq!(text.as_deref().ok(), fixed.as_str(), "{agent}");
    }
}

/// Fails on any text that is wrong.
fn percent_known(case: Case) -> usize {
    let answers: Vec<_> =
        WITH_FINAL_TEXTS.par_iter().flat_map(|name| answers(name, case)).collect();
    100 * answers.iter().filter(|is_known| **is_known).count() / answers.len()
}

fn answers(recording: &str, case: Case) -> Vec<bool> {
    let (scratch, truth) = (Scratch::new(), truth(recording));
    let (log, repo) = (scratch.recording(recording), orchard(&scratch));
    let trace = scratch.json(&["trace", &log]);
    let mut written: Timestamp = trace["session"]["endedAt"].as_str().unwrap().parse().unwrap();
    match case {
        Case::Later => written += SignedDuration::from_mins(10),
        _ => commit(&scratch, &repo),
    }
    let after = truth["after"].as_object().unwrap();
    for (path, text) in after {
        let Some(text) = text.as_str() else {
            fs::remove_file(format!("{repo}/{path}")).ok();
            continue;
        };
        let addition = if case == Case::Later { "a line that a person added\n" } else { "" };
        let file = scratch.write(&format!("repo/{path}"), [text, addition].concat());
        File::open(file).unwrap().set_modified(written.try_into().unwrap()).unwrap();
    }
    let first_edits = truth["steps"][0].get("edit").map_or(&[][..], items);
    let answer = |(path, text): (&String, &Value)| {
        let (right, flags) = match case {
            Case::Start if first_edits.contains(&path.as_str().into()) => return None,
            Case::Start => (
                fs::read_to_string(fixtures().join("orchard").join(path)).ok()?,
                &["--at", "0"][..],
            ),
            _ => (text.as_str()?.to_owned(), &[][..]),
        };
        let text = shown(scratch.run(&[&["show", &log, path, "--repo", &repo], flags].concat()));
        Some(text.inspect(|text| assert_eq!(*text, right, "{path} in {recording}")).is_ok())
    };
    after.iter().filter_map(answer).collect()
}

/// As it was long before the recordings.
fn orchard(scratch: &Scratch) -> String {
    let repo = scratch.copy(&fixtures().join("orchard"), "repo");
    run(scratch, &repo, "find . -type f -exec touch -t 202001010000 {} +");
    repo
}

fn commit(scratch: &Scratch, repo: &str) {
    let commit = "git -c user.name=test -c user.email=test@localhost commit -qm start";
    run(
        scratch,
        repo,
        &format!(
            "export GIT_COMMITTER_DATE='1577836800 +0000'; git init -q && git add -A && {commit}"
        ),
    );
}

fn run(scratch: &Scratch, folder: &str, script: &str) {
    let mut bash = scratch.command_of("bash");
    bash.args(["-c", script]).current_dir(folder).env("PATH", std::env::var_os("PATH").unwrap());
    assert!(Scratch::finish(&mut bash).status.success(), "{script}");
}
