//! What `nightwalk review` prints, and where findings stand in an editor.

use std::fs;

use pulldown_cmark::{Event, Parser, Tag};
use serde_json::json;

use super::{FAILED, Session};
use crate::support::{column, complaint_of, text};

fn careless() -> Session {
    Session::among(&["a.py", "notes.md"]).mend("notes.md").edit("a.py").fail("pytest", FAILED)
}

#[test]
fn the_text_has_the_gravest_finding_and_the_riskiest_file_first() {
    assert_eq!(
        text(&careless().review(&[]).stdout),
        "\
Review of Mend it.
A check failed and was never cleared: pytest at #3. 3 findings, 2 changed files.

HIGH    failing-check
        pytest failed at #3, and did not pass afterwards.

MEDIUM  unverified-edit
        a.py changed, and no check passed afterwards.
        - #2 a.py:1: Changed, and no check passed afterwards.

MEDIUM  blind-edit
        a.py was changed without being read.
        - #2 a.py:1: Changed by an agent that had not read it.

Changed files, the riskiest first
- a.py: no check passed after its last change; changed without being read; 1 line in 1 edit
- notes.md: 1 line in 1 edit
"
    );
}

#[test]
fn fail_on_exits_with_3_only_for_its_kinds() {
    let session = careless();
    for (flags, code) in [
        (&[][..], 0),
        (&["--fail-on", "churn"], 0),
        (&["--fail-on", "churn", "--fail-on", "blind-edit"], 3),
        (&["--fail-on", "loop,failing-check", "--json"], 3),
        (&["--fail-on", "out-of-scope", "--scope", "*.md", "--markdown"], 3),
        (&["--fail-on", "nothing"], 2),
        (&["--json", "--markdown"], 2),
    ] {
        let run = session.review(flags);
        assert_eq!(
            (run.status.code(), run.stdout.is_empty()),
            (Some(code), code == 2),
            "{flags:?}"
        );
    }
    assert!(complaint_of(session.scratch.run(&["review", "gone.jsonl"])).contains("gone.jsonl"));
}

#[cfg(unix)]
#[test]
fn what_comes_from_the_log_stays_text_and_secrets_are_masked() {
    let name = "`<b>[a](b)\u{1b}[31m\n# @team *.py";
    let key = format!("ghp_{}", "a1B2".repeat(9));
    let session = Session::among(&[name]).edit(name);
    let session = session.run(&format!("git push -f https://{key}@example.com/a"), "");
    for flags in [&[][..], &["--markdown"], &["--json"]] {
        let output = session.review(flags).stdout;
        let output = text(&output);
        assert!(output.contains("git push -f") && !output.contains(&key), "{output}");
        assert!(!output.contains('\u{1b}'), "{output}");
    }
    let markdown = session.review(&["--markdown"]).stdout;
    let events: Vec<_> = Parser::new(text(&markdown)).collect();
    assert!(events.iter().any(|event| matches!(event, Event::Code(code) if code.contains("<b>"))));
    for event in events {
        match event {
            Event::Text(text) => assert!(!text.contains("@team") && !text.contains("Mend it")),
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. }) => {
                panic!("{event:?}")
            }
            _ => {}
        }
    }
}

#[test]
fn a_finding_follows_its_line_into_todays_file() {
    let lines = "first = 1\nsecond = 2\nthird = 3\n";
    let session = Session::on(&[("a.py", lines)]).replace("a.py", "second = 2\n", "second = 4\n");
    let file = session.file("a.py");
    fs::write(&file, "import os\nimport re\n".to_owned() + &fs::read_to_string(&file).unwrap())
        .unwrap();
    let placed = session.window().ask("problems")["findings"].take();
    assert_eq!(column(&placed, "kind"), ["unverified-edit", "blind-edit"]);
    assert_eq!(json!([placed[1]["file"], placed[1]["lines"]]), json!([file, [4, 4]]));
}
