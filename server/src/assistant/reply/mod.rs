//! A reply's Markdown as a tree whose buttons have been checked. The reply is untrusted text.

mod code_for;
mod stream;
mod targets;
#[cfg(test)]
mod tests;
mod thoughts;
mod tree;

pub use code_for::code_for;
pub use stream::Stream;
pub use targets::{Names, Targets};
pub use thoughts::Thoughts;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::rpc::protocol::{Button, Node};

const DIALECT: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

pub fn parse(markdown: &str, targets: &Targets) -> Vec<Node> {
    tree::blocks(markdown, usize::MAX, targets).into_iter().map(|(_, block)| block).collect()
}

/// In the order in which they stand.
pub fn buttons(nodes: &[Node]) -> Vec<&Button> {
    let own = leaves(nodes).into_iter().filter_map(|leaf| match leaf {
        Node::Button { action, .. } => Some(action),
        _ => None,
    });
    own.collect()
}

/// With each button as its label, for where nothing can be clicked.
pub fn without_buttons(markdown: &str) -> String {
    let (mut plain, mut copied) = (String::new(), 0);
    for (event, range) in Parser::new_ext(markdown, DIALECT).into_offset_iter() {
        if let Event::Start(Tag::Link { dest_url, .. }) = event
            && matches!(&*dest_url, "jump" | "step" | "create")
            && range.start >= copied
        {
            plain += &markdown[copied..range.start];
            plain += raw_label(&markdown[range.clone()]);
            copied = range.end;
        }
    }
    plain + &markdown[copied..]
}

fn leaves(nodes: &[Node]) -> Vec<&Node> {
    let below = nodes.iter().flat_map(|node| match node {
        Node::Element { children, .. }
        | Node::List { children, .. }
        | Node::Link { children, .. } => leaves(children),
        Node::Table { rows, .. } => rows.iter().flatten().flat_map(|cell| leaves(cell)).collect(),
        leaf => vec![leaf],
    });
    below.collect()
}

/// As it was written, since Markdown would take the underscores of `__init__.py` for emphasis.
fn raw_label(link: &str) -> &str {
    let label = link.strip_prefix('[').unwrap_or(link);
    label.rsplit_once("](").or(label.rsplit_once("][")).map_or(label, |(label, _)| label)
}
