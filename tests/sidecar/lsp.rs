use serde_json::{Value, json};

use crate::support::{Client, Editor, Rpc, Scratch, column, items};

#[test]
fn it_names_itself_and_answers_only_once_initialized() {
    let scratch = Scratch::new();
    let mut editor = Editor::uninitialized(&scratch, &[]);
    assert_eq!(editor.request("nightwalk/sessions", json!({})).unwrap_err()["code"], -32002);
    assert_eq!(editor.initialize(&[])["serverInfo"]["name"], "nightwalk");
    assert_eq!(editor.request("nightwalk/sessions", json!({})), Ok(json!({ "sessions": [] })));
}

#[test]
fn it_ends_on_exit_though_stdin_stays_open() {
    let scratch = Scratch::new();
    let mut editor = Editor::start(&scratch, &[]);
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    editor.notify("exit", Value::Null);
    assert!(editor.process.ended().success());
}

#[test]
fn it_ends_when_stdin_closes_even_in_the_middle_of_a_request() {
    let scratch = Scratch::new();
    let mut editor = Editor::start(&scratch, &[]);
    editor.send(&open_demo());
    drop(editor.process.0.stdin.take());
    assert!(editor.process.ended().success());
}

#[test]
fn a_request_can_be_cancelled() {
    let scratch = Scratch::new();
    let mut editor = Editor::start(&scratch, &[]);
    let cancel = json!({ "jsonrpc": "2.0", "method": "$/cancelRequest", "params": { "id": 1 } });
    editor.send_together(&[&open_demo(), &cancel]);
    assert_eq!(editor.receive()["error"]["code"], -32800);
    assert!(editor.request("nightwalk/sessions", json!({})).is_ok());
}

#[test]
fn a_bad_request_costs_only_itself() {
    let scratch = Scratch::new();
    let mut editor = Editor::start(&scratch, &[]);
    assert_eq!(editor.request("nightwalk/fly", json!({})).unwrap_err()["code"], -32601);
    assert_eq!(editor.request("nightwalk/ui/open", json!({})).unwrap_err()["code"], -32602);
    let gone = scratch.path("gone.jsonl");
    let opened = editor.ui("open", json!({ "kind": "log", "path": gone }));
    assert_eq!(opened, Err(format!("{gone} does not exist.")));
    assert!(editor.request("nightwalk/sessions", json!({})).is_ok());
}

#[test]
fn an_exit_with_no_shutdown_is_a_failure() {
    let scratch = Scratch::new();
    let mut editor = Editor::start(&scratch, &[]);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.process.ended().code(), Some(1));
}

#[test]
fn every_message_gets_its_reply_and_none_ends_the_server() {
    let scratch = Scratch::new();
    let mut editor = Editor::start(&scratch, &[]);
    let request = |fields: &str| format!(r#"{{"jsonrpc":"2.0","id":7,{fields}}}"#);
    let (list, nested) = (r#""method":"nightwalk/sessions""#, "[".repeat(100_000));
    let half_an_emoji =
        r#""method":"nightwalk/ui/search","params":{"query":{"kind":"text","text":"\ud83d"}}"#;
    let usual = "Content-Length";
    for (head, body, id_and_error) in [
        (usual, request(half_an_emoji), json!([7, null])),
        (usual, "{".into(), json!([null, -32700])),
        (usual, nested, json!([null, -32700])),
        (usual, "[]".into(), json!([null, -32600])),
        (usual, request(r#""method":7"#), json!([7, -32600])),
        (usual, request(r#""method":"$/unknown""#), json!([7, -32601])),
        (usual, request(list), json!([7, null])),
        (usual, request(&format!(r#"{list},"params":null"#)), json!([7, null])),
        (
            "Content-Type: application/vscode-jsonrpc\r\ncontent-length",
            request(list),
            json!([7, null]),
        ),
        ("the rest of a frame}Content-Length", request(list), json!([7, null])),
    ] {
        editor.write(format!("{head}: {}\r\n\r\n{body}", body.len()).as_bytes());
        let reply = editor.receive();
        assert_eq!(json!([reply["id"], reply["error"]["code"]]), id_and_error, "{body:.99}");
    }
}

#[test]
fn sessions_come_in_pages_with_the_workspaces_first() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &[]);
    for index in 0..520 {
        let cwd = if index == 260 { &repo } else { "/elsewhere" };
        scratch.log_of_reads(&format!("logs/project/s{index}.jsonl"), cwd, &["a.rs"]);
    }
    let mut editor = Editor::uninitialized(&scratch, &["--claude-dir", "logs"]);
    editor.initialize(&[&repo]);
    let first = editor.request("nightwalk/sessions", json!({})).unwrap();
    scratch.log_of_reads("logs/project/between-pages.jsonl", &repo, &["a.rs"]);
    let second = editor.request("nightwalk/sessions", json!({ "offset": first["next"] })).unwrap();
    assert_eq!(second.get("next"), None);

    let all = Value::from([items(&first["sessions"]), items(&second["sessions"])].concat());
    let in_workspace = items(&all).iter().filter(|session| session["inWorkspace"] == true);
    assert_eq!((&all[0]["id"], in_workspace.count()), (&json!("s260"), 1));
    let distinct = std::collections::HashSet::<&str>::from_iter(column(&all, "id"));
    assert_eq!((items(&all).len(), distinct.len()), (520, 520));
}

fn open_demo() -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": "nightwalk/ui/open", "params": { "kind": "demo" } })
}
