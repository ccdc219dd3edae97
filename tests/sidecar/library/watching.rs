//! The list and the index, kept fresh for a client.

use std::fs;

use serde_json::{Value, json};

use super::{found, ids, session, text_query};
use crate::support::{Client, Listener, Scratch, items};
use crate::trace::logs::Claude;
use crate::trace::opencode::Writer;

fn watching(scratch: &Scratch, workspace: &[&str]) -> (Listener, Vec<String>) {
    let mut client = Listener::start(scratch, workspace);
    let running = ids(&client.ui("watchSessions", json!({})).unwrap()["sessions"]);
    (client, running)
}

fn next_change(client: &mut Listener, is_it: impl Fn(&Value) -> bool) -> Value {
    let changes = std::iter::repeat_with(|| client.notice("sessionsChanged"));
    changes.flat_map(|change| items(&change["changed"]).to_vec()).find(is_it).unwrap()
}

#[test]
fn a_log_folder_that_appears_later_is_noticed_and_only_changes_are_told() {
    let scratch = Scratch::new();
    let (mut client, running) = watching(&scratch, &[]);
    assert_eq!(running, [""; 0]);

    let first = session(&scratch, ("first", "/r", 1), |log| log.user("Go."));
    assert_eq!(ids(&client.notice("sessionsChanged")["changed"]), ["first"]);
    session(&scratch, ("second", "/r", 2), |log| log.user("Go."));
    assert_eq!(ids(&client.notice("sessionsChanged")["changed"]), ["second"]);
    fs::remove_file(first).unwrap();
    let change = client.notice("sessionsChanged");
    assert_eq!(change, json!({ "changed": [], "removed": ["claude-code:first"] }));

    fs::remove_dir_all(scratch.path("home/.claude")).unwrap();
    assert_eq!(client.notice("sessionsChanged")["removed"], json!(["claude-code:second"]));
    session(&scratch, ("third", "/r", 3), |log| log.user("Go."));
    assert_eq!(ids(&client.notice("sessionsChanged")["changed"]), ["third"]);
}

#[test]
fn a_session_is_found_by_its_key_even_before_the_watched_list_has_caught_up() {
    let scratch = Scratch::new();
    let log = session(&scratch, ("old", "/r", 1), |log| log.user("Go."));
    let (mut client, _) = watching(&scratch, &[]);
    let mut find =
        |id: &str| client.ui("findSession", json!({ "key": format!("claude-code:{id}") }));
    assert_eq!(find("old").unwrap()["path"], log);

    let new = session(&scratch, ("new", "/r", 2), |log| log.user("Go."));
    assert_eq!(find("new").unwrap()["path"], new);
    fs::remove_file(log).unwrap();
    assert!(find("old").is_err());
}

#[test]
fn a_session_runs_while_its_log_or_a_subagents_is_written_to() {
    let scratch = Scratch::new();
    let own = session(&scratch, ("own", "/r", 1), |log| log.user("Go."));
    session(&scratch, ("waiting", "/r", 2), |log| log.user("Go."));
    let helper = scratch.write("home/.claude/projects/-r/waiting/subagents/agent-h.jsonl", "");
    session(&scratch, ("now", "/r", 3), |mut log| {
        log.common["timestamp"] = json!(jiff::Timestamp::now());
        log.user("Go.")
    });
    let (mut client, running) = watching(&scratch, &[]);
    assert_eq!(running, ["now"]);

    scratch.append(&own, "{}\n");
    assert_eq!(next_change(&mut client, |row| row["running"] == true)["id"], "own");
    let mut helpers = Claude::new("/r");
    helpers.common["isSidechain"] = true.into();
    scratch.append(&helper, helpers.user("Help.").text());
    assert_eq!(next_change(&mut client, |row| row["running"] == true)["id"], "waiting");
}

