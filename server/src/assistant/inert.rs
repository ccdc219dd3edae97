//! Markdown that is safe to hand to another program's preview.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::text::turns_text;

/// Escaping a block of HTML makes Markdown of what it held, which takes another look.
const MOST_LOOKS: usize = 8;

/// As an answer is shown: HTML stays text, nothing is fetched, and only the web's addresses link.
pub fn markdown(text: &str) -> String {
    let is_obeyed = |c: char| turns_text(c) || c.is_control() && !"\n\t".contains(c);
    let mut text = text.replace("\r\n", "\n").replace(is_obeyed, "\u{fffd}");
    for _ in 0..MOST_LOOKS {
        let live = live_places(&text);
        if live.is_empty() {
            return text;
        }
        let (starts, ends) =
            ([0].into_iter().chain(live.clone()), live.into_iter().chain([text.len()]));
        text =
            starts.zip(ends).map(|(start, end)| &text[start..end]).collect::<Vec<_>>().join("\\");
    }
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// Of the characters that a back slash would disarm, in order.
fn live_places(text: &str) -> Vec<usize> {
    let is_web = |url: &str| url.starts_with("http://") || url.starts_with("https://");
    let mut places = vec![];
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Image { .. }) => places.push(range.start),
            Event::Start(Tag::Link { dest_url, .. }) if !is_web(&dest_url) => {
                places.push(range.start)
            }
            Event::Html(_) | Event::InlineHtml(_) => {
                places
                    .extend(text[range.clone()].match_indices('<').map(|(at, _)| range.start + at));
            }
            _ => {}
        }
    }
    places.sort_unstable();
    places.dedup();
    places
}
