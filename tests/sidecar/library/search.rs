use serde_json::{Value, json};

use super::{found, ids, session, text_query};
use crate::support::{Client, Listener, Scratch, complaint_of, items, recordings, truth};
use crate::trace::logs::{Claude, with};

fn says(log: Claude, text: &str) -> Claude {
    let content = json!([{ "type": "text", "text": text }]);
    log.record(json!({ "type": "assistant", "message": { "content": content } }))
}

fn search(client: &mut Listener, params: Value) -> Vec<Value> {
    items(&client.ui("search", params).unwrap()["sessions"]).to_vec()
}

#[test]
fn prompts_words_commands_and_paths_lead_to_their_steps() {
    let scratch = Scratch::new();
    session(&scratch, ("s", "/r", 1), |log| {
        let log = log.user("Start.").read("/r/docs/品种/quince.md");
        let log =
            says(log.user("Now mend the\n  Greengage cart. 修复购物车"), "The medlar is ripe.");
        log.bash("make\ndamson --all", "only in an output", 0).edit("/r/b")
    });
    let cases = [
        ("the greengage", "prompt", "#1"),
        ("购物", "prompt", "#1"),
        ("车", "prompt", "#1"),
        ("MEDLAR", "words", "#1"),
        ("damson --a", "command", "#1"),
        ("品种/qui", "path", "#0"),
    ];
    for (query, source, step) in cases {
        let sessions = scratch.json(&["sessions", "--json", "--search", query]);
        let found = &sessions[0]["matches"][0];
        assert_eq!([&found["source"], &found["at"]], [source, step], "{query}");
        assert!(found["text"].as_str().unwrap().to_lowercase().contains(&query.to_lowercase()));
    }
    for absent in ["only in an output", "cart the", "Start. Now", "购车"] {
        assert_eq!(found(&scratch, absent), [""; 0], "{absent}");
    }
}

#[test]
fn a_query_is_text_and_never_syntax() {
    let scratch = Scratch::new();
    let texts = [
        "fig OR lime",
        "\"fig",
        "fig\"\"x",
        "fi*g",
        "NEAR(a b)",
        "text: x",
        "-fig",
        "100%",
        "a_c",
        "f.g",
        "^fig",
        "'; DROP TABLE logs; --",
        "\\d",
        "{a}",
        "ÉCLAIR",
        "🍎",
        "İstanbul",
        "ΟΔΟΣ",
    ];
    session(&scratch, ("decoy", "/r", 1), |log| log.user("fig lime abc 1000 a b 7"));
    for (index, text) in texts.iter().enumerate() {
        session(&scratch, (&format!("s{index}"), "/r", 2), |log| {
            log.user("Go.").user(format!("so {text} so"))
        });
    }
    for (index, text) in texts.iter().enumerate() {
        assert_eq!(found(&scratch, text), [format!("s{index}")], "{text}");
    }
    assert_eq!([found(&scratch, "éclair"), found(&scratch, "οδος")], [["s14"], ["s17"]]);
    assert!(complaint_of(scratch.run(&["sessions", "--search", " "])).contains("some text"));
    assert!(complaint_of(scratch.run(&["sessions", "--search", &"a".repeat(501)])).contains("500"));
}

#[test]
fn every_recording_is_found_by_the_files_that_it_edited_at_a_step_that_did() {
    for name in recordings() {
        let (scratch, truth) = (Scratch::new(), truth(&name));
        let Some(edited) = truth["edited"][0].as_str() else { continue };
        let log = scratch.recording(&name);
        let mut client = Listener::start(&scratch, &[]);
        let file =
            json!({ "query": { "kind": "file", "file": format!("/home/dev/orchard/{edited}") } });
        let by_file = search(&mut client, file);
        let own = |found: &&Value| found["session"]["path"] == log;
        let found = &by_file.iter().find(own).unwrap_or_else(|| panic!("{name}"))["matches"][0];
        assert!(search(&mut client, text_query(edited)).iter().any(|found| own(&found)), "{name}");

        let trace = scratch.json(&["trace", &log]);
        let [agent, seq] = ["agent", "seq"].map(|n| found["step"][n].as_u64().unwrap() as usize);
        let thread = agent.checked_sub(1).map_or(&trace, |index| &trace["agents"][index]);
        let mut targets = items(&thread["events"][seq]["targets"]).iter();
        assert!(targets.any(|own| own["path"] == edited && own["touch"] == "edit"), "{name}");
    }
}

