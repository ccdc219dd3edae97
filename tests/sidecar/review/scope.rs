use serde_json::json;

use super::{NOTHING, Session, of_kind, texts};
use crate::support::{Client, items, text};

const EDITED: [&str; 4] = ["src/a.py", "src/deep/b.py", "app/[id]/c.ts", "d.md"];

fn session() -> Session {
    let session = Session::among(&[&EDITED[..], &["src/idle.py", "srcs/read.py"]].concat());
    EDITED.iter().fold(session.read("srcs/read.py"), |session, path| session.mend(path))
}

#[test]
fn all_strays_form_one_finding() {
    let session = session();
    let whole_path = format!("{}/src/", session.root);
    for (patterns, strays) in [
        (&["src"][..], &["app/[id]/c.ts", "d.md"][..]),
        (&[&whole_path], &["app/[id]/c.ts", "d.md"]),
        (&["src/*.py"], &["src/deep/b.py", "app/[id]/c.ts", "d.md"]),
        (&["**/*.py", "./app/[id]"], &["d.md"]),
        (&["src/**", "!src/deep", "*.md"], &["src/deep/b.py", "app/[id]/c.ts"]),
        (&["!d.md"], &["d.md"]),
        (&["."], &NOTHING),
        (&[], &NOTHING),
    ] {
        let flags: Vec<_> = patterns.iter().flat_map(|pattern| ["--scope", pattern]).collect();
        let report = session.report(&flags);
        let found = of_kind(&report, "out-of-scope");
        let found: Vec<_> = found.iter().map(|finding| texts(&finding["paths"])).collect();
        assert_eq!(found, Vec::from_iter((!strays.is_empty()).then_some(strays)), "{patterns:?}");
    }
}

#[test]
fn the_map_gets_what_strayed_and_what_was_never_visited() {
    let session = session();
    let mut window = session.window();
    let report = window.change("setScope", json!({ "patterns": ["src", "scr"] })).unwrap();
    assert_eq!(report["scope"]["unvisitedPaths"], json!(["src/idle.py"]));
    assert_eq!(texts(&report["limits"]), ["No known file matches `scr`."]);
    let (scope, map) = (window.ask("scope"), window.editor.map(&window.header));
    let paths = |field: &str| {
        let lots = items(&scope[field]).iter().map(|id| &map[id.as_u64().unwrap() as usize]);
        let mut paths: Vec<_> = lots.map(|lot| lot["path"].as_str().unwrap()).collect();
        paths.sort_unstable();
        paths.join(" ")
    };
    assert_eq!(
        ["inside", "unvisited", "strays", "detours"].map(paths),
        ["src/a.py src/deep/b.py src/idle.py", "src/idle.py", "app/[id]/c.ts d.md", "srcs/read.py"]
    );
}

#[test]
fn a_bad_pattern_is_refused_and_the_stored_scope_stays() {
    let session = session();
    let mut window = session.window();
    window.change("setScope", json!({ "patterns": ["src"] })).unwrap();
    let nested = "{a,".repeat(240) + &"}".repeat(240);
    for pattern in ["src/[", "../other", &nested] {
        let refusal = window.change("setScope", json!({ "patterns": [pattern] })).unwrap_err();
        let run = session.review(&["--scope", pattern]);
        assert!(refusal.contains(pattern) && text(&run.stderr).contains(&refusal), "{refusal}");
        assert_eq!(run.status.code(), Some(2));
    }
    let scope = |flags| session.report(flags)["scope"]["patterns"].take();
    assert_eq!([scope(&["--scope", "app"]), scope(&[])], [json!(["app"]), json!(["src"])]);
    assert!(window.change("setScope", json!({ "patterns": [] })).unwrap()["scope"].is_null());
}
