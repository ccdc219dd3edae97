//! Starting texts for new files: the workspace's own, then ours.

use std::fs;
use std::path::Path;

use super::Draft;
use crate::assistant::Sight;
use crate::citymap::{folder_of, language};
use crate::confine::text_inside;
use crate::imports::{folders, join};
use crate::pattern::pattern;
use crate::role::{Role, extension, file_name, stem, tested_stem};
use crate::rpc::protocol::FileSource;

/// Holds `NAME.EXTENSION`, which suits new files with that extension.
const OWN_FOLDER: &str = ".nightwalk/templates";
const MOST_OWN: usize = 100;

struct Template {
    name: &'static str,
    /// As `language` names them. None means any file.
    languages: &'static [&'static str],
    text: &'static str,
}

const SCRIPTS: &[&str] = &["typescript", "javascript"];

/// No test here passes before it is written.
const LIBRARY: &[Template] = &[
    Template { name: "module", languages: &["python"], text: "\"\"\"{{title}}.\"\"\"\n" },
    Template {
        name: "unittest test",
        languages: &["python"],
        text: "import unittest\n\n\nclass {{Name}}Test(unittest.TestCase):\n    def test_{{name}}(self):\n        self.skipTest(\"not written yet\")\n",
    },
    Template {
        name: "pytest test",
        languages: &["python"],
        text: "import pytest\n\n\ndef test_{{name}}():\n    pytest.skip(\"not written yet\")\n",
    },
    Template { name: "module", languages: SCRIPTS, text: "/** {{title}}. */\nexport {};\n" },
    Template {
        name: "component",
        languages: SCRIPTS,
        text: "export function {{Name}}() {\n  return <div />;\n}\n",
    },
    Template {
        name: "node test",
        languages: SCRIPTS,
        text: "import { test } from 'node:test';\n\ntest.todo('{{name}}');\n",
    },
    Template {
        name: "vitest test",
        languages: SCRIPTS,
        text: "import { test } from 'vitest';\n\ntest.todo('{{name}}');\n",
    },
    Template { name: "jest test", languages: SCRIPTS, text: "test.todo('{{name}}');\n" },
    Template { name: "module", languages: &["rust"], text: "//! {{title}}.\n" },
    Template {
        name: "test",
        languages: &["rust"],
        text: "#[test]\n#[ignore = \"not written yet\"]\nfn {{name}}_works() {}\n",
    },
    Template { name: "module", languages: &["go"], text: "package {{package}}\n" },
    Template {
        name: "test",
        languages: &["go"],
        text: "package {{package}}\n\nimport \"testing\"\n\nfunc Test{{Name}}(t *testing.T) {\n\tt.Skip(\"not written yet\")\n}\n",
    },
    Template { name: "document", languages: &["markdown"], text: "# {{title}}\n" },
    Template { name: "script", languages: &["shell"], text: "#!/bin/sh\nset -eu\n" },
    Template { name: "object", languages: &["json"], text: "{}\n" },
    Template { name: "empty file", languages: &[], text: "" },
];

/// For the model.
pub fn template_names(sight: &Sight) -> Vec<String> {
    let ours = [
        "test and module (Python, TypeScript, JavaScript, Rust, Go)",
        "component",
        "document",
        "script",
    ];
    ours.map(str::to_owned).into_iter().chain(sight.root.into_iter().flat_map(own_names)).collect()
}

/// Those that suit `path`, the best first.
pub fn filled(draft: &Draft, path: &str) -> Vec<(FileSource, String)> {
    let own = own_names(draft.root).into_iter().filter(|name| extension(name) == extension(path));
    let own = own.filter_map(|name| {
        let text = text_inside(draft.root, &join(OWN_FOLDER, &name)).ok()?;
        Some((
            FileSource {
                id: format!("workspace/{name}"),
                label: format!("Workspace template: {name}"),
            },
            text,
        ))
    });
    let suits = |template: &&Template| {
        let is_markup = matches!(extension(path), "tsx" | "jsx");
        (template.languages.is_empty()
            || language(path).is_some_and(|own| template.languages.contains(&own)))
            && (template.name != "component" || is_markup)
    };
    let ours = LIBRARY.iter().filter(suits).map(|Template { name, text, .. }| {
        (
            FileSource { id: (*name).to_owned(), label: format!("Template: {name}") },
            (*text).to_owned(),
        )
    });
    let mut all: Vec<_> = own.chain(ours).collect();
    let is_test = Role::of(path) == Role::Test && stem(path) != "__init__";
    let runner = runner(draft, path);
    all.sort_by_key(|(FileSource { id, .. }, text)| {
        let is_special = id.starts_with(runner) || id == "component";
        (
            text.is_empty(),
            id.contains("test") != is_test,
            !id.starts_with("workspace/"),
            !is_special,
        )
    });
    all.into_iter().map(|(source, text)| (source, fill(&text, draft, path))).collect()
}

fn own_names(root: &Path) -> Vec<String> {
    let entries = fs::read_dir(root.join(OWN_FOLDER)).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.take(MOST_OWN).filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort_unstable();
    names
}

/// The test runner that the nearest manifest or a test beside `path` names.
fn runner(draft: &Draft, path: &str) -> &'static str {
    let beside =
        draft.project.sources_in(folder_of(path)).filter(|file| tested_stem(file).is_some());
    let manifests = folders(path)
        .flat_map(|folder| ["package.json", "pyproject.toml"].map(|name| join(folder, name)));
    let texts = beside
        .take(3)
        .map(str::to_owned)
        .chain(manifests)
        .filter_map(|file| draft.text(&file).ok());
    let runners: &[_] = if language(path) == Some("python") {
        &["pytest", "unittest"]
    } else {
        &["vitest", "jest"]
    };
    let mut named = texts.filter_map(|text| runners.iter().find(|runner| text.contains(*runner)));
    named.next().unwrap_or(&"none")
}

fn fill(template: &str, draft: &Draft, path: &str) -> String {
    let name = match tested_stem(path).unwrap_or(stem(path)) {
        "mod" | "index" | "__init__" | "tests" => file_name(folder_of(path)),
        name => name,
    };
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let filled = pattern!(r"\{\{(name|Name|title|path|package)\}\}").replace_all(
        template,
        |found: &regex::Captures| match &found[1] {
            "name" => words.join("_"),
            "Name" => words.iter().map(|word| capitalised(word)).collect(),
            "title" => capitalised(&words.join(" ")),
            "package" => go_package(draft, path),
            _ => path.to_owned(),
        },
    );
    filled.into_owned()
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// That of the files beside it, or else the folder's name.
fn go_package(draft: &Draft, path: &str) -> String {
    let beside = draft.project.sources_in(folder_of(path)).filter(|file| extension(file) == "go");
    let mut declared = beside.filter_map(|file| {
        let name = pattern!(r"(?m)^package (\w+)").captures(&draft.text(file).ok()?)?[1].to_owned();
        Some(name.trim_end_matches("_test").to_owned())
    });
    let by_folder = || match file_name(folder_of(path)) {
        folder if folder.is_empty() || stem(path) == "main" => "main".to_owned(),
        folder => folder.to_lowercase().replace(|c: char| !c.is_alphanumeric(), ""),
    };
    declared.next().unwrap_or_else(by_folder)
}
