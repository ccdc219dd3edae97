//! The files that the user expected a session to work on.

use anyhow::{Result, anyhow, ensure};
use globset::{GlobBuilder, GlobSet};

use super::Trodden;

const MOST_PATTERNS: usize = 1_000;
const LONGEST_PATTERN: usize = 1_000;

pub struct Scope {
    pub patterns: Vec<String>,
    rules: Vec<Rule>,
}

struct Rule {
    excludes: bool,
    /// A name such as `app/[id]` means that folder too, and not only what it matches as a glob.
    literal: String,
    glob: Option<GlobSet>,
}

impl Scope {
    /// `None` without a pattern. A full path may start with any of `roots`. `is_name` says whether
    /// a text is a file or folder, and then it need not be a valid glob.
    pub fn new(
        patterns: &[String],
        roots: &[&str],
        is_name: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>> {
        ensure!(patterns.len() <= MOST_PATTERNS, "A scope has at most {MOST_PATTERNS} patterns.");
        let patterns: Vec<_> = patterns.iter().map(|pattern| pattern.trim()).collect();
        let patterns = super::words::distinct(patterns.into_iter().filter(|text| !text.is_empty()));
        let rules = patterns.iter().map(|pattern| Rule::new(pattern, roots, &is_name));
        let rules = rules.collect::<Result<Vec<_>>>()?;
        let patterns = patterns.into_iter().map(str::to_owned).collect();
        Ok((!rules.is_empty()).then_some(Self { patterns, rules }))
    }

    /// The last pattern that matches decides. With exclusions alone, all else is inside.
    pub fn holds(&self, path: &str) -> bool {
        match self.rules.iter().rfind(|rule| rule.matches(path)) {
            Some(rule) => !rule.excludes,
            None => self.rules.iter().all(|rule| rule.excludes),
        }
    }

    pub fn is_left_by(&self, file: &Trodden) -> bool {
        !file.edits.is_empty() && !file.was_scratch() && !self.holds(file.path)
    }

    /// Those that match none of these files, as after a slip of the pen.
    pub fn idle_patterns<'a>(&self, files: impl Iterator<Item = &'a str> + Clone) -> Vec<&str> {
        let rules = self.patterns.iter().zip(&self.rules);
        let idle = rules.filter(|(_, rule)| !files.clone().any(|path| rule.matches(path)));
        idle.map(|(pattern, _)| &**pattern).collect()
    }
}

impl Rule {
    fn new(pattern: &str, roots: &[&str], is_name: impl Fn(&str) -> bool) -> Result<Self> {
        ensure!(pattern.len() <= LONGEST_PATTERN, "A pattern of the scope is too long.");
        let (excludes, text) = match pattern.strip_prefix('!') {
            Some(rest) if !is_name(pattern) => (true, rest),
            _ => (false, pattern),
        };
        let text = text.replace('\\', "/");
        let below = |root: &&str| {
            let rest = text.strip_prefix(root.replace('\\', "/").trim_end_matches('/'))?;
            (rest.is_empty() || rest.starts_with('/')).then_some(rest)
        };
        let text = roots.iter().find_map(below).unwrap_or(&text);
        let names: Vec<_> = text.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        ensure!(!names.contains(&".."), "The scope {pattern} leads outside the repository.");
        let literal = names.join("/");
        if !literal.contains(['*', '?', '[', '{', '}']) || is_name(&literal) {
            return Ok(Self { excludes, literal, glob: None });
        }
        let glob = if text.ends_with('/') { format!("{literal}/**") } else { literal.clone() };
        // A single glob's matcher panics on one that is nested too deeply, where a set refuses it.
        let glob = GlobBuilder::new(&glob)
            .literal_separator(true)
            .build()
            .and_then(|glob| GlobSet::new([glob]));
        let glob =
            glob.map_err(|error| anyhow!("The scope {pattern} is no glob: {}.", error.kind()))?;
        Ok(Self { excludes, literal, glob: Some(glob) })
    }

    fn matches(&self, path: &str) -> bool {
        let rest = path.strip_prefix(&self.literal);
        rest.is_some_and(|rest| self.literal.is_empty() || rest.is_empty() || rest.starts_with('/'))
            || self.glob.as_ref().is_some_and(|glob| glob.is_match(path))
    }
}
