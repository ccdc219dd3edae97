//! `churn` and `loop`.

use super::{FAILED, NOTHING, PASSED, Session};

#[test]
fn the_third_edit_is_churn_and_a_failed_one_does_not_count() {
    let session = Session::among(&["a.py", "b.py"]).mend("a.py").edit("a.py").mend("b.py");
    let session = session.fail_to_edit("a.py", "z").run("black a.py", "");
    assert_eq!(session.said("churn"), NOTHING);
    let session = session.edit("a.py");
    assert_eq!(session.said("churn"), ["`a.py` was edited 3 times."]);
    let session = session.edit("b.py").edit("b.py").edit("b.py");
    assert_eq!(session.said("churn"), ["`b.py` and `a.py` were each edited 3 to 4 times."]);
}

#[test]
fn the_third_failure_of_one_call_is_a_loop() {
    let install = |session: Session| session.fail("pip install x", "No such package.");
    let session = install(install(Session::on(&[])));
    assert_eq!(session.said("loop"), NOTHING);
    assert_eq!(install(session).said("loop"), ["`pip install x` failed 3 times running."]);
    let endless = (0..60).fold(Session::on(&[]), |session, _| install(session));
    assert_eq!(endless.said("loop"), ["`pip install x` failed at least 50 times running."]);
    let edits =
        (0..3).fold(Session::among(&["a.py"]), |session, _| session.fail_to_edit("a.py", "z"));
    assert_eq!(edits.said("loop"), ["`Edit` of `a.py` failed 3 times running."]);
}

#[test]
fn edits_that_change_nothing_in_the_failure_are_a_loop() {
    let attempt =
        |session: Session, took| session.edit("a.py").fail("pytest", &FAILED.replace("0.01", took));
    let session = ["0.02", "0.31", "1.50"].into_iter().fold(Session::among(&["a.py"]), attempt);
    assert_eq!(session.said("loop"), ["`pytest` failed 3 times running."]);
}

#[test]
fn progress_is_no_loop() {
    let start = || Session::among(&["a.py"]);
    let anew =
        |session: Session, test| session.edit("a.py").fail("pytest", &FAILED.replace("sum", test));
    let twice = |session: Session| session.fail("pytest", FAILED).fail("pytest", FAILED);
    for (case, session) in [
        ("other failures", ["one", "two", "three"].into_iter().fold(start(), anew)),
        ("a pass between", twice(twice(start()).run("pytest", PASSED))),
        (
            "other inputs",
            ["p", "q", "r"].into_iter().fold(start(), |s, old| s.fail_to_edit("a.py", old)),
        ),
        ("far apart", (0..30).fold(twice(start()), |s, _| s.read("a.py")).fail("pytest", FAILED)),
        ("other agents", twice(start()).delegate(twice)),
    ] {
        assert_eq!(session.said("loop"), NOTHING, "{case}");
    }
}
