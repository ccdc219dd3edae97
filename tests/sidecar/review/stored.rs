//! Ticks and dismissals, and the file that holds them.

use std::path::PathBuf;
use std::{fs, thread};

use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{Session, of_kind, texts};
use crate::support::{Rpc, column, fixtures, items};

fn tick(path: &str) -> Value {
    json!({ "path": path, "ticked": true })
}

fn ticked(report: &Value) -> Vec<&str> {
    let files = items(&report["files"]).iter().filter(|file| file["tick"] == "ticked");
    files.map(|file| file["path"].as_str().unwrap()).collect()
}

fn store(session: &Session) -> PathBuf {
    let files = WalkDir::new(session.scratch.path("home")).into_iter().map(Result::unwrap);
    files.map(|file| file.into_path()).find(|file| file.ends_with("review.json")).unwrap()
}

fn with_edits(count: usize) -> (Session, Vec<String>) {
    let paths: Vec<_> = (0..count).map(|number| format!("{number:02}.py")).collect();
    let session = Session::among(&Vec::from_iter(paths.iter().map(String::as_str)));
    (paths.iter().fold(session, |session, path| session.edit(path)), paths)
}

#[test]
fn a_tick_lasts_until_the_file_is_edited_again() {
    let session = Session::among(&["a.py", "b.py"]).edit("a.py");
    let mut window = session.window();
    window.change("tick", tick("a.py")).unwrap();
    assert_eq!(
        window.change("tick", tick("b.py")).unwrap_err(),
        "This session did not change b.py."
    );
    assert_eq!(ticked(&session.window().ask("review")), ["a.py"]);

    let session = session.edit("a.py");
    let mut window = session.window();
    assert_eq!(column(&window.ask("review")["files"], "tick"), ["stale"]);
    for (change, state) in [
        (json!({ "path": "a.py", "ticked": true, "edits": 1 }), "stale"),
        (tick("a.py"), "ticked"),
        (json!({ "path": "a.py", "ticked": false }), "open"),
    ] {
        assert_eq!(column(&window.change("tick", change).unwrap()["files"], "tick"), [state]);
    }
}

#[test]
fn a_dismissed_finding_stays_away_until_it_gains_a_file() {
    let session = Session::among(&["a.py", "b.py"]).edit("a.py");
    let mut window = session.window();
    let id = of_kind(&window.ask("review"), "blind-edit")[0]["id"].clone();
    let report = window.change("dismiss", json!({ "id": id, "dismissed": true })).unwrap();
    assert_eq!(of_kind(&report, "blind-edit")[0]["dismissed"], true);
    assert_eq!(column(&window.ask("problems")["findings"], "kind"), ["unverified-edit"]);
    assert!(window.change("dismiss", json!({ "id": "loop", "dismissed": true })).is_err());

    let session = session.edit("a.py");
    assert_eq!(session.report(&["--fail-on", "blind-edit"])["dismissed"], 1);
    assert_eq!(session.edit("b.py").named("blind-edit"), ["a.py", "b.py"]);
}

#[test]
fn two_windows_lose_none_of_each_others_ticks() {
    let (session, paths) = with_edits(24);
    thread::scope(|scope| {
        let windows = [session.window(), session.window()];
        for (mut window, paths) in windows.into_iter().zip(paths.chunks(12)) {
            scope.spawn(move || {
                paths.iter().for_each(|path| drop(window.change("tick", tick(path)).unwrap()))
            });
        }
        session.window().change("setScope", json!({ "patterns": ["src"] })).unwrap();
    });
    let report = session.report(&[]);
    assert_eq!(
        (ticked(&report), texts(&report["scope"]["patterns"])),
        (paths.iter().map(String::as_str).collect(), vec!["src"])
    );
}

#[test]
fn a_kill_amid_writes_loses_no_tick_that_was_confirmed() {
    let (session, paths) = with_edits(24);
    for paths in paths.chunks(6) {
        let mut window = session.window();
        window.change("tick", tick(&paths[0])).unwrap();
        for path in &paths[1..] {
            window.start("tick", tick(path));
        }
        window.editor.receive();
    }
    let report = session.window().change("tick", tick(&paths[1])).unwrap();
    assert!(paths.iter().step_by(6).all(|path| ticked(&report).contains(&&**path)), "{report}");
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_is_reported_and_the_file_stays_whole() {
    use crate::support::{BINARY, Client, Editor};

    let (session, paths) = with_edits(2);
    session.window().change("tick", tick(&paths[0])).unwrap();
    let mut full = session.scratch.command_of("/bin/sh");
    full.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" lsp", BINARY]);
    let mut editor = Editor::running(full);
    editor.initialize(&[]);
    let mut window = super::Window::of(editor, session.source());
    assert!(window.change("tick", tick(&paths[1])).unwrap_err().contains("cannot be written"));
    assert_eq!(ticked(&window.ask("review")), paths[..1]);
}

#[cfg(unix)]
#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_file_whole_and_no_draft_for_long() {
    use crate::support::{BINARY, Client, Editor};
    let (session, paths) = with_edits(2);
    session.window().change("tick", tick(&paths[0])).unwrap();
    let files = || fs::read_dir(store(&session).parent().unwrap()).unwrap().count();
    let before = files();
    // The system ends it at its first write to a file.
    let mut doomed = session.scratch.command_of("/bin/sh");
    doomed.args(["-c", "ulimit -c 0; ulimit -f 0; exec \"$0\" lsp", BINARY]);
    let mut editor = Editor::running(doomed);
    editor.initialize(&[]);
    let mut window = super::Window::of(editor, session.source());
    window.start("tick", tick(&paths[1]));
    assert_eq!((window.editor.process.ended().code(), files()), (None, before + 1));
    assert_eq!(ticked(&session.window().change("tick", tick(&paths[1])).unwrap()), paths);
    assert_eq!(files(), before);
}

#[test]
fn version_1_is_written_and_read() {
    let (session, paths) = with_edits(1);
    let mut window = session.window();
    window.change("tick", tick(&paths[0])).unwrap();
    window.change("setScope", json!({ "patterns": ["src"] })).unwrap();
    window.change("dismiss", json!({ "id": "blind-edit:unread", "dismissed": true })).unwrap();
    let files = [store(&session), fixtures().join("stored/review-1.json")];
    let [written, kept] =
        files.map(|file| serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap());
    assert_eq!(written, kept);
    let report = session.report(&[]);
    assert_eq!(column(&report["findings"], "kind"), ["out-of-scope", "unverified-edit"]);
}

#[test]
fn a_newer_or_damaged_file_costs_no_finding_and_is_never_written_over() {
    let (session, paths) = with_edits(1);
    let mut window = session.window();
    let sound = window.change("tick", tick(&paths[0])).unwrap();
    let file = store(&session);
    for (text, fault) in [(r#"{"version":2}"#, "newer Nightwalk"), ("{", "is damaged")] {
        fs::write(&file, text).unwrap();
        let report = window.ask("review");
        assert_eq!(report["findings"], sound["findings"]);
        assert!(texts(&report["limits"])[0].contains(fault), "{report}");
        assert!(window.change("tick", tick(&paths[0])).unwrap_err().contains(fault));
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}
