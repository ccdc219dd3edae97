//! Logs that grow as their agents mean them to.

use std::fs;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::viewer::{Viewer, source};
use super::{LOG, go_on, session};
use crate::support::{Client, Listener, Scratch, fixtures, items, recordings, truth};
use crate::trace::logs::{Claude, lines};
use crate::trace::opencode::Writer;

#[test]
fn recordings_appended_in_random_pieces_are_at_each_point_what_one_whole_read_gives() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let mut followed = 0;
    for name in recordings() {
        let (scratch, main) = (Scratch::new(), truth(&name)["log"].as_str().unwrap().to_owned());
        if !main.ends_with(".jsonl") {
            continue;
        }
        let mut unwritten = begin(&scratch, &name, &main);
        let mut source = source(&scratch, &main);
        source["repo"] = json!(fixtures().join("orchard"));
        let mut viewer = Viewer::open(Listener::start(&scratch, &[]), source.clone()).follow();
        let mut reader = Listener::start(&scratch, &[]);
        while !unwritten.is_empty() {
            let which = random.random_range(0..unwritten.len());
            let (log, rest, longest) = &mut unwritten[which];
            let length = random.random_range(1..=*longest).min(rest.len());
            scratch.append(log, rest.drain(..length));
            unwritten.retain(|(_, rest, _)| !rest.is_empty());

            let mut whole = Viewer::open(reader, source.clone());
            let expected = whole.story();
            eprintln!("{name}: {expected}");
            viewer.until(|viewer| viewer.story() == expected);
            reader = whole.client;
        }
        assert!(viewer.header["stepCount"].as_u64() > Some(0), "{name}");
        followed += 1;
    }
    assert!(followed >= 46);
}

/// Writes the main log's first lines, and all that is not one of the session's logs. Gives each
/// log, what is left of it, and its longest piece.
fn begin(scratch: &Scratch, recording: &str, main: &str) -> Vec<(String, Vec<u8>, usize)> {
    let folder = fixtures().join("recorded").join(recording);
    let files = WalkDir::new(folder.join("home")).sort_by_file_name().into_iter();
    let mut logs = vec![];
    for file in files.map(|file| file.unwrap().into_path()).filter(|file| file.is_file()) {
        let path = file.strip_prefix(&folder).unwrap().to_str().unwrap().to_owned();
        let mut bytes = fs::read(&file).unwrap();
        if path == main {
            let lines = bytes.split_inclusive(|byte| *byte == b'\n');
            let head: usize = lines.take(4).map(<[u8]>::len).sum();
            scratch.write(&path, bytes.drain(..head));
        } else if !(path.ends_with(".jsonl") && recording.contains("subagents")) {
            scratch.write(&path, bytes);
            continue;
        }
        let longest = bytes.len() / 3;
        logs.push((path, bytes, longest));
    }
    logs
}

#[test]
fn a_call_runs_until_its_result_comes_and_only_what_changed_is_sent() {
    let scratch = Scratch::new();
    let log = session(&scratch).read("a").read("b");
    scratch.write(LOG, log.text());
    let mut viewer = Viewer::following(&scratch, LOG);
    assert_eq!(viewer.state, "running");

    let log = go_on(&scratch, log, |log| log.call("Bash", json!({ "command": "rm c" })));
    let news = viewer.grow();
    let step = &items(&news["page"]["steps"])[0];
    assert_eq!(
        json!([news["from"], step["outcome"], step["targets"]]),
        json!([2, "running", null])
    );
    let traced = scratch.json(&["trace", LOG]);
    assert_eq!(traced["events"][2]["outcome"], "unknown");

    go_on(&scratch, log, |log| log.result("", false));
    let news = viewer.grow();
    let [step] = items(&news["page"]["steps"]) else { panic!("{news}") };
    let change = &step["targets"][0]["change"];
    assert_eq!(json!([news["from"], step["outcome"], change]), json!([2, "ok", "delete"]));
}

#[test]
fn a_long_log_is_as_if_read_whole_however_far_back_a_record_reaches() {
    let scratch = Scratch::new();
    let mut log = session(&scratch).call("Bash", json!({ "command": "rm c" }));
    scratch.write(LOG, log.text());
    let mut viewer = Viewer::following(&scratch, LOG);
    let late = json!([{ "type": "tool_result", "tool_use_id": "toolu_1", "content": "" }]);
    let churn =
        |log: Claude| (0..150).fold(log, |log, n| log.bash(&format!("touch c n{n}"), "", 0));
    let rounds: [&dyn Fn(Claude) -> Claude; 6] = [
        &churn,
        &|log| churn(log.user("More.").bash("rm a", "", 0)),
        &|log| log.bash("touch a b n1", "", 0),
        &|log| log.user(late.clone()),
        &|log| churn(log.call("Bash", json!({ "command": "sleep 9" }))),
        &|log| log.user("Stop.").bash("cat *", "", 0),
    ];
    for round in rounds {
        log = go_on(&scratch, log, round);
        let whole = Viewer::open(Listener::start(&scratch, &[]), source(&scratch, LOG)).story();
        viewer.until(|viewer| viewer.story() == whole);
    }
    assert!(!viewer.client.all("steps", &viewer.header).to_string().contains("running"));
}

