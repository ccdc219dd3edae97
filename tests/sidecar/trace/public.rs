//! Logs that people published. They lie beside the project, with their origins in `SOURCES.tsv`.

use std::fs;
use std::io::Write;

use crate::support::{Scratch, fixtures, items};

/// Their counts include the calls of the subagents inside them.
const WITH_SUBAGENTS: [&str; 2] = ["claude/inline-sidechains/", "copilot-cli/"];
/// 129 of its 134 calls are copies of its parent's.
const FORK: &str = "019d7e36-577c-7d90-9f1c-a447ba2254b4.jsonl";

#[test]
fn every_public_log_has_its_count_of_calls() {
    let folder = fixtures().join("../../../shared/corpus/public");
    let Ok(sources) = fs::read_to_string(folder.join("SOURCES.tsv")) else {
        // Written past the harness, which hides what a passing test prints.
        return writeln!(std::io::stderr(), "SKIPPED: the public logs are not in ../shared")
            .unwrap();
    };
    let rows = sources.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    for row in rows.filter(|row| !row[0].ends_with(".meta.json")) {
        let (path, calls) = (row[0], row[8].parse::<usize>().unwrap());
        let trace = Scratch::new().json(&["trace", folder.join(path).to_str().unwrap()]);
        let counts_all = WITH_SUBAGENTS.iter().any(|folder| path.starts_with(folder));
        let found = items(&trace[if counts_all { "order" } else { "events" }]).len();
        assert_eq!(found, if path.ends_with(FORK) { calls - 129 } else { calls }, "{path}");
        let skipped = items(&trace["problems"]).iter().filter(|problem| !problem["line"].is_null());
        assert_eq!(skipped.count(), 0, "{path}");
    }
}
