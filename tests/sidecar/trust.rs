use std::fs;

use serde_json::{Value, json};

use crate::support::{Client, Editor, Scratch, column};

const OWN_LOG: &str = "home/.claude/projects/repo/own.jsonl";

/// The root's state and path from the scratch folder, then the files on the map.
fn ground(scratch: &Scratch, editor: &mut Editor, header: &Value) -> String {
    let [state, path] = ["state", "path"].map(|field| header["root"][field].as_str().unwrap());
    let files = column(&editor.map(header), "path").join(" ");
    format!("{state} {}: {files}", path.trim_start_matches(&scratch.path("")))
}

fn ground_of(scratch: &Scratch, workspace: &[&str], source: Value) -> String {
    let mut editor = Editor::start(scratch, workspace);
    let header = editor.ui("open", source).unwrap();
    ground(scratch, &mut editor, &header)
}

#[test]
fn only_the_user_their_workspace_or_their_own_log_vouches_for_a_root() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["top.md", "web/a.ts", "web/b.ts"]);
    let web = scratch.path("repo/web");
    let log = |path| json!({ "kind": "log", "path": scratch.log_of_reads(path, &web, &["a.ts"]) });
    let (own, sent) = (log(OWN_LOG), log("downloads/sent.jsonl"));
    let confirmed = json!({ "kind": "log", "path": sent["path"], "repo": repo });
    let (whole, proposed) = ("trusted /repo: top.md web/a.ts web/b.ts", "proposed /repo: a.ts");

    assert_eq!(ground_of(&scratch, &[], own), whole);
    assert_eq!(ground_of(&scratch, &[], confirmed), whole);
    assert_eq!(ground_of(&scratch, &[&repo], sent.clone()), whole);
    assert_eq!(ground_of(&scratch, &[&web], sent.clone()), "trusted /repo/web: a.ts b.ts");
    assert_eq!(ground_of(&scratch, &[&scratch.repository("re", &[])], sent.clone()), proposed);
    assert_eq!(ground_of(&scratch, &[], sent), proposed);
}

#[test]
fn trust_follows_the_workspace_as_it_changes() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["a.rs"]);
    let log = scratch.log_of_reads("sent.jsonl", &repo, &["a.rs"]);
    let mut editor = Editor::start(&scratch, &[]);
    let header = editor.open_log(&log);
    for method in ["resolveFile", "readFile"] {
        assert!(editor.file(method, &header, "a.rs").unwrap_err().starts_with("Confirm"));
    }
    editor.change_workspace(&[&repo], &[]);
    let header = editor.open_log(&log);
    let resolved = editor.file("resolveFile", &header, "a.rs");
    assert_eq!(resolved, Ok(json!({ "path": scratch.path("repo/a.rs") })));
    editor.change_workspace(&[], &[&repo]);
    let refusal = editor.file("resolveFile", &header, "a.rs").unwrap_err();
    assert!(refusal.ends_with("no longer in the workspace."), "{refusal}");
}

#[test]
fn a_home_folder_under_git_is_no_root_and_hides_nothing() {
    let scratch = Scratch::new();
    scratch.repository("home", &[".bashrc", "notes/a.md", "notes/b.md"]);
    scratch.write("home/.gitignore", "*\n");
    let log = scratch.log_of_reads(OWN_LOG, &scratch.path("home/notes"), &["a.md"]);
    let source = json!({ "kind": "log", "path": log });
    assert_eq!(ground_of(&scratch, &[], source), "trusted /home/notes: a.md b.md");
}

#[test]
fn a_removed_worktree_falls_back_on_its_repository() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["a.rs", "b.rs"]);
    let log = scratch.log_of_reads(OWN_LOG, &format!("{repo}/.claude/worktrees/fix"), &["a.rs"]);
    let source = json!({ "kind": "log", "path": log });
    assert_eq!(ground_of(&scratch, &[], source), "trusted /repo: a.rs b.rs");
}

