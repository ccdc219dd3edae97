//! `nightwalk sessions`.

use std::path::Path;

use anyhow::Result;
use console::{Alignment, Term, measure_text_width, pad_str, truncate_str};
use indicatif::{ProgressBar, ProgressStyle};
use jiff::Timestamp;
use serde::Serialize;

use super::args::SessionsArgs;
use super::output;
use crate::library::{Finder, Indexing, Library, Row};
use crate::rpc::protocol::{Digest, Match, Query};
use crate::trace::{Session, StepId, Verdict};

/// The index can be lost twice: when it is damaged, and then when the disk is full.
const MOST_TRIES: usize = 3;
const WIDEST_NAME: usize = 24;

#[derive(Serialize)]
struct Listed<'a> {
    #[serde(flatten)]
    session: &'a Session,
    running: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    digest: Option<&'a Digest>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    matches: Vec<serde_json::Value>,
}

pub fn run(args: SessionsArgs) -> Result<()> {
    args.folders.check()?;
    let finder = args.search.map(|text| Finder::new(&Query::Text { text })).transpose()?;
    let library = Library::new(args.folders);
    let found = match &finder {
        Some(finder) => search(&library, finder),
        None => library.list().iter().map(|row| (row.clone(), vec![])).collect(),
    };
    if args.json {
        return output::write_json(&found.iter().map(listed).collect::<Vec<_>>(), None);
    }
    if found.is_empty() {
        output::tell(if finder.is_some() {
            "No session matches."
        } else {
            "No session was found."
        });
        return Ok(());
    }
    output::write_line(table(&found).trim_end())
}

fn search(library: &Library, finder: &Finder) -> Vec<(Row, Vec<Match>)> {
    let mut found = vec![];
    for _ in 0..MOST_TRIES {
        let mut rows = library.list();
        let (generation, mut indexing) = (library.generation(), Indexing::of(rows.iter()));
        if indexing.total() > 0 {
            // It shows only on a terminal.
            let style = ProgressStyle::with_template("Indexing {wide_bar} {pos} of {len} sessions");
            let bar = ProgressBar::new(indexing.total() as u64)
                .with_style(style.unwrap_or(ProgressStyle::default_bar()));
            while indexing.advance(library) {
                bar.set_position(indexing.done() as u64);
            }
            bar.finish_and_clear();
            rows = library.list();
        }
        let matching = finder.find(library, &rows.iter().collect::<Vec<_>>(), usize::MAX);
        found = matching.into_iter().map(|(row, matches)| (row.clone(), matches)).collect();
        if generation == library.generation() {
            break;
        }
    }
    found
}

fn listed((row, matches): &(Row, Vec<Match>)) -> Listed<'_> {
    let matches = matches.iter().map(|found| {
        let text = [&*found.before, &found.text, &found.after].concat();
        let mut json = serde_json::json!({ "source": found.source, "text": text });
        if let Some(step) = step_name(found) {
            json["at"] = step.into();
        }
        json
    });
    let listed = &row.listed;
    Listed {
        session: &listed.session,
        running: listed.running,
        digest: listed.digest.as_ref(),
        matches: matches.collect(),
    }
}

fn step_name(found: &Match) -> Option<String> {
    found.step.map(|step| StepId { agent: step.agent, seq: step.seq }.to_string())
}

/// Each session's log stands under its row, since that is what the other verbs take.
fn table(found: &[(Row, Vec<Match>)]) -> String {
    let head =
        ["AGE", "AGENT", "PROJECT", "BRANCH", "EDITED", "CHECKS", "TITLE"].map(str::to_owned);
    let rows: Vec<_> = found.iter().map(|(row, _)| cells(row)).collect();
    let widths: Vec<_> = (0..head.len())
        .map(|column| {
            rows.iter()
                .chain([&head])
                .map(|row| measure_text_width(&row[column]))
                .max()
                .unwrap_or(0)
        })
        .collect();
    // What only the index knows has no column until it is known.
    let is_shown = |column: &usize| rows.iter().any(|row| !row[*column].is_empty());
    let columns: Vec<_> = (0..head.len()).filter(is_shown).collect();
    let most = Term::stdout().size_checked().map_or(usize::MAX, |(_, columns)| columns.into());
    let line = |cells: &[String; 7]| {
        let padded = columns
            .iter()
            .map(|&column| pad_str(&cells[column], widths[column], Alignment::Left, None));
        format!("{}\n", truncate_str(padded.collect::<Vec<_>>().join("  ").trim_end(), most, "…"))
    };
    let mut table = line(&head);
    for (cells, (row, matches)) in rows.iter().zip(found) {
        table += &line(cells);
        let log = [
            Some(row.listed.session.path.clone()),
            row.store_id().map(|id| format!("--session {id}")),
        ];
        let matches = matches.iter().map(|found| {
            format!(
                "{} {}{}{}",
                step_name(found).unwrap_or_default(),
                found.before,
                found.text,
                found.after
            )
        });
        for detail in
            [log.into_iter().flatten().collect::<Vec<_>>().join(" ")].into_iter().chain(matches)
        {
            table += &format!("{}  {}\n", " ".repeat(widths[0]), output::inert(detail.trim(), &[]));
        }
    }
    table
}

fn cells(row: &Row) -> [String; 7] {
    let (listed, session) = (&row.listed, &row.listed.session);
    let project =
        listed.repository.as_deref().and_then(|root| Path::new(root).file_name()?.to_str());
    let name = |name: Option<&str>| {
        truncate_str(&output::inert(name.unwrap_or_default(), &[]), WIDEST_NAME, "…").into_owned()
    };
    let checks =
        listed.digest.as_ref().and_then(|digest| digest.checks).map(|verdict| match verdict {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
            Verdict::Unknown => "unknown",
        });
    [
        if listed.running {
            "running".to_owned()
        } else {
            session.ended_at.map(age).unwrap_or_default()
        },
        session.harness.name(),
        name(project),
        name(session.git_branch.as_deref()),
        listed.digest.as_ref().map(|digest| digest.files_edited.to_string()).unwrap_or_default(),
        name(checks),
        output::inert(session.title.as_deref().unwrap_or_default(), &[]),
    ]
}

fn age(end: Timestamp) -> String {
    match Timestamp::now().duration_since(end).as_mins().max(0) {
        minutes @ ..60 => format!("{minutes} min"),
        minutes @ ..2_880 => format!("{} h", minutes / 60),
        minutes => format!("{} days", minutes / 1_440),
    }
}
