//! Which files import which, in TypeScript, JavaScript, Python, Rust and Go.

mod project;
mod resolve;
mod syntax;

pub use project::Project;
pub use syntax::Grammar;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;

use crate::confine::text_inside;
use crate::repo_path::{file_name, folder_of, folders, stem};

/// Past these, the files nearest to those in question are taken.
const MOST_READ: usize = 20_000;
const MOST_PARSED: usize = 2_000;

#[derive(Debug, Clone, Default)]
pub struct Links {
    pub imports: Vec<String>,
    pub importers: Vec<String>,
}

/// The links of the files that were asked about so far.
#[derive(Default)]
pub struct ImportGraph {
    links: HashMap<String, Links>,
    /// The repository was too large to search whole for importers.
    pub partial: bool,
}

impl ImportGraph {
    pub fn links(&self, path: &str) -> Option<&Links> {
        self.links.get(path)
    }

    /// Finds the links of those files that are new to it, in one pass over the repository.
    pub fn explore(&mut self, root: &Path, project: &Project, files: &[&str]) {
        let is_new = |path: &&str| project.holds(path) && !self.links.contains_key(*path);
        let focus: HashSet<&str> = files.iter().copied().filter(is_new).collect();
        if focus.is_empty() {
            return;
        }
        let names: HashSet<_> = focus.iter().map(|path| imported_name(path)).collect();
        let homes: HashSet<_> = focus.iter().flat_map(|path| folders(path)).collect();
        let nearness = |path: &str| match focus.contains(path) {
            true => usize::MAX,
            false => folders(path).filter(|folder| homes.contains(folder)).count(),
        };
        let mut sources: Vec<_> = project.sources().collect();
        sources.sort_by_cached_key(|path| Reverse(nearness(path)));
        self.partial |= sources.len() > MOST_READ;
        sources.truncate(MOST_READ);

        // Parsing is dear, so it is kept for files whose imports could mean one in question.
        let candidate = |&path: &&str| {
            let text = text_inside(root, path).ok()?;
            let head = Grammar::of(path)?.head(&text);
            let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
            let names_one = || head.split(|c| !is_word(c)).any(|word| names.contains(word));
            let is_near = focus.contains(path) || names.contains(imported_folder(path));
            (is_near || names_one()).then(|| head.to_owned())
        };
        let mut heads: Vec<_> =
            sources.par_iter().filter_map(|path| Some((*path, candidate(path)?))).collect();
        self.partial |= heads.len() > MOST_PARSED;
        heads.truncate(MOST_PARSED);
        let parsed: Vec<_> =
            heads.par_iter().map(|(path, head)| (*path, project.imports(path, head))).collect();

        self.links.extend(focus.iter().map(|path| (path.to_string(), Links::default())));
        for (importer, imports) in parsed {
            for imported in imports.iter().filter(|imported| focus.contains(imported.as_str())) {
                self.links.entry(imported.clone()).or_default().importers.push(importer.to_owned());
            }
            if focus.contains(importer) {
                self.links.entry(importer.to_owned()).or_default().imports = imports;
            }
        }
    }
}

/// A word that an import of this file holds, unless it comes from the same folder.
pub fn imported_name(path: &str) -> &str {
    match stem(path) {
        _ if Grammar::of(path) == Some(Grammar::Go) => imported_folder(path),
        "index" | "__init__" | "mod" | "lib" | "main" => imported_folder(path),
        stem => stem.split('.').next().unwrap_or(stem),
    }
}

fn imported_folder(path: &str) -> &str {
    file_name(folder_of(path))
}