#[test]
fn an_old_log_is_quiet_and_its_abandoned_call_does_not_run() {
    let scratch = Scratch::new();
    let mut log = session(&scratch);
    log.records[0]["timestamp"] = "2020-01-01T00:00:00Z".into();
    log.common["timestamp"] = "2020-01-01T00:00:00Z".into();
    let log = log.call("Bash", json!({ "command": "sleep 9" }));
    scratch.write(LOG, log.text());
    let mut viewer = Viewer::following(&scratch, LOG);
    assert_eq!(viewer.state, "quiet");

    go_on(&scratch, log, |log| log.user("Again.").read("a"));
    viewer.shows(&["sleep 9 unknown", "a ok"]);
    assert_eq!(viewer.state, "running");
}

#[test]
fn new_files_take_spare_lots_and_nothing_else_moves() {
    let scratch = Scratch::new();
    let log = session(&scratch).read("a");
    scratch.write(LOG, log.text());
    let mut viewer = Viewer::following(&scratch, LOG);
    let before = viewer.client.map(&viewer.header);

    let new: Vec<_> = (0..40).map(|n| format!("{}n{n}", ["", "deep/er/"][n % 2])).collect();
    let write = |path: &String| json!({ "file_path": scratch.write(&format!("r/{path}"), "1\n2\n"), "content": "1\n2\n" });
    go_on(&scratch, log, |log| {
        new.iter().fold(log, |log, path| log.call("Write", write(path)).result("Created.", false))
    });
    viewer.until(|viewer| viewer.header["lotCount"] == 43);
    let after = viewer.client.map(&viewer.header);
    let (old, added) = items(&after).split_at(3);
    assert_eq!(old, items(&before));
    assert!(added.iter().all(|lot| lot["lines"] == 2 && lot["ghost"] == false));
    let mut places: Vec<_> = items(&after).iter().map(|lot| json!([lot["x"], lot["z"]])).collect();
    places.sort_by_key(Value::to_string);
    places.dedup();
    assert_eq!(places.len(), 43);
}

#[test]
fn opencodes_rows_are_followed_through_its_wal() {
    let scratch = Scratch::new();
    let store = scratch.recording("opencode/interrupted");
    let writer = Writer::new(&store, "opencode/interrupted");
    let mut viewer = Viewer::following(&scratch, &store);
    let known = viewer.header["stepCount"].as_u64().unwrap() as usize;

    for (status, change) in [("running", Value::Null), ("completed", json!("delete"))] {
        writer.remove("m1", "a", status);
        viewer.until(|viewer| {
            let step = &viewer.story()["steps"][known];
            step["summary"] == "rm a" && step["targets"][0]["change"] == change
        });
    }
}

#[test]
fn copilot_chat_is_followed_as_it_appends_changes_and_rewrites_its_file() {
    let scratch = Scratch::new();
    let request = |file: &str| {
        let message = json!({ "uris": { "f": { "path": format!("/r/{file}") } } });
        let read = json!({ "kind": "toolInvocationSerialized", "toolId": "copilot_readFile", "invocationMessage": message });
        json!({ "message": { "text": "Read." }, "response": [read] })
    };
    let whole = |files: &[&str]| {
        let requests: Vec<_> = files.iter().map(|file| request(file)).collect();
        lines(&[json!({ "kind": 0, "v": { "sessionId": "v", "requests": requests } })])
    };
    let log = scratch.write("chatSessions/v.jsonl", whole(&["a"]));
    let mut viewer = Viewer::following(&scratch, &log);

    scratch.append(&log, lines(&[json!({ "kind": 2, "k": ["requests"], "v": [request("b")] })]));
    viewer.until(|viewer| viewer.header["stepCount"] == 2);
    fs::rename(scratch.write("chatSessions/v.tmp", whole(&["a", "b", "c"])), &log).unwrap();
    viewer.until(|viewer| viewer.header["stepCount"] == 3);
    scratch.write(&log, whole(&["d"]));
    viewer.until(|viewer| viewer.header["stepCount"] == 1);
    assert_eq!(viewer.story()["steps"][0]["targets"][0]["file"][1], "d");
}
