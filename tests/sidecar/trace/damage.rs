//! Logs as people really save them, and past the limits.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};

use super::logs::{Claude, codex, exec_command, lines, rollout, user_message};
use super::{steps, trace_of};
use crate::support::{Scratch, column, complaint_of, items};

#[test]
fn saving_a_log_another_way_changes_nothing() {
    let forms: [fn(&str) -> String; 6] = [
        |text| format!("{text}{}\n", json!({ "type": "from-the-future", "id": "new" })),
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\r\n"),
        |text| format!("\n{}", text.replace('\n', "\n\n \n")),
        |text| text.trim_end().to_owned(),
        |text| text.replace('\n', "\n{\"type\":\"from-the-future\",\"message\":7}\n"),
    ];
    for name in ["claude/bugfix", "codex/bugfix", "gemini/bugfix", "pi/bugfix"] {
        let scratch = Scratch::new();
        let log = scratch.recording(name);
        let (clean, text) = (scratch.json(&["trace", &log]), fs::read_to_string(&log).unwrap());
        for (index, form) in forms.iter().enumerate() {
            fs::write(&log, form(&text)).unwrap();
            assert_eq!(scratch.json(&["trace", &log]), clean, "{name} in form {index}");
        }
    }
}

#[test]
fn a_log_that_was_pasted_twice_counts_once() {
    let compacted = codex("compacted", json!({}));
    let calls = exec_command("1", "rm a", "", 0).into_iter();
    let legacy = rollout("t", calls.chain([user_message("More."), compacted]));
    let recorded = ["claude/resume", "codex/resume", "gemini/resume", "pi/resume"].map(text_of);
    for text in recorded.into_iter().chain([lines(&legacy)]) {
        let scratch = Scratch::new();
        let trace = |text: &str| scratch.json(&["trace", &scratch.write("log", text)]);
        assert_eq!(trace(&text.repeat(2)), trace(&text));
    }
}

#[test]
fn a_repeated_call_counts_once_when_the_model_uses_its_id_again() {
    let removal = |file: &str, second: u8| {
        let input = json!({ "command": format!("rm {file}") });
        let call = json!({ "type": "tool_use", "id": "call_0", "name": "Bash", "input": input });
        let result = json!({ "type": "tool_result", "tool_use_id": "call_0", "content": "" });
        [("assistant", call), ("user", result)].map(|(role, block)| {
            let (time, message) = (format!("2026-01-01T00:00:0{second}Z"), json!({ "content": [block] }));
            json!({ "type": role, "sessionId": "s", "cwd": "/r", "timestamp": time, "message": message })
        })
    };
    let trace = trace_of(&[removal("a", 1), removal("b", 2), removal("a", 1)].concat());
    assert_eq!(steps(&trace), ["delete a", "delete b"]);
}

#[test]
fn a_log_that_lacks_its_start_says_so() {
    let missing = ["The start of the session is missing from this log."];
    for name in ["claude/bugfix", "codex/bugfix", "gemini/bugfix", "pi/bugfix"] {
        let text = text_of(name);
        let lines: Vec<_> = text.lines().collect();
        let trace = trace_of_text(lines[lines.len() / 2..].join("\n"));
        assert_eq!(column(&trace["problems"], "message"), missing, "{name}");
    }
    let change = json!({ "kind": 2, "k": ["requests"], "v": [] });
    assert_eq!(column(&trace_of(&[change])["problems"], "message"), missing);
}

#[test]
fn a_line_in_another_encoding_is_kept_and_listed() {
    let text = Claude::new("/r").user("Café.").read("/r/a").text();
    let trace = trace_of_text(encoding_rs::WINDOWS_1252.encode(&text).0);
    assert_eq!((steps(&trace), &trace["problems"][0]["line"]), (vec!["read a".into()], &json!(1)));
}

fn text_of(recording: &str) -> String {
    let scratch = Scratch::new();
    fs::read_to_string(scratch.recording(recording)).unwrap()
}

fn trace_of_text(text: impl AsRef<[u8]>) -> Value {
    let scratch = Scratch::new();
    scratch.json(&["trace", &scratch.write("log", text)])
}

fn around(line: &str) -> String {
    let text = Claude::new("/r").read("/r/a").read("/r/b").text();
    let lines: Vec<_> = text.lines().collect();
    [&lines[..2], &[line], &lines[2..]].concat().join("\n")
}

