//! What depends on where a stream is cut, which a real stream cannot be made to show at will.

use std::sync::Arc;

use parking_lot::RwLock;

use super::*;
use crate::assistant::Topic;
use crate::assistant::model::Piece;
use crate::library::{Library, LogFolders};
use crate::replay::{Replay, Trust};
use crate::rpc::protocol::ReplaySource;

const REPLY: &str = "# 摘要\n\nSee [orchard/cli.py:2-3](jump), [`orchard/__init__.py`](jump) and \
README.md.bak, not `[Makefile](jump)` or ``a ` [Makefile](jump)``, but `pyproject.toml`.\n\n\
1. [#0](step) read 看docs/pricing.md吧\n\n2. then a[0] and orchard/util/__init__.py\n   \
- [tests/test_new.py](create)\n\n```python\nprint('[Makefile](jump)')\n\nopen('README.md')\n```\n\n\
| a | b |\n|---|--:|\n| [web](jump) | `[README.md](jump)` |\n\n    [README.md](jump)\n\n> done\n";

fn topic() -> Topic {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures");
    let projects = "recorded/claude/showcase/home/.claude/projects/-home-dev-orchard";
    let source = ReplaySource::Log {
        path: format!("{fixtures}/{projects}/58dde5b6-f02a-4465-94bc-61992a96ee62.jsonl"),
        session: None,
        repo: Some(format!("{fixtures}/orchard")),
    };
    let trust = Trust { library: &Library::new(LogFolders::default()), workspace: vec![] };
    Topic::new(Arc::new(RwLock::new(Replay::open(&source, &trust).unwrap())), &trust)
}

#[test]
fn however_a_reply_is_cut_no_button_shows_that_the_whole_lacks() {
    let topic = topic();
    let sight = topic.sight();
    let targets = Targets::new(&sight);
    let whole = parse(REPLY, &targets);
    assert_eq!(buttons(&whole).len(), 8, "{:?}", buttons(&whole));
    for stride in 1..=9 {
        let (mut stream, mut shown) = (Stream::default(), vec![]);
        let cuts = (0..REPLY.len()).filter(|at| REPLY.is_char_boundary(*at)).step_by(stride);
        for cut in cuts.chain([REPLY.len()]) {
            let (kept, blocks) = stream.advance(&REPLY[..cut], &targets);
            shown.splice(kept as usize.., blocks);
            assert!(buttons(&whole).starts_with(&buttons(&shown)), "{:?}", &REPLY[..cut]);
        }
        assert_eq!(shown, whole);
    }
}

#[test]
fn a_button_shows_with_its_last_character_and_no_half_of_it_before() {
    let topic = topic();
    let sight = topic.sight();
    let (targets, reply) = (Targets::new(&sight), "See [README.md](jump)");
    let shown = |cut| Stream::default().advance(&reply[..cut], &targets).1;
    (5..reply.len()).for_each(|cut| assert_eq!(shown(cut), shown(4)));
    assert_eq!(buttons(&shown(reply.len())).len(), 1);
}

#[test]
fn reasoning_in_tags_is_told_from_the_answer_at_every_cut() {
    for (reply, wanted) in [
        ("\n<think>a < b </th</think>So <think> stays.", ["a < b </th", "So <think> stays."]),
        ("<thing>", ["", "<thing>"]),
    ] {
        for cut in 0..reply.len() {
            let (mut thoughts, mut sorted) = (Thoughts::default(), [String::new(), String::new()]);
            let parts = [&reply[..cut], &reply[cut..]].map(|part| Piece::Text(part.into()));
            let pieces: Vec<_> = parts.into_iter().flat_map(|part| thoughts.sort(part)).collect();
            for piece in pieces.into_iter().chain([thoughts.finish()]) {
                match piece {
                    Piece::Reasoning(text) => sorted[0] += &text,
                    Piece::Text(text) => sorted[1] += &text,
                }
            }
            assert_eq!(sorted, wanted);
        }
    }
}
