//! One log with escapes, markup, quotes and `../` in every text, followed to each place that shows it.

use std::fs;

use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::support::{Client, Listener, Scratch, text};
use crate::trace::logs::Claude;

const LINE: &str = "one line of the file that the agent wrote\n";

/// It can be a file's name too.
const HOSTILE: &str =
    "MARK\u{1b}]0;x\u{7}\u{9b}2J\u{202e}\r\nFORGED `'\" <script>x<!-- ![i](x) [l](command:x) $(x)";

struct Case {
    scratch: Scratch,
    log: String,
    repo: String,
    file: String,
}

fn case() -> Case {
    let scratch = Scratch::new();
    let repo = scratch.repository(HOSTILE, &[]);
    let file = scratch.write(&format!("{HOSTILE}/{HOSTILE}.py"), LINE);
    let climbing = format!("../../../../{HOSTILE}</script>");
    let mut log = Claude::new(&repo);
    log.common["sessionId"] = json!(climbing);
    log.common["gitBranch"] = json!(climbing);
    let words = json!({ "model": climbing, "content": [{ "type": "text", "text": climbing }] });
    let log = (log.user(&*climbing).record(json!({ "type": "assistant", "message": words })))
        .record(json!({ "type": "custom-title", "customTitle": climbing }))
        .call(&climbing, json!({ "x": climbing }))
        .result(&climbing, true)
        .call("Write", json!({ "file_path": file, "content": LINE }))
        .result("File created.", false)
        .having(json!({ "toolUseResult": { "type": "create", "content": LINE } }))
        .edit(&format!("{repo}/{climbing}"))
        .edit(&format!("/etc/{HOSTILE}"))
        .call("Task", json!({ "description": climbing, "prompt": climbing }))
        .result(&climbing, false)
        .bash(
            &format!("pytest -k '{}'", climbing.replace('\'', "")),
            &format!("{climbing}\n1 failed"),
            1,
        );
    let log = scratch.write(&format!("home/.claude/projects/-r/{HOSTILE}.jsonl"), log.text());
    for name in ["app.js", "app.css", "licences.md", "icon.svg"] {
        scratch.write(&format!("dist/{name}"), "");
    }
    Case { scratch, log, repo, file }
}

impl Case {
    fn said(&self, arguments: &[&str]) -> String {
        let mut command = self.scratch.command(arguments);
        let output = Scratch::finish(command.env("NIGHTWALK_WEB_DIR", self.scratch.path("dist")));
        [text(&output.stdout), text(&output.stderr)].concat()
    }
}

#[track_caller]
fn assert_plain(text: &str) {
    let is_obeyed = |c: char| c == '\u{202e}' || c.is_control() && c != '\n';
    assert!(text.contains("MARK") && !text.contains(is_obeyed), "{text:?}");
    assert!(!text.contains("\nFORGED"), "{text:?}");
}

/// Our own links may stay.
#[track_caller]
fn assert_inert(markdown: &str, ours: &[&str]) {
    for event in Parser::new(markdown) {
        match &event {
            Event::Start(Tag::Link { dest_url, .. })
                if ours.iter().any(|own| dest_url.starts_with(own)) => {}
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                panic!("{event:?} in {markdown}")
            }
            _ => {}
        }
    }
}

#[test]
fn no_verb_lets_it_reach_a_terminal_or_a_pull_request() {
    let case = case();
    let log = &*case.log;
    let verbs: [&[&str]; 8] = [
        &["sessions"],
        &["sessions", "--search", "\" <script>x<!-- !["],
        &["review", log, "--scope", "src"],
        &["compare", log, log],
        &["show", log, HOSTILE],
        &["trace", log, "--session", &case.file],
        &["doctor", "--claude-dir", &case.repo],
        &["ask", log, "Why?"],
    ];
    verbs.iter().for_each(|verb| assert_plain(&case.said(verb)));
    let listing = case.said(&["export", log, "--dry-run", "--prompts", "--diffs", "--outputs"]);
    assert_plain(&listing);
    let review = case.said(&["review", log, "--markdown", "--scope", "src"]);
    assert_plain(&review);
    assert_inert(&review, &[]);
    assert_inert(&case.said(&["ask", log, "Why?"]), &["jump", "step"]);
    for verb in [&["sessions"][..], &["review", log], &["compare", log, log], &["ask", log, "?"]] {
        let json = case.said(&[verb, &["--json"]].concat());
        assert!(json.contains("MARK") && !json.trim_end().contains(char::is_control), "{json:?}");
    }
}

