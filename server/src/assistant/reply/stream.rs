//! A reply that is still being written. Finished blocks are parsed once, and nothing becomes a
//! button that the next characters could turn into something else.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::{DIALECT, Targets, tree};
use crate::pattern::pattern;
use crate::rpc::protocol::Node;

#[derive(Default)]
pub struct Stream {
    settled_bytes: usize,
    settled_blocks: u32,
}

impl Stream {
    /// How many blocks stand as they were given before, and those that follow them now.
    pub fn advance(&mut self, so_far: &str, targets: &Targets) -> (u32, Vec<Node>) {
        let open = &so_far[self.settled_bytes..];
        let mended = mended(open);
        let blocks = tree::blocks(&mended, open.len().min(mended.len()), targets);
        let kept = self.settled_blocks;
        // Until its first line is whole, a block may still turn out to continue the one before.
        let last_break = open.rfind('\n').unwrap_or(0);
        if let Some(sure) = blocks.iter().rposition(|(start, _)| *start < last_break) {
            self.settled_bytes += open[..blocks[sure].0].rfind('\n').map_or(0, |at| at + 1);
            self.settled_blocks += sure as u32;
        }
        (kept, blocks.into_iter().map(|(_, block)| block).collect())
    }
}

/// Closes inline code that is still open, and hides a link that is half written.
fn mended(open: &str) -> String {
    let (mut in_block, mut backticks, mut prose_from) = (false, None, 0);
    for (event, range) in Parser::new_ext(open, DIALECT).into_offset_iter() {
        let is_escaped = || open[..range.start].ends_with('\\');
        match event {
            Event::Start(Tag::CodeBlock(_)) => (in_block, backticks) = (true, None),
            Event::Start(Tag::Paragraph | Tag::Item | Tag::Heading { .. }) => {
                (in_block, backticks) = (false, None);
            }
            Event::Code(_) | Event::End(TagEnd::Link) => prose_from = range.end,
            Event::Text(_) if !in_block && backticks.is_none() && !is_escaped() => {
                backticks = open[range.clone()].find('`').map(|at| range.start + at);
            }
            _ => {}
        }
    }
    if in_block {
        return open.to_owned();
    }
    if let Some(run) = backticks.map(|at| &open[at..]).filter(|run| !run.contains("\n\n")) {
        let fence = &run[..run.len() - run.trim_start_matches('`').len()];
        return format!("{}{fence}", open.trim_end().trim_end_matches('`'));
    }
    let last_line = open.rfind('\n').map_or(0, |at| at + 1);
    let half_link = pattern!(r"\[[^\[\]]*(?:\](?:\([^()\s]*)?)?$").find(&open[last_line..]);
    let half_link = half_link.map(|link| last_line + link.start());
    // A bracket inside code opens nothing, but a label may hold code.
    let is_in_prose = |at: &usize| *at >= prose_from || open[at + 1..].starts_with('`');
    open[..half_link.filter(is_in_prose).unwrap_or(open.len())].to_owned()
}
