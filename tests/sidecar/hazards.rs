//! What a real disk holds that could hang or break a walk.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::support::{Client, Editor, Scratch, column, complaint_of, json_of};

#[test]
fn fifos_and_link_loops_are_passed_over() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["src/a.rs"]);
    assert!(Command::new("mkfifo").arg(format!("{repo}/pipe")).status().unwrap().success());
    for (target, link) in
        [("..", "src/up"), ("self", "self"), ("pipe", "to-pipe"), ("gone", "broken")]
    {
        symlink(target, format!("{repo}/{link}")).unwrap();
    }
    assert_eq!(column(&scratch.json(&["build", &repo])["files"], "path"), ["src/a.rs"]);

    let mut editor = Editor::start(&scratch, &[&repo]);
    let header = editor.open_log(&scratch.log_of_reads("log.jsonl", &repo, &["pipe", "self"]));
    assert_eq!(
        editor.file("readFile", &header, "pipe").unwrap_err(),
        "pipe is not a regular file."
    );
}

#[test]
fn a_fifo_in_place_of_one_of_gits_files_is_never_opened() {
    for fifo in [
        ".gitignore",
        "src/.gitignore",
        ".git/info/exclude",
        ".git/HEAD",
        ".git/config",
        "src/.git",
    ] {
        let scratch = Scratch::new();
        let repo = scratch.repository("repo", &["src/a.rs", "z.rs", ".git/info/other"]);
        let fifo = format!("{repo}/{fifo}");
        fs::remove_file(&fifo).ok();
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        assert!(
            column(&scratch.json(&["build", &repo])["files"], "path").contains(&"z.rs"),
            "{fifo}"
        );
    }
}

#[test]
fn huge_files_are_not_read_to_their_end() {
    let scratch = Scratch::new();
    let terabyte = 1 << 40;
    for (name, start) in
        [("disk.img", String::new()), ("rows.csv", "1,2,3,4,5,6,7,8\n".repeat(1 << 19))]
    {
        let file = File::options().write(true).open(scratch.write(&format!("repo/{name}"), start));
        file.unwrap().set_len(if name == "disk.img" { terabyte } else { 1 << 32 }).unwrap();
    }
    let files = &scratch.json(&["build", "repo"])["files"];
    assert_eq!((&files[0]["bytes"], &files[0]["lines"]), (&json!(terabyte), &json!(0)));
    assert_eq!(files[1]["lines"], 1 << 28);
}

#[test]
fn what_cannot_be_read_costs_only_itself() {
    let scratch = Scratch::new();
    scratch.repository("repo", &["a.rs", "locked/b.rs", "private.rs"]);
    scratch.allow("repo/locked", 0);
    scratch.allow("repo/private.rs", 0);
    let build = |folder: &str| Scratch::finish(&mut scratch.unprivileged(&["build", folder]));
    let (whole, locked) = (build("repo"), build("repo/locked"));
    scratch.allow("repo/locked", 0o755);
    assert_eq!(column(&json_of(whole)["files"], "path"), ["a.rs", "private.rs"]);
    assert!(complaint_of(locked).contains("cannot be read: permission denied"));
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_unicode_are_kept() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &[]);
    for name in [b"caf\xe8", b"caf\xe9"] {
        fs::write(Path::new(&repo).join(OsStr::from_bytes(name)), "").unwrap();
    }
    assert_eq!(column(&scratch.json(&["build", &repo])["files"], "path"), ["caf\u{fffd}"]);
}

#[test]
fn paths_past_the_depth_limit_are_left_out() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["a.rs", &format!("{}b.rs", "d/".repeat(128))]);
    let map = scratch.json(&["build", &repo]);
    assert_eq!(
        (column(&map["files"], "path"), &map["repo"]["truncated"]),
        (vec!["a.rs"], &json!(true))
    );

    let mut editor = Editor::start(&scratch, &[]);
    let endless = "d/".repeat(100_000) + "b.rs";
    let header = editor.open_log(&scratch.log_of_reads("log.jsonl", "/gone", &["a.rs", &endless]));
    assert_eq!(column(&editor.map(&header), "path"), ["a.rs"]);
}

#[test]
fn a_home_folder_past_the_limit_gives_a_partial_map_that_keeps_the_touched_files() {
    let scratch = Scratch::new();
    // Links are quicker to make than files, but a file takes only so many.
    for folder in 0..5 {
        let first = scratch.write(&format!("home/photos{folder}/first"), "");
        (0..50_000).for_each(|n| fs::hard_link(&first, format!("{first}{n}")).unwrap());
    }
    let touched = "work/deep/down/a.rs";
    scratch.write(&format!("home/{touched}"), "1\n2\n");
    let log =
        scratch.log_of_reads("home/.claude/projects/p/s.jsonl", &scratch.path("home"), &[touched]);
    let mut editor = Editor::start(&scratch, &[]);
    let header = editor.open_log(&log);
    assert_eq!(header["root"]["partial"], true);
    let last = header["lotCount"].as_u64().unwrap() - 1;
    let lots = editor.ui("lots", json!({ "replay": header["replay"], "offset": last })).unwrap();
    assert_eq!(json!([lots["name"], lots["lines"], lots["ghosts"]]), json!([["a.rs"], [2], []]));
}
