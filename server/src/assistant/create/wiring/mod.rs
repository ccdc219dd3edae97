//! The lines that make a new file part of its project. Go needs none: its folder is its package.

mod python;
mod rust;
mod script;

pub use script::is_common_js;

use anyhow::Result;
use tree_sitter::{Node, Tree};

use super::Draft;
use crate::imports::Grammar;
use crate::pattern::pattern;
use crate::role::Role;

/// Gives the files that now declare or export it.
pub fn wire(draft: &mut Draft, path: &str) -> Result<Vec<String>> {
    let Some(grammar) = Grammar::of(path) else { return Ok(vec![]) };
    // Types, stories and settings are read by tools, and are no modules to import.
    if pattern!(r"\.(?:pyi|(?:d|stories|config)\.\w+)$").is_match(path) {
        return Ok(vec![]);
    }
    let is_test = Role::of(path) == Role::Test;
    let tested = is_test.then(|| draft.project.tested_by(path).map(str::to_owned)).flatten();
    let imported = draft.project.imports(path, &draft.text(path)?);
    let to_import = tested.filter(|tested| !imported.contains(tested));
    match (grammar, to_import) {
        (Grammar::Go, _) => Ok(vec![]),
        (Grammar::Rust, tested) => rust::wire(draft, path, tested.as_deref()),
        (Grammar::Python, Some(tested)) => python::import(draft, path, &tested).map(|()| vec![]),
        (_, Some(tested)) => script::import(draft, path, &tested).map(|()| vec![]),
        (_, None) if is_test => Ok(vec![]),
        (Grammar::Python, None) => python::export(draft, path),
        (_, None) => script::export(draft, path),
    }
}

/// A file of the draft, parsed.
struct Source {
    text: String,
    tree: Option<Tree>,
}

impl Source {
    fn of(draft: &Draft, path: &str) -> Result<Self> {
        let text = draft.text(path)?;
        Ok(Self { tree: Grammar::of(path).and_then(|grammar| grammar.parse(&text)), text })
    }

    fn statements(&self) -> Vec<Node<'_>> {
        let root = self.tree.as_ref().map(Tree::root_node);
        root.map(|root| root.named_children(&mut root.walk()).collect()).unwrap_or_default()
    }

    fn of_node(&self, node: Node) -> &str {
        &self.text[node.byte_range()]
    }

    fn name(&self, node: Node) -> Option<&str> {
        node.child_by_field_name("name").map(|name| self.of_node(name))
    }

    /// The start of the line after the one that `node` ends on.
    fn line_after(&self, node: Node) -> usize {
        let end = self.text[..node.end_byte()].trim_end_matches('\n').len();
        self.text[end..].find('\n').map_or(self.text.len(), |at| end + at + 1)
    }

    /// Where a line goes that joins its `like`, or else follows the file's `preamble` as a
    /// paragraph of its own; and the line with the blank lines that it needs.
    fn placed(
        &self,
        line: &str,
        like: impl Fn(Node) -> bool,
        preamble: impl Fn(Node) -> bool,
    ) -> (usize, String) {
        let statements = self.statements();
        if let Some(last) = statements.iter().rfind(|node| like(**node)) {
            return (self.line_after(*last), format!("{line}\n"));
        }
        let at = statements
            .iter()
            .take_while(|node| preamble(**node))
            .last()
            .map_or(0, |last| self.line_after(*last));
        let rest = &self.text[at..];
        let (above, below) = (
            if at > 0 { "\n" } else { "" },
            if rest.is_empty() || rest.starts_with('\n') { "" } else { "\n" },
        );
        (at, format!("{above}{line}\n{below}"))
    }
}

fn is_among(name: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|word| word == name)
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}
