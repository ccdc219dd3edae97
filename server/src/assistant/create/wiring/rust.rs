//! The `mod` in a file's parent module, and a test's `use` of what it tests.

use anyhow::Result;
use tree_sitter::Node;

use super::{Draft, Source, is_among, is_identifier};
use crate::imports::Grammar;
use crate::repo_path::{file_name, folder_of, folders, join, stem};
use crate::role::tested_stem;

/// Cargo finds the files of these folders by itself.
const TARGET_FOLDERS: [&str; 4] = ["tests", "examples", "benches", "bin"];
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
    return static struct trait true try type typeof unsafe unsized use virtual where while yield";
/// Not even `r#` makes these names.
const NO_NAMES: &str = "_ crate self Self super";

pub fn wire(draft: &mut Draft, path: &str, tested: Option<&str>) -> Result<Vec<String>> {
    let source = Source::of(draft, path)?;
    let is_unit_test = stem(path) == "tests" && !source.text.contains("super::");
    let used = if is_unit_test {
        Some("super".to_owned())
    } else {
        tested.and_then(|tested| module_path(draft, path, tested))
    };
    if let Some(module) = used {
        let (at, lines) = source.placed(
            &format!("use {module}::*;"),
            |node| node.kind() == "use_declaration",
            |node| is_preamble(&source, node),
        );
        draft.insert_lines(path, at, &lines)?;
    }
    declare(draft, path)
}

/// A new folder inside a crate becomes a module, and is declared in its turn.
fn declare(draft: &mut Draft, path: &str) -> Result<Vec<String>> {
    let (folder, name) = match stem(path) {
        "lib" | "main" => return Ok(vec![]),
        "mod" => (folder_of(folder_of(path)), file_name(folder_of(path))),
        name => (folder_of(path), name),
    };
    let is_in_crate = || {
        folders(path).any(|above| draft.project.rust_module(above).is_some_and(|file| file != path))
    };
    let parent = match draft.project.rust_module(folder) {
        _ if !is_identifier(name) || is_among(name, NO_NAMES) => return Ok(vec![]),
        Some(parent) => parent,
        None if TARGET_FOLDERS.contains(&file_name(folder)) || !is_in_crate() => return Ok(vec![]),
        None => {
            let parent = join(folder, "mod.rs");
            draft.create(&parent, String::new())?;
            declare(draft, &parent)?;
            parent
        }
    };
    let source = Source::of(draft, &parent)?;
    let statements = source.statements();
    let name = identifier(name);
    let is_module = |node: &&Node| node.kind() == "mod_item";
    if statements.iter().filter(is_module).any(|node| source.name(*node) == Some(&name)) {
        return Ok(vec![parent]);
    }
    let is_declaration =
        |node: Node| node.kind() == "mod_item" && node.child_by_field_name("body").is_none();
    let siblings: Vec<_> =
        statements.iter().copied().filter(|node| is_declaration(*node)).collect();
    let public = siblings.iter().filter(|node| source.of_node(**node).starts_with("pub")).count();
    let is_public = if siblings.is_empty() {
        file_name(&parent) != "main.rs"
    } else {
        2 * public >= siblings.len()
    };
    let line = match (name == "tests" || tested_stem(path).is_some(), is_public) {
        (true, _) => format!("#[cfg(test)]\nmod {name};"),
        (false, true) => format!("pub mod {name};"),
        (false, false) => format!("mod {name};"),
    };
    // In order of name, and never between another declaration and its attributes.
    let follows = |node: Node| is_declaration(node) && source.name(node) < Some(&name);
    let (at, lines) = match siblings.first() {
        Some(first) if !siblings.iter().any(|node| follows(*node)) => {
            let own = |node: &Node| {
                matches!(node.kind(), "attribute_item" | "line_comment")
                    && !is_preamble(&source, *node)
            };
            let above =
                std::iter::successors(Some(*first), |node| node.prev_named_sibling().filter(own));
            (above.last().map_or(0, |node| node.start_byte()), format!("{line}\n"))
        }
        _ => source.placed(&line, follows, |node| is_preamble(&source, node)),
    };
    draft.insert_lines(&parent, at, &lines)?;
    Ok(vec![parent])
}

/// How `test` names the module in `file`, or the nearest above it that it may see.
fn module_path(draft: &Draft, test: &str, file: &str) -> Option<String> {
    let (package, inside) = draft.project.packages(Grammar::Rust).find_map(|package| {
        Some((package, file.strip_prefix(&(join(&package.folder, "src") + "/"))?))
    })?;
    let is_inside = test.starts_with(&(join(&package.folder, "src") + "/"));
    if !is_inside && !draft.exists(&join(&package.folder, "src/lib.rs")) {
        return None;
    }
    let start = if is_inside { "crate" } else { &package.name };
    let (mut folder, mut path) = (join(&package.folder, "src"), start.to_owned());
    for name in inside
        .trim_end_matches(".rs")
        .split('/')
        .filter(|name| !matches!(*name, "mod" | "lib" | "main"))
    {
        let parent = Source::of(draft, &draft.project.rust_module(&folder)?).ok()?;
        let own = identifier(name);
        let declares = |node: &Node| node.kind() == "mod_item" && parent.name(*node) == Some(&own);
        let declaration = parent.of_node(parent.statements().into_iter().find(declares)?);
        let is_visible = declaration.starts_with("pub ")
            || (is_inside && declaration.starts_with("pub(crate)"))
            || test.starts_with(&format!("{folder}/"));
        // What a private module offers, its parent passes on.
        if !is_visible {
            break;
        }
        (folder, path) = (join(&folder, name), format!("{path}::{own}"));
    }
    Some(path)
}

fn identifier(name: &str) -> String {
    format!("{}{name}", if is_among(name, KEYWORDS) { "r#" } else { "" })
}

/// What must come before every item.
fn is_preamble(source: &Source, node: Node) -> bool {
    let text = source.of_node(node);
    let opens_file =
        node.kind().ends_with("comment") && !text.starts_with("///") && !text.starts_with("/**");
    node.kind() == "inner_attribute_item" || opens_file
}
