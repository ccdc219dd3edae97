//! First inputs, from the recordings and from the texts that the tests spell out.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::adapters::Log;
use crate::pattern::pattern;

const RECORDS_IN_A_SEED: usize = 6;
/// Most of a log's bytes are instructions for the model, which no adapter reads.
const LONGEST_RECORD: usize = 4 << 10;

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures")
}

pub fn logs() -> Vec<String> {
    let texts = files("recorded", "jsonl").map(|log| fs::read_to_string(log).unwrap());
    let runs = texts.flat_map(|text| {
        let header = text.lines().next().and_then(|line| serde_json::from_str(line).ok());
        let header = header.map(shortened).unwrap_or_default();
        let records: Vec<_> = text.lines().skip(1).map(str::to_owned).collect();
        runs_of(&header.to_string(), records)
    });
    runs.collect()
}

pub fn stores() -> Vec<String> {
    let runs = files("recorded", "db").flat_map(|store| {
        let store = format!("file:{}?immutable=1", store.display());
        let store = rusqlite::Connection::open(store).unwrap();
        let sql = "SELECT data FROM (SELECT id AS message, '' AS id, data FROM message
                   UNION ALL SELECT message_id, id, data FROM part) ORDER BY message, id";
        let mut query = store.prepare(sql).unwrap();
        let rows = query.query_map([], |row| row.get(0)).unwrap().flatten().collect();
        runs_of(r#"{"role":"assistant"}"#, rows)
    });
    runs.collect()
}

pub fn commands() -> Vec<String> {
    let recorded = recorded_steps().into_iter().filter(|(input, _)| !input.starts_with('{'));
    let recorded = recorded.map(|(input, output)| format!("0{input}\0{output}"));
    let spelled = literals(&["trace", "history"]).into_iter().flat_map(|text| {
        let code =
            text.split_once('\n').map(|(_, body)| body.rsplit_once('\n').unwrap_or_default().0);
        let code = code.or(text.split('"').nth(1)).unwrap_or_default();
        [format!("0{text}"), format!("1{text}"), format!("2{code}"), format!("3{code}")]
    });
    recorded.chain(spelled).collect()
}

pub fn stream_edits() -> Vec<String> {
    let commands = literals(&["trace", "history"]).into_iter();
    let commands = commands.filter(|text| text.contains("sed") || text.contains("perl"));
    let programs = commands.filter_map(|text| Some(text.split('\'').nth(1)?.to_owned()));
    programs.map(|program| format!("{program}\0one two\n\n{program}\né\n")).collect()
}

pub fn patches() -> Vec<String> {
    let recorded = recorded_steps().into_iter().flat_map(<[String; 2]>::from);
    let texts = recorded.chain(literals(&["trace", "history"]));
    texts.filter(|text| text.contains("*** ") || text.contains("+++ ")).collect()
}

pub fn replies() -> Vec<String> {
    let documents = files("../../docs", "md").map(|page| fs::read_to_string(page).unwrap());
    let sections = documents.flat_map(|text| Vec::from_iter(text.split("\n#").map(str::to_owned)));
    literals(&["assistant"]).into_iter().chain(sections).collect()
}

pub fn events() -> Vec<String> {
    let call = json!({ "index": 0, "id": "1", "function": { "name": "read", "arguments": "{}" } });
    let delta = json!({ "content": "é", "reasoning": "a", "tool_calls": [call] });
    let chunks = [
        json!({ "choices": [{ "delta": delta, "finish_reason": "length" }] }),
        json!({ "error": { "code": 400, "message": "maximum context length is 8 tokens, not 9" } }),
    ];
    let stream = |start| {
        chunks.each_ref().map(|chunk| format!("{start}data: {chunk}\n\0\ndata: [DONE]\n\n"))
    };
    ["", "\u{feff}", ": waiting\r\n"].into_iter().flat_map(stream).collect()
}

fn files(folder: &str, extension: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(fixtures().join(folder)).sort_by_file_name().into_iter().flatten();
    let paths = entries.map(|entry| entry.into_path());
    paths.filter(move |path| path.extension().is_some_and(|own| own == extension))
}

fn runs_of(header: &str, mut records: Vec<String>) -> Vec<String> {
    records.retain(|record| record.len() <= LONGEST_RECORD && !record.contains("\"api-request"));
    records.chunks(RECORDS_IN_A_SEED).map(|run| format!("{header}\n{}\n", run.join("\n"))).collect()
}

fn shortened(mut header: Value) -> Value {
    if let Some(fields) = header.get_mut("payload").and_then(Value::as_object_mut) {
        fields.retain(|_, field| field.to_string().len() < 200);
    }
    header
}

/// The input and the output of each.
fn recorded_steps() -> Vec<(String, String)> {
    let logs = files("recorded", "jsonl").filter_map(|path| Log::read(&path, None).ok());
    let details = logs.flat_map(|log| {
        let trace = log.trace(None);
        (0..trace.events.len()).flat_map(move |seq| log.detail(&trace, 0, seq))
    });
    details.map(|detail| (detail.input, detail.output.unwrap_or_default())).collect()
}

/// The string literals in these folders of the sidecar's tests.
fn literals(folders: &[&str]) -> Vec<String> {
    let literal = pattern!(r##"(?s)r#"(.*?)"#|\br"([^"]*)"|("(?:[^"\\]|\\.)*")"##);
    let sources = folders.iter().flat_map(|folder| files(&format!("../sidecar/{folder}"), "rs"));
    let found = sources.flat_map(|source| {
        let source = fs::read_to_string(source).unwrap();
        let texts = literal.captures_iter(&source).filter_map(|found| {
            let raw = found.get(1).or(found.get(2)).map(|raw| raw.as_str().to_owned());
            raw.or_else(|| serde_json::from_str(&found[3].replace("\\\n", "")).ok())
        });
        texts.filter(|text| text.contains(' ')).collect::<Vec<_>>()
    });
    found.collect()
}
