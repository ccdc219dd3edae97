//! The standard hover and code lens, with no replay open.

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::dialects::Agent;
use super::rehearsal::Rehearsal;
use crate::support::{Client, Editor, Rpc, Scratch, column};

const FIRST: &str = "fn price(kg: u32) -> u32 {\n    kg * RATE\n}\n\nfn main() {\n    println!(\"hello orchard\");\n}\n";
const DISCOUNT: &str = "fn discount(kg: u32) -> u32 {\n    if kg >= 100 { 10 } else { 0 }\n}\n\n";

/// The agent's lines are 4 to 6, from 0.
pub fn discounted(scratch: &Scratch) -> Rehearsal<'_> {
    let files =
        [("a.rs", FIRST), ("rates.md", "10% from 100 kg\n"), ("Makefile", "test:\n\t@true\n")];
    let mut session = Rehearsal::new(scratch, Agent::Claude, &files);
    session.commit().prompt("Add the bulk discount.").read("rates.md").say("It starts at 100 kg.");
    session.edit("a.rs", "fn main", &format!("{DISCOUNT}fn main")).bash("make test").log();
    session
}

struct Buffer {
    editor: Editor,
    document: Value,
}

impl Buffer {
    fn of(session: &Rehearsal, path: &str) -> Self {
        Self::greeted(
            session,
            path,
            json!({ "capabilities": {}, "rootUri": format!("file://{}", session.repo) }),
        )
    }

    fn with_options(session: &Rehearsal, options: Value) -> Self {
        Self::greeted(
            session,
            "a.rs",
            json!({ "capabilities": {}, "initializationOptions": options }),
        )
    }

    fn greeted(session: &Rehearsal, path: &str, greeting: Value) -> Self {
        let mut editor = Editor::uninitialized(session.scratch, &[]);
        editor.request("initialize", greeting).unwrap();
        editor.notify("initialized", json!({}));
        let uri = format!("file://{}/{path}", session.repo);
        let opened =
            json!({ "uri": uri, "languageId": "", "version": 1, "text": session.text(path) });
        editor.notify("textDocument/didOpen", json!({ "textDocument": opened }));
        Self { editor, document: json!({ "uri": uri, "version": 2 }) }
    }

    fn hover(&mut self, line: usize) -> Option<String> {
        let place =
            json!({ "textDocument": self.document, "position": { "line": line, "character": 0 } });
        let hover = self.editor.request("textDocument/hover", place).unwrap();
        hover["contents"]["value"].as_str().map(str::to_owned)
    }

    fn attributed(&mut self) -> Vec<usize> {
        (0..30).filter(|line| self.hover(*line).is_some()).collect()
    }

    /// Lines `start` up to `end` give way to the text.
    fn type_over(&mut self, start: u32, end: u32, text: &str) {
        let [start, end] = [start, end].map(|line| json!({ "line": line, "character": 0 }));
        let changes = json!([{ "range": { "start": start, "end": end }, "text": text }]);
        self.editor.notify(
            "textDocument/didChange",
            json!({ "textDocument": self.document, "contentChanges": changes }),
        );
    }

    fn lenses(&mut self) -> Value {
        self.editor
            .request("textDocument/codeLens", json!({ "textDocument": self.document }))
            .unwrap()
    }
}

#[test]
fn a_hover_tells_who_wrote_a_line_and_why() {
    let scratch = Scratch::new();
    let told = [
        "**Written by Claude Code** at step #1, 1 Jan 2025, 12:01 UTC",
        "**Prompt:** Add the bulk discount.",
        "**Agent:** It starts at 100 kg.",
        "**Had just read:** rates.md",
        "**Afterwards:** make test passed at #2",
    ];
    assert_eq!(Buffer::of(&discounted(&scratch), "a.rs").hover(5).unwrap(), told.join("\n\n"));
}

#[test]
fn it_says_so_when_no_check_ran_or_one_failed() {
    let scratch = Scratch::new();
    let mut session = discounted(&scratch);
    session.edit("a.rs", "kg * RATE", "kg * RATE - discount(kg)").log();
    assert!(Buffer::of(&session, "a.rs").hover(1).unwrap().ends_with("no check ran"));
    session.write("Makefile", "test:\n\t@false\n").bash("make test").log();
    assert!(Buffer::of(&session, "a.rs").hover(1).unwrap().ends_with("make test failed at #5"));
}

#[test]
fn a_long_check_is_cut_short() {
    let scratch = Scratch::new();
    let mut session = discounted(&scratch);
    let check = format!("make test ONLY={}", "Sum".repeat(30));
    session.edit("a.rs", "RATE", "PRICE").bash(&check).log();
    let hover = Buffer::of(&session, "a.rs").hover(1).unwrap();
    assert!(hover.contains(&format!("{}… passed", &check[..50])), "{hover}");
}

