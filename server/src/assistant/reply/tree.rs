//! From Markdown's events to nodes.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, OffsetIter, Parser, Tag};

use super::{DIALECT, Targets, raw_label};
use crate::pattern::pattern;
use crate::rpc::protocol::{Alignment, Button, Element, Node};

/// What nests deeper is shown as it was written, so that no reader of the tree runs out of stack.
const MOST_NESTED: usize = 12;

/// Each with its start. A path that reaches `frontier` may yet go on, so it becomes no button.
pub fn blocks(source: &str, frontier: usize, targets: &Targets) -> Vec<(usize, Node)> {
    let events = Parser::new_ext(source, DIALECT).into_offset_iter();
    let mut reader = Reader { source, frontier, targets, events, in_link: false };
    let mut blocks = vec![];
    while let Some((event, range)) = reader.events.next() {
        let start = range.start;
        blocks.extend(reader.nodes(event, range, 0).into_iter().map(|block| (start, block)));
    }
    blocks
}

struct Reader<'a> {
    source: &'a str,
    frontier: usize,
    targets: &'a Targets<'a>,
    events: OffsetIter<'a>,
    in_link: bool,
}

impl<'a> Reader<'a> {
    /// Up to the end of the tag that is open. Runs of text are joined before paths are sought.
    fn children(&mut self, depth: usize) -> Vec<Node> {
        let (mut nodes, mut run, mut run_end) = (vec![], String::new(), 0);
        while let Some((event, range)) = self.events.next() {
            match event {
                Event::End(_) => break,
                Event::Text(text) => run += &text,
                Event::SoftBreak => run.push('\n'),
                Event::Start(Tag::Strong) if self.is_python_name(&range) => {
                    run += self.skip(&range)
                }
                event => {
                    nodes.extend(self.words(&std::mem::take(&mut run), run_end));
                    nodes.extend(self.nodes(event, range.clone(), depth + 1));
                }
            }
            run_end = range.end;
        }
        nodes.extend(self.words(&run, run_end));
        nodes
    }

    fn nodes(&mut self, event: Event<'a>, range: Range<usize>, depth: usize) -> Vec<Node> {
        let element = |tag, children| vec![Node::Element { tag, children }];
        let tag = match event {
            Event::Start(_) if depth > MOST_NESTED => return vec![text(self.skip(&range))],
            Event::Start(tag) => tag,
            Event::Code(code) => {
                let is_ripe = range.end < self.frontier && !self.in_link;
                let jump = is_ripe.then(|| self.targets.named_in_code(&code)).flatten();
                return vec![
                    jump.map_or(Node::Code { text: code.to_string() }, |jump| button(&code, jump)),
                ];
            }
            Event::HardBreak => return element(Element::Br, vec![]),
            // A table has no other way to break a line.
            Event::InlineHtml(html) if matches!(&*html, "<br>" | "<br/>" | "<br />") => {
                return element(Element::Br, vec![]);
            }
            Event::Rule => return element(Element::Hr, vec![]),
            _ => return vec![text(&self.source[range])],
        };
        let tag = match tag {
            Tag::Heading { level: HeadingLevel::H1, .. } => Element::H1,
            Tag::Heading { level: HeadingLevel::H2, .. } => Element::H2,
            Tag::Heading { .. } => Element::H3,
            Tag::BlockQuote(_) => Element::Blockquote,
            Tag::Item => Element::Li,
            Tag::Emphasis => Element::Em,
            Tag::Strong => Element::Strong,
            Tag::Strikethrough => Element::Del,
            Tag::List(start) => {
                let start = start.map(|start| start as u32);
                return vec![Node::List { start, children: self.children(depth) }];
            }
            Tag::CodeBlock(kind) => return vec![self.code_block(&kind)],
            Tag::Table(align) => return vec![self.table(&align, depth)],
            Tag::Link { dest_url, .. } => return self.link(&dest_url, range, depth),
            Tag::Image { .. } => return self.label(depth),
            _ => Element::P,
        };
        element(tag, self.children(depth))
    }

