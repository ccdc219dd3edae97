//! One prompt and its response. The calls are in it twice: as the editor showed them, with how they
//! ended, and as the model made them, with their arguments. Either list may lack some.

use std::collections::VecDeque;

use foldhash::HashMap;
use jiff::Timestamp;
use serde_json::Value;

use super::tools::{self, Invocation};
use super::{list, time, uri};
use crate::log_path::LogPath;
use crate::recording::{MAIN, Position, Recording, ThreadId};

/// How many of the model's calls in a row the editor may have left out.
const MOST_UNSHOWN: usize = 32;

pub fn record_turn(request: &Value, recording: &mut Recording) {
    let metadata = &request["result"]["metadata"];
    let rounds = list(&metadata["toolCallRounds"]);
    let parts = list(&request["response"]);
    let is_edit = |part: &&Value| matches!(kind(part), "textEditGroup" | "notebookEditGroup");
    let calls_before = recording.thread(MAIN).calls.len();
    let mut turn = Turn {
        recording,
        time: time(&request["timestamp"]),
        unshown: rounds.iter().flat_map(|round| list(&round["toolCalls"])).collect(),
        results: &metadata["toolCallResults"],
        edited: parts.iter().filter(is_edit).filter_map(|part| uri::path(&part["uri"])).collect(),
        threads: HashMap::default(),
        words: String::new(),
    };
    if let Some(model) = request["modelId"].as_str() {
        turn.recording.facts.model = Some(model.trim_start_matches("copilot/").to_owned());
    }
    turn.advance();
    let message = &request["message"];
    turn.recording.prompt(MAIN, message["text"].as_str().or(message.as_str()).unwrap_or_default());
    parts.iter().for_each(|part| turn.part(part));
    turn.take_unshown(turn.unshown.len());
    turn.end_words();
    if !metadata["summary"].is_null() || rounds.iter().any(|round| round["summary"].is_string()) {
        turn.recording.compaction(MAIN);
    }
    // With a stop, the user took back only a part of the turn.
    let removal = &request["shouldBeRemovedOnSend"];
    if removal.is_object() && removal["afterUndoStop"].is_null() {
        turn.recording.undo_calls_from(MAIN, calls_before);
    }
}

struct Turn<'a> {
    recording: &'a mut Recording,
    /// Calls have no time of their own.
    time: Option<Timestamp>,
    /// The model's calls that no part has shown yet.
    unshown: VecDeque<&'a Value>,
    results: &'a Value,
    edited: foldhash::HashSet<LogPath>,
    threads: HashMap<&'a str, ThreadId>,
    words: String,
}

impl<'a> Turn<'a> {
    fn part(&mut self, part: &'a Value) {
        match (kind(part), part["value"].as_str()) {
            // The editor puts an empty code block around each edit.
            ("", Some(text)) if text.trim().bytes().all(|byte| byte == b'`') => {}
            ("", Some(text)) => self.words.push_str(text),
            ("inlineReference", _) => {
                let reference = &part["inlineReference"];
                let file = uri::path(reference).or_else(|| uri::path(&reference["uri"]));
                let name = reference["name"].as_str().or(file.as_ref().map(LogPath::file_name));
                self.words.push_str(&format!("`{}`", name.unwrap_or_default()));
            }
            ("toolInvocationSerialized", _) => self.shown_call(part),
            _ => {}
        }
    }

    fn shown_call(&mut self, part: &'a Value) {
        let name = tools::model_name(part["toolId"].as_str().unwrap_or_default());
        if let Some(launch) = part["subAgentInvocationId"].as_str() {
            let add = || self.recording.add_launched(launch);
            let thread = *self.threads.entry(launch).or_insert_with(add);
            return self.call(thread, name, &Value::Null, part);
        }
        match self.unshown.iter().take(MOST_UNSHOWN).position(|made| made["name"] == name) {
            Some(skipped) => {
                self.take_unshown(skipped);
                let made = self.unshown.pop_front().unwrap_or(&Value::Null);
                self.call(MAIN, name, made, part);
            }
            // The editor's own helpers, and the tools that it renames, are in the other list or in none.
            None if name.starts_with("vscode_") || !self.unshown.is_empty() => {}
            None => self.call(MAIN, name, &Value::Null, part),
        }
    }

    fn take_unshown(&mut self, count: usize) {
        for made in self.unshown.drain(..count).collect::<Vec<_>>() {
            self.call(MAIN, made["name"].as_str().unwrap_or_default(), made, &Value::Null);
        }
    }

    fn call(&mut self, thread: ThreadId, name: &str, made: &Value, shown: &Value) {
        self.end_words();
        self.advance();
        let result = &self.results[made["id"].as_str().unwrap_or_default()];
        Invocation { name, made, shown, result, edited: &self.edited }
            .record(thread, self.recording);
    }

    fn end_words(&mut self) {
        self.advance();
        self.recording.say(MAIN, std::mem::take(&mut self.words).trim());
    }

    /// The whole session is read again for a step's detail, so a count can stand for a position.
    fn advance(&mut self) {
        self.recording.move_to(Position { offset: self.recording.here().offset + 1, length: 0 });
        self.recording.date(self.time);
    }
}

fn kind(part: &Value) -> &str {
    part["kind"].as_str().unwrap_or_default()
}
