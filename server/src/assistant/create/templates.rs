//! Starting texts for new files: the workspace's own, then ours.

use std::fs;
use std::path::Path;

use super::Draft;
use super::wiring::is_common_js;
use crate::assistant::Sight;
use crate::citymap::language;
use crate::confine::text_inside;
use crate::pattern::pattern;
use crate::repo_path::{extension, file_name, folder_of, folders, join, stem};
use crate::role::{Role, tested_stem};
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
    Template { name: "program", languages: &["rust"], text: "//! {{title}}.\n\nfn main() {}\n" },
    Template { name: "program", languages: &["go"], text: "package main\n\nfunc main() {}\n" },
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
        "program",
        "document",
        "script",
    ];
    ours.map(str::to_owned).into_iter().chain(sight.root.into_iter().flat_map(own_names)).collect()
}

/// Those that suit `path`, the best first. One that cannot be read has the reason for its text.
pub fn filled(draft: &Draft, path: &str) -> Vec<(FileSource, Result<String, String>)> {
    let is_suited = |name: &String| extension(name).eq_ignore_ascii_case(extension(path));
    let own = own_names(draft.root).into_iter().filter(is_suited).map(|name| {
        let source = FileSource {
            id: format!("workspace/{name}"),
            label: format!("Workspace template: {name}"),
        };
        (source, own_text(draft.root, &join(OWN_FOLDER, &name)))
    });
    let suits = |template: &&Template| {
        let is_markup = matches!(extension(path), "tsx" | "jsx");
        (template.languages.is_empty()
            || language(path).is_some_and(|own| template.languages.contains(&own)))
            && (template.name != "component" || is_markup)
    };
    let requires = is_common_js(draft, path);
    let ours = LIBRARY.iter().filter(suits).map(|Template { name, text, .. }| {
        (
            FileSource { id: (*name).to_owned(), label: format!("Template: {name}") },
            Ok(if requires { as_common_js(text) } else { (*text).to_owned() }),
        )
    });
    let mut all: Vec<_> = own.chain(ours).collect();
    let is_test = Role::of(path) == Role::Test && stem(path) != "__init__";
    let runner = runner(draft, path);
    all.sort_by_key(|(FileSource { id, .. }, _)| {
        let is_special = id.starts_with(runner) || id == "component" || id == "program";
        (
            id == "empty file",
            id == "program" && !is_program(path),
            id.contains("test") != is_test,
            !id.starts_with("workspace/"),
            !is_special,
        )
    });
    all.into_iter()
        .map(|(source, text)| (source, text.map(|text| fill(&text, draft, path))))
        .collect()
}

/// It does not build without a `main`.
fn is_program(path: &str) -> bool {
    let is_target = matches!(file_name(folder_of(path)), "bin" | "examples" | "benches");
    stem(path) == "main" || (extension(path) == "rs" && (is_target || path == "build.rs"))
}

fn as_common_js(template: &str) -> String {
    let import = pattern!(r"import (\{ test \}) from ('node:test')");
    import.replace(template, "const $1 = require($2)").replace("export {};", "module.exports = {};")
}

fn own_text(root: &Path, file: &str) -> Result<String, String> {
    match text_inside(root, file) {
        Ok(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
            Err(format!("The template {file} is not in UTF-8. Save it so."))
        }
        // Wiring goes by lines.
        Ok(text) if !text.contains('\n') => Ok(text.replace('\r', "\n")),
        Ok(text) => Ok(text),
        Err(refusal) => Err(format!("The template {file} {refusal}.")),
    }
}

fn own_names(root: &Path) -> Vec<String> {
    let entries = fs::read_dir(root.join(OWN_FOLDER)).into_iter().flatten().flatten();
    let files = entries
        .filter(|entry| !entry.path().is_dir())
        .filter_map(|entry| entry.file_name().into_string().ok());
    // Systems and editors leave hidden files of their own, such as `._test.py`.
    let mut names: Vec<_> = files.filter(|name| !name.starts_with('.')).collect();
    names.sort_unstable();
    names.truncate(MOST_OWN);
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
            "name" => identifier(words.join("_")),
            "Name" => identifier(words.iter().map(|word| capitalised(word)).collect()),
            "title" => capitalised(&words.join(" ")),
            "package" => go_package(draft, path),
            _ => path.to_owned(),
        },
    );
    filled.into_owned()
}

fn identifier(name: String) -> String {
    if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") }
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
        folder => identifier(folder.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")),
    };
    declared.next().unwrap_or_else(by_folder)
}
