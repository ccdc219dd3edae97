//! Each agent's own file tools, on texts that are easy to get wrong.

use super::dialects::{AGENTS, Agent, Call};
use super::numbered;
use super::rehearsal::Rehearsal;
use crate::support::Scratch;

/// Every step of `a.txt` must be certain, and right.
fn assert_known(agent: Agent, first: &str, act: impl Fn(&mut Rehearsal)) {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, agent, &[("a.txt", first)]);
    act(&mut session);
    for (step, tree) in session.after.iter().enumerate() {
        let shown = session.show("a.txt", &["--at", &step.to_string()]);
        assert_eq!(shown.as_ref(), Ok(&tree["a.txt"]), "{agent:?}, step {step}");
    }
}

#[test]
fn tabs_stay_tabs() {
    for agent in AGENTS {
        assert_known(agent, "if pear {\n\tpick()\n  \tweigh()\n}\n", |session| {
            session.read("a.txt").edit("a.txt", "\tpick()\n", "\tpick()\n\t\twash()\n  dry()\n");
            session.later("echo later >> a.txt");
        });
    }
}

#[test]
fn a_missing_last_newline_stays_missing() {
    for agent in AGENTS.into_iter().filter(|agent| !agent.is_codex()) {
        assert_known(agent, "pear\nplum", |session| {
            session.read("a.txt").edit("a.txt", "pear", "fig").edit("a.txt", "plum", "sloe\n");
            session.later("echo later >> a.txt");
        });
    }
}

#[test]
fn crlf_that_the_tools_hide_is_restored() {
    for agent in AGENTS.into_iter().filter(|agent| !agent.is_codex()) {
        assert_known(agent, "pear\r\nplum\r\n", |session| {
            session.read("a.txt").edit("a.txt", "plum\n", "fig\nsloe\n");
        });
    }
}

#[test]
fn crlf_is_not_passed_off_as_lf_when_todays_file_has_it() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", "pear\r\nplum\r\n")]);
    session.edit("a.txt", "plum", "fig").later("printf 'later\\r\\n' >> a.txt");
    assert!(session.show("a.txt", &[]).unwrap_err().contains("line ends"));
    assert_eq!(session.show("a.txt", &["--guess"]).unwrap(), "pear\r\nfig\r\n");
}

#[test]
fn mixed_line_ends_that_an_edit_evened_out_are_not_passed_off_as_even() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", "a\r\nb\r\nc\r\n")]);
    session.read("a.txt").bash("echo d >> a.txt").edit("a.txt", "b", "e");
    assert_eq!(session.show("a.txt", &[]).unwrap(), "a\r\ne\r\nc\r\nd\r\n");
    assert!(session.show("a.txt", &["--at", "1"]).is_err());
}

#[test]
fn reads_of_parts_add_up_across_edits() {
    for agent in [Agent::ClaudeWithoutOriginals, Agent::Codex] {
        assert_known(agent, &numbered("pear", 30), |session| {
            session.read_lines("a.txt", 1, 12).edit("a.txt", "pear 5\n", "plum\nfig\n");
            session.read_lines("a.txt", 10, 40).later("echo later >> a.txt");
        });
    }
}

#[test]
fn a_replacement_everywhere_and_a_failed_edit_are_followed() {
    for agent in AGENTS.into_iter().filter(|agent| *agent != Agent::Pi) {
        assert_known(agent, &numbered("pear", 12), |session| {
            session.read("a.txt").edit("a.txt", "quince", "fig");
            session.step(Call::Edit {
                path: "a.txt",
                old: "pear 1",
                new: "plum 1",
                is_everywhere: true,
            });
            session.later("echo later >> a.txt");
        });
    }
}

#[test]
fn a_line_that_a_read_may_have_cut_short_is_not_trusted() {
    let scratch = Scratch::new();
    let mut session =
        Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", &("x".repeat(2000) + "\n"))]);
    session.read("a.txt").later("rm a.txt");
    assert!(session.show("a.txt", &[]).is_err());
}
