use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::{Client, Editor, Listener, Scratch, column, fixtures, items, truth};

fn open_demo(scratch: &Scratch) -> (Editor, Value) {
    let mut editor = Editor::start(scratch, &[]);
    let header = editor.ui("open", json!({ "kind": "demo" })).unwrap();
    (editor, header)
}

#[test]
fn the_demo_is_the_showcase_on_the_orchard_as_it_left_it() {
    let scratch = Scratch::new();
    let truth = truth("claude/showcase");
    let expected = scratch.copy(&fixtures().join("orchard"), "expected");
    for (path, text) in truth["after"].as_object().unwrap() {
        match text.as_str() {
            Some(text) => drop(scratch.write(&format!("expected/{path}"), text)),
            None => fs::remove_file(format!("{expected}/{path}")).unwrap(),
        }
    }
    let (mut editor, header) = open_demo(&scratch);
    assert_eq!(header["session"]["eventCount"], truth["calls"]);
    assert_eq!((&header["root"]["name"], items(&header["agents"]).len()), (&json!("orchard"), 3));

    let (ghosts, files): (Vec<_>, Vec<_>) =
        items(&editor.map(&header)).iter().cloned().partition(|lot| lot["ghost"] == true);
    assert_eq!(column(&ghosts.into(), "path"), ["scripts/old_import.sh"]);
    let files = files.into();
    assert_eq!(
        column(&files, "path"),
        column(&scratch.json(&["build", &expected])["files"], "path")
    );
    for path in column(&files, "path") {
        let text = fs::read_to_string(format!("{expected}/{path}")).unwrap();
        assert_eq!(editor.file("readFile", &header, path).unwrap()["text"], text, "{path}");
    }
}

#[test]
fn several_processes_unpack_it_at_once() {
    let scratch = Scratch::new();
    let headers = thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| open_demo(&scratch).1)).map(|run| run.join().unwrap())
    });
    assert!(headers.iter().all(|header| *header == headers[0]));
    assert!(headers[0]["root"]["path"].as_str().unwrap().starts_with(&scratch.path("home")));
}

#[test]
fn a_damaged_copy_is_repaired() {
    let scratch = Scratch::new();
    let (mut editor, sound) = open_demo(&scratch);
    let map = editor.map(&sound);
    let root = sound["root"]["path"].as_str().unwrap();
    fs::write(sound["session"]["path"].as_str().unwrap(), "{").unwrap();
    fs::write(format!("{root}/README.md"), "").unwrap();
    fs::remove_dir_all(format!("{root}/docs")).unwrap();
    let (mut editor, repaired) = open_demo(&scratch);
    assert_eq!((editor.map(&repaired), &repaired), (map, &sound));
}

#[test]
fn a_cache_that_cannot_be_written_is_named_when_no_temporary_folder_can_stand_in() {
    let scratch = Scratch::new();
    let cache = scratch.write("home/.cache", "a file");
    let mut sidecar = scratch.command(&["lsp"]);
    sidecar.envs(["TMPDIR", "TMP"].map(|name| (name, &cache)));
    let refusal =
        Listener::running(sidecar, &[]).ui("open", json!({ "kind": "demo" })).unwrap_err();
    assert!(refusal.starts_with(&format!("The demo cannot be unpacked into {cache}")), "{refusal}");
}
