//! The export in an index file, and a test's import of what it tests.

use anyhow::Result;
use tree_sitter::Node;

use super::{Draft, Source, is_identifier};
use crate::assistant::create::templates::capitalised;
use crate::citymap::folder_of;
use crate::imports::join;
use crate::pattern::pattern;
use crate::role::{extension, file_name, stem};

const INDEXES: [&str; 7] = ["ts", "tsx", "mts", "js", "jsx", "mjs", "cjs"];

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
    let line = if style.requires {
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
    let line = match style.requires && !source.text.contains("import ") {
        true => format!("const {name} = require({from}){end}"),
        false => format!("import * as {name} from {from}{end}"),
    };
    let is_preamble = |node: Node| matches!(node.kind(), "comment" | "hash_bang_line");
    let (at, lines) = source.placed(&line, |node| node.kind() == "import_statement", is_preamble);
    draft.insert_lines(test, at, &lines)
}

/// How a project writes its imports.
struct Style {
    quote: char,
    /// The extension in a specifier: none, the file's own, or `js` for TypeScript.
    ending: String,
    end: &'static str,
    requires: bool,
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
        let own = texts.first().map_or("", String::as_str);
        // Node finds a module of JavaScript only by its whole name.
        let usual = if sample.is_none() && extension(file).ends_with("js") { "js" } else { "" };
        Self {
            quote: if part(1) == Some("\"") { '"' } else { '\'' },
            ending: part(2).unwrap_or(usual).to_owned(),
            end: if part(3) == Some("") { "" } else { ";" },
            requires: pattern!(r"(?m)^(?:module\.)?exports\b").is_match(own),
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
    if is_identifier(&name) { name } else { format!("_{name}") }
}
