//! Which code block a reply means for a file that it offers to create.

use std::slice;

use super::leaves;
use crate::citymap::language;
use crate::repo_path::{extension, file_name};
use crate::rpc::protocol::{Button, Node};

enum Item<'a> {
    Create(&'a str),
    Code {
        label: &'a str,
        text: &'a str,
    },
    /// A paragraph that has turned to other files.
    Digression,
}

/// The block that names the file in its fence or its first line, or else the one after its button.
pub fn code_for<'a>(blocks: &'a [Node], path: &str) -> Option<&'a str> {
    let items = items(blocks);
    let code = |item: &Item<'a>| match item {
        Item::Code { label, text } => Some((*label, *text)),
        _ => None,
    };
    let names_it = |(label, text): &(&str, &str)| {
        let heading =
            text.lines().next().unwrap_or_default().trim_end_matches([' ', '-', '>', '*', '/']);
        let is_comment =
            heading.starts_with(['#', '/', '<', '-']) && heading.split_whitespace().count() <= 3;
        let last_word = heading.rsplit(' ').next().unwrap_or_default();
        label.ends_with(path) || (is_comment && [path, file_name(path)].contains(&last_word))
    };
    if let Some((_, text)) = items.iter().filter_map(code).find(names_it) {
        return Some(text);
    }
    let mut runs =
        items.chunk_by(|a, b| std::mem::discriminant(a) == std::mem::discriminant(b)).peekable();
    while let Some(run) = runs.next() {
        let Some(place) =
            run.iter().rposition(|item| matches!(item, Item::Create(own) if *own == path))
        else {
            continue;
        };
        let following = runs.peek().into_iter().flat_map(|run| run.iter().filter_map(code));
        let suits_one = |(label, _): &(&str, &str)| {
            run.iter().any(|item| matches!(item, Item::Create(own) if suits(label, own)))
        };
        let following: Vec<_> = following.filter(suits_one).collect();
        // As many blocks as buttons go in order. Otherwise only the last button is sure of its own.
        let own = match following.len() == run.len() {
            true => following.get(place),
            false => following.first().filter(|_| place + 1 == run.len()),
        };
        if let Some((_, text)) = own.filter(|(label, _)| suits(label, path)) {
            return Some(text);
        }
    }
    None
}

fn items(blocks: &[Node]) -> Vec<Item<'_>> {
    let mut items = vec![];
    for block in blocks {
        let leaves = leaves(slice::from_ref(block));
        let own: Vec<_> = (leaves.iter())
            .filter_map(|leaf| match leaf {
                Node::Button { action: Button::Create { path }, .. } => Some(Item::Create(path)),
                Node::CodeBlock { language, text } => Some(Item::Code { label: language, text }),
                _ => None,
            })
            .collect();
        let jumps = leaves
            .iter()
            .any(|leaf| matches!(leaf, Node::Button { action: Button::Jump { .. }, .. }));
        items.extend((own.is_empty() && jumps).then_some(Item::Digression));
        items.extend(own);
    }
    items
}

/// A shell command after a Python file's button runs the file, and is not its text.
fn suits(label: &str, path: &str) -> bool {
    let label = label.split(':').next().unwrap_or_default().to_ascii_lowercase();
    let named = match &*label {
        "" | "text" | "txt" | "plaintext" => return true,
        "diff" | "patch" => return extension(path) == label,
        "console" => "shell",
        "golang" => "go",
        label => language(label).unwrap_or(label),
    };
    let is_script = |language| matches!(language, "javascript" | "typescript");
    language(path)
        .map_or(named != "shell", |own| own == named || (is_script(own) && is_script(named)))
}
