//! What a damaged log can still vouch for.

use std::fs;

use super::dialects::Agent;
use super::rehearsal::Rehearsal;
use super::shown;
use crate::support::Scratch;

/// The final `a.txt` from the log alone, once `damage` has been done to each of its lines.
fn final_text(damage: impl Fn(&str) -> Vec<u8>) -> Result<String, String> {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[]);
    session.write("a.txt", "café\none\n").edit("a.txt", "one", "two").later("rm a.txt");
    let log = session.log();
    let text = fs::read_to_string(&log).unwrap();
    let lines: Vec<_> = text.lines().map(damage).collect();
    fs::write(&log, [lines.join(&b'\n'), vec![b'\n']].concat()).unwrap();
    shown(scratch.run(&["show", &log, "a.txt"]))
}

#[test]
fn a_record_that_was_cut_may_have_been_an_edit() {
    let reason =
        final_text(|line| line[..if line.contains("two") { 40 } else { line.len() }].into());
    assert!(reason.unwrap_err().contains("a step that could not be read"));
}

#[test]
fn prose_among_the_records_costs_nothing() {
    assert_eq!(final_text(|line| format!("{line}\n```").into()).unwrap(), "café\ntwo\n");
}

#[test]
fn a_text_that_lost_characters_is_not_certain() {
    let as_latin_1 = |line: &str| line.chars().map(|character| character as u8).collect();
    assert!(final_text(as_latin_1).unwrap_err().contains("encoding"));
}