#[test]
fn it_is_silent_on_other_lines_and_files() {
    let scratch = Scratch::new();
    let session = discounted(&scratch);
    assert_eq!(Buffer::of(&session, "a.rs").attributed(), [4, 5, 6]);
    let mut only_read = Buffer::of(&session, "rates.md");
    assert_eq!((only_read.attributed(), only_read.lenses()), (vec![], json!([])));
}

#[test]
fn it_follows_lines_that_move_in_an_unsaved_buffer() {
    let scratch = Scratch::new();
    let mut buffer = Buffer::of(&discounted(&scratch), "a.rs");
    buffer.type_over(0, 0, "// 苹果\n// two\n");
    assert_eq!(buffer.attributed(), [6, 7, 8]);
    buffer.type_over(6, 10, "");
    buffer.type_over(0, 0, &DISCOUNT.replace("\n ", "\n\t "));
    assert_eq!(buffer.attributed(), [0, 1, 2]);
    buffer.type_over(1, 2, "    todo!(\"the user's own\")\n");
    assert_eq!(buffer.attributed(), [0]);
}

#[test]
fn a_lone_brace_needs_its_neighbours() {
    let scratch = Scratch::new();
    let mut buffer = Buffer::of(&discounted(&scratch), "a.rs");
    buffer.type_over(4, 6, "fn by_hand() {\n    other_work();\n");
    buffer.type_over(7, 7, "fn more_by_hand() {\n}\n");
    assert_eq!(buffer.attributed(), [0; 0]);
}

#[test]
fn the_latest_writer_wins_whichever_agent_it_is() {
    let scratch = Scratch::new();
    let mut second = discounted(&scratch).next(Agent::Codex, "two");
    second.edit("a.rs", "kg >= 100", "kg >= 200").edit("a.rs", "kg >= 200", "kg >= 100").log();
    let mut buffer = Buffer::of(&second, "a.rs");
    assert!(buffer.hover(5).unwrap().starts_with("**Written by Codex** at step #1"));
    assert!(buffer.hover(4).unwrap().starts_with("**Written by Claude Code**"));
}

#[test]
fn an_overwrite_takes_no_credit_for_the_lines_that_it_kept() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[("a.rs", FIRST)]);
    session.write("a.rs", &FIRST.replace("hello orchard", "good evening")).log();
    assert_eq!(Buffer::of(&session, "a.rs").attributed(), [5]);
}

#[test]
fn an_overwrite_of_an_unread_file_yields_to_an_earlier_writer_and_says_that_it_may() {
    let scratch = Scratch::new();
    let mut first = Rehearsal::new(&scratch, Agent::Claude, &[]);
    first.write("a.rs", DISCOUNT).log();
    let mut second = first.next(Agent::Codex, "two");
    second.bash(&format!("cat > a.rs <<'EOF'\n{DISCOUNT}{FIRST}EOF")).log();
    let mut buffer = Buffer::of(&second, "a.rs");
    let [kept, new] = [0, 4].map(|line| buffer.hover(line).unwrap());
    assert!(kept.contains("by Claude Code") && !kept.contains("may be older"), "{kept}");
    assert!(new.contains("by Codex") && new.contains("may be older"), "{new}");
}

#[test]
fn a_session_that_ran_above_a_nested_repository_counts() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[]);
    session.later("git init -q api").write("api/a.rs", DISCOUNT).log();
    assert_eq!(Buffer::of(&session, "api/a.rs").attributed(), [0, 1, 2]);
}

#[test]
fn lines_that_a_command_wrote_are_attributed_under_any_later_name() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[("a.rs", FIRST), ("b.rs", FIRST)]);
    session.commit().bash("sed -i 's/RATE/PRICE_PER_KILO/' a.rs b.rs").bash("mv b.rs c.rs").log();
    for path in ["a.rs", "c.rs"] {
        assert_eq!(Buffer::of(&session, path).attributed(), [1], "{path}");
    }
}

#[test]
fn it_hears_of_what_a_session_writes_while_the_editor_is_open() {
    let scratch = Scratch::new();
    let mut session = discounted(&scratch);
    let mut buffer = Buffer::of(&session, "a.rs");
    assert_eq!(buffer.hover(1), None);
    session.edit("a.rs", "kg * RATE", "kg * RATE - discount(kg)").log();
    buffer.type_over(1, 2, "    kg * RATE - discount(kg)\n");
    assert!(buffer.hover(1).unwrap().contains("at step #3"));
}

#[test]
fn the_sessions_of_another_repository_do_not_count() {
    let scratch = Scratch::new();
    let mut session = discounted(&scratch);
    session.later("cp -r . ../repo-copy");
    session.repo += "-copy";
    assert_eq!(Buffer::of(&session, "a.rs").attributed(), [0; 0]);
}

