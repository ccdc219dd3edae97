//! `nightwalk doctor`: where Nightwalk looks, and what it finds there.

use std::fs;
use std::io::ErrorKind;

use anyhow::Result;
use indicatif::HumanBytes;
use walkdir::WalkDir;

use super::args::{DoctorArgs, ModelArgs};
use super::output;
use crate::data;
use crate::library::{FolderCensus, Library};
use crate::text::counted;

const DEEPEST_LOG: usize = 6;

pub fn run(args: DoctorArgs) -> Result<()> {
    let library = Library::new(args.folders);
    let sections = [
        ("Log folders", library.census().iter().map(folder).collect()),
        ("Index", index(&library)),
        ("Stored conversations, reviews and evaluations", stored()),
        ("Model", model(args.model)),
    ];
    let mut report = concat!("nightwalk ", env!("CARGO_PKG_VERSION")).to_owned();
    for (title, lines) in sections {
        report += &format!("\n\n{title}");
        lines.iter().for_each(|line| report += &format!("\n  {}", output::inert(line, &[])));
    }
    output::write_line(&report)
}

fn folder(FolderCensus { harness, folder, logs, sessions }: &FolderCensus) -> String {
    let files = || {
        WalkDir::new(folder)
            .max_depth(DEEPEST_LOG)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
    };
    let found = match fs::read_dir(folder).map_err(|error| error.kind()) {
        Err(ErrorKind::NotFound) => "not there".to_owned(),
        Err(cause) if !folder.is_file() => format!("cannot be read: {cause}"),
        _ if *logs == 0 && files().next().is_some() => {
            format!(
                "0 sessions; passed over {} not named like its logs",
                counted(files().count(), "file")
            )
        }
        _ if logs == sessions => counted(*sessions, "session"),
        _ => format!(
            "{}, and {} of subagents or with no conversation",
            counted(*sessions, "session"),
            counted(logs - sessions, "log")
        ),
    };
    format!("{:<13} {}: {found}", harness.name(), folder.display())
}

fn index(library: &Library) -> Vec<String> {
    let rows = library.current();
    let indexed = rows.iter().filter(|row| row.is_indexed()).count();
    let place = match library.index_file() {
        Some((file, bytes)) => format!("{}: {}", file.display(), HumanBytes(bytes)),
        None => "In memory, since the cache folder cannot be written".to_owned(),
    };
    vec![place, format!("{indexed} of {} indexed", counted(rows.len(), "session"))]
}

fn stored() -> Vec<String> {
    let described = data::root().map(|root| {
        let nearest = root.ancestors().find(|folder| folder.exists()).unwrap_or(&root);
        match tempfile::tempfile_in(nearest) {
            Ok(_) => root.display().to_string(),
            Err(error) => format!("{}: cannot be written: {}", root.display(), error.kind()),
        }
    });
    vec![described.unwrap_or_else(|error| error.to_string())]
}

fn model(args: ModelArgs) -> Vec<String> {
    let has_key = ModelArgs::key().is_some();
    match args.chosen() {
        Err(error) => vec![error.to_string()],
        Ok(None) => vec![
            "None: answers are briefings computed from the log".to_owned(),
            "Name one with NIGHTWALK_BASE_URL and NIGHTWALK_MODEL. VS Code keeps its own choice."
                .to_owned(),
        ],
        Ok(Some(model)) => {
            let label = model.label();
            vec![
                format!("{} at {}", label.name, label.url.unwrap_or_default()),
                format!("At most {} tokens are sent", model.limits().budget),
                format!("NIGHTWALK_API_KEY is {}", if has_key { "set" } else { "not set" }),
            ]
        }
    }
}
