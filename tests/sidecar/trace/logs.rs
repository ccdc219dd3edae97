//! The smallest records that Claude Code and Codex would write.

use serde_json::{Value, json};

pub const TIME: &str = "2026-01-01T00:00:00Z";

pub fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

/// `record` with these fields set.
pub fn with(mut record: Value, fields: Value) -> Value {
    record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    record
}

pub struct Claude {
    pub records: Vec<Value>,
    /// What every further record has.
    pub common: Value,
}

impl Claude {
    pub fn new(cwd: &str) -> Self {
        let common = json!({ "sessionId": "s", "cwd": cwd, "version": "2.1.0", "timestamp": TIME });
        Self { records: Vec::new(), common }
    }

    pub fn record(mut self, fields: Value) -> Self {
        let uuid = json!({ "uuid": format!("u{}", self.records.len()) });
        self.records.push(with(with(uuid, self.common.clone()), fields));
        self
    }

    pub fn user(self, content: impl Into<Value>) -> Self {
        self.record(json!({ "type": "user", "message": { "content": content.into() } }))
    }

    pub fn call(self, tool: &str, input: Value) -> Self {
        let id = format!("toolu_{}", self.records.len());
        let block = json!({ "type": "tool_use", "id": id, "name": tool, "input": input });
        self.record(json!({ "type": "assistant", "message": { "content": [block] } }))
    }

    /// Of the call just before.
    pub fn result(self, text: &str, is_error: bool) -> Self {
        let id = format!("toolu_{}", self.records.len() - 1);
        self.user(json!([{ "type": "tool_result", "tool_use_id": id, "content": text, "is_error": is_error }]))
    }

    /// Sets fields of the last record.
    pub fn having(mut self, fields: Value) -> Self {
        let last = self.records.pop().unwrap();
        self.records.push(with(last, fields));
        self
    }

    pub fn read(self, file: &str) -> Self {
        self.call("Read", json!({ "file_path": file })).result("1\ta", false)
    }

    pub fn edit(self, file: &str) -> Self {
        let input = json!({ "file_path": file, "old_string": "a", "new_string": "b" });
        self.call("Edit", input).result("The file has been updated.", false)
    }

    pub fn bash(self, command: &str, output: &str, code: i32) -> Self {
        let ending = if code == 0 { String::new() } else { format!("Exit code {code}\n") };
        self.call("Bash", json!({ "command": command }))
            .result(&(ending + output.trim_end()), code != 0)
    }

    pub fn text(&self) -> String {
        lines(&self.records)
    }
}

pub fn codex(kind: &str, payload: Value) -> Value {
    json!({ "timestamp": TIME, "type": kind, "payload": payload })
}

pub fn meta(id: &str, fields: Value) -> Value {
    codex("session_meta", with(json!({ "id": id, "cwd": "/r" }), fields))
}

pub fn user_message(text: &str) -> Value {
    codex("event_msg", json!({ "type": "user_message", "message": text }))
}

pub fn function(id: &str, name: &str, arguments: Value, output: &str) -> [Value; 2] {
    let call = json!({ "type": "function_call", "call_id": id, "name": name, "arguments": arguments.to_string() });
    let answer = json!({ "type": "function_call_output", "call_id": id, "output": output });
    [call, answer].map(|item| codex("response_item", item))
}

pub fn exec_command(id: &str, command: &str, output: &str, code: i32) -> [Value; 2] {
    let output =
        format!("Wall time: 0 seconds\nProcess exited with code {code}\nOutput:\n{output}");
    function(id, "exec_command", json!({ "cmd": command }), &output)
}

pub fn script(id: &str, source: &str, printed: &str) -> [Value; 2] {
    let call =
        json!({ "type": "custom_tool_call", "call_id": id, "name": "exec", "input": source });
    let output = format!("Script completed\nWall time 0 seconds\nOutput:\n{printed}");
    let answer = json!({ "type": "custom_tool_call_output", "call_id": id, "output": output });
    [call, answer].map(|item| codex("response_item", item))
}

/// A Codex log of one prompt and these records.
pub fn rollout(id: &str, records: impl IntoIterator<Item = Value>) -> Vec<Value> {
    [meta(id, json!({})), user_message("Go on.")].into_iter().chain(records).collect()
}

/// Where Codex keeps that thread's log, below its home.
pub fn rollout_name(id: &str) -> String {
    format!("rollout-2026-01-01T00-00-00-{id}.jsonl")
}