#[test]
fn a_damaged_line_is_skipped_and_listed() {
    let nested = format!(
        r#"{{"type":"user","data":{}0{}}}"#,
        r#"{"message":{"type":"","data":"#.repeat(99),
        "}}".repeat(99)
    );
    let too_long = format!(r#"{{"type":"user","text":"{}"}}"#, "x".repeat(135_000_000));
    for (line, cause) in [
        (r#"{"type":"user","message":{"con"#, "was cut short"),
        ("{", "has been reformatted"),
        ("\0\0\0", "is not a JSON record"),
        (r#"{"type":"assistant","message":7}"#, "unknown form"),
        (&nested, "limit of 128 levels"),
        (&too_long, "limit of 128 MiB"),
    ] {
        let trace = trace_of_text(around(line));
        assert_eq!(steps(&trace), ["read a", "read b"], "{cause}");
        let [problem] = items(&trace["problems"]) else { panic!("{cause}: {}", trace["problems"]) };
        assert_eq!(problem["line"], 3);
        assert!(problem["message"].as_str().unwrap().contains(cause), "{problem}");
    }
}

#[test]
fn the_list_of_problems_is_bounded() {
    let trace = trace_of_text(around(&"oops\n".repeat(5000)));
    let problems = column(&trace["problems"], "message");
    assert_eq!((problems.len(), problems[100]), (101, "4900 more records were skipped."));
}

#[test]
fn a_half_written_result_leaves_its_call_unknown() {
    let text = Claude::new("/r").read("/r/a").edit("/r/b").text();
    let trace = trace_of_text(&text[..text.len() - 30]);
    assert_eq!(steps(&trace), ["read a", "unknown"]);
    assert_eq!(trace["stats"]["observability"]["errors"], "estimated");
    assert_eq!(trace["problems"][0]["line"], 4);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    let log = Claude::new("/r").read("/r/a");
    let wide: Vec<_> =
        format!("\u{feff}{}", log.text()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pretty: String = log.records.iter().map(|record| format!("{record:#}\n")).collect();
    let document =
        format!("{:#}", json!({ "projectHash": "h", "messages": [{ "id": "m", "type": "user" }] }));
    let mut bomb = zstd::Encoder::new(Vec::new(), 1).unwrap();
    bomb.write_all(log.text().as_bytes()).unwrap();
    (0..400).for_each(|_| bomb.write_all(&vec![b'x'; 1_000_000]).unwrap());
    for (bytes, cause) in [
        (wide[2..].to_vec(), "UTF-16"),
        (wide, "UTF-16"),
        (b"\x1f\x8b\x08\0".into(), "packed with gzip"),
        (
            ([0; 257].iter().chain(b"ustar\0\n").copied()).chain(log.text().bytes()).collect(),
            "with tar",
        ),
        (b"\n<!DOCTYPE html>\n<html>".into(), "web page"),
        (b"version https://git-lfs.github.com/spec/v1\n".into(), "Git LFS"),
        (b"{\\rtf1\\ansi\n".into(), "rich text"),
        (format!("{:#}", json!({ "info": {}, "messages": [] })).into(), "export of opencode"),
        (format!("[\n  {}\n]\n", log.text().trim().replace('\n', ",\n  ")).into(), "reformatted"),
        (pretty.into_bytes(), "reformatted"),
        (json!(log.records).to_string().into_bytes(), "reformatted"),
        (document.as_bytes()[..40].to_vec(), "half written"),
        (bomb.finish().unwrap(), "unpacks to more than the limit"),
    ] {
        let complaint = complaint_of(scratch.run(&["trace", &scratch.write("log", bytes)]));
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn oddly_written_numbers_cost_no_call() {
    let input = json!({ "file_path": "/r/a", "offset": "3", "limit": 2.0 });
    let mut log = Claude::new("/r").call("Read", input).result("", false);
    log.records[0]["message"]["usage"] = json!({ "input_tokens": 7.0, "output_tokens": "n/a" });
    let trace = trace_of_text(log.text());
    assert_eq!(steps(&trace), ["read a 3-4"]);
    assert_eq!(trace["stats"]["tokens"], json!({ "input": 7, "cached": 0, "output": 0 }));
}

#[test]
fn a_packed_log_may_begin_with_a_frame_to_skip() {
    let scratch = Scratch::new();
    let log = Claude::new("/r").user("Go.").read("/r/a.py").text();
    let skipped = [0x50, 0x2A, 0x4D, 0x18, 4, 0, 0, 0, 9, 9, 9, 9];
    let packed = [&skipped[..], &zstd::encode_all(log.as_bytes(), 0).unwrap()].concat();
    assert_eq!(steps(&scratch.json(&["trace", &scratch.write("log.zst", packed)])), ["read a.py"]);
}
