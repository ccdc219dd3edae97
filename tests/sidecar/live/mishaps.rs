//! What else befalls a log while it is followed.

use std::fs;

use serde_json::json;

use super::viewer::{Viewer, source};
use super::{LOG, go_on, session};
use crate::support::{Client, Listener, Scratch};
use crate::trace::logs::{Claude, exec_command, lines, rollout, rollout_name};

fn two_reads() -> (Scratch, Claude, Viewer) {
    let scratch = Scratch::new();
    let log = session(&scratch).read("a").read("b");
    scratch.write(LOG, log.text());
    let viewer = Viewer::following(&scratch, LOG);
    (scratch, log, viewer)
}

#[test]
fn half_a_line_waits_for_its_other_half_even_inside_a_character() {
    let (scratch, log, mut viewer) = two_reads();
    let known = log.text().len();
    let text = log.read("c").bash("echo 苹果", "", 0).text();
    let cut = text.find('苹').unwrap() + 1;
    scratch.append(LOG, &text.as_bytes()[known..cut]);
    viewer.shows(&["a ok", "b ok", "c ok"]);
    assert_eq!(viewer.header["problems"], json!([]));
    scratch.append(LOG, &text.as_bytes()[cut..]);
    viewer.shows(&["a ok", "b ok", "c ok", "echo 苹果 ok"]);
    assert_eq!(viewer.header["problems"], json!([]));
}

#[test]
fn a_truncated_log_is_read_again_and_followed_on() {
    let (scratch, mut log, mut viewer) = two_reads();
    log.records.truncate(3);
    let file = fs::File::options().write(true).open(scratch.path(LOG)).unwrap();
    file.set_len(log.text().len() as u64).unwrap();
    viewer.shows(&["a ok"]);
    go_on(&scratch, log, |log| log.read("c"));
    viewer.shows(&["a ok", "c ok"]);
}

#[test]
fn a_replaced_log_is_read_again_whatever_its_length() {
    let (scratch, _, mut viewer) = two_reads();
    scratch.write(LOG, session(&scratch).read("b").read("a").text());
    viewer.shows(&["b ok", "a ok"]);
    let longer = session(&scratch).read("c").read("c").read("c");
    fs::rename(scratch.write("next", longer.text()), scratch.path(LOG)).unwrap();
    viewer.shows(&["c ok", "c ok", "c ok"]);
}

#[test]
fn a_folder_that_is_swapped_for_a_copy_is_watched_anew() {
    let (scratch, log, mut viewer) = two_reads();
    let folder = scratch.path("home/.claude/projects/-r");
    let log = log.read("c");
    scratch.write("copy/s.jsonl", log.text());
    fs::rename(&folder, scratch.path("old")).unwrap();
    fs::rename(scratch.path("copy"), &folder).unwrap();
    viewer.shows(&["a ok", "b ok", "c ok"]);
    go_on(&scratch, log, |log| log.read("a"));
    viewer.shows(&["a ok", "b ok", "c ok", "a ok"]);
}

#[cfg(unix)]
#[test]
fn a_log_is_followed_through_a_link() {
    let scratch = Scratch::new();
    let log = session(&scratch).read("a");
    std::os::unix::fs::symlink(scratch.write(LOG, log.text()), scratch.path("r/link.jsonl"))
        .unwrap();
    let mut viewer = Viewer::following(&scratch, "r/link.jsonl");
    let log = go_on(&scratch, log, |log| log.read("b"));
    viewer.shows(&["a ok", "b ok"]);
    go_on(&scratch, log, |log| log.read("c"));
    viewer.shows(&["a ok", "b ok", "c ok"]);
}

#[test]
fn a_deleted_log_leaves_the_replay_as_it_was_until_it_comes_back() {
    let (scratch, log, mut viewer) = two_reads();
    fs::remove_dir_all(scratch.path("home/.claude")).unwrap();
    viewer.until(|viewer| viewer.state == "gone");
    assert_eq!(viewer.client.all("steps", &viewer.header)["steps"][1]["summary"], "b");
    scratch.write(LOG, log.read("c").text());
    viewer.shows(&["a ok", "b ok", "c ok"]);
    assert_eq!(viewer.state, "running");
}

#[test]
fn a_moved_log_is_followed_to_its_new_place() {
    let (scratch, log, mut viewer) = two_reads();
    let moved = scratch.write("home/.claude/projects/-elsewhere/s.jsonl", "");
    fs::rename(scratch.path(LOG), &moved).unwrap();
    viewer.until(|viewer| viewer.header["session"]["path"] == moved);
    let known = log.records.len();
    scratch.append(&moved, lines(&log.read("c").records[known..]));
    viewer.shows(&["a ok", "b ok", "c ok"]);
}

#[test]
fn a_compressed_log_still_gives_its_steps() {
    let scratch = Scratch::new();
    let text = lines(&rollout("t", exec_command("1", "cat a", "apple", 0)));
    let log = scratch.write(&format!("home/.codex/sessions/{}", rollout_name("t")), &text);
    let mut viewer = Viewer::following(&scratch, &log);
    let packed = zstd::encode_all(text.as_bytes(), 0).unwrap();
    let packed = scratch.write(&format!("{log}.zst"), packed);
    fs::remove_file(&log).unwrap();
    viewer.until(|viewer| viewer.header["session"]["path"] == packed);
    assert_ne!(viewer.state, "gone");
    let step = json!({ "replay": viewer.header["replay"], "agent": 0, "seq": 0 });
    assert_eq!(viewer.client.ui("step", step).unwrap()["output"], "apple");
}

#[test]
fn with_the_systems_watches_used_up_a_log_and_the_list_are_still_followed() {
    for limit in ["max_inotify_watches", "max_inotify_instances"] {
        let scratch = Scratch::new();
        let log = session(&scratch).read("a");
        scratch.write(LOG, log.text());
        let setup = format!("echo 0 > /proc/sys/user/{limit}");
        let Some(sidecar) = scratch.confined(&setup, &["lsp"]) else { return };
        let client = Listener::running(sidecar, &[]);
        let mut viewer = Viewer::open(client, source(&scratch, LOG)).follow();
        viewer.client.ui("watchSessions", json!({})).unwrap();

        let log = go_on(&scratch, log, |log| log.read("b"));
        viewer.shows(&["a ok", "b ok"]);
        go_on(&scratch, log, |log| log.read("c"));
        viewer.shows(&["a ok", "b ok", "c ok"]);
        scratch.log_of_reads("home/.claude/projects/-r/new.jsonl", "/r", &["a"]);
        let changed = viewer.client.notice("sessionsChanged")["changed"].take();
        assert!(changed.to_string().contains("claude-code:new"), "{changed}");
    }
}
