//! What a file is for, by its path alone.

use serde::Serialize;

use crate::citymap::language;
use crate::repo_path::{extension, file_name, stem};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Source,
    Test,
    Config,
    Document,
    /// Data, pictures and the like.
    Other,
}

const TEST_FOLDERS: [&str; 5] = ["test", "tests", "__tests__", "spec", "e2e"];
const DOCUMENT_NAMES: [&str; 6] =
    ["readme", "license", "licence", "changelog", "notice", "authors"];
/// Code that the map has no language for.
const SOURCE_EXTENSIONS: &str = "astro bat clj cljs cmd cu elm erb erl f90 fish fs gd glsl gql \
    graphql groovy hbs ipynb j2 jinja jl m ml mm nim pl pm prisma proto pyx r sass sol thrift wgsl";
/// A name without a dot stands for its extension.
const CONFIG_EXTENSIONS: &str = "bazel bzl cabal cfg cmake conf containerfile csproj fsproj gemfile \
    gemspec gradle hcl ini jenkinsfile justfile lock mod nix pipfile plist podfile procfile \
    properties props rakefile sbt service sln tf tfvars vagrantfile";

impl Role {
    pub fn of(path: &str) -> Self {
        let name = file_name(path).to_ascii_lowercase();
        let is_manifest = name.starts_with("requirements") || name == "cmakelists.txt";
        let ending = name.rsplit('.').next().unwrap_or_default();
        let is_among = |endings: &str| endings.split_whitespace().any(|other| other == ending);
        let is_script = !name.contains('.')
            && !DOCUMENT_NAMES.contains(&&*name)
            && matches!(path.rsplit('/').nth(1), Some("bin" | "script" | "scripts"));
        match (language(path), extension(&name)) {
            _ if is_manifest => Self::Config,
            (Some("markdown"), _) | (_, "txt" | "rst" | "adoc") => Self::Document,
            (Some("json" | "toml" | "yaml" | "xml" | "dockerfile" | "makefile"), _) => Self::Config,
            (None, _) if is_among(CONFIG_EXTENSIONS) || name.starts_with("dockerfile.") => {
                Self::Config
            }
            (language, _) if language.is_some() || is_script || is_among(SOURCE_EXTENSIONS) => {
                let in_tests = path.split('/').any(|folder| TEST_FOLDERS.contains(&folder));
                let is_test = in_tests || stem(path) == "tests" || tested_stem(path).is_some();
                if is_test { Self::Test } else { Self::Source }
            }
            _ if DOCUMENT_NAMES.contains(&&*name) => Self::Document,
            _ if name.starts_with('.') => Self::Config,
            _ => Self::Other,
        }
    }
}

/// `promo` for `test_promo.py`, `promo_test.go` or `promo.spec.ts`.
pub fn tested_stem(path: &str) -> Option<&str> {
    let stem = stem(path);
    let endings = ["_test", "_tests", "_spec", ".test", ".spec", "Test", "Tests"];
    let by_ending = || endings.iter().find_map(|ending| stem.strip_suffix(ending));
    stem.strip_prefix("test_").or_else(by_ending).filter(|stem| !stem.is_empty())
}
