//! A replay under review.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::{Replay, Trust};
use crate::history::{Sources, Tick};
use crate::review::{Case, Reviewer};
use crate::rpc::protocol::{ChecksSummary, Evidence, Finding, PlacedFinding};

const MOST_PLACED: usize = 500;

impl Replay {
    pub fn reviewer(&self, trust: &Trust) -> Result<Reviewer<'_>> {
        let run = self.run()?;
        Ok(Reviewer::new(Case::new(self.sources(trust)?, &run.history, &self.city), &run.findings))
    }

    /// Absent for a map with no session. It reads neither the log nor the repository.
    pub fn checks(&self) -> Option<ChecksSummary> {
        let run = self.run().ok()?;
        let sources = Sources { log: &run.log, trace: &run.trace, root: None };
        Some(Case::new(sources, &run.history, &self.city).checks())
    }

    /// `today` gives the text that a file has now.
    pub fn placed_findings(
        &self,
        trust: &Trust,
        today: impl Fn(&str) -> Option<String> + Sync,
    ) -> Result<Vec<PlacedFinding>> {
        let (run, sources) = (self.run()?, self.sources(trust)?);
        let Some(root) = sources.root else { return Ok(vec![]) };
        let findings = self.reviewer(trust)?.report(None).findings;
        let rows = findings.iter().filter(|finding| !finding.dismissed).flat_map(|finding| {
            finding.evidence.iter().filter(|row| row.lines.is_some()).map(move |row| (finding, row))
        });
        let place = |(finding, row): (&Finding, &Evidence)| {
            let (path, lines) = row.path.as_ref().zip(row.lines)?;
            let text = today(path)?;
            // The lines of a file that no step names were taken from today's text.
            let lines = match run.history.knows(sources, path) {
                true => {
                    let story = run.history.story(sources, path).ok()?;
                    story.at(Tick::after(row.position)).find(lines, &text)
                }
                false => lines,
            };
            Some(PlacedFinding {
                id: finding.id.clone(),
                kind: finding.kind,
                severity: finding.severity,
                message: format!("{} (step {})", row.note, row.step),
                file: spelled(root, path),
                path: path.clone(),
                lines,
                position: row.position,
            })
        };
        Ok(rows.take(MOST_PLACED).collect::<Vec<_>>().into_par_iter().filter_map(place).collect())
    }

    fn sources(&self, trust: &Trust) -> Result<Sources<'_>> {
        let run = self.run()?;
        Ok(Sources { log: &run.log, trace: &run.trace, root: self.trusted_root(trust).ok() })
    }
}

fn spelled(root: &Path, path: &str) -> String {
    path.split('/')
        .fold(root.to_owned(), |file, name| file.join(name))
        .to_string_lossy()
        .into_owned()
}
