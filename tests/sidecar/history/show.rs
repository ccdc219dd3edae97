//! The verb itself: its arguments, exit codes and messages.

use super::dialects::Agent;
use super::rehearsal::Rehearsal;
use super::{numbered, shown};
use crate::support::{Scratch, complaint_of, text, truth};

#[test]
fn it_prints_the_file_after_any_step_byte_for_byte() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", "one\n\ttwo")]);
    session.read("a.txt").edit("a.txt", "two", "\u{1b}[2J 2").edit("a.txt", "one\n", "");
    assert_eq!(session.show("a.txt", &["--at", "0"]).unwrap(), "one\n\ttwo");
    assert_eq!(session.show("a.txt", &["--at", "#1"]).unwrap(), "one\n\t\u{1b}[2J 2");
    for spelling in ["a.txt", "./a.txt", &format!("{}/a.txt", session.repo)] {
        assert_eq!(session.show(spelling, &[]).unwrap(), "\t\u{1b}[2J 2", "{spelling}");
    }
}

#[test]
fn a_file_that_did_not_exist_is_a_no() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[]);
    session.bash("true").write("new.txt", "fresh\n").bash("rm new.txt");
    let absent = |when| Err(format!("nightwalk: new.txt did not exist {when}.\n"));
    assert_eq!(session.show("new.txt", &["--at", "0"]), absent("after step #0"));
    assert_eq!(session.show("new.txt", &["--at", "1"]).unwrap(), "fresh\n");
    assert_eq!(session.show("new.txt", &["--guess"]), absent("at the end"));
}

#[test]
fn a_reconstruction_needs_guess_and_says_what_it_is() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Codex, &[("a.txt", &numbered("pear", 20))]);
    session.commit().edit("a.txt", "pear 9\n", "plum\n").later("echo later > a.txt");
    let reason = session.show("a.txt", &[]).unwrap_err();
    assert!(
        reason.contains("nothing confirms the text in git") && reason.contains("--guess"),
        "{reason}"
    );

    let guessed = scratch.run(&["show", &session.log(), "a.txt", "--guess"]);
    assert!(text(&guessed.stderr).contains("This is a reconstruction, and may be wrong."));
    assert_eq!(shown(guessed).as_ref(), Ok(&session.after[0]["a.txt"]));
}

#[test]
fn parts_of_a_file_are_never_printed_as_the_file() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", &numbered("pear", 20))]);
    session.read_lines("a.txt", 3, 5).later("rm a.txt");
    assert!(session.show("a.txt", &["--guess"]).unwrap_err().contains("is not known"));
}

#[test]
fn a_step_that_the_session_lacks_is_a_failure_and_a_misspelled_one_bad_usage() {
    let scratch = Scratch::new();
    let log = Rehearsal::new(&scratch, Agent::Claude, &[]).write("a.txt", "a\n").log();
    let show = |step| scratch.run(&["show", &log, "a.txt", "--at", step]);
    assert!(complaint_of(show("1")).contains("no step #1"));
    assert!(complaint_of(show("a1.0")).contains("no step #a1.0"));
    assert_eq!(show("first").status.code(), Some(2));
}

#[test]
fn a_subagents_edit_takes_its_place_in_time() {
    let scratch = Scratch::new();
    let log = scratch.recording("claude/showcase");
    let trace = scratch.json(&["trace", &log]);
    let agents = crate::support::items(&trace["agents"]);
    let edits = (1..).zip(agents).flat_map(|(number, agent)| {
        crate::support::items(&agent["events"])
            .iter()
            .filter(|event| event["action"] == "edit")
            .map(move |event| {
                (
                    format!("a{number}.{}", event["seq"]),
                    event["targets"][0]["path"].as_str().unwrap(),
                )
            })
    });
    let (step, path) = edits.last().expect("a subagent of the showcase edits");
    let at = |step: &str| shown(scratch.run(&["show", &log, path, "--at", step, "--guess"]));
    assert_eq!(at(&step).as_deref().ok(), truth("claude/showcase")["after"][path].as_str());
    assert_ne!(at("0"), at(&step));
}

#[test]
fn a_repository_that_only_a_foreign_log_names_is_not_read() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[("private.txt", "private\n")]);
    let foreign =
        scratch.write("download.jsonl", std::fs::read(session.bash("true").log()).unwrap());
    let reason = shown(scratch.run(&["show", &foreign, "private.txt", "--guess"])).unwrap_err();
    assert!(reason.contains("missing or not trusted"), "{reason}");
    let trusted = scratch.run(&["show", &foreign, "private.txt", "--repo", &session.repo]);
    assert_eq!(shown(trusted).unwrap(), "private\n");
}

#[test]
fn no_path_leads_out_of_the_repository() {
    let scratch = Scratch::new();
    let secret = scratch.write("secret.txt", "secret\n");
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[]);
    session.bash("ln -s ../secret.txt link.txt");
    for path in ["../secret.txt", "link.txt", &secret] {
        assert!(session.show(path, &["--guess"]).is_err(), "{path}");
    }
}