#[test]
fn text_from_a_log_stays_text() {
    let scratch = Scratch::new();
    let mut session = discounted(&scratch);
    let hostile = "[x](command:evil) ![y](https://example.invalid/y) <img src=x> $(alert)\n\n# `z` www.example.invalid \u{1b}[2J";
    session
        .prompt(hostile)
        .say(hostile)
        .edit("a.rs", "kg * RATE", "kg * RATE - discount(kg)")
        .log();
    let hover = Buffer::of(&session, "a.rs").hover(1).unwrap();
    use pulldown_cmark::{Event, Parser, Tag};
    let mut read = String::new();
    for event in Parser::new(&hover) {
        match event {
            Event::Text(text) => read += &text,
            Event::Start(Tag::Paragraph | Tag::Strong) | Event::End(_) => {}
            other => panic!("{other:?} in {hover}"),
        }
    }
    assert_eq!(
        read.matches(
            "[x](command:evil) ![y](https://example.invalid/y) <img src=x> $(alert) # `z`"
        )
        .count(),
        2
    );
    assert!(
        !["\u{1b}", "2J", "https://", "www."].iter().any(|live| hover.contains(live))
            && hover.contains("\\$("),
        "{hover}"
    );
}

#[test]
fn a_client_without_markdown_gets_plain_text() {
    let scratch = Scratch::new();
    let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["plaintext"] } } });
    let mut buffer =
        Buffer::greeted(&discounted(&scratch), "a.rs", json!({ "capabilities": capabilities }));
    assert!(buffer.hover(5).unwrap().starts_with("Written by Claude Code at step #1"));
}

#[test]
fn our_extension_gets_a_link_that_opens_the_moment() {
    let scratch = Scratch::new();
    let mut buffer = Buffer::with_options(&discounted(&scratch), json!({ "replayCommands": true }));
    let hover = buffer.hover(5).unwrap();
    let (_, link) =
        hover.lines().next().unwrap().split_once("(command:nightwalk.openMoment?").unwrap();
    let moments: Value =
        serde_json::from_slice(&percent_decode_str(link.trim_end_matches(')')).collect::<Vec<_>>())
            .unwrap();
    let moment = &moments[0];
    assert_eq!(json!([moment["agent"], moment["seq"], moment["path"]]), json!([0, 1, "a.rs"]));
    assert_eq!(buffer.editor.ui("open", moment["source"].clone()).unwrap()["stepCount"], 3);
    assert_eq!(buffer.lenses()[0]["command"]["command"], "nightwalk.pickFileSession");
}

#[test]
fn the_lens_counts_the_sessions_that_edited_the_file_and_lists_them() {
    let scratch = Scratch::new();
    let mut second = discounted(&scratch).next(Agent::Codex, "two");
    second.edit("a.rs", "hello", "goodbye").edit("a.rs", "RATE", "PRICE").log();
    second.next(Agent::Pi, "three").read("a.rs").edit("a.rs", "absent", "x").log();
    let mut buffer = Buffer::of(&second, "a.rs");
    let lenses = buffer.lenses();
    let (command, start) = (&lenses[0]["command"], &lenses[0]["range"]["start"]);
    assert_eq!(
        (&command["title"], &start["line"]),
        (&json!("Edited in 2 agent sessions"), &json!(0))
    );

    buffer.editor.send(&json!({ "jsonrpc": "2.0", "id": 1, "method": "workspace/executeCommand", "params": command }));
    let replies = [buffer.editor.receive(), buffer.editor.receive()];
    let told = replies.iter().find_map(|reply| reply["params"]["message"].as_str());
    assert_eq!(
        told,
        Some(
            "2 Jan 2025, Codex, 2 edits: Tend the orchard.\n1 Jan 2025, Claude Code, 1 edit: Tend the orchard."
        )
    );

    let by_line = json!({ "file": format!("{}/a.rs", second.repo), "lines": [6, 6] });
    let listed = buffer.editor.ui("fileSessions", by_line).unwrap();
    let sessions: Value = crate::support::items(&listed["sessions"])
        .iter()
        .map(|one| one["session"].clone())
        .collect();
    assert_eq!(column(&sessions, "id"), ["one", "two"]);
}

#[test]
fn the_hover_and_the_lens_can_each_be_turned_off() {
    let scratch = Scratch::new();
    let mut buffer = Buffer::with_options(&discounted(&scratch), json!({ "hover": false }));
    assert_eq!(
        (buffer.hover(5), column(&json!([buffer.lenses()[0]["command"]]), "title")),
        (None, vec!["Edited in 1 agent session"])
    );
    let settings = json!({ "nightwalk": { "hover": true, "codeLens": false } });
    buffer.editor.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
    assert_eq!((buffer.hover(5).is_some(), buffer.lenses()), (true, json!([])));
}
