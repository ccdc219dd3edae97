//! Some models write their reasoning into the reply itself, in a tag at its start.

use std::mem::take;

use crate::assistant::model::Piece;

const TAGS: [(&str, &str); 3] =
    [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("<thought>", "</thought>")];

#[derive(Default)]
pub struct Thoughts {
    /// Text that may turn out to be part of a tag.
    held: String,
    stage: Stage,
}

#[derive(Default, Clone, Copy)]
enum Stage {
    #[default]
    Start,
    Thinking {
        until: &'static str,
    },
    Answering,
}

impl Thoughts {
    pub fn sort(&mut self, piece: Piece) -> Vec<Piece> {
        let Piece::Text(text) = piece else { return vec![piece] };
        self.held += &text;
        if let Stage::Start = self.stage {
            let start = self.held.trim_start();
            if let Some((open, until)) = TAGS.into_iter().find(|(open, _)| start.starts_with(open))
            {
                (self.held, self.stage) =
                    (start[open.len()..].to_owned(), Stage::Thinking { until });
            } else if TAGS.iter().any(|(open, _)| open.starts_with(start)) {
                // A model may loop on blank lines, which must not pile up here.
                self.held.drain(..self.held.rfind('\n').unwrap_or(0));
                return vec![];
            } else {
                self.stage = Stage::Answering;
            }
        }
        let held = take(&mut self.held);
        let Stage::Thinking { until } = self.stage else { return vec![Piece::Text(held)] };
        if let Some((thought, answer)) = held.split_once(until) {
            self.stage = Stage::Answering;
            return vec![Piece::Reasoning(thought.to_owned()), Piece::Text(answer.to_owned())];
        }
        let sure =
            held.rfind('<').filter(|at| until.starts_with(&held[*at..])).unwrap_or(held.len());
        self.held = held[sure..].to_owned();
        vec![Piece::Reasoning(held[..sure].to_owned())]
    }

    pub fn finish(self) -> Piece {
        match self.stage {
            Stage::Thinking { .. } => Piece::Reasoning(self.held),
            Stage::Start | Stage::Answering => Piece::Text(self.held),
        }
    }
}
