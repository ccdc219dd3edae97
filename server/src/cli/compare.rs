//! `nightwalk compare`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::args::{CompareArgs, LogArgs};
use super::output::{self, inert};
use super::source;
use crate::compare::{ComparedFile, Comparison, Figures, FileUse, FinalDiff, Likeness};
use crate::library::{Library, sessions_in};
use crate::replay::{Replay, Trust};
use crate::text::agent_name;
use crate::trace::Touch;

/// Of the files that were only read, so many are named in each list.
const MOST_READS: usize = 30;

type Figure = fn(&Figures) -> Option<String>;

const FIGURES: &[(&str, Figure)] = &[
    ("Time, with pauses", |of| of.seconds.map(duration)),
    ("Turns", |of| Some(of.user_turns.to_string())),
    ("Steps", |of| Some(of.steps.to_string())),
    ("Steps before an edit", |of| Some(of.steps_before_first_edit?.to_string())),
    ("Failed steps", |of| Some(of.failed_steps?.to_string())),
    ("Subagents", |of| Some(of.subagents.to_string())),
    ("Compactions", |of| Some(of.compactions.to_string())),
    ("Files edited", |of| Some(of.edited.to_string())),
    ("Files only read", |of| Some(of.read.to_string())),
    ("Files only seen", |of| Some(of.seen.to_string())),
    ("Files with churn", |of| Some(of.churn_files.to_string())),
    ("Checks passed", |of| Some(of.checks_passed.to_string())),
    ("Checks failed", |of| Some(of.checks_failed.to_string())),
    ("Checks still failing", |of| Some(of.still_failing.to_string())),
    ("Files unverified", |of| Some(of.unverified_files.to_string())),
    ("Tokens in", |of| Some(of.tokens?.input.to_string())),
    ("Tokens out", |of| Some(of.tokens?.output.to_string())),
];

pub fn run(args: CompareArgs) -> Result<()> {
    let [left, right] = args.sides()?;
    let sources = [&source::of_log(&left)?, &source::of_log(&right)?];
    let trust = Trust { library: &Library::new(args.folders), workspace: vec![] };
    let [left, right] = Replay::open_pair(sources, &trust)?;
    let mut comparison = Comparison::of([&left, &right], &trust)?;
    comparison.diffs.retain(|_| !args.no_diff);
    if args.json {
        return output::write_json(&comparison, None);
    }
    let mut report = heading(&comparison) + &figures(&comparison) + &files(&comparison.files);
    let (unknown, known): (Vec<_>, Vec<_>) =
        comparison.diffs.iter().partition(|diff| diff.likeness == Likeness::Unknown);
    report.extend(known.into_iter().map(diff));
    if !unknown.is_empty() {
        report += "\nA file whose ending is not known has no diff. --json gives the reasons.\n";
    }
    output::write_file_text(&report)
}

impl CompareArgs {
    fn sides(&self) -> Result<[LogArgs; 2]> {
        ensure!(
            self.repo.len().max(self.session.len()) <= 2,
            "--repo and --session can each be given once, or once for each log."
        );
        let holds = |log, id: &String| {
            sessions_in(log).is_ok_and(|held| held.iter().any(|row| row.listed.session.id == *id))
        };
        let sessions = match &self.session[..] {
            [only] if !holds(&self.left, only) && holds(&self.right, only) => [None, Some(only)],
            all => [all.first(), all.get(1)],
        };
        let side = |log: &PathBuf, repo: Option<&PathBuf>, session: Option<&String>| LogArgs {
            log: log.clone(),
            repo: repo.cloned(),
            session: session.cloned(),
        };
        Ok([
            side(&self.left, self.repo.first(), sessions[0]),
            side(&self.right, self.repo.last(), sessions[1]),
        ])
    }
}

