//! The source files of a repository, and the names under which its packages are imported.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::path::Path;

use super::{Grammar, resolve};
use crate::confine::text_inside;
use crate::repo_path::{file_name, folder_of, stem};
use crate::role::{Role, tested_stem};

const MOST_PACKAGES: usize = 1_000;

#[derive(Clone)]
pub struct Project {
    sources: BTreeSet<String>,
    /// Go's modules and Rust's crates.
    packages: Vec<Package>,
}

#[derive(Clone)]
pub struct Package {
    pub grammar: Grammar,
    pub name: String,
    pub folder: String,
}

impl Project {
    pub fn new<'a>(root: &Path, files: impl Iterator<Item = &'a str> + Clone) -> Self {
        let manifests =
            files.clone().filter(|path| matches!(file_name(path), "go.mod" | "Cargo.toml"));
        Self {
            packages: manifests
                .take(MOST_PACKAGES)
                .filter_map(|path| package(root, path))
                .collect(),
            sources: files.filter(|path| Grammar::of(path).is_some()).map(str::to_owned).collect(),
        }
    }

    pub fn add(&mut self, path: &str) {
        self.sources.extend(Grammar::of(path).map(|_| path.to_owned()));
    }

    pub fn holds(&self, path: &str) -> bool {
        self.sources.contains(path)
    }

    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().map(String::as_str)
    }

    /// Not those in its subfolders.
    pub fn sources_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        let from = self.sources.range::<str, _>((Bound::Included(folder), Bound::Unbounded));
        let below = from.map(String::as_str).take_while(move |path| path.starts_with(folder));
        below.filter(move |path| folder_of(path) == folder)
    }

    pub fn packages(&self, grammar: Grammar) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(move |package| package.grammar == grammar)
    }

    /// The repository's own files that `text` would import if it lay at `path`.
    pub fn imports(&self, path: &str, text: &str) -> Vec<String> {
        let Some(grammar) = Grammar::of(path) else { return vec![] };
        let imports = grammar.imports(text);
        let mut files: Vec<_> =
            imports.iter().flat_map(|import| resolve::files(self, path, import)).collect();
        files.sort_unstable();
        files.dedup();
        files.retain(|file| file != path);
        files
    }

    /// The file that a test is named for: of those with that name, the one that shares most folders.
    pub fn tested_by(&self, test: &str) -> Option<&str> {
        let (grammar, name) = (Grammar::of(test)?, tested_stem(test).unwrap_or(stem(test)));
        let is_namesake = |path: &&str| {
            stem(path) == name
                && Role::of(path) == Role::Source
                && Grammar::of(path).is_some_and(|other| other.is_akin_to(grammar))
        };
        let shared = |path: &&str| {
            let shared =
                folder_of(path).split('/').filter(|name| test.split('/').any(|own| own == *name));
            (folder_of(path) == folder_of(test), shared.count())
        };
        self.sources().filter(is_namesake).max_by_key(shared)
    }
}

fn package(root: &Path, manifest: &str) -> Option<Package> {
    let text = text_inside(root, manifest).ok()?;
    let (grammar, name) = if file_name(manifest) == "go.mod" {
        let line = text.lines().find_map(|line| line.strip_prefix("module"))?;
        (Grammar::Go, line.split_whitespace().next()?.trim_matches('"').to_owned())
    } else {
        let cargo: toml::Table = text.parse().ok()?;
        let name = ["lib", "package"].iter().find_map(|part| cargo.get(*part)?.get("name"))?;
        (Grammar::Rust, name.as_str()?.replace('-', "_"))
    };
    Some(Package { grammar, name, folder: folder_of(manifest).to_owned() })
}
