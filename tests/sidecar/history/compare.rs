//! Two sessions of different agents on one task, each in a clone of its own.

use serde_json::{Value, json};

use super::dialects::Agent;
use super::numbered;
use super::rehearsal::Rehearsal;
use crate::support::{Client, Editor, Scratch, complaint_of, items, text, truth};

fn rivals(scratch: &Scratch) -> [Rehearsal<'_>; 2] {
    let pears = numbered("pear", 9);
    let files = [
        ("a.txt", &*pears),
        ("same.txt", "x\n"),
        ("notes.md", "notes\n"),
        ("idle.txt", "idle\n"),
        ("Makefile", "test:\n\t@grep -q plum a.txt\n"),
    ];
    let mut left = Rehearsal::new(scratch, Agent::Claude, &files);
    left.commit()
        .later("git clone -q . ../clone && find ../clone -type f -exec touch -t 202001010000 {} +");
    let mut right = left.next_in("clone", Agent::Codex, "two");
    left.read("notes.md")
        .edit("a.txt", "pear 5", "plum")
        .edit("same.txt", "x", "y")
        .write("left.txt", "new\n")
        .bash("make test");
    right
        .edit("a.txt", "pear 5", "fig")
        .bash("make test")
        .edit("same.txt", "x", "y")
        .bash("rm notes.md");
    [left, right]
}

fn source(session: &Rehearsal) -> Value {
    json!({ "kind": "log", "path": session.log() })
}

/// Each as `path left-touch right-touch ending`.
fn told(files: &Value) -> Vec<String> {
    let told = |file: &Value| {
        let words =
            [&file["path"], &file["left"]["touch"], &file["right"]["touch"], &file["ending"]];
        words.map(|word| word.as_str().unwrap_or("-")).join(" ")
    };
    items(files).iter().map(told).collect()
}

const FILES: [&str; 4] = [
    "a.txt edit edit different",
    "left.txt edit - probably-different",
    "notes.md read edit different",
    "same.txt edit edit same",
];

#[test]
fn json_has_the_files_the_figures_and_the_diffs() {
    let scratch = Scratch::new();
    let [left, right] = rivals(&scratch);
    let comparison = scratch.json(&["compare", &left.log(), &right.log(), "--json"]);
    assert_eq!(told(&comparison["files"]), FILES);
    let figures = |side: &str| {
        let names = [
            "steps",
            "edited",
            "read",
            "stepsBeforeFirstEdit",
            "checksPassed",
            "checksFailed",
            "stillFailing",
            "seconds",
        ];
        json!(names.map(|name| &comparison[side]["figures"][name]))
    };
    assert_eq!(figures("left"), json!([5, 3, 1, 1, 1, 0, 0, 50]));
    assert_eq!(figures("right"), json!([4, 3, 0, 0, 0, 1, 1, 50]));
    let diffs = &comparison["diffs"];
    assert_eq!(crate::support::column(diffs, "path"), ["a.txt", "left.txt", "notes.md"]);
    assert_eq!(
        diffs[0]["hunks"],
        "@@ -2,7 +2,7 @@\n pear 2\n pear 3\n pear 4\n-plum\n+fig\n pear 6\n pear 7\n pear 8\n"
    );
    assert_eq!(diffs[2]["right"]["absent"], true);
}

#[test]
fn the_report_is_readable_and_inert() {
    let scratch = Scratch::new();
    let [mut left, right] = rivals(&scratch);
    left.write("\u{1b}[2J.txt", "\u{1b}]0;title\u{7}\n");
    let report = |flags: &[&str]| {
        let output = scratch.run(&[&["compare", &left.log(), &right.log()], flags].concat());
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
        text(&output.stdout).to_owned()
    };
    let whole = report(&[]);
    let words = whole.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    for part in [
        "Left Tend the orchard.\n Claude Code,",
        "Steps 6 4\n",
        "Touched by both: 3\n edited edited a.txt (ends differently)\n",
        "Touched by only the right: 0\n",
        "--- left/notes.md\n+++ /dev/null\n@@ -1 +0,0 @@\n-notes\n",
        "The right text is not certain.",
    ] {
        assert!(words.contains(part), "{part} is not in\n{whole}");
    }
    assert!(!whole.contains(['\u{1b}', '\u{7}']));
    assert!(!report(&["--no-diff"]).contains("@@"));
}

#[test]
fn todays_file_does_not_make_two_unknown_texts_the_same() {
    let scratch = Scratch::new();
    let mut left = Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", "b\na\n")]);
    left.bash("sort -o a.txt a.txt");
    let mut right = left.next(Agent::Codex, "two");
    right.bash("sort -r -o a.txt a.txt");
    let comparison = scratch.json(&["compare", &left.log(), &right.log(), "--json"]);
    let diff = &comparison["diffs"][0];
    assert_eq!(
        json!([
            diff["likeness"],
            diff["left"]["reliance"],
            diff["right"]["reliance"],
            diff["hunks"]
        ]),
        json!(["unknown", "unknown", "certain", ""])
    );
    let report = scratch.run(&["compare", &left.log(), &right.log()]).stdout;
    assert!(text(&report).contains("a.txt  (ending not known)"), "{}", text(&report));
    assert!(text(&report).ends_with("--json gives the reasons.\n"));
}

