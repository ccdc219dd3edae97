//! `nightwalk review`.

use std::env;
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use super::args::ReviewArgs;
use super::{output, source};
use crate::citymap::enclosing_repository;
use crate::library::Library;
use crate::replay::{Replay, Trust};
use crate::review::words::{listed, quoted};
use crate::rpc::protocol::{
    ChecksState, ChecksSummary, Evidence, Finding, ReviewReport, RootState, Severity,
};
use crate::text::counted;
use crate::trace::{AgentStep, LineRange, Trace};

const BAD_USAGE: u8 = 2;
/// It ran, and `--fail-on` matched.
const FOUND: u8 = 3;
const MOST_ROWS: usize = 8;
const MOST_FILES: usize = 40;

#[derive(Serialize)]
struct Document<'a> {
    /// The session's `key`.
    session: &'a str,
    #[serde(flatten)]
    report: &'a ReviewReport,
    /// How many findings were left out.
    dismissed: usize,
}

pub fn run(args: ReviewArgs) -> Result<ExitCode> {
    // The repository that the user stands in is their workspace.
    let here = env::current_dir().unwrap_or_default();
    let workspace = Vec::from_iter(enclosing_repository(&here).map(Path::to_owned));
    let trust = Trust { library: &Library::new(args.folders), workspace };
    let replay = Replay::open(&source::of_log(&args.log)?, &trust)?;
    let reviewer = replay.reviewer(&trust)?;
    let mut report = match reviewer.scope(&args.scope) {
        Ok(scope) => reviewer.report(scope),
        Err(error) => {
            output::complain(&error.to_string());
            return Ok(ExitCode::from(BAD_USAGE));
        }
    };
    if let (RootState::Proposed, Some(root)) = (replay.root().state, replay.root().path) {
        report
            .limits
            .push(format!("To use the files of {}, name it with `--repo`.", quoted(&root)));
    }
    let dismissed = report.findings.extract_if(.., |finding| finding.dismissed).count();
    if args.json {
        output::write_json(
            &Document { session: reviewer.session(), report: &report, dismissed },
            None,
        )?;
    } else {
        let title = replay.trace().and_then(|trace| trace.session.title.as_deref());
        let steps = replay.trace().map(Trace::steps).unwrap_or_default();
        let checks = checks_line(&report.checks, &steps);
        let page = Page { is_markdown: args.markdown, text: String::new() };
        output::write_line(page.of(title, &checks, &report, dismissed).trim_end())?;
    }
    // The process ends here, which frees a large trace faster than dropping it does.
    drop(reviewer);
    std::mem::forget(replay);
    let fails = report.findings.iter().any(|finding| args.fail_on.contains(&finding.kind));
    Ok(if fails { ExitCode::from(FOUND) } else { ExitCode::SUCCESS })
}

/// All that comes from the log is quoted already, so it is inert in Markdown and on a terminal.
struct Page {
    is_markdown: bool,
    text: String,
}

