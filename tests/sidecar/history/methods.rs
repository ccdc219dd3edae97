//! What the page and the extension ask of a replay's past.

use serde_json::{Value, json};

use super::dialects::Agent;
use super::numbered;
use super::rehearsal::Rehearsal;
use crate::support::{Client, Editor, Scratch, items};
use crate::trace::logs::with;

struct Open(Editor, Value);

impl Open {
    fn of(session: &Rehearsal) -> Self {
        let mut editor = Editor::start(session.scratch, &[&session.repo]);
        let replay = editor.open_log(&session.log())["replay"].take();
        Self(editor, replay)
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.0.ui(method, with(params, json!({ "replay": self.1 }))).unwrap()
    }

    /// Each as `change old-path → path: hunks`.
    fn changes(&mut self, of: Value) -> Vec<String> {
        let changes = self.ask("changes", json!({ "of": of }));
        let told = |file: &Value| {
            let [before, after] = ["before", "after"].map(|side| &file[side]["spot"]);
            let diff = self.ask("diff", json!({ "before": before, "after": after }));
            let lines = diff["hunks"].as_str().unwrap().lines();
            let changed: Vec<_> = lines.filter(|line| line.starts_with(['+', '-'])).collect();
            let [change, old, new] = [&file["change"], &before["path"], &after["path"]]
                .map(|text| text.as_str().unwrap());
            let renamed = if old == new { String::new() } else { format!("{old} → ") };
            format!("{change} {renamed}{new}: {}", changed.join(" "))
        };
        items(&changes["files"]).iter().map(told).collect()
    }
}

fn two_turns(scratch: &Scratch) -> Rehearsal<'_> {
    let files = [
        ("a.txt", &*numbered("pear", 20)),
        ("old.txt", "fig\n"),
        ("gone.txt", "sloe\n"),
        ("same.txt", "x\n"),
    ];
    let mut session = Rehearsal::new(scratch, Agent::Claude, &files);
    session.commit().read_lines("a.txt", 2, 4).edit("a.txt", "pear 10\n", "plum\nplum again\n");
    session.write("new.txt", "quince\n").prompt("Tidy up.");
    session.read("old.txt").bash("mv old.txt moved.txt").read("gone.txt").bash("rm gone.txt");
    session.edit("same.txt", "x", "y").edit("same.txt", "y", "x");
    session
}

#[test]
fn a_step_a_turn_and_the_session_each_have_their_changes() {
    let scratch = Scratch::new();
    let mut open = Open::of(&two_turns(&scratch));
    let first = ["modify a.txt: -pear 10 +plum +plum again", "create new.txt: +quince"];
    let second = ["delete gone.txt: -sloe", "rename old.txt → moved.txt: "];
    assert_eq!(open.changes(json!({ "kind": "step", "step": 1 })), first[..1]);
    assert_eq!(open.changes(json!({ "kind": "step", "step": 0 })), first[..0]);
    assert_eq!(open.changes(json!({ "kind": "turn", "step": 0 })), first);
    assert_eq!(open.changes(json!({ "kind": "turn", "step": 5 })), second);
    assert_eq!(
        open.changes(json!({ "kind": "session" })),
        [first[0], second[0], second[1], first[1]]
    );
    let beyond = json!({ "replay": open.1, "of": { "kind": "step", "step": 9 } });
    assert_eq!(open.0.ui("changes", beyond), Err("This session has no such step.".into()));
}

#[test]
fn the_sessions_changes_outlast_a_commit_an_amend_and_a_revert() {
    let scratch = Scratch::new();
    let mut session = two_turns(&scratch);
    let fresh = Open::of(&session).changes(json!({ "kind": "session" }));
    for script in [
        "git add -A && git commit -qm work",
        "echo more >> a.txt && git commit -qa --amend -m work",
        "git revert --no-edit HEAD",
    ] {
        session.later(script);
        assert_eq!(Open::of(&session).changes(json!({ "kind": "session" })), fresh, "{script}");
    }
}

#[test]
fn a_text_has_the_lines_of_its_step_and_a_name_that_holds_while_it_does() {
    let scratch = Scratch::new();
    let mut open = Open::of(&two_turns(&scratch));
    let mut at = |played| {
        let text = open.ask("text", json!({ "path": "a.txt", "played": played }));
        json!([text["reliance"], text["since"], text["read"], text["written"]])
    };
    assert_eq!(at(1), json!(["certain", 0, [[2, 5]], []]));
    assert_eq!(at(2), json!(["certain", 2, [], [[10, 11]]]));
    assert_eq!(at(6), json!(["certain", 2, [], []]));
}

#[test]
fn a_text_that_is_known_in_part_has_its_lines_in_place_and_marks_the_gaps() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", &numbered("pear", 9))]);
    session.read_lines("a.txt", 3, 2).later("rm a.txt");
    let text = Open::of(&session).ask("text", json!({ "path": "a.txt", "played": 1 }));
    assert_eq!(
        (&text["reliance"], &text["text"]),
        (&json!("partial"), &json!("⋯\n⋯\npear 3\npear 4\n⋯\n"))
    );
    assert_eq!(text["gaps"], json!([[1, 2], [5, 5]]));
    assert!(text["reason"].as_str().unwrap().contains("does not show all"));
}

#[test]
fn focus_and_touches_stop_at_the_playhead() {
    let scratch = Scratch::new();
    let mut open = Open::of(&two_turns(&scratch));
    assert_eq!(open.ask("focus", json!({ "played": 0 })), json!({ "played": 0 }));
    assert_eq!(
        open.ask("focus", json!({ "played": 3 })),
        json!({ "path": "new.txt", "played": 3 })
    );
    assert_eq!(
        open.ask("focus", json!({ "played": 7 })),
        json!({ "path": "moved.txt", "played": 5 })
    );
    let mut touches = |played| open.ask("touches", json!({ "played": played }))["files"].take();
    assert_eq!(touches(1), json!([{ "path": "a.txt", "touch": "read" }]));
    assert_eq!(touches(2), json!([{ "path": "a.txt", "touch": "edit" }]));
}

#[test]
fn marks_and_places_follow_lines_that_have_shifted_on_disk_and_in_a_buffer() {
    let scratch = Scratch::new();
    let mut session = two_turns(&scratch);
    session.later("printf 'x\\ny\\nz\\n' | cat - a.txt | grep -vx 'pear 3' > t && mv t a.txt");
    let mut open = Open::of(&session);
    let marks = |open: &mut Open, played: u32, on: &str| {
        open.ask("marks", json!({ "path": "a.txt", "played": played, "on": on }))
    };
    assert_eq!(
        marks(&mut open, 2, "playhead"),
        json!({ "read": [[2, 5]], "written": [[10, 11]], "lines": 21 })
    );
    assert_eq!(
        marks(&mut open, 2, "today"),
        json!({ "read": [[5, 7]], "written": [[12, 13]], "lines": 23 })
    );
    assert_eq!(marks(&mut open, 1, "today")["written"], json!([]));

    let unsaved = format!("unsaved\n{}", session.text("a.txt").unwrap());
    let document = json!({ "uri": format!("file://{}/a.txt", session.repo), "languageId": "", "version": 1, "text": unsaved });
    open.0.notify("textDocument/didOpen", json!({ "textDocument": document }));
    assert_eq!(marks(&mut open, 2, "today")["written"], json!([[13, 14]]));
    let placed = open.ask("place", json!({ "path": "a.txt", "played": 2, "lines": [10, 11] }));
    assert_eq!(placed["lines"], json!([13, 14]));
}
