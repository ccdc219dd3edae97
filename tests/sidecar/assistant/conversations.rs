use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{Case, Endpoint, Page, Reply};
use crate::support::{Rpc, column, eventually, fixtures};

fn stored_files(case: &Case) -> Vec<PathBuf> {
    let all = WalkDir::new(case.scratch.path("home/.local/share/nightwalk")).sort_by_file_name();
    let files = all.into_iter().flatten().map(|entry| entry.into_path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "json")).collect()
}

fn exchanges(page: &mut Page) -> Value {
    page.call("conversation", json!({})).unwrap()["exchanges"].take()
}

fn wait_for_words(page: &mut Page, words: &str) -> Value {
    page.wait_for(|message| message["params"]["blocks"].to_string().contains(words))
}

#[test]
fn stop_closes_the_request_and_keeps_the_start_for_the_next_question() {
    let start =
        Reply::stream().delta(json!({ "reasoning": "Hm.", "content": "See [README.md](jump)" }));
    let (case, endpoint) = (Case::showcase(), Endpoint::new([start.held(), Reply::says("More.")]));
    let mut page = case.page(&endpoint);
    page.start("ask", json!({}));
    assert_eq!(wait_for_words(&mut page, "\"button\"")["params"]["reasoning"], "Hm.");
    assert!(page.call("deleteConversation", json!({})).unwrap_err().contains("Stop"));
    page.start("stop", json!({}));
    let replies = [(); 2].map(|()| page.wait_for(|message| message["id"].is_string()));
    assert!(
        replies.iter().any(|reply| reply["result"]["ending"]["kind"] == "stopped"),
        "{replies:?}"
    );
    eventually(|| endpoint.heard()[0].closed.then_some(()));

    let mut reloaded = case.page(&endpoint);
    assert_eq!(reloaded.call("assistant", json!({})).unwrap()["conversations"][0]["title"], "Why?");
    reloaded.ask(json!({ "text": "Go on." }));
    assert_eq!(
        column(&endpoint.body(1)["messages"], "content")[1..3],
        ["Why?", "See [README.md](jump)"]
    );
    let exported = reloaded.call("exportConversation", json!({})).unwrap();
    assert!(
        exported["markdown"]
            .as_str()
            .unwrap()
            .contains("See README.md\n\n*Stopped.*\n\n## You\n\nGo on.")
    );
    reloaded.call("deleteConversation", json!({})).unwrap();
    assert!(stored_files(&case).is_empty());
}

#[test]
fn a_question_outlives_a_killed_sidecar() {
    let (case, endpoint) = (Case::showcase(), Endpoint::new([Reply::stream().held()]));
    let mut page = case.page(&endpoint);
    page.start("ask", json!({}));
    eventually(|| endpoint.heard().pop());
    drop(page);
    let kept = &exchanges(&mut case.page(&endpoint))[0];
    assert_eq!((&kept["question"], &kept["ending"]["kind"]), (&json!("Why?"), &json!("stopped")));
}

#[test]
fn an_answer_on_its_way_outlives_a_kill_and_an_editor_that_leaves() {
    let start = Reply::stream().delta(json!({ "content": "So far" })).held();
    for is_killed in [true, false] {
        let (case, endpoint) = (Case::showcase(), Endpoint::new([start.clone()]));
        let mut page = case.page(&endpoint);
        page.start("ask", json!({}));
        wait_for_words(&mut page, "So far");
        if is_killed {
            let is_saved = |file| fs::read_to_string(file).unwrap().contains("So far");
            eventually(|| stored_files(&case).into_iter().any(is_saved).then_some(()));
        } else {
            drop(page.editor.process.0.stdin.take());
            page.editor.process.ended();
        }
        drop(page);
        assert_eq!(column(&exchanges(&mut case.page(&endpoint)), "markdown"), ["So far"]);
    }
}

#[test]
fn two_windows_lose_none_of_each_others_questions_or_notes() {
    let case = Case::showcase();
    std::thread::scope(|scope| {
        for window in ["left", "right"] {
            let mut page = case.page_with(Value::Null);
            scope.spawn(move || {
                let mut base = String::new();
                for number in 0..6 {
                    page.ask(json!({ "text": format!("{window} {number}") }));
                    let notes = format!("{window} {number}\n");
                    page.call("saveNotes", json!({ "notes": notes, "base": base })).unwrap();
                    base = notes;
                }
            });
        }
    });
    let mut page = case.page_with(Value::Null);
    assert_eq!(column(&exchanges(&mut page), "question").len(), 12);
    let state = page.call("assistant", json!({})).unwrap();
    let mut notes = Vec::from_iter(state["notes"].as_str().unwrap().lines());
    notes.sort_unstable();
    assert_eq!(notes, ["left 5", "right 5"]);
}