fn heading(Comparison { left, right, .. }: &Comparison) -> String {
    let told = [("Left ", left), ("Right", right)].map(|(label, side)| {
        let session = &side.session;
        let facts = [
            Some(agent_name(session.harness).to_owned()),
            session.model.clone(),
            session.started_at.map(|time| time.strftime("%-d %b %Y, %H:%M UTC").to_string()),
            side.root.path.as_ref().map(|root| format!("in {root}")),
        ];
        let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let title = session.title.as_ref().unwrap_or(&session.id);
        format!("{label}  {}\n       {}\n", line(title), line(&facts))
    });
    told.concat()
}

fn figures(Comparison { left, right, .. }: &Comparison) -> String {
    let mut table = format!("\n{:30}{:>12}{:>12}\n", "", "Left", "Right");
    for (name, figure) in FIGURES {
        let [left, right] = [left, right].map(|side| figure(&side.figures).unwrap_or("-".into()));
        _ = writeln!(table, "{name:30}{left:>12}{right:>12}");
    }
    table
}

fn files(files: &[ComparedFile]) -> String {
    let mut lists = String::new();
    for (whose, sides) in [
        ("both", (true, true)),
        ("only the left", (true, false)),
        ("only the right", (false, true)),
    ] {
        let own = files.iter().filter(|file| (file.left.is_some(), file.right.is_some()) == sides);
        let own: Vec<_> = own.collect();
        let edited = own.iter().take_while(|file| file.is_edited()).count();
        let (named, rest) = own.split_at(own.len().min(edited + MOST_READS));
        _ = writeln!(lists, "\nTouched by {whose}: {}", own.len());
        for file in named {
            let ending = file.ending.map(|ending| format!("  ({})", told(ending)));
            let (left, right, path) = (used(file.left), used(file.right), &file.path);
            let path = line(path);
            _ = writeln!(lists, "  {left:11}{right:11}{path}{}", ending.unwrap_or_default());
        }
        if !rest.is_empty() {
            _ = writeln!(lists, "  and {} more, none of them edited", rest.len());
        }
    }
    lists
}

fn diff(FinalDiff { path, likeness, left, right, hunks }: &FinalDiff) -> String {
    let path = line(path);
    let mut told = format!("\n{path}: {}\n", told(*likeness));
    for (name, side) in [("left", left), ("right", right)] {
        let reason = side.standing.reason.as_deref().map(line);
        told.extend(reason.map(|reason| format!("The {name} text is not certain. {reason}\n")));
    }
    if *likeness > Likeness::Unknown {
        let [left, right] = [("left", left), ("right", right)].map(|(name, side)| {
            if side.standing.absent { "/dev/null".to_owned() } else { format!("{name}/{path}") }
        });
        _ = write!(
            told,
            "--- {left}\n+++ {right}\n{}",
            inert(&hunks.replace("\r\n", "␍\n"), output::LAYOUT)
        );
    }
    told
}

fn told(likeness: Likeness) -> &'static str {
    match likeness {
        Likeness::Same => "ends the same",
        Likeness::ProbablySame => "probably ends the same",
        Likeness::Unknown => "ending not known",
        Likeness::ProbablyDifferent => "probably ends differently",
        Likeness::Different => "ends differently",
    }
}

fn used(side: Option<FileUse>) -> String {
    let Some(FileUse { touch, guess, edits, .. }) = side else { return "-".to_owned() };
    let word = match touch {
        Touch::Edit if edits > 1 => format!("edited ×{edits}"),
        Touch::Edit => "edited".to_owned(),
        Touch::Read => "read".to_owned(),
        Touch::Hit => "seen".to_owned(),
    };
    format!("{word}{} ", if guess { "?" } else { "" })
}

fn line(text: &str) -> String {
    inert(text, &[])
}

fn duration(seconds: u32) -> String {
    match seconds {
        0..60 => format!("{seconds} s"),
        60..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        _ => format!("{} h {} min", seconds / 3600, seconds % 3600 / 60),
    }
}