#[test]
fn a_file_is_the_same_in_each_worktree_and_a_failed_edit_does_not_touch_it() {
    let scratch = Scratch::new();
    let main = scratch.repository("main", &["a"]);
    let (file, side) = (format!("{main}/a"), format!("{main}/.claude/worktrees/side"));
    session(&scratch, ("read", &main, 4), |log| log.user("Go.").read(&file));
    session(&scratch, ("edit", &side, 3), |log| log.user("Go.").edit(&format!("{side}/a")));
    session(&scratch, ("other", "/else", 2), |log| log.user("Go.").edit("/else/a"));
    session(&scratch, ("failed", &main, 1), |log| {
        log.user("Go.").call("Edit", json!({ "file_path": file })).result("No.", true)
    });
    let query = json!({ "query": { "kind": "file", "file": file } });
    let found = search(&mut Listener::start(&scratch, &[]), query);
    let found = found.iter().map(|own| json!([own["session"]["id"], own["matches"][0]["touch"]]));
    assert_eq!(json!(found.collect::<Vec<_>>()), json!([["read", "read"], ["edit", "edit"]]));
}

#[test]
fn results_put_the_workspace_first_and_obey_the_filters() {
    let scratch = Scratch::new();
    scratch.recording("codex/bugfix");
    session(&scratch, ("here", "/here", 1), |log| log.user("Run the test."));
    session(&scratch, ("there", "/there", 9), |log| log.user("Run the test."));
    let mut client = Listener::start(&scratch, &["/here"]);
    let mut filtered = |filter: Value| {
        let found = search(&mut client, with(text_query("test"), filter));
        ids(&found.into_iter().map(|mut found| found["session"].take()).collect())
    };
    assert_eq!(filtered(json!({})).len(), 3);
    assert_eq!(filtered(json!({ "harness": "claude-code" })), ["here", "there"]);
    assert_eq!(filtered(json!({ "repository": "/there" })), ["there"]);
    let fifth_of_january = 1_767_571_200_000_u64;
    assert_eq!(filtered(json!({ "harness": "claude-code", "since": fifth_of_january })), ["there"]);
}

#[test]
fn a_search_sees_a_log_as_it_is_now() {
    let scratch = Scratch::new();
    let log = session(&scratch, ("s", "/r", 1), |log| log.user("Go.").user("An apple."));
    assert_eq!(found(&scratch, "apple"), ["s"]);
    session(&scratch, ("s", "/r", 1), |log| log.user("Go.").user("A cherry."));
    assert_eq!([found(&scratch, "apple").len(), found(&scratch, "cherry").len()], [0, 1]);

    let mut helper = Claude::new("/r");
    helper.common = with(helper.common, json!({ "isSidechain": true, "agentId": "h" }));
    let helper = helper.user("Help.").bash("peel banana", "", 0);
    let helpers_log =
        scratch.write("home/.claude/projects/-r/s/subagents/agent-h.jsonl", helper.text());
    session(&scratch, ("s", "/r", 1), |log| {
        log.user("Go.").call("Agent", json!({ "prompt": "Help." }))
    });
    let matches = &scratch.json(&["sessions", "--json", "--search", "banana"])[0]["matches"];
    assert_eq!(matches[0]["at"], "#a1.0");
    scratch.write(&helpers_log, helper.bash("slice mango", "", 0).text());
    assert_eq!(found(&scratch, "mango"), ["s"]);

    std::fs::remove_file(log).unwrap();
    assert_eq!(found(&scratch, "mango"), [""; 0]);
}