#[test]
fn a_session_whose_repository_is_gone_replays_on_the_files_that_it_touched() {
    let scratch = Scratch::new();
    let gone = scratch.path("gone");
    let log = scratch.log_of_reads(OWN_LOG, &gone, &["src/b.rs", "a.rs"]);
    let mut editor = Editor::start(&scratch, &[]);
    for repo in [Value::Null, gone.into()] {
        let header =
            editor.ui("open", json!({ "kind": "log", "path": log, "repo": repo })).unwrap();
        assert_eq!(ground(&scratch, &mut editor, &header), "missing /gone: a.rs src/b.rs");
        assert_eq!(header["root"]["name"], "gone");
        let lots = editor.all("lots", &header);
        assert_eq!((&lots["ghosts"], &lots["lines"]), (&json!([]), &json!([7, 7])));
        assert!(editor.file("readFile", &header, "a.rs").unwrap_err().starts_with("Locate"));
    }
}

#[test]
#[cfg(unix)]
fn no_path_or_link_leads_out_of_the_root() {
    use std::os::unix::fs::symlink;

    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["src/a.rs"]);
    let secret = scratch.write("repo-private/secret.txt", "1\n2\n3\n");
    for (target, link) in [(&*secret, "file"), ("../repo-private", "folder"), ("src/a.rs", "alias")]
    {
        symlink(target, format!("{repo}/{link}")).unwrap();
    }
    let mut editor = Editor::start(&scratch, &[&repo]);
    let header = editor.ui("open", json!({ "kind": "map", "repo": repo })).unwrap();
    for path in ["../repo-private/secret.txt", &secret, "file", "folder/secret.txt"] {
        for method in ["resolveFile", "readFile"] {
            let refusal = format!("{path} leads outside the repository.");
            assert_eq!(editor.file(method, &header, path), Err(refusal));
        }
    }
    assert_eq!(editor.file("readFile", &header, "alias").unwrap()["text"], "src/a.rs\n");
    let lots = editor.all("lots", &header);
    assert_eq!(
        (&lots["name"], &lots["lines"]),
        (&json!(["alias", "file", "a.rs"]), &json!([1, 0, 1]))
    );

    let log = scratch.log_of_reads("sent.jsonl", &format!("{repo}/folder"), &["secret.txt"]);
    let header = editor.open_log(&log);
    assert!(editor.file("readFile", &header, "secret.txt").is_err());
    assert!(editor.file("readFile", &header, "folder/secret.txt").is_err());
}

#[test]
fn files_are_read_as_users_save_them() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["src/deleted.rs"]);
    scratch.write("repo/bom.txt", "\u{feff}é\r\n");
    scratch.write("repo/utf16.txt", b"\xff\xfe\xe9\0\r\0\n\0");
    scratch.write("repo/image.png", b"\x89PNG\0\0");
    scratch.write("repo/long.txt", "line\n".repeat(500_000));
    let mut editor = Editor::start(&scratch, &[]);
    let header = editor.ui("open", json!({ "kind": "map", "repo": repo })).unwrap();
    fs::remove_file(scratch.path("repo/src/deleted.rs")).unwrap();
    let mut read = |path| editor.file("readFile", &header, path);
    for path in ["bom.txt", "utf16.txt"] {
        assert_eq!(read(path), Ok(json!({ "text": "é\r\n", "truncated": false })));
    }
    assert_eq!(read("long.txt").unwrap()["truncated"], true);
    assert_eq!(read("image.png").unwrap_err(), "image.png is not a text file.");
    assert_eq!(read("src").unwrap_err(), "src is not a regular file.");
    assert_eq!(read("src/deleted.rs").unwrap_err(), "src/deleted.rs no longer exists.");
}

#[cfg(unix)]
#[test]
fn only_the_users_own_log_makes_a_verb_look_at_a_network_share() {
    let scratch = Scratch::new();
    // Here a share's spelling leads to the folder itself.
    let share = format!("file:/{}", scratch.repository("repo", &["a.rs"]));
    for (log, files) in [("s.jsonl", 0), ("home/.claude/projects/p/s.jsonl", 1)] {
        let log = scratch.log_of_reads(log, &share, &["a.rs"]);
        assert_eq!(scratch.json(&["trace", &log])["stats"]["filesInRepo"], files);
    }
}
