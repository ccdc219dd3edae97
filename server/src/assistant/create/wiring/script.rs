//! The export in an index file, and a test's import of what it tests.

use anyhow::Result;
use serde_json::Value;
use tree_sitter::Node;

use super::{Draft, Source, is_among, is_identifier};
use crate::assistant::create::templates::capitalised;
use crate::pattern::pattern;
use crate::repo_path::{extension, file_name, folder_of, folders, join, stem};

const INDEXES: [&str; 7] = ["ts", "tsx", "mts", "js", "jsx", "mjs", "cjs"];
/// The language's own words, and those that a test has in use.
const TAKEN: &str = "arguments await break case catch class const continue debugger default delete do \
    else enum eval export extends false finally for function if implements import in instanceof \
    interface let new null package private protected public return static super switch this throw \
    true try typeof var void while with yield describe expect it test module exports require";

pub fn export(draft: &mut Draft, path: &str) -> Result<Vec<String>> {
    let own = if stem(path) == "index" { folder_of(path) } else { path };
    let mut indexes = INDEXES.iter().map(|ending| join(folder_of(own), &format!("index.{ending}")));
    let Some(index) = indexes.find(|index| draft.exists(index) && index != path) else {
        return Ok(vec![]);
    };
    let source = Source::of(draft, &index)?;
    if draft.project.imports(&index, &source.text).iter().any(|imported| imported == path) {
        return Ok(vec![index]);
    }
    let style = Style::of(draft, &index);
    let (from, end, name) = (style.specifier(&index, path), style.end, binding(own));
    let line = if is_common_js(draft, &index) {
        format!("module.exports.{name} = require({from}){end}")
    } else if pattern!(r"(?m)^export default\b").is_match(&draft.text(path)?) {
        format!("export {{ default as {name} }} from {from}{end}")
    } else {
        format!("export * from {from}{end}")
    };
    let is_reexport = |node: Node| {
        node.kind() == "export_statement" && node.child_by_field_name("source").is_some()
    };
    let (at, lines) = source.placed(&line, is_reexport, |_| true);
    draft.insert_lines(&index, at, &lines)?;
    Ok(vec![index])
}

pub fn import(draft: &mut Draft, test: &str, tested: &str) -> Result<()> {
    let (source, style) = (Source::of(draft, test)?, Style::of(draft, tested));
    let (from, end, name) = (style.specifier(test, tested), style.end, binding(tested));
    let line = match is_common_js(draft, test) {
        true => format!("const {name} = require({from}){end}"),
        false => format!("import * as {name} from {from}{end}"),
    };
    let is_preamble = |node: Node| matches!(node.kind(), "comment" | "hash_bang_line");
    let is_import = |node: Node| {
        node.kind() == "import_statement"
            || pattern!(r"^const [^=]+= require\(").is_match(source.of_node(node))
    };
    let (at, lines) = source.placed(&line, is_import, is_preamble);
    draft.insert_lines(test, at, &lines)
}

/// By its extension, its own text, its package, or else the files around it.
pub fn is_common_js(draft: &Draft, file: &str) -> bool {
    let by_text = |file: &str| {
        let text = draft.text(file).ok()?;
        let is_module = pattern!(r"(?m)^(?:import|export)[\s{*]").is_match(&text);
        let requires = pattern!(r"(?m)^(?:module\.)?exports\b|\brequire\(").is_match(&text);
        (is_module || requires).then_some(!is_module)
    };
    let by_package = || {
        let manifest: Value = serde_json::from_str(&nearest(draft, file, "package.json")?).ok()?;
        manifest["type"].as_str().map(|kind| kind != "module")
    };
    let by_others = || {
        let beside = draft.project.sources_in(folder_of(file)).chain(draft.project.tested_by(file));
        beside.filter(|other| extension(other) == "js").take(20).find_map(by_text)
    };
    match extension(file) {
        "cjs" => true,
        "js" => by_text(file).or_else(by_package).or_else(by_others).unwrap_or(false),
        _ => false,
    }
}

fn nearest(draft: &Draft, file: &str, name: &str) -> Option<String> {
    folders(file).find_map(|folder| draft.text(&join(folder, name)).ok())
}

/// How a project writes its imports.
struct Style {
    quote: char,
    /// The extension in a specifier: none, the file's own, or `js` for TypeScript.
    ending: String,
    end: &'static str,
}

impl Style {
    /// From the first relative import of `file`, or of a file beside it.
    fn of(draft: &Draft, file: &str) -> Self {
        let beside = [file].into_iter().chain(draft.project.sources_in(folder_of(file)).take(20));
        let texts: Vec<_> = beside.filter_map(|file| draft.text(file).ok()).collect();
        let import =
            pattern!(r#"(?:from |require\()(["'])\.[^"'\n]*?(?:\.([cm]?[jt]sx?))?["']\)?(;?)"#);
        let sample = texts.iter().find_map(|text| import.captures(text));
        let part =
            |group| sample.as_ref().and_then(|sample| sample.get(group)).map(|part| part.as_str());
        // Node finds a module only by its whole name, and TypeScript may be set to do the same.
        let is_strict = || {
            let settings = nearest(draft, file, "tsconfig.json");
            settings.is_some_and(|text| {
                pattern!(r#"(?i)"node(?:next|[0-9]+)"#).is_match(&text.replace("node10", ""))
            })
        };
        let usual = if sample.is_none() && (extension(file).ends_with("js") || is_strict()) {
            "js"
        } else {
            ""
        };
        Self {
            quote: if part(1) == Some("\"") { '"' } else { '\'' },
            ending: part(2).unwrap_or(usual).to_owned(),
            end: if part(3) == Some("") { "" } else { ";" },
        }
    }

    /// Quoted.
    fn specifier(&self, importer: &str, file: &str) -> String {
        let from: Vec<_> = folder_of(importer).split('/').filter(|name| !name.is_empty()).collect();
        let to: Vec<_> = file.split('/').collect();
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let up =
            if shared == from.len() { "./".to_owned() } else { "../".repeat(from.len() - shared) };
        let path = up + &to[shared..].join("/");
        let bare = &path[..path.len() - extension(file).len() - 1];
        let path = match (&*self.ending, extension(file)) {
            ("", _) => bare.trim_end_matches("/index").to_owned(),
            ("js" | "jsx" | "mjs" | "cjs", "ts" | "tsx") => format!("{bare}.js"),
            ("js" | "jsx" | "mjs" | "cjs", own @ ("mts" | "cts")) => {
                format!("{bare}.{}", own.replace('t', "j"))
            }
            _ => path,
        };
        let quote = self.quote;
        format!("{quote}{}{quote}", path.replace(quote, &format!("\\{quote}")))
    }
}

/// `coldRoom` for `cold-room.ts`.
fn binding(path: &str) -> String {
    let name = file_name(path).split('.').next().unwrap_or_default();
    let mut words = name.split(|c: char| !c.is_alphanumeric());
    let name: String =
        words.next().map(str::to_owned).into_iter().chain(words.map(capitalised)).collect();
    if is_identifier(&name) && !is_among(&name, TAKEN) { name } else { format!("_{name}") }
}