impl Page {
    fn of(
        mut self,
        title: Option<&str>,
        checks: &str,
        report: &ReviewReport,
        dismissed: usize,
    ) -> String {
        // A title is made from a prompt, which is not for a pull request.
        let title =
            title.filter(|_| !self.is_markdown).map(|title| format!("Review of {}", quoted(title)));
        self.heading("##", title.as_deref().unwrap_or("Review of the agent's session"));
        let findings = match report.findings.len() {
            0 => "No findings".to_owned(),
            count => counted(count, "finding"),
        };
        let dismissed =
            if dismissed > 0 { format!(" ({dismissed} dismissed)") } else { String::new() };
        self.line(
            0,
            &format!(
                "{checks} {findings}{dismissed}, {}.\n",
                counted(report.files.len(), "changed file")
            ),
        );
        report.findings.iter().for_each(|finding| self.finding(finding));

        if let Some(scope) = &report.scope {
            self.heading("###", "Scope");
            let patterns = listed(scope.patterns.iter().map(String::as_str));
            let (files, strays) = (counted(scope.files as usize, "file"), scope.strays);
            let unvisited = scope.unvisited;
            self.line(0, &format!("{patterns}: {files} inside, {unvisited} of them never visited, and {strays} edited outside.\n"));
            let rows = scope
                .unvisited_paths
                .iter()
                .map(|path| format!("{} was never visited.", quoted(path)));
            self.rows(0, rows, scope.unvisited as usize, MOST_ROWS);
        }
        if !report.files.is_empty() {
            self.heading("###", "Changed files, the riskiest first");
            let rows = report
                .files
                .iter()
                .map(|file| format!("{}: {}", quoted(&file.path), file.reasons.join("; ")));
            self.rows(0, rows, report.files.len(), MOST_FILES);
        }
        if !report.limits.is_empty() {
            self.heading("###", "Not known");
            self.rows(0, report.limits.iter().cloned(), report.limits.len(), usize::MAX);
        }
        self.text
    }

    fn finding(&mut self, Finding { severity, kind, message, evidence, .. }: &Finding) {
        let severity = match severity {
            Severity::High => "High",
            Severity::Medium => "Medium",
            Severity::Low => "Low",
        };
        if self.is_markdown {
            self.line(0, &format!("**{severity}: {kind}.** {message}\n"));
        } else {
            self.line(0, &format!("{:<8}{kind}", severity.to_uppercase()));
            self.line(8, message);
        }
        let is_repeat = |row: &Evidence| {
            message.starts_with(&row.note)
                || row.note.starts_with("It ") && message.contains(&format!("`{}`", row.step))
        };
        let rows: Vec<_> =
            evidence.iter().filter(|row| !is_repeat(row) || row.path.is_some()).collect();
        self.rows(8, rows.iter().map(|row| evidence_row(row)), rows.len(), MOST_ROWS);
    }

    fn heading(&mut self, marks: &str, title: &str) {
        let line = if self.is_markdown { format!("{marks} {title}\n") } else { title.to_owned() };
        self.line(0, &line);
    }

    fn rows(
        &mut self,
        indent: usize,
        rows: impl Iterator<Item = String>,
        count: usize,
        most: usize,
    ) {
        let more = (count > most).then(|| format!("and {} more", count - most));
        for row in rows.take(most).chain(more) {
            self.line(indent, &format!("- {row}"));
        }
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    fn line(&mut self, indent: usize, text: &str) {
        let (indent, text) =
            if self.is_markdown { (0, text.to_owned()) } else { (indent, text.replace('`', "")) };
        writeln!(self.text, "{:indent$}{text}", "").ok();
    }
}

/// In the words of the Review tab.
fn checks_line(checks: &ChecksSummary, steps: &[AgentStep]) -> String {
    let headline = match checks.state {
        ChecksState::None => "No check ran",
        ChecksState::Failing => "A check failed and was never cleared",
        ChecksState::Unverified if checks.position.is_none() => "No check passed",
        ChecksState::Unverified => "Some edits came after the last passing check",
        ChecksState::Passed => "A check passed after the last change to code",
        ChecksState::Unknown => "The log does not say whether the checks passed",
    };
    let step = checks.position.and_then(|position| steps.get(position as usize));
    match step.zip(checks.command.as_deref()) {
        Some((step, command)) => format!("{headline}: {} at `{}`.", quoted(command), step.id),
        None => format!("{headline}."),
    }
}

fn evidence_row(Evidence { note, step, path, lines, .. }: &Evidence) -> String {
    let line = lines.map(|LineRange(first, _)| format!(":{first}")).unwrap_or_default();
    let place = path.as_ref().map(|path| format!(" {}", quoted(&format!("{path}{line}"))));
    format!("`{step}`{}: {note}", place.unwrap_or_default())
}