#[test]
fn a_subagent_that_starts_while_its_parent_waits_is_searched_and_makes_it_run() {
    let scratch = Scratch::new();
    session(&scratch, ("waiting", "/r", 1), |log| log.user("Go."));
    assert_eq!(found(&scratch, "quince"), [""; 0]);
    let mut helper = Claude::new("/r");
    helper.common["isSidechain"] = true.into();
    helper.common["agentId"] = "h".into();
    helper.common["timestamp"] = json!(jiff::Timestamp::now());
    let log = helper.user("Help.").bash("echo quince", "quince", 0).text();
    scratch.write("home/.claude/projects/-r/waiting/subagents/agent-h.jsonl", log);
    assert_eq!(found(&scratch, "quince"), ["waiting"]);
    assert_eq!(scratch.json(&["sessions", "--json"])[0]["running"], true);
}

#[test]
fn a_log_folder_that_is_swapped_for_another_is_watched_anew() {
    let scratch = Scratch::new();
    session(&scratch, ("old", "/r", 1), |log| log.user("Go."));
    let (mut client, _) = watching(&scratch, &[]);
    let folder = scratch.path("home/.claude/projects");
    fs::rename(&folder, scratch.path("old")).unwrap();
    fs::create_dir(&folder).unwrap();
    assert_eq!(client.notice("sessionsChanged")["removed"], json!(["claude-code:old"]));
    session(&scratch, ("new", "/r", 2), |log| log.user("Go."));
    assert_eq!(ids(&client.notice("sessionsChanged")["changed"]), ["new"]);
}

#[test]
fn a_row_of_opencodes_changes_with_its_wal() {
    let scratch = Scratch::new();
    let writer = Writer::new(&scratch.recording("opencode/bugfix"), "opencode/bugfix");
    let (mut client, _) = watching(&scratch, &[]);
    writer.connection.execute("UPDATE session SET title = 'Renamed'", []).unwrap();
    assert_eq!(next_change(&mut client, |_| true)["title"], "Renamed");
}

#[test]
fn indexing_takes_the_workspace_first_can_be_cancelled_and_then_keeps_up() {
    const OTHERS: usize = 1_500;
    let scratch = Scratch::new();
    for number in 0..OTHERS {
        session(&scratch, (&format!("s{number}"), "/there", 9), |log| log.user("Go.").read("a"));
    }
    session(&scratch, ("oldest", "/here", 1), |log| log.user("Go.").user("An apple."));
    let (mut client, _) = watching(&scratch, &["/here"]);

    client.ui("index", json!({ "run": true })).unwrap();
    assert_eq!(client.notice("indexing"), json!({ "done": 0, "total": OTHERS + 1 }));
    client.ui("index", json!({ "run": false })).unwrap();
    let finish = |client: &mut Listener| {
        std::iter::repeat_with(|| client.notice("indexing")).find(|now| now["done"] == now["total"])
    };
    finish(&mut client);
    let results = client.ui("search", text_query("apple")).unwrap();
    assert_eq!(results["sessions"][0]["session"]["id"], "oldest");
    assert!(results["unindexed"].as_u64() > Some(0), "it was not cancelled");

    finish(&mut client);
    assert_eq!(client.ui("search", text_query("apple")).unwrap()["unindexed"], 0);
    session(&scratch, ("late", "/r", 2), |log| log.user("Go.").edit("a"));
    let late = next_change(&mut client, |row| row["id"] == "late" && row["digest"].is_object());
    assert_eq!(late["digest"]["filesEdited"], 1);
}

#[test]
fn a_folder_that_is_made_when_the_watches_have_run_out_is_still_looked_at() {
    let scratch = Scratch::new();
    session(&scratch, ("first", "/r", 1), |log| log.user("Go."));
    let setup = "echo 20 > /proc/sys/user/max_inotify_watches";
    let Some(sidecar) = scratch.confined(setup, &["lsp"]) else { return };
    let mut client = Listener::running(sidecar, &[]);
    client.ui("watchSessions", json!({})).unwrap();
    let folder = |number: u32| format!("home/.claude/projects/{number}");
    (0..40).for_each(|number| fs::create_dir(scratch.path(&folder(number))).unwrap());
    for id in ["second", "third"] {
        scratch.log_of_reads(&format!("{}/{id}.jsonl", folder(39)), "/r", &["a"]);
        next_change(&mut client, |session| session["id"] == id);
    }
}
