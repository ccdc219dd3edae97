//! Random sessions, with changes by others mixed in. A text that is called certain must be right.

use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner, contextualize_config};
use serde_json::json;

use super::dialects::{AGENTS, Agent, Call};
use super::rehearsal::Rehearsal;
use crate::support::{Client, Editor, Scratch};

const FILES: [&str; 3] = ["a.txt", "src/b.py", "c.md"];
/// Few, so that lines repeat and replacements are ambiguous.
const LINES: [&str; 10] = [
    "",
    "}",
    "pear",
    "\tpear = 1",
    "  pear = 1",
    "\t\tplum()",
    "    fig ",
    "äpfel $x",
    "a.b",
    "plum pear",
];

#[derive(Debug, Clone)]
struct Plot {
    agent: Agent,
    texts: [Text; 2],
    is_crlf: bool,
    has_git: bool,
    is_changed_later: bool,
    moves: Vec<(usize, Move)>,
}

type Text = (Vec<&'static str>, bool);

#[derive(Debug, Clone)]
enum Move {
    Read,
    ReadLines(usize, usize),
    Write(Text),
    /// From this line, so many lines give way to the text.
    Replace(Index, usize, Text),
    ReplaceEverywhere,
    /// `FILE` is the move's file, and `NEXT` another.
    Shell(&'static str),
    Prompt,
    /// Someone else adds a line here.
    Meddle(Index),
}

/// These leave a trace of the text that they found.
const KEEPING: [&str; 10] = [
    "cat FILE",
    "head -n 3 FILE",
    "tail -n 2 FILE",
    "nl -ba FILE | sed -n '2,5p'",
    "cat FILE NEXT",
    "wc -l FILE",
    "echo 'quince' >> FILE",
    "printf 'sloe\\n\\tsloe' | tee -a FILE",
    "touch FILE",
    "for f in FILE NEXT; do echo \"end of $f\" >> \"$f\"; done",
];
const ERASING: [&str; 11] = [
    "cat > FILE <<'EOF'\n\tmedlar $HOME\n\nEOF",
    "printf '%s\\n' pear plum > FILE",
    "cp FILE NEXT",
    "mv FILE NEXT",
    "rm FILE",
    "cat NEXT >> FILE",
    "sed -i 's/pear/nashi/' FILE",
    "sed -i '/plum/d' FILE NEXT",
    "perl -pi -e 's/p(ear|lum)/P$1/g' FILE",
    "sort -o FILE FILE",
    "awk 'NR > 1' FILE > FILE.new && mv FILE.new FILE",
];

#[test]
fn every_certain_text_of_a_random_session_is_right() {
    let config = Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    };
    let (asked, certain) = (Cell::new(0), Cell::new(0));
    let outcome = TestRunner::new(contextualize_config(config)).run(&plot(), |plot| {
        let scratch = Scratch::new();
        let session = plot.acted(&scratch);
        let mut editor = Editor::start(&scratch, &[]);
        let replay = editor.open_log(&session.log())["replay"].take();
        for (step, tree) in session.after.iter().enumerate() {
            for path in FILES {
                let spot = json!({ "replay": replay, "path": path, "played": step + 1 });
                let found = editor.ui("text", spot).unwrap();
                asked.set(asked.get() + 1);
                if found["reliance"] == "certain" {
                    certain.set(certain.get() + 1);
                    let text = found["text"].as_str().filter(|_| found["absent"] != true);
                    prop_assert_eq!(
                        text,
                        tree.get(path).map(String::as_str),
                        "{} after step {}",
                        path,
                        step
                    );
                }
            }
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(
        2 * certain.get() > asked.get(),
        "only {} of {} texts were certain",
        certain.get(),
        asked.get()
    );
}

impl Plot {
    fn acted<'a>(&self, scratch: &'a Scratch) -> Rehearsal<'a> {
        let [mut first, second] = self.texts.each_ref().map(spelled);
        // Without git, a file that is gone leaves no sign of the line ends that the tools hid.
        if self.is_crlf && self.has_git && !self.agent.is_codex() {
            first = first.replace('\n', "\r\n");
        }
        let mut session =
            Rehearsal::new(scratch, self.agent, &[(FILES[0], &first), (FILES[1], &second)]);
        if self.has_git {
            session.commit();
        }
        // No tool could know of a change unless the log shows the file on both sides of it, so reads
        // are added: before it, and before anything wipes it out.
        let (mut seen, mut unseen) = (BTreeSet::new(), BTreeSet::new());
        for (file, turn) in &self.moves {
            let path = FILES[*file];
            if turn.erases() {
                std::mem::take(&mut unseen).into_iter().for_each(|path| _ = session.read(path));
                seen.clear();
            }
            match turn {
                Move::Read => _ = seen.insert(path),
                Move::Meddle(_) => {
                    if !seen.remove(path) {
                        session.read(path);
                    }
                    unseen.insert(path);
                }
                _ => {}
            }
            turn.make(&mut session, *file);
        }
        if self.is_changed_later {
            unseen.into_iter().for_each(|path| _ = session.read(path));
        }
        session.bash("true");
        if self.is_changed_later {
            session.later(&format!("for f in {}; do echo later >> $f; done", FILES.join(" ")));
        }
        session
    }
}

impl Move {
    fn erases(&self) -> bool {
        match self {
            Self::Shell(command) => ERASING.contains(command),
            _ => matches!(self, Self::Write(_)),
        }
    }

    fn make(&self, session: &mut Rehearsal, file: usize) {
        let (path, next) = (FILES[file], FILES[(file + 1) % FILES.len()]);
        let text = session.text(path).unwrap_or_default();
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        match self {
            Self::Read => session.read(path),
            Self::ReadLines(first, count) => session.read_lines(path, *first, *count),
            Self::Write(text) => session.write(path, &spelled(text)),
            Self::Replace(at, count, new) => {
                let old = lines.iter().skip(at.index(lines.len().max(1))).take(*count);
                let old = old.copied().collect::<String>().replace("\r\n", "\n");
                let (old, new) =
                    (if new.1 { &old } else { old.trim_end_matches('\n') }, spelled(new));
                if old.is_empty() || old == new { session } else { session.edit(path, old, &new) }
            }
            Self::ReplaceEverywhere => {
                session.step(Call::Edit { path, old: "pear", new: "perry", is_everywhere: true })
            }
            Self::Shell(command) => {
                session.bash(&command.replace("FILE", path).replace("NEXT", next))
            }
            Self::Prompt => session.prompt("Go on."),
            Self::Meddle(_) if lines.is_empty() => session,
            Self::Meddle(at) => {
                let ending = if text.contains('\r') { "\r\n" } else { "\n" };
                let line = format!("by hand, after {} steps{ending}", session.after.len());
                lines.insert(at.index(lines.len()), &line);
                session.meddle(path, &lines.concat());
                session
            }
        };
    }
}

fn spelled((lines, is_ended): &Text) -> String {
    lines.join("\n") + if *is_ended && !lines.is_empty() { "\n" } else { "" }
}

fn text(most_lines: usize) -> impl Strategy<Value = Text> {
    (prop::collection::vec(select(&LINES[..]), 0..most_lines), prop::bool::weighted(0.8))
}

fn plot() -> impl Strategy<Value = Plot> {
    let turn = prop_oneof![
        2 => Just(Move::Read),
        2 => (1..12_usize, 1..8_usize).prop_map(|(first, count)| Move::ReadLines(first, count)),
        1 => text(12).prop_map(Move::Write),
        6 => (any::<Index>(), 1..4_usize, text(4)).prop_map(|(at, count, new)| Move::Replace(at, count, new)),
        1 => Just(Move::ReplaceEverywhere),
        3 => select(&KEEPING[..]).prop_map(Move::Shell),
        3 => select(&ERASING[..]).prop_map(Move::Shell),
        1 => Just(Move::Prompt),
        2 => any::<Index>().prop_map(Move::Meddle),
    ];
    let moves = prop::collection::vec((0..FILES.len(), turn), 1..20);
    (select(&AGENTS[..]), [text(24), text(24)], any::<[bool; 3]>(), moves).prop_map(
        |(agent, texts, [is_crlf, has_git, is_changed_later], moves)| Plot {
            agent,
            texts,
            is_crlf,
            has_git,
            is_changed_later,
            moves,
        },
    )
}
