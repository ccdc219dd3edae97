//! One use of a program: what its family is told, and the words in which it answers.

use std::mem::take;
use std::rc::Rc;

use super::options::is_among;
use crate::clue::{Fact, Reach};
use crate::effect::{Deed, Effect, Extent, Subject};
use crate::log_path::LogPath;
use crate::shell::arg::Arg;
use crate::shell::lines::Lines;
use crate::shell::made::Made;
use crate::shell::stage::{Check, Planned, Stage, StageId, Temper};
use crate::shell::stream::{Content, Copying, Excerpt, Loss, Piece, text_of};
use crate::shell::{Dialect, Run};
use crate::trace::Action;

/// How much of the output a program's family may look at.
const MAX_HEARD_BYTES: usize = 16 << 10;

pub struct Call<'a> {
    pub name: &'a str,
    pub args: &'a [Arg],
    pub run: &'a Run<'a>,
    pub dialect: Dialect,
    pub cwd: Option<Rc<LogPath>>,
    /// Left alone by a program that does not read it.
    pub input: Vec<Piece>,
    pub made: Made,
    /// A glob stands for each of its files in turn, as in a loop. A wrapper sets it for its delegate.
    pub one_at_a_time: bool,

    pub stage: Stage,
    pub output: Vec<Piece>,
    /// A wrapper does nothing itself, and runs this in `cwd`.
    pub delegate: Option<Delegate>,
    /// Its output is a guess, and so are the paths made from it.
    pub guesses: bool,
    /// As in `Plan`.
    pub is_approximate: bool,
    pub understood: bool,
    /// What it does to the pieces that it prints or passes on.
    pub copying: Copying,
    /// The bytes that it went through, beyond its arguments.
    pub work: usize,
    id: StageId,
}

pub enum Delegate {
    Programs(Vec<Vec<Arg>>),
    /// As `Programs`, but their failure is not the wrapper's.
    Regardless(Vec<Vec<Arg>>),
    Script {
        text: String,
        dialect: Dialect,
        args: Vec<Arg>,
        options: Vec<Arg>,
    },
}

impl<'a> Call<'a> {
    pub fn new(
        name: &'a str,
        args: &'a [Arg],
        id: StageId,
        run: &'a Run<'a>,
        dialect: Dialect,
    ) -> Self {
        Self {
            name,
            args,
            run,
            dialect,
            cwd: None,
            input: Vec::new(),
            made: Made::default(),
            one_at_a_time: false,
            stage: Stage::new(name, Temper::Complains),
            output: Vec::new(),
            delegate: None,
            guesses: false,
            is_approximate: false,
            understood: true,
            copying: Copying::Altered,
            work: 0,
            id,
        }
    }

    pub fn cwd(&self) -> Option<&LogPath> {
        self.cwd.as_deref()
    }

    pub fn enter(&mut self, folder: &str) {
        self.cwd = Arg::literal(folder).path(self.cwd()).map(Rc::new);
    }

    /// Whether any argument is one of these words.
    pub fn mentions(&self, words: &str) -> bool {
        self.args.iter().any(|arg| is_among(&arg.text, words))
    }

