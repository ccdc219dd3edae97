//! Logs that the real agents wrote, each beside the truth of what happened.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{optional, sessions_in};
use crate::support::{Client, Editor, Scratch, column, fixtures, items, recordings, truth};

#[test]
fn every_trace_is_its_truth() {
    let orchard = fixtures().join("orchard");
    for name in recordings() {
        let (scratch, truth) = (Scratch::new(), truth(&name));
        let log = scratch.recording(&name);
        let mut arguments = vec!["trace", &log, "--repo", orchard.to_str().unwrap()];
        arguments.extend(truth["session_id"].as_str().into_iter().flat_map(|id| ["--session", id]));
        let trace = scratch.json(&arguments);

        let counts = ["userTurns", "compactions"].map(|count| &trace["stats"][count]);
        assert_eq!(counts, [&truth["user_turns"], &truth["compactions"]], "{name}");
        assert_eq!(trace["problems"], json!([]), "{name}");
        compare_steps(&name, &trace, &truth, &truth);
        compare_subagents(&name, &trace, &truth);
        compare_outside(&name, &trace, &truth);
        compare_tokens(&name, &trace, &truth);
        let edited = texts(&truth["edited"]);
        for event in items(&trace["events"]) {
            let is_real = |path: &&str| orchard.join(path).is_file() || edited.contains(path);
            assert!(touched(event, "hit").iter().all(is_real), "{name}: {event}");
        }
    }
}

#[test]
fn every_recording_is_listed_without_its_subagents_and_gives_each_steps_detail() {
    for name in recordings() {
        let (scratch, truth) = (Scratch::new(), truth(&name));
        let log = scratch.recording(&name);
        let sessions = sessions_in(&scratch);
        let listed = column(&sessions, "path");
        assert_eq!(listed.len(), if name.ends_with("forked") { 2 } else { 1 }, "{name}");
        let session = &sessions[listed.iter().position(|path| *path == log).unwrap()];
        assert_eq!(session["cwd"], "/home/dev/orchard", "{name}");
        assert!(session["title"].is_string(), "{name}");

        let mut editor = Editor::start(&scratch, &[]);
        let source = json!({ "kind": "log", "path": log, "session": truth["session_id"] });
        let header = editor.ui("open", source).unwrap();
        let run = editor.all("steps", &header);
        for step in items(&run["steps"]) {
            let place =
                json!({ "replay": header["replay"], "agent": step["agent"], "seq": step["seq"] });
            let detail = editor.ui("step", place).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_ne!(detail["input"], "", "{name}: {step}");
            let is_placed = |target: &Value| !target["splices"].is_null();
            let by_shell = step["tool"].as_str().unwrap().to_lowercase().contains("bash");
            if optional(&step["targets"]).iter().any(is_placed) && !by_shell {
                assert!(detail["diffs"][0]["hunks"].as_str().unwrap().starts_with("@@"), "{name}");
            }
        }
        for mark in items(&run["marks"]).iter().filter(|mark| mark["kind"] == "user-message") {
            let place = json!({ "replay": header["replay"], "agent": mark["agent"], "index": mark["index"] });
            let prompt = editor.ui("prompt", place).unwrap();
            let first_word = mark["note"].as_str().unwrap().split(' ').next().unwrap();
            assert!(prompt["text"].as_str().unwrap().starts_with(first_word), "{name}: {prompt}");
        }
    }
}

fn compare_steps(name: &str, agent: &Value, thread: &Value, truth: &Value) {
    let events = items(&agent["events"]);
    assert_eq!(events.len(), items(&thread["steps"]).len(), "{name}");
    for (event, step) in events.iter().zip(items(&thread["steps"])) {
        let place = format!("{name}: {event} against {step}");
        for touch in ["read", "edit"] {
            assert_eq!(touched(event, touch), texts(&step[touch]), "{place}");
        }
        let lit = column(&event["targets"], "path").into_iter().collect();
        assert!(texts(&step["hits"]).is_subset(&lit), "{place}");
        assert_eq!(event["isError"] == true, step["fails"] == true, "{place}");
        if step["interrupted"] == true {
            // The other agents' logs just stop.
            let says_so = truth["agent"] == "claude" || truth["agent"] == "codex";
            assert_eq!(
                event["outcome"],
                if says_so { "interrupted" } else { "unknown" },
                "{place}"
            );
        }
        if !truth["after"].is_null() {
            assert_eq!(event["check"], step["check"], "{place}");
        }
        for (path, lines) in step["lines"].as_object().into_iter().flatten() {
            let is_it = |target: &&Value| target["path"] == *path && target["touch"] == "read";
            assert_eq!(
                items(&event["targets"]).iter().find(is_it).unwrap()["lines"],
                *lines,
                "{place}"
            );
        }
    }
}

fn compare_subagents(name: &str, trace: &Value, truth: &Value) {
    let (agents, threads) = (items(&trace["agents"]), items(&truth["subagents"]));
    assert_eq!(agents.len(), threads.len(), "{name}");
    for agent in agents {
        let id = agent["id"].as_str().unwrap();
        let is_it = |thread: &&Value| {
            thread["session_id"] == id || thread["log"].as_str().unwrap().contains(id)
        };
        compare_steps(name, agent, threads.iter().find(is_it).unwrap(), truth);
        let parent =
            agents.iter().find(|parent| parent["id"] == agent["parentId"]).unwrap_or(trace);
        let launch = json!([agent["launchSeq"], "subagent"]);
        let mut marks =
            items(&parent["marks"]).iter().map(|mark| json!([mark["seq"], mark["type"]]));
        assert!(marks.any(|mark| mark == launch), "{name}: {id}");
    }
}

fn compare_outside(name: &str, trace: &Value, truth: &Value) {
    for (touch, field) in [("read", "outside_read"), ("edit", "outside_edited")] {
        let outside = items(&trace["events"]).iter().flat_map(|event| optional(&event["outside"]));
        let paths = outside
            .filter(|file| file["touch"] == touch)
            .map(|file| file["path"].as_str().unwrap());
        assert!(texts(&truth[field]).is_subset(&paths.collect()), "{name}: {field}");
    }
}

fn compare_tokens(name: &str, trace: &Value, truth: &Value) {
    let (found, reported) = (&trace["stats"]["tokens"], &truth["tokens_reported"]);
    // Only these two log the request that compacts, and a fork's truth leaves out what it copied.
    let logs_compaction = truth["agent"] == "codex" || truth["agent"] == "opencode";
    let lacks_last_reply = name == "opencode/interrupted";
    if (truth["compactions"] == 0 || logs_compaction)
        && !name.ends_with("forked")
        && !lacks_last_reply
    {
        let expected = ["input_with_cached", "cached", "output"].map(|count| &reported[count]);
        assert_eq!(["input", "cached", "output"].map(|count| &found[count]), expected, "{name}");
    }
}

fn touched<'a>(event: &'a Value, touch: &str) -> BTreeSet<&'a str> {
    let targets = items(&event["targets"]).iter().filter(|target| target["touch"] == touch);
    targets.map(|target| target["path"].as_str().unwrap()).collect()
}

fn texts(list: &Value) -> BTreeSet<&str> {
    optional(list).iter().map(|text| text.as_str().unwrap()).collect()
}
