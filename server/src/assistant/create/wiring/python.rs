//! The export in `__init__.py`, and a test's import of what it tests.

use anyhow::Result;
use tree_sitter::Node;

use super::{Draft, Source, is_among, is_identifier};
use crate::pattern::pattern;
use crate::repo_path::{file_name, folder_of, folders, join, stem};

const PACKAGE: &str = "__init__.py";
const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return try \
    while with yield";

/// A new folder inside a package becomes a package, and is exported in its turn.
pub fn export(draft: &mut Draft, path: &str) -> Result<Vec<String>> {
    let (folder, name) = match file_name(path) {
        PACKAGE => (folder_of(folder_of(path)), file_name(folder_of(path))),
        _ => (folder_of(path), stem(path)),
    };
    let init = join(folder, PACKAGE);
    if !is_importable(name) || name.starts_with('_') {
        return Ok(vec![]);
    }
    if !draft.exists(&init) {
        let is_in_package = folders(path)
            .any(|above| draft.exists(&join(above, PACKAGE)) && join(above, PACKAGE) != path);
        if !is_in_package || draft.root.join(folder).exists() {
            return Ok(vec![]);
        }
        draft.create(&init, String::new())?;
        export(draft, &init)?;
    }
    let source = Source::of(draft, &init)?;
    if draft.project.imports(&init, &source.text).iter().any(|imported| imported == path) {
        return Ok(vec![init]);
    }
    // It follows the package's own way: names from its modules, or the modules themselves.
    let exports_names = pattern!(r"(?m)^from \.\w+ import").is_match(&source.text);
    let names = if exports_names { public_names(&Source::of(draft, path)?) } else { vec![] };
    let (line, names) = match names.is_empty() {
        true => (format!("from . import {name}"), vec![name.to_owned()]),
        false => (format!("from .{name} import {}", names.join(", ")), names),
    };
    // It goes last when the new module takes names from the package, or when there are no imports.
    let needs_package = draft.project.imports(path, &draft.text(path)?).contains(&init);
    let (at, lines) = source.placed(&line, |node| !needs_package && is_import(node), |_| true);
    draft.insert_lines(&init, at, &lines)?;
    list_in_all(draft, &init, &names)?;
    Ok(vec![init])
}

pub fn import(draft: &mut Draft, test: &str, tested: &str) -> Result<()> {
    let packages = folders(tested)
        .take_while(|folder| !folder.is_empty() && draft.exists(&join(folder, PACKAGE)));
    let mut packages: Vec<_> = packages.map(file_name).collect();
    packages.reverse();
    if packages.is_empty() && folder_of(tested) != folder_of(test) {
        packages =
            folder_of(tested).split('/').filter(|name| !matches!(*name, "" | "src")).collect();
    }
    let name = stem(tested);
    if !packages.iter().chain([&name]).all(|name| is_importable(name)) {
        return Ok(());
    }
    let line = match packages.is_empty() {
        true => format!("import {name}"),
        false => format!("from {} import {name}", packages.join(".")),
    };
    let source = Source::of(draft, test)?;
    let is_preamble = |node: Node| {
        is_import(node) || node.kind() == "comment" || source.of_node(node).starts_with(['"', '\''])
    };
    let (at, lines) = source.placed(&line, |_| false, is_preamble);
    draft.insert_lines(test, at, &lines)
}

fn is_importable(name: &str) -> bool {
    is_identifier(name) && !is_among(name, KEYWORDS)
}

fn is_import(node: Node) -> bool {
    matches!(node.kind(), "import_statement" | "import_from_statement" | "future_import_statement")
}

fn public_names(source: &Source) -> Vec<String> {
    let defined = source
        .statements()
        .into_iter()
        .map(|node| node.child_by_field_name("definition").unwrap_or(node));
    let defined =
        defined.filter(|node| matches!(node.kind(), "function_definition" | "class_definition"));
    defined
        .filter_map(|node| source.name(node))
        .filter(|name| !name.starts_with('_'))
        .map(str::to_owned)
        .collect()
}

fn list_in_all(draft: &mut Draft, init: &str, names: &[String]) -> Result<()> {
    let source = Source::of(draft, init)?;
    let list = source.statements().into_iter().find_map(|statement| {
        let assignment =
            if statement.kind() == "assignment" { statement } else { statement.named_child(0)? };
        let is_all = source.of_node(assignment.child_by_field_name("left")?) == "__all__";
        assignment
            .child_by_field_name("right")
            .filter(|list| is_all && matches!(list.kind(), "list" | "tuple"))
    });
    let Some(list) = list else { return Ok(()) };
    let last = list.named_children(&mut list.walk()).filter(|item| item.kind() == "string").last();
    let quote =
        if last.is_some_and(|last| source.of_node(last).starts_with('\'')) { '\'' } else { '"' };
    let quoted: Vec<_> = names.iter().map(|name| format!("{quote}{name}{quote}")).collect();
    let Some(last) = last else {
        let comma = if list.kind() == "tuple" { "," } else { "" };
        return draft.insert(init, list.start_byte() + 1, &(quoted.join(", ") + comma));
    };
    let gap = match last.start_position() {
        start if start.row == list.start_position().row => ", ".to_owned(),
        _ => {
            let line = source.text[..last.start_byte()].rsplit('\n').next().unwrap_or_default();
            format!(",\n{}", &line[..line.len() - line.trim_start().len()])
        }
    };
    draft.insert(init, last.end_byte(), &format!("{gap}{}", quoted.join(&gap)))
}
