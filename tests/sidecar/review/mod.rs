//! Findings, scope, and what the user stores about a review.

mod blind;
mod checks;
mod gaps;
mod neighbours;
mod output;
mod public;
mod recordings;
mod repetition;
mod scope;
mod sensitive;
mod session;
mod stored;
mod weakened;

use serde_json::{Value, json};

use crate::support::{Client, Editor, Rpc, Scratch, items};
use session::Session;

const NOTHING: [&str; 0] = [];
const PASSED: &str = "3 passed in 0.01s";
const FAILED: &str = "FAILED tests/test_a.py::test_sum - assert 1 == 2\n1 failed in 0.01s";

/// An editor with one replay open.
struct Window {
    editor: Editor,
    header: Value,
}

impl Window {
    fn on(scratch: &Scratch, source: Value) -> Self {
        Self::of(Editor::start(scratch, &[]), source)
    }

    fn of(mut editor: Editor, source: Value) -> Self {
        Self { header: editor.ui("open", source).unwrap(), editor }
    }

    fn ask(&mut self, method: &str) -> Value {
        self.editor.ui(method, json!({ "replay": self.header["replay"] })).unwrap()
    }

    fn start(&mut self, method: &str, mut params: Value) {
        params["replay"] = self.header["replay"].clone();
        let name = format!("nightwalk/ui/{method}");
        self.editor
            .send(&json!({ "jsonrpc": "2.0", "id": method, "method": name, "params": params }));
    }

    /// The new report. A change is also announced, and a refusal is not.
    fn change(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.start(method, params);
        let first = self.editor.receive();
        if let Some(refusal) = first["error"]["message"].as_str() {
            return Err(refusal.to_owned());
        }
        let mut both = [first, self.editor.receive()];
        both.sort_by_key(|message| message["id"].is_null());
        let [mut reply, notice] = both;
        assert_eq!(notice["method"], "nightwalk/ui/reviewChanged");
        assert_eq!(notice["params"]["session"], self.header["session"]["key"]);
        Ok(reply["result"].take())
    }
}

fn of_kind<'a>(report: &'a Value, kind: &str) -> Vec<&'a Value> {
    items(&report["findings"]).iter().filter(|finding| finding["kind"] == kind).collect()
}

fn texts(list: &Value) -> Vec<&str> {
    items(list).iter().map(|text| text.as_str().unwrap()).collect()
}
