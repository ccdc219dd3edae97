use serde_json::{Value, json};

use crate::support::{Client, Editor, Scratch, column, fixtures, items};

#[test]
fn the_steps_and_marks_are_the_traces_on_the_map() {
    let scratch = Scratch::new();
    let log = scratch.recording("claude/showcase");
    let repo = scratch.copy(&fixtures().join("orchard"), "orchard");
    let trace = scratch.json(&["trace", &log, "--repo", &repo]);
    let threads: Vec<_> = [&trace].into_iter().chain(items(&trace["agents"])).collect();
    let mut editor = Editor::start(&scratch, &[]);
    let header = editor.ui("open", json!({ "kind": "log", "path": log, "repo": repo })).unwrap();
    let (map, run) = (editor.map(&header), editor.all("steps", &header));
    let index = |number: &Value| number.as_u64().unwrap() as usize;

    assert_eq!((items(&header["agents"]).len(), &header["agents"][2]["parent"]), (3, &json!(0)));
    assert_eq!(items(&run["steps"]).len(), items(&trace["order"]).len());
    for (step, place) in items(&run["steps"]).iter().zip(items(&trace["order"])) {
        let agent = index(&step["agent"]);
        assert_eq!(
            (&header["agents"][agent]["id"], &step["seq"]),
            (&place["agent"], &place["seq"])
        );
        let event = &threads[agent]["events"][index(&step["seq"])];
        let targets = step["targets"].as_array().into_iter().flatten();
        let paths: Vec<_> = targets.map(|target| &map[index(&target["file"])]["path"]).collect();
        assert_eq!(paths, column(&event["targets"], "path"));
    }
    let marks: usize = threads.iter().map(|thread| items(&thread["marks"]).len()).sum();
    assert_eq!(items(&run["marks"]).len(), marks);
    for mark in items(&run["marks"]) {
        let own = &threads[index(&mark["agent"])]["marks"][index(&mark["index"])];
        let step = &run["steps"][index(&mark["step"])];
        assert_eq!(mark["kind"], own["type"]);
        assert_eq!((&step["agent"], &step["seq"]), (&mark["agent"], &own["seq"]));
    }
}

#[test]
fn files_that_the_listing_lacks_join_the_map_and_move_nothing() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["src/a.rs", "src/b.rs", "README.md", "out/built.js"]);
    scratch.write("repo/.gitignore", "out/\n");
    let touched = ["src/a.rs", "src/deleted.rs", "out/built.js", "old/deep/c.rs"];
    let log = scratch.log_of_reads("log.jsonl", &repo, &touched);
    let mut editor = Editor::start(&scratch, &[&repo]);
    let plain = editor.ui("open", json!({ "kind": "map", "repo": repo })).unwrap();
    let replay = editor.open_log(&log);
    let (plain, replay) = (editor.map(&plain), editor.map(&replay));

    let (listed, added) = items(&replay).split_at(4);
    assert_eq!(listed, items(&plain));
    let added: Value =
        added.iter().map(|lot| json!([lot["path"], lot["ghost"], lot["lines"]])).collect();
    let expected = json!([
        ["old/deep/c.rs", true, 7],
        ["out/built.js", false, 1],
        ["src/deleted.rs", true, 7]
    ]);
    assert_eq!(added, expected);
}

#[test]
fn a_long_session_comes_in_pages_of_short_numbers() {
    let scratch = Scratch::new();
    let files: Vec<_> = (0..10_001).map(|index| format!("d{index:05}/a.rs")).collect();
    let mut editor = Editor::start(&scratch, &[]);
    let header = editor.open_log(&scratch.log_of_reads("log.jsonl", "/gone", &files));
    assert_eq!(column(&editor.map(&header), "path"), files);
    let (lots, run) = (editor.all("lots", &header), editor.all("steps", &header));
    assert!(items(&lots["x"]).iter().all(|x| x.to_string().len() <= "-100.25".len()));
    assert!(lots["pages"] != 1 && run["pages"] != 1);
    assert!(items(&run["steps"]).iter().map(|step| step["seq"].as_u64().unwrap()).eq(0..10_001));
    assert_eq!(items(&run["marks"]).len(), 1);
    let beyond = editor.ui("steps", json!({ "replay": header["replay"], "offset": u32::MAX }));
    assert_eq!(beyond, Ok(json!({ "steps": [], "marks": [] })));
}

#[test]
fn texts_are_fetched_on_demand_until_the_replay_is_closed() {
    let scratch = Scratch::new();
    let mut editor = Editor::start(&scratch, &[]);
    let header = editor.open_log(&scratch.log_of_reads("log.jsonl", "/gone", &["a.rs"]));
    let replay = &header["replay"];
    let prompt = editor.ui("prompt", json!({ "replay": replay, "agent": 0, "index": 0 }));
    assert_eq!(prompt, Ok(json!({ "text": "Look around." })));
    let step = |agent, seq| json!({ "replay": replay, "agent": agent, "seq": seq });
    assert!(editor.ui("step", step(0, 0)).unwrap()["input"].as_str().unwrap().contains("a.rs"));
    assert!(editor.ui("step", step(0, 1)).is_err() && editor.ui("step", step(1, 0)).is_err());
    editor.ui("close", json!({ "replay": replay })).unwrap();
    assert_eq!(editor.ui("step", step(0, 0)).unwrap_err(), "This replay is no longer open.");
}

#[test]
fn an_empty_folder_is_an_empty_map() {
    let scratch = Scratch::new();
    let mut editor = Editor::start(&scratch, &[]);
    let header = editor.ui("open", json!({ "kind": "map", "repo": scratch.path("home") })).unwrap();
    assert_eq!((editor.map(&header), &header["dirCount"]), (json!([]), &json!(1)));
    assert_eq!(
        (&header["agents"], &editor.all("steps", &header)["steps"]),
        (&json!([]), &json!([]))
    );
}