#[test]
fn it_ends_no_element_of_an_export() {
    let case = case();
    case.said(&["export", &case.log, "-o", "out.html", "--prompts", "--diffs", "--outputs"]);
    let html = fs::read_to_string(case.scratch.path("out.html")).unwrap();
    let count = |tag| html.matches(tag).count();
    assert_eq!([count("<script"), count("</script"), count("<!--")], [2, 2, 0]);
    assert!(html.contains("MARK"));
}

#[test]
fn an_editor_gets_it_as_text() {
    let case = case();
    let mut editor = Listener::start(&case.scratch, &[]);
    let encoded =
        percent_encoding::utf8_percent_encode(&case.file, percent_encoding::NON_ALPHANUMERIC);
    let uri = format!("file://{encoded}").replace("%2F", "/");
    let place =
        json!({ "textDocument": { "uri": uri }, "position": { "line": 0, "character": 0 } });
    let options = json!({ "settings": { "nightwalk": { "replayCommands": true } } });
    editor.notify("workspace/didChangeConfiguration", options);
    let hover = editor.request("textDocument/hover", place).unwrap()["contents"]["value"].take();
    assert_plain(hover.as_str().unwrap());
    assert_inert(hover.as_str().unwrap(), &["command:nightwalk.openMoment?"]);
    let list = json!({ "command": "nightwalk.listFileSessions", "arguments": [case.file] });
    editor.request("workspace/executeCommand", list).unwrap();
    assert_plain(editor.notification("window/showMessage")["message"].as_str().unwrap());
}

#[test]
fn what_is_stored_stays_in_the_data_folder_and_is_exported_as_text() {
    let case = case();
    let files = || {
        let all = WalkDir::new(case.scratch.path("")).into_iter().map(Result::unwrap);
        Vec::from_iter(
            all.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()),
        )
    };
    let (before, mut editor) = (files(), Listener::start(&case.scratch, &[]));
    let header = editor.open_log(&case.log);
    let question = format!(
        "<div>\n![a](https://example.invalid/a)\n\n<command:x> [b][c] {HOSTILE}\n\n[c]: file:///x\n\n`<kept>` [d](https://example.invalid/d)"
    );
    let mut call = |method: &str| -> Value {
        let params = json!({
            "replay": header["replay"], "patterns": ["src"], "notes": HOSTILE, "conversation": "c",
            "text": question, "attachments": [{ "kind": "file", "path": HOSTILE }], "view": { "playhead": 0 },
        });
        editor.ui(method, params).unwrap()
    };
    let [.., exported] = ["setScope", "saveNotes", "ask", "exportConversation"].map(&mut call);
    let markdown = exported["markdown"].as_str().unwrap();
    assert_inert(markdown, &["https://example.invalid/"]);
    assert!(
        markdown.contains("\n`<kept>` [d](https://example.invalid/d)")
            && !markdown.contains('\u{1b}')
    );
    let stored: Vec<_> = files().into_iter().filter(|file| !before.contains(file)).collect();
    assert_eq!(stored.iter().filter(|file| file.extension() == Some("json".as_ref())).count(), 3);
    for file in stored {
        let inside = file.strip_prefix(case.scratch.path("home/.local/share/nightwalk")).unwrap();
        let is_tame = |c: char| c.is_ascii_alphanumeric() || "-./".contains(c);
        assert!(inside.to_str().unwrap().chars().all(is_tame), "{inside:?}");
    }
    let key = json!({ "key": header["session"]["key"] });
    assert!(editor.ui("resume", key).unwrap_err().contains("not safe"));
}
