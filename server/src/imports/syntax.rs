//! The imports in a source text, as they are spelled.

use tree_sitter::{Language, Node, Parser, Tree};

use crate::pattern::pattern;
use crate::repo_path::extension;

/// Deeper `use` lists are not followed.
const MOST_NESTED: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    TypeScript,
    Tsx,
    JavaScript,
    Python,
    Rust,
    Go,
}

#[derive(Debug)]
pub enum Import {
    /// A module's specifier in TypeScript or JavaScript.
    Script(String),
    /// A dotted name, and the names taken from it, which may be modules too.
    Python(String, Vec<String>),
    /// One path of a `use`, or `self::name` for a `mod name;`. Inline modules count as `depth`.
    Rust {
        path: String,
        depth: usize,
    },
    Go(String),
}

impl Grammar {
    pub fn of(path: &str) -> Option<Self> {
        Some(match extension(path) {
            "ts" | "mts" | "cts" => Self::TypeScript,
            "tsx" => Self::Tsx,
            "js" | "jsx" | "mjs" | "cjs" => Self::JavaScript,
            "py" | "pyi" => Self::Python,
            "rs" => Self::Rust,
            "go" => Self::Go,
            _ => return None,
        })
    }

    pub fn is_script(self) -> bool {
        matches!(self, Self::TypeScript | Self::Tsx | Self::JavaScript)
    }

    /// Their files can import each other.
    pub fn is_akin_to(self, other: Self) -> bool {
        self == other || (self.is_script() && other.is_script())
    }

    pub fn parse(self, text: &str) -> Option<Tree> {
        let language: Language = match self {
            Self::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
            Self::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
            Self::JavaScript => tree_sitter_javascript::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::Rust => tree_sitter_rust::LANGUAGE,
            Self::Go => tree_sitter_go::LANGUAGE,
        }
        .into();
        let mut parser = Parser::new();
        parser.set_language(&language).ok()?;
        parser.parse(text, None)
    }

    /// The text up to the blank line after its last import, which is mostly a small part of it.
    pub(super) fn head(self, text: &str) -> &str {
        let signs = if self.is_script() {
            pattern!(r#"from ?["']|import ?["'(]|require\("#)
        } else {
            pattern!(
                r"(?m-u)^[ \t]*(?:import[ (]|from [\w.]+ import|(?:pub[\w()]* )?(?:use |mod \w+;))"
            )
        };
        let Some(last) = signs.find_iter(text).last() else { return "" };
        let rest = &text[last.start()..];
        // Go sorts its imports into groups, with blank lines between them.
        let ends: &[&str] = if self == Self::Go && rest.starts_with("import (") {
            &["\n)"]
        } else {
            &["\n\n", "\n\r\n"]
        };
        let end = ends.iter().find_map(|end| Some(rest.find(end)? + end.len()));
        &text[..last.start() + end.unwrap_or(rest.len())]
    }

    pub(super) fn imports(self, text: &str) -> Vec<Import> {
        let Some(tree) = self.parse(text) else { return vec![] };
        let mut found = vec![];
        let mut waiting = vec![(tree.root_node(), 0)];
        while let Some((node, depth)) = waiting.pop() {
            match self {
                Self::Python => found.extend(python(node, text)),
                Self::Go => found.extend(go(node, text)),
                Self::Rust => {
                    let paths = rust(node, text).into_iter();
                    found.extend(paths.map(|path| Import::Rust { path, depth }));
                }
                _ => found.extend(script(node, text)),
            }
            let depth = depth + usize::from(node.kind() == "mod_item");
            waiting.extend(node.named_children(&mut node.walk()).map(|child| (child, depth)));
        }
        found
    }
}

fn field<'a>(node: Node, name: &str, text: &'a str) -> Option<&'a str> {
    Some(&text[node.child_by_field_name(name)?.byte_range()])
}

fn unquoted(literal: &str) -> String {
    literal.trim_matches(['"', '\'', '`']).to_owned()
}

fn script(node: Node, text: &str) -> Option<Import> {
    let literal = match node.kind() {
        "import_statement" | "export_statement" | "import_require_clause" => {
            field(node, "source", text)?
        }
        "call_expression" if matches!(field(node, "function", text)?, "require" | "import") => {
            let argument = node.child_by_field_name("arguments")?.named_child(0)?;
            (argument.kind() == "string").then(|| &text[argument.byte_range()])?
        }
        _ => return None,
    };
    Some(Import::Script(unquoted(literal)))
}

fn python(node: Node, text: &str) -> Vec<Import> {
    let names = || -> Vec<_> {
        let name = |name: Node| match name.kind() {
            "aliased_import" => field(name, "name", text).unwrap_or_default().to_owned(),
            _ => text[name.byte_range()].to_owned(),
        };
        node.children_by_field_name("name", &mut node.walk()).map(name).collect()
    };
    match (node.kind(), field(node, "module_name", text)) {
        ("import_statement", _) => {
            names().into_iter().map(|module| Import::Python(module, vec![])).collect()
        }
        ("import_from_statement", Some(module)) => vec![Import::Python(module.into(), names())],
        _ => vec![],
    }
}

fn go(node: Node, text: &str) -> Option<Import> {
    let path = (node.kind() == "import_spec").then(|| field(node, "path", text))??;
    Some(Import::Go(unquoted(path)))
}

fn rust(node: Node, text: &str) -> Vec<String> {
    match (node.kind(), node.child_by_field_name("argument")) {
        ("use_declaration", Some(tree)) => use_paths(tree, text, 0),
        ("mod_item", _) if node.child_by_field_name("body").is_none() => {
            field(node, "name", text).map(|name| format!("self::{name}")).into_iter().collect()
        }
        _ => vec![],
    }
}

/// `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn use_paths(tree: Node, text: &str, depth: usize) -> Vec<String> {
    let within = |child| use_paths(child, text, depth + 1);
    match tree.kind() {
        _ if depth > MOST_NESTED => vec![],
        "use_list" => tree.named_children(&mut tree.walk()).flat_map(within).collect(),
        "scoped_use_list" => {
            let start = field(tree, "path", text).unwrap_or_default();
            let ends = tree.child_by_field_name("list").map(within).unwrap_or_default();
            ends.iter().map(|end| format!("{start}::{end}")).collect()
        }
        "use_as_clause" => field(tree, "path", text).map(str::to_owned).into_iter().collect(),
        _ => vec![text[tree.byte_range()].to_owned()],
    }
}