    fn link(&mut self, address: &str, range: Range<usize>, depth: usize) -> Vec<Node> {
        let children = self.label(depth);
        let name = unescaped(raw_label(&self.source[range]).trim().trim_matches(['`', '*']));
        let is_web =
            reqwest::Url::parse(address).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        let action = match address {
            _ if self.in_link => None,
            _ if is_web => return vec![Node::Link { url: address.to_owned(), children }],
            "jump" => self.targets.jump(&name),
            "step" => self.targets.step(&name),
            "create" => self.targets.create(&name),
            path => {
                self.targets.jump(&percent_encoding::percent_decode_str(path).decode_utf8_lossy())
            }
        };
        match action {
            Some(action) => vec![button(&name, action)],
            None if matches!(address, "jump" | "step" | "create") => vec![text(&name)],
            None => children,
        }
    }

    /// Nothing in a link's words or an image's description is a button of its own.
    fn label(&mut self, depth: usize) -> Vec<Node> {
        let outer = std::mem::replace(&mut self.in_link, true);
        let children = self.children(depth);
        self.in_link = outer;
        children
    }

    fn code_block(&mut self, kind: &CodeBlockKind) -> Node {
        let language = match kind {
            CodeBlockKind::Fenced(info) => info.split_whitespace().next().unwrap_or_default(),
            CodeBlockKind::Indented => "",
        };
        let mut text = String::new();
        while let Some((Event::Text(part), _)) = self.events.next() {
            text += &part;
        }
        Node::CodeBlock { language: language.to_owned(), text }
    }

    fn table(&mut self, align: &[pulldown_cmark::Alignment], depth: usize) -> Node {
        let align = align.iter().map(|align| match align {
            pulldown_cmark::Alignment::Center => Alignment::Center,
            pulldown_cmark::Alignment::Right => Alignment::Right,
            _ => Alignment::Left,
        });
        let mut rows = vec![];
        while let Some((Event::Start(_), _)) = self.events.next() {
            let mut cells = vec![];
            while let Some((Event::Start(_), _)) = self.events.next() {
                cells.push(self.children(depth + 1));
            }
            rows.push(cells);
        }
        Node::Table { align: align.collect(), rows }
    }

    /// Text, with a jump for each real path in it.
    fn words(&self, run: &str, end: usize) -> Vec<Node> {
        let (mut nodes, mut copied) = (vec![], 0);
        let paths = if self.in_link { vec![] } else { self.targets.named_in_prose(run) };
        let is_unbroken = |byte: &u8| byte.is_ascii_graphic();
        let last_word = run.len() - run.bytes().rev().take_while(is_unbroken).count();
        let ahead = self.source.get(end..self.frontier).unwrap_or_default();
        let is_open = !paths.is_empty()
            && self.frontier <= self.source.len()
            && ahead.bytes().all(|byte| is_unbroken(&byte));
        for (range, jump) in paths {
            let may_go_on = is_open && range.end >= last_word;
            if !may_go_on {
                nodes.extend((copied < range.start).then(|| text(&run[copied..range.start])));
                copied = range.end;
                nodes.push(button(&run[range], jump));
            }
        }
        nodes.extend((copied < run.len()).then(|| text(&run[copied..])));
        nodes
    }

    fn is_python_name(&self, strong: &Range<usize>) -> bool {
        self.source[strong.start..].starts_with("__")
            && self.source[strong.end..].starts_with(".py")
    }

    /// Passes over the rest of the tag that has just started, and gives its source.
    fn skip(&mut self, range: &Range<usize>) -> &'a str {
        let mut open = 1;
        while open > 0 {
            match self.events.next() {
                Some((Event::Start(_), _)) => open += 1,
                Some((Event::End(_), _)) | None => open -= 1,
                Some(_) => {}
            }
        }
        &self.source[range.clone()]
    }
}

fn text(text: &str) -> Node {
    Node::Text { text: text.to_owned() }
}

fn button(label: &str, action: Button) -> Node {
    Node::Button { label: label.to_owned(), action }
}

fn unescaped(label: &str) -> String {
    pattern!(r"\\([\[\]\\`*_<#|()])").replace_all(label, "$1").into_owned()
}
