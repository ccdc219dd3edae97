//! The assistant, against a scripted endpoint on loopback.

mod briefing;
mod buttons;
mod context;
mod conversations;
mod creation;
mod endpoint;
mod evaluation;
mod failures;
mod limits;
mod network;
mod quirks;
mod real_model;
mod wiring;

use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::support::{Client, Editor, Rpc, Scratch, fixtures, json_of};
use endpoint::{Endpoint, Reply};

/// The showcase session, on its repository as the session left it.
struct Case {
    scratch: Scratch,
    log: String,
    repo: String,
}

impl Case {
    fn showcase() -> Self {
        let scratch = Scratch::new();
        let log = scratch.recording("claude/showcase");
        let repo = scratch.copy(&fixtures().join("../../server/demo/orchard"), "orchard");
        Self { scratch, log, repo }
    }

    /// A log that `write` makes from the path of a repository with these files.
    fn of(files: &[(&str, &str)], write: impl FnOnce(&str) -> String) -> Self {
        let scratch = Scratch::new();
        let repo = scratch.repository("repo", &[]);
        files.iter().for_each(|(path, text)| drop(scratch.write(&format!("repo/{path}"), text)));
        let log = scratch.write("s.jsonl", write(&repo));
        Self { scratch, log, repo }
    }

    fn command(&self, endpoint: &Endpoint, flags: &[&str]) -> Command {
        let ask = ["ask", &self.log, "Why?", "--repo", &self.repo, "--model", "scripted"];
        self.scratch.command(&[&ask[..], &["--base-url", &endpoint.url], flags].concat())
    }

    fn ask(&self, endpoint: &Endpoint, flags: &[&str]) -> Output {
        Scratch::finish(&mut self.command(endpoint, flags))
    }

    fn actions(&self, reply: &str) -> Value {
        let output = self.ask(&Endpoint::new([Reply::says(reply)]), &["--json"]);
        json_of(output)["actions"].take()
    }

    fn page(&self, endpoint: &Endpoint) -> Page {
        let model = json!({ "kind": "endpoint", "name": "scripted", "endpoint": { "baseUrl": endpoint.url } });
        self.page_with(model)
    }

    fn page_with(&self, model: Value) -> Page {
        let mut editor = Editor::start(&self.scratch, &[]);
        editor.ui("useModel", json!({ "model": model })).unwrap();
        let source = json!({ "kind": "log", "path": self.log, "repo": self.repo });
        let replay = editor.ui("open", source).unwrap()["replay"].take();
        Page { editor, replay }
    }
}

/// A client with one replay open, and one conversation about it.
struct Page {
    editor: Editor,
    replay: Value,
}

impl Page {
    fn params(&self, fields: Value) -> Value {
        let usual = json!({ "replay": self.replay, "conversation": "c", "text": "Why?", "attachments": [], "view": { "playhead": 0 } });
        crate::trace::logs::with(usual, fields)
    }

    fn call(&mut self, method: &str, fields: Value) -> Result<Value, String> {
        let params = self.params(fields);
        self.editor.ui(method, params)
    }

    fn start(&mut self, method: &str, fields: Value) {
        let (name, params) = (format!("nightwalk/ui/{method}"), self.params(fields));
        self.editor
            .send(&json!({ "jsonrpc": "2.0", "id": method, "method": name, "params": params }));
    }

    /// Passes over the messages before it.
    fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.editor.receive()).find(wanted).unwrap()
    }

    fn exchange(&mut self) -> Value {
        let mut reply = self.wait_for(|message| message["id"] == "ask");
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    }

    fn ask(&mut self, fields: Value) -> Value {
        self.start("ask", fields);
        self.exchange()
    }
}

/// The JSON in a request's last question.
fn context_of(request: &Value) -> Value {
    let messages = request["messages"].as_array().unwrap();
    let content = &messages.iter().rfind(|message| message["role"] == "user").unwrap()["content"];
    let text = content.as_str().or(content[0]["text"].as_str()).unwrap();
    serde_json::from_str(text.lines().nth(1).unwrap()).unwrap()
}