#[test]
fn with_no_git_one_session_starts_from_what_the_other_found() {
    let scratch = Scratch::new();
    let pears = numbered("pear", 9);
    let mut left = Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", &pears)]);
    let mut right = left.next_in("copy", Agent::Codex, "two");
    right.meddle("a.txt", &pears);
    left.edit("a.txt", "pear 5", "plum");
    right.edit("a.txt", "pear 5", "fig").write("new.txt", "quince\n").later("rm a.txt new.txt");
    let comparison = scratch.json(&["compare", &left.log(), &right.log(), "--json"]);
    assert_eq!(
        told(&comparison["files"]),
        ["a.txt edit edit probably-different", "new.txt - edit probably-different"]
    );
    let [edited, created] = [0, 1].map(|at| &comparison["diffs"][at]);
    assert!(edited["hunks"].as_str().unwrap().contains(" pear 4\n-plum\n+fig\n pear 6\n"));
    assert!(edited["right"]["reason"].as_str().unwrap().contains("the other session found"));
    assert_eq!(created["hunks"], "@@ -0,0 +1 @@\n+quince\n");
}

#[test]
fn an_edit_is_not_replayed_onto_what_a_later_session_found_in_the_same_folder() {
    let scratch = Scratch::new();
    let mut left = Rehearsal::new(&scratch, Agent::Claude, &[("a.txt", "pear\n")]);
    left.bash("sed -i 's/pear/pears/' a.txt");
    let mut right = left.next(Agent::Claude, "two");
    right.edit("a.txt", "pears", "figs");
    let comparison = scratch.json(&["compare", &left.log(), &right.log(), "--json"]);
    assert_eq!(told(&comparison["files"]), ["a.txt edit edit unknown"]);
}

#[test]
fn two_replays_share_one_map() {
    let scratch = Scratch::new();
    let [left, mut right] = rivals(&scratch);
    right.write("deep/right.txt", "new\n");
    let mut editor = Editor::start(&scratch, &[]);
    let opened =
        editor.ui("compare", json!({ "left": source(&left), "right": source(&right) })).unwrap();
    let [left, right] = ["left", "right"].map(|side| &opened[side]["header"]);
    let map = editor.map(left);
    assert_eq!(map, editor.map(right));
    let paths = crate::support::column(&map, "path");
    assert!(
        ["idle.txt", "left.txt", "deep/right.txt"].iter().all(|path| paths.contains(path)),
        "{paths:?}"
    );
    let mut first_edit = |header| {
        let steps = editor.all("steps", header)["steps"].take();
        let edit = items(&steps).iter().find(|step| step["action"] == "edit").unwrap();
        paths[edit["targets"][0]["file"].as_u64().unwrap() as usize]
    };
    assert_eq!([first_edit(left), first_edit(right)], ["a.txt"; 2]);

    let pair =
        json!({ "left": left["replay"], "right": right["replay"], "offset": 0, "path": "a.txt" });
    let files = told(&editor.ui("comparedFiles", pair.clone()).unwrap()["files"]);
    assert_eq!(
        files,
        [FILES[0], "deep/right.txt - edit probably-different", FILES[1], FILES[2], FILES[3]]
    );
    let diff = editor.ui("finalDiff", pair.clone()).unwrap();
    assert!(diff["hunks"].as_str().unwrap().contains("-plum\n+fig\n"));
    let spot = crate::trace::logs::with(
        diff["right"]["spot"].clone(),
        json!({ "replay": right["replay"] }),
    );
    assert!(editor.ui("text", spot).unwrap()["text"].as_str().unwrap().contains("fig"));
    editor.ui("close", json!({ "replay": right["replay"] })).unwrap();
    assert_eq!(editor.ui("finalDiff", pair), Err("This replay is no longer open.".into()));
}

#[test]
fn with_no_repository_the_map_has_what_either_touched() {
    let scratch = Scratch::new();
    let names = ["claude/bugfix", "gemini/shell"];
    let [left, right] = names.map(|name| json!({ "kind": "log", "path": scratch.recording(name) }));
    let mut editor = Editor::start(&scratch, &[]);
    let opened = editor.ui("compare", json!({ "left": left, "right": right })).unwrap();
    let map = editor.map(&opened["left"]["header"]);
    assert_eq!(map, editor.map(&opened["right"]["header"]));
    for path in names.iter().flat_map(|name| items(&truth(name)["edited"]).to_vec()) {
        assert!(items(&map).iter().any(|lot| lot["path"] == path), "{path}");
    }
    let map = json!({ "kind": "map", "repo": scratch.path("home") });
    assert_eq!(
        editor.ui("compare", json!({ "left": left, "right": map })),
        Err("Only sessions can be compared.".into())
    );
}

#[test]
fn each_side_takes_its_own_session_and_repository() {
    let scratch = Scratch::new();
    let (log, store) = (scratch.recording("claude/bugfix"), scratch.recording("opencode/bugfix"));
    let id = truth("opencode/bugfix")["session_id"].take();
    let id = id.as_str().unwrap();
    let [one, two] = ["one", "two"].map(|name| scratch.repository(name, &[]));
    let sides = |flags: &[&str]| {
        let found = scratch.json(&[&["compare", &log, &store, "--json"], flags].concat());
        json!([
            found["left"]["root"]["path"],
            found["right"]["root"]["path"],
            found["right"]["session"]["id"]
        ])
    };
    assert_eq!(sides(&["--repo", &one, "--session", id]), json!([one, one, id]));
    assert_eq!(sides(&["--repo", &one, "--repo", &two]), json!([one, two, id]));
    let complaint = complaint_of(scratch.run(&[
        "compare",
        &store,
        &store,
        "--session",
        id,
        "--session",
        "absent",
    ]));
    assert!(complaint.contains("absent"), "{complaint}");
    assert!(
        complaint_of(scratch.run(&["compare", &log, "missing.jsonl"])).contains("missing.jsonl")
    );
}
