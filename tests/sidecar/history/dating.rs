//! Texts from outside the log count only when they are dated or confirmed.

use super::dialects::Agent;
use super::numbered;
use super::rehearsal::Rehearsal;
use crate::support::Scratch;

/// Its log shows only three lines of the file. The session ends 20 seconds after the edit.
fn patched(scratch: &Scratch) -> Rehearsal<'_> {
    let mut session = Rehearsal::new(scratch, Agent::Codex, &[("a.txt", &numbered("pear", 20))]);
    session.bash("true").edit("a.txt", "pear 9\n", "pear 9\nplum\n").bash("true").bash("true");
    session
}

#[test]
fn todays_file_is_the_final_text_if_it_was_written_between_the_last_edit_and_the_end() {
    let scratch = Scratch::new();
    let session = patched(&scratch);
    for (seconds, is_dated) in [(-23, false), (-22, true), (-10, true), (2, true), (3, false)] {
        session.redate("a.txt", seconds);
        let expected = is_dated.then(|| session.after[1]["a.txt"].clone());
        assert_eq!(session.show("a.txt", &[]).ok(), expected, "{seconds} s from the end");
    }
}

#[test]
fn edits_are_undone_from_a_dated_file() {
    let scratch = Scratch::new();
    assert_eq!(patched(&scratch).show("a.txt", &["--at", "0"]).unwrap(), numbered("pear", 20));
}

#[test]
fn an_edit_is_never_replayed_onto_todays_file() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::ClaudeWithoutDetail, &[("a.txt", "pear\n")]);
    session.edit("a.txt", "pear\n", "pear\nplum\n").redate("a.txt", 600);
    assert!(session.show("a.txt", &[]).unwrap_err().contains("does not date from"));
    assert_eq!(session.show("a.txt", &["--guess"]).unwrap(), "pear\nplum\n");
}

#[test]
fn a_dated_file_that_contradicts_the_log_is_not_believed() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[]);
    session.write("a.txt", "pear\n").read("a.txt").later("echo plum > a.txt").redate("a.txt", -10);
    assert_ne!(session.show("a.txt", &[]).as_deref(), Ok("plum\n"));
}

#[test]
fn the_committed_text_is_the_first_once_the_log_turns_it_into_a_known_one() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Codex, &[("a.txt", &numbered("pear", 3))]);
    session.commit().bash("true").bash("sed -i 's/pear/plum/' a.txt");
    assert_eq!(session.show("a.txt", &["--at", "0"]).unwrap(), numbered("pear", 3));
    session.later(
        "git commit -qam plums && git commit -q --amend -m better && git reset -q --hard HEAD",
    );
    session.redate("a.txt", 0);
    assert_eq!(session.show("a.txt", &["--at", "0"]).unwrap(), numbered("pear", 3));
}

#[test]
fn a_work_tree_that_differed_from_the_commit_is_found_out() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Codex, &[("a.txt", "pear\n")]);
    session.commit().meddle("a.txt", "pear\nnot committed\n");
    session.bash("true").bash("sed -i 's/pear/plum/' a.txt");
    assert!(session.show("a.txt", &["--at", "0"]).is_err());
}

#[test]
fn an_overwrite_confirms_nothing() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Codex, &[("a.txt", "pear\n")]);
    session.commit().bash("true").bash("echo plum > a.txt");
    assert!(session.show("a.txt", &["--at", "0"]).is_err());
    assert_eq!(session.show("a.txt", &["--at", "0", "--guess"]).unwrap(), "pear\n");
}

#[test]
fn a_change_by_someone_else_leaves_the_steps_around_it_uncertain() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[]);
    session.write("a.txt", "pear\n").bash("true").meddle("a.txt", "plum\n");
    session.bash("true").read("a.txt");
    let at = |step| session.show("a.txt", &["--at", step]);
    assert_eq!((at("0").unwrap(), at("3").unwrap()), ("pear\n".into(), "plum\n".into()));
    assert!(at("1").unwrap_err().contains("Something outside the log changed it"));
}

#[test]
fn a_read_that_fits_both_sides_of_such_a_change_settles_neither() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Codex, &[("a.txt", &numbered("pear", 3))]);
    session.read("a.txt").bash("tail -n 2 a.txt");
    session.meddle("a.txt", &format!("plum\n{}", numbered("pear", 3)));
    session.bash("echo fig >> a.txt");
    assert!(session.show("a.txt", &["--at", "1"]).is_err());
}

#[test]
fn a_file_that_was_put_in_place_with_an_old_date_is_only_the_final_text() {
    let scratch = Scratch::new();
    let mut session =
        Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", "pear\n"), ("d/a.txt", "plum\n")]);
    session.bash("true").bash("tar cf - -C d a.txt | tar xf -");
    assert_eq!(session.show("a.txt", &[]).unwrap(), "plum\n");
    assert!(session.show("a.txt", &["--at", "0"]).is_err());
}