    /// The start of what the whole command line printed.
    pub fn heard(&self) -> &'a str {
        let output = self.run.output.unwrap_or_default();
        &output[..output.floor_char_boundary(MAX_HEARD_BYTES)]
    }

    /// The text of that file, or else of its input, if the command line spells it out.
    pub fn take_text(&mut self, file: Option<&Arg>) -> Option<Rc<str>> {
        let input = take(&mut self.input);
        let text = match (file, &input[..]) {
            (Some(file), _) => self.made.text(&file.path(self.cwd())?),
            (
                None,
                [
                    Piece {
                        content: Content::Excerpt(Excerpt { subject: Subject::File(file), .. }),
                        ..
                    },
                ],
            ) => self.made.text(file),
            (None, input) => text_of(input).map(Rc::from),
        }?;
        self.work += text.len();
        Some(text)
    }

    pub fn show(&mut self, content: Content) {
        self.output.push(Piece::new(self.id, content));
    }

    /// It prints something, takes its time, may fail, and touches no file that can be named.
    pub fn runs(&mut self) {
        self.input.clear();
        self.stage.temper = Temper::Unknown;
        self.show(Content::Opaque);
    }

    pub fn is_unknown(&mut self) {
        self.understood = false;
        self.runs_anything();
    }

    /// As `runs`, and it may write any file.
    pub fn runs_anything(&mut self) {
        self.runs();
        self.stage.reach |= Reach::ANY_FILE;
    }

    pub fn checks(&mut self, check: Check) {
        self.runs();
        (self.stage.check, self.stage.action) = (Some(check), Action::Verify);
        let words: Vec<_> =
            [self.name].into_iter().chain(self.args.iter().map(|arg| &*arg.text)).collect();
        self.stage.invocation = Some(Box::new((words.join(" "), self.cwd().cloned())));
    }

    pub fn hands_to(&mut self, words: &[Arg]) {
        match words {
            [] => self.runs(),
            _ => self.delegate = Some(Delegate::Programs(vec![words.to_vec()])),
        }
    }

    /// Passes on the text of these files, or its input if there are none.
    pub fn passes(&mut self, files: &[&Arg]) {
        if files.is_empty() {
            self.output = take(&mut self.input);
        }
        for file in files {
            if file.text == "-" {
                self.output.append(&mut self.input);
            } else if file.text != "/dev/null" {
                self.stage.operands.push(file.text.clone());
                self.show(Excerpt::of(file, self.cwd()).map_or(Content::Opaque, Content::Excerpt));
            }
        }
    }

    pub fn excerpts(&mut self) -> impl Iterator<Item = &mut Excerpt> {
        self.output.iter_mut().filter_map(|piece| match &mut piece.content {
            Content::Excerpt(excerpt) => Some(excerpt),
            _ => None,
        })
    }

    /// Keeps these lines of each piece of its output.
    pub fn picks_from_each(&mut self, window: &Lines) {
        for piece in &mut self.output {
            pick(piece, window);
        }
    }

    /// Keeps these lines of its output as a whole.
    pub fn picks(&mut self, window: &Lines) {
        let is_many = |piece: &Piece| match &piece.content {
            Content::Excerpt(Excerpt { subject: Subject::File(_), .. }) => false,
            Content::Excerpt(_) => !self.one_at_a_time,
            _ => false,
        };
        let edge =
            if matches!(window, Lines::Last(_)) { self.output.len().saturating_sub(1) } else { 0 };
        for (index, piece) in self.output.iter_mut().enumerate() {
            if (index == edge && !is_many(piece)) || window.is_all() {
                pick(piece, window);
                continue;
            }
            piece.lose(loss_through(window));
            if let Content::Excerpt(excerpt) = &mut piece.content {
                let starts_at_edge = window.first().is_none_or(|first| first == 1);
                excerpt.crowded = Some(window.count().filter(|_| starts_at_edge).unwrap_or(0));
            }
        }
    }

    /// Its output has suffered this.
    pub fn loses(&mut self, loss: Loss) {
        self.output.iter_mut().for_each(|piece| piece.lose(loss));
    }

    /// Of its input it shows only a figure, such as a count or a sum.
    pub fn digests(&mut self) {
        self.input.clear();
        self.output.clear();
        self.show(Content::Opaque);
    }

    pub fn edits(&mut self, file: &Arg, deed: Deed, extent: Extent) {
        self.stage.operands.push(file.text.clone());
        match file.subject(self.cwd()) {
            Some(subject) => self.plans(subject, deed, extent, &[file]),
            None => {
                if file.known().is_none() {
                    self.stage.action = Action::Edit;
                }
                self.writes_somewhere(file);
            }
        }
    }

    pub fn writes_somewhere(&mut self, file: &Arg) {
        self.stage.writes_somewhere(file, self.cwd.as_deref());
    }

    /// Plans a deed, and says what it does to the text if that is wanted.
    pub fn explained(
        &mut self,
        plan: impl FnOnce(&mut Self),
        fact: impl FnOnce(&Self) -> Option<Fact>,
    ) {
        let planned = self.stage.deeds.len();
        plan(self);
        if self.run.clues.is_some() && planned < self.stage.deeds.len() {
            let first = self.input.iter().map(|piece| piece.stage).fold(self.id, StageId::min);
            self.stage.deeds[planned].fact = fact(self).map(Box::new);
            self.stage.deeds[planned].sources = first..self.id;
        }
    }

    /// A complaint about one of `operands` calls the deed off.
    pub fn plans(&mut self, subject: Subject, deed: Deed, extent: Extent, operands: &[&Arg]) {
        let effect = Effect { subject, deed, extent, file_lines: None, weak: false };
        let operands = operands.iter().map(|operand| operand.text.clone()).collect();
        self.stage.deeds.push(Planned::new(effect, operands));
    }
}

fn pick(piece: &mut Piece, window: &Lines) {
    match &mut piece.content {
        _ if window.is_all() => {}
        Content::Excerpt(excerpt) if piece.loss < Loss::Lines => {
            excerpt.lines = excerpt.lines.through(window)
        }
        Content::Excerpt(excerpt) => excerpt.lines = Lines::Unknown,
        _ => piece.lose(loss_through(window)),
    }
}

fn loss_through(window: &Lines) -> Loss {
    match (window, window.first(), window.count()) {
        (Lines::Last(_), ..) => Loss::Start,
        (_, Some(1), Some(count)) => Loss::After(count),
        _ => Loss::Lines,
    }
}
