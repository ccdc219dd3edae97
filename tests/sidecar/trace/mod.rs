//! What `nightwalk trace` makes of logs, and which of them are listed.

mod agents;
mod checks;
mod claude;
mod codex;
mod damage;
pub mod logs;
pub mod opencode;
mod paths;
mod pitfalls;
mod powershell;
mod public;
mod recordings;
#[cfg(target_os = "linux")]
mod shell;

use serde_json::{Value, json};

use crate::support::{Client, Editor, Scratch, items};

/// Of a log with these records, saved under a name that says nothing.
fn trace_of(records: &[Value]) -> Value {
    let scratch = Scratch::new();
    scratch.json(&["trace", &scratch.write("log", logs::lines(records))])
}

/// Of the home folder, newest first.
fn sessions_in(scratch: &Scratch) -> Value {
    let page = Editor::start(scratch, &[]).request("nightwalk/sessions", json!({}));
    page.unwrap()["sessions"].take()
}

fn optional(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Each step of an agent, as `told` puts it.
fn steps(agent: &Value) -> Vec<String> {
    items(&agent["events"]).iter().map(told).collect()
}

/// A step in a few words, such as `read a.txt 1-3, edit b.txt?, check passed, failed`.
/// `?` marks a guess, and the outcome is left out when it is `ok`.
fn told(event: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let target = |target: &Value| {
        let verb = match target["change"].as_str() {
            Some("modify") | None => text(&target["touch"]),
            Some(change) => change.to_owned(),
        };
        let guess = if target["weak"] == true { "?" } else { "" };
        let lines = optional(&target["lines"]).iter().map(|range| match range[0] == range[1] {
            true => format!(" {}", range[0]),
            false => format!(" {}-{}", range[0], range[1]),
        });
        format!("{verb} {}{guess}{}", text(&target["path"]), lines.collect::<String>())
    };
    let outside = |file: &Value| {
        format!("{} {} in {}", text(&file["touch"]), text(&file["path"]), text(&file["scope"]))
    };
    let mut words: Vec<_> = items(&event["targets"]).iter().map(target).collect();
    words.extend(optional(&event["outside"]).iter().map(outside));
    words.extend(event["check"].as_str().map(|verdict| format!("check {verdict}")));
    words.extend((event["outcome"] != "ok").then(|| text(&event["outcome"])));
    words.extend((event["undone"] == true).then(|| "undone".to_owned()));
    words.join(", ")
}

/// Fails with every case that differs, not only the first.
fn assert_all<'a>(cases: impl IntoIterator<Item = (&'a str, String, &'a str)>) {
    let wrong = cases.into_iter().filter(|(_, found, expected)| found != expected);
    let report: Vec<_> = wrong
        .map(|(case, found, expected)| {
            format!("{case}\n     found: {found}\n  expected: {expected}")
        })
        .collect();
    assert!(report.is_empty(), "\n{}", report.join("\n"));
}
