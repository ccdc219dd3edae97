//! Finds sessions by what was said and done in them.

use std::path::Path;

use anyhow::{Result, ensure};
use regex::{Regex, RegexBuilder};

use super::checkout::Checkout;
use super::{Library, Row};
use crate::log_path::LogPath;
use crate::rpc::protocol::{Match, MatchSource, MatchStep, Query};
use crate::text::flattened;
use crate::trace::StepId;

const LONGEST_QUERY: usize = 500;
const MOST_MATCHES: usize = 3;
/// The characters around a match.
const BEFORE: usize = 32;
const AFTER: usize = 80;

pub enum Finder {
    Text { text: String, pattern: Regex },
    File { identity: String, name: String },
}

impl Finder {
    pub fn new(query: &Query) -> Result<Self> {
        match query {
            Query::Text { text: typed } => {
                let text = flattened(typed);
                ensure!(!text.is_empty(), "Give some text to search for.");
                ensure!(
                    text.chars().count() <= LONGEST_QUERY,
                    "Search for at most {LONGEST_QUERY} characters."
                );
                let pattern =
                    RegexBuilder::new(&regex::escape(&text)).case_insensitive(true).build()?;
                Ok(Self::Text { text, pattern })
            }
            Query::File { file } => Ok(Self::file(Path::new(file))),
        }
    }

    pub(super) fn file(file: &Path) -> Self {
        let spelled = LogPath::new(&file.to_string_lossy());
        let folder = spelled.parent().unwrap_or_default();
        Self::File {
            identity: Checkout::of(folder.as_str()).identity(&spelled),
            name: spelled.file_name().to_owned(),
        }
    }

    /// The first `most` of `rows` that match, as far as they are indexed.
    pub fn find<'a>(
        &self,
        library: &Library,
        rows: &[&'a Row],
        most: usize,
    ) -> Vec<(&'a Row, Vec<Match>)> {
        let sources: Vec<_> = rows.iter().map(|row| &row.source).collect();
        let mut matches: Vec<Vec<Match>> = vec![vec![]; rows.len()];
        match self {
            Self::Text { text, pattern } => {
                let look = |text: &str, places: &str| matches_in(pattern, text, places);
                for (position, found) in library.index.search(text, &sources, most, look) {
                    matches[position] = found;
                }
                for (row, matches) in
                    rows.iter().zip(&mut matches).filter(|(_, matches)| matches.is_empty())
                {
                    let title = row.listed.session.title.as_deref().unwrap_or_default();
                    matches.extend(
                        pattern
                            .find(title)
                            .map(|found| excerpt(title, found.range(), MatchSource::Title, None)),
                    );
                }
            }
            Self::File { identity, name } => {
                for (touched, matches) in
                    library.index.touches(identity, &sources).into_iter().zip(&mut matches)
                {
                    matches.extend(touched.map(|(touch, step)| Match {
                        touch: Some(touch),
                        ..excerpt(name, 0..name.len(), MatchSource::Path, Some(step))
                    }));
                }
            }
        }
        rows.iter()
            .copied()
            .zip(matches)
            .filter(|(_, matches)| !matches.is_empty())
            .take(most)
            .collect()
    }
}

/// At most one for each passage.
fn matches_in(pattern: &Regex, text: &str, places: &str) -> serde_json::Result<Vec<Match>> {
    let (mut matches, mut from, mut line) = (vec![], 0, 0);
    let mut places = places.lines();
    while let Some(found) = pattern.find_at(text, from).filter(|_| matches.len() < MOST_MATCHES) {
        let start = text[..found.start()].rfind('\n').map_or(0, |at| at + 1);
        let end = text[found.end()..].find('\n').map_or(text.len(), |at| found.end() + at);
        let skipped = memchr::memchr_iter(b'\n', &text.as_bytes()[line..start]).count();
        let (source, step) = serde_json::from_str(places.nth(skipped).unwrap_or_default())?;
        matches.push(excerpt(
            &text[start..end],
            found.start() - start..found.end() - start,
            source,
            step,
        ));
        (from, line) = (end, (end + 1).min(text.len()));
    }
    Ok(matches)
}

fn excerpt(
    line: &str,
    found: std::ops::Range<usize>,
    source: MatchSource,
    step: Option<StepId>,
) -> Match {
    let (before, after) = (&line[..found.start], &line[found.end..]);
    let start = before.char_indices().nth_back(BEFORE).map(|(at, _)| at);
    let end = after.char_indices().nth(AFTER).map(|(at, _)| at);
    Match {
        source,
        step: step.map(|StepId { agent, seq }| MatchStep { agent, seq }),
        before: start.map_or(before.to_owned(), |start| format!("…{}", &before[start..])),
        text: line[found].to_owned(),
        after: end.map_or(after.to_owned(), |end| format!("{}…", &after[..end])),
        touch: None,
    }
}