#[test]
fn regenerating_replaces_an_answer_but_never_with_nothing() {
    let endpoint =
        Endpoint::new([Reply::says("One."), Reply::says("Two."), Reply::error(401, "No.")]);
    let case = Case::showcase();
    let mut page = case.page(&endpoint);
    page.ask(json!({}));
    page.ask(json!({ "again": true }));
    assert_eq!(endpoint.body(0), endpoint.body(1));
    assert_eq!(page.ask(json!({ "again": true }))["ending"]["settings"], true);
    assert_eq!(column(&exchanges(&mut page), "markdown"), ["Two."]);
}

#[test]
fn version_1_opens_whole_and_what_cannot_be_read_is_left_alone() {
    let case = Case::showcase();
    let mut page = case.page_with(Value::Null);
    page.ask(json!({}));
    page.call("saveNotes", json!({ "notes": "" })).unwrap();
    let [conversation, notes] = &stored_files(&case)[..] else { panic!() };
    assert!(
        conversation.ends_with(
            "claude-code-58dde5b6-f02a-4465-94bc-61992a96ee62-d1c257e4f68a6ee0/conversations/c.json"
        ),
        "{conversation:?}"
    );
    fs::copy(fixtures().join("stored/conversation-1.json"), conversation).unwrap();
    fs::copy(fixtures().join("stored/notes-1.json"), notes).unwrap();
    assert_eq!(page.call("assistant", json!({})).unwrap()["notes"], "Prices are in cents.");
    let stored: Value = serde_json::from_slice(&fs::read(conversation).unwrap()).unwrap();
    let shown = exchanges(&mut page);
    for (index, entry) in stored["entries"].as_array().unwrap().iter().enumerate() {
        for field in ["question", "attachments", "model", "reasoning", "remarks", "ending"] {
            assert_eq!(shown[index][field], entry[field]);
        }
        assert_eq!(shown[index]["markdown"], entry["answer"]);
    }

    for (content, cause) in
        [(r#"{"version": 2, "entries": 7}"#, "newer Nightwalk"), ("{", "damaged")]
    {
        fs::write(conversation, content).unwrap();
        assert!(
            page.call("assistant", json!({})).unwrap()["problems"][0]
                .as_str()
                .unwrap()
                .contains(cause)
        );
        assert!(page.call("ask", json!({})).unwrap_err().contains(cause));
        assert_eq!(fs::read_to_string(conversation).unwrap(), content);
    }
    assert!(page.call("ask", json!({ "conversation": "../c" })).is_err());
}

#[test]
fn a_conversation_goes_on_where_nothing_can_be_stored() {
    let (case, endpoint) =
        (Case::showcase(), Endpoint::new([Reply::says("One."), Reply::says("Two.")]));
    let obstacle = case.scratch.write("home/.local", "not a folder");
    let mut page = case.page(&endpoint);
    assert!(page.ask(json!({}))["remarks"][0].as_str().unwrap().contains("not saved"));
    fs::remove_file(obstacle).unwrap();
    page.ask(json!({}));
    assert_eq!(column(&exchanges(&mut case.page(&endpoint)), "markdown"), ["One.", "Two."]);
}

#[test]
fn a_model_of_the_editor_answers_through_the_extension() {
    let case = Case::showcase();
    let mut page = case.page_with(json!({ "kind": "editor", "name": "theirs", "budget": 20_000 }));
    let call = json!({ "id": "a", "name": "read_step", "arguments": "{\"step\":\"#24\"}" });
    page.start("ask", json!({}));
    let mut last_message = Value::Null;
    for event in [json!({ "kind": "call", "call": call }), json!({ "kind": "text", "text": "So." })]
    {
        let chat =
            page.wait_for(|message| message["method"] == "nightwalk/ui/editorChat")["params"]
                .take();
        last_message = chat["messages"].as_array().unwrap().last().unwrap().clone();
        let said = |event| json!({ "chat": chat["chat"], "event": event });
        let id = format!("said {}", chat["chat"]);
        let method = "nightwalk/ui/editorSaid";
        page.editor
            .send(&json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": said(event) }));
        page.wait_for(|message| message["id"] == id);
        page.start("editorSaid", said(json!({ "kind": "end" })));
    }
    assert!(last_message["text"].as_str().unwrap().contains("ValueError"));
    assert_eq!(page.exchange()["markdown"], "So.");
}
