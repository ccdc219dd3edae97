//! Redirections. The shell opens their files before the program starts, in a stage of their own.

use std::mem::{replace, take};

use super::{Errors, Evaluator};
use crate::effect::{Deed, Effect, Extent};
use crate::shell::arg::Arg;
use crate::shell::flow::{Exits, Point};
use crate::shell::output::SHELL;
use crate::shell::stage::{Planned, Stage, StageId, Temper};
use crate::shell::stream::{Content, Copying, Excerpt, Loss, Piece, fact_of, text_of};
use crate::shell::syntax::{Channel, Node, Part, Redirect, Word};

impl Evaluator<'_> {
    pub(super) fn redirected(
        &mut self,
        body: &Node,
        redirects: &[Redirect],
        mut from: Point,
    ) -> Exits {
        let mut opening = Stage::new(SHELL, Temper::NeverFails);
        let (mut errors, mut hidden, mut input) = (self.errors, false, None);
        let (mut fed, mut output_file, mut output_deed) = (None, None, None);
        let mut is_diverted = false;
        for redirect in redirects {
            match redirect {
                Redirect::ErrorsToOutput if hidden => errors = Errors::Nowhere,
                Redirect::ErrorsToOutput => errors = Errors::WithOutput,
                Redirect::OutputToErrors => {
                    hidden |= errors == Errors::Nowhere;
                    // The errors may be going to a file that is being written.
                    self.plan.is_approximate |= self.errors == Errors::Nowhere;
                    is_diverted = true;
                }
                Redirect::InputText(text) => {
                    fed = Some(Content::Text(self.expand_one(text, &mut from).text));
                }
                Redirect::Input(Word::Parts(parts)) if let [Part::Nested(node)] = &parts[..] => {
                    input = Some(self.capture(&mut from, |shell, from| shell.node(node, from)));
                }
                Redirect::Input(file) => {
                    let file = self.expand_one(file, &mut from);
                    fed = Some(
                        Excerpt::of(&file, self.cwd()).map_or(Content::Opaque, Content::Excerpt),
                    );
                    opening.operands.push(file.text);
                }
                Redirect::Output { channel, target, append } => {
                    let target = self.expand_one(target, &mut from);
                    if matches!(&*target.text, "/dev/stdout" | "/dev/stderr") {
                        is_diverted = true;
                        continue;
                    }
                    if matches!(channel, Channel::Output | Channel::Both) {
                        (hidden, output_file) = (true, Some((target.clone(), *append)));
                        output_deed = target.subject(self.cwd()).map(|_| opening.deeds.len());
                    }
                    if matches!(channel, Channel::Errors | Channel::Both) {
                        errors = Errors::Nowhere;
                    }
                    self.plan_write(&mut opening, target, *append);
                }
            }
        }
        if let Some(content) = fed {
            input = Some(vec![Piece::new(self.next_stage(), content)]);
        }
        let mut refused = Point::NEVER;
        if !opening.operands.is_empty() || !opening.reach.is_empty() {
            opening.temper = Temper::Complains;
            Exits { ok: from, failed: refused } = self.add(opening, from);
        }

        let outer_input = input.map(|input| replace(&mut self.input, input));
        let outer_errors = replace(&mut self.errors, errors);
        let (first_stage, first_shown) = (self.next_stage(), self.plan.shown.len());
        let mut exits = self.node(body, from);
        if is_diverted {
            self.plan.shown[first_shown..]
                .iter_mut()
                .for_each(|piece| piece.copying = Copying::Altered);
        }
        if hidden {
            let written = self.plan.shown.split_off(first_shown);
            if let (Some(deed), Some((file, appends))) = (output_deed, &output_file) {
                self.explain_write((first_stage - 1, deed), &written, file, *appends);
            }
            if let Some((file, appends)) = &output_file
                && let Some(file) = file.path(self.cwd())
            {
                self.made.set_text(file, text_of(&written).filter(|_| !appends));
            }
            self.hide_output_of(first_stage, output_file.map(|(file, _)| file.text));
        }
        self.errors = outer_errors;
        self.input = outer_input.unwrap_or_else(|| take(&mut self.input));
        exits.failed = self.plan.flow.join(exits.failed, refused);
        exits
    }

    fn plan_write(&self, opening: &mut Stage, target: Arg, append: bool) {
        let Some(subject) = target.subject(self.cwd()) else {
            return opening.writes_somewhere(&target, self.cwd());
        };
        let extent = if append { Extent::Unknown } else { Extent::Whole };
        let effect = Effect { subject, deed: Deed::Write, extent, file_lines: None, weak: false };
        opening.deeds.push(Planned::new(effect, vec![target.text.clone()]));
        opening.operands.push(target.text);
    }

    /// Tells the stage that opened a file what the stages since then have written to it.
    fn explain_write(
        &mut self,
        (opening, deed): (StageId, usize),
        written: &[Piece],
        file: &Arg,
        appends: bool,
    ) {
        let writers = &self.plan.stages[opening + 1..];
        if self.run.clues.is_some()
            && writers.iter().all(|stage| stage.is_accounted_for && stage.deeds.is_empty())
        {
            let fact = fact_of(written, file.path(self.cwd()).as_ref(), appends).map(Box::new);
            let first = written.iter().map(|piece| piece.stage).fold(opening, StageId::min);
            let sources = first..self.next_stage();
            let deed = &mut self.plan.stages[opening].deeds[deed];
            (deed.fact, deed.sources) = (fact, sources);
        }
    }

    /// A program whose output is hidden may still chatter on standard error.
    fn hide_output_of(&mut self, first: usize, file: Option<String>) {
        for (stage, found) in self.plan.stages.iter_mut().enumerate().skip(first) {
            if found.check.is_some() {
                found.output_file.clone_from(&file);
            }
            if found.temper == Temper::Unknown && !found.muted {
                self.plan
                    .shown
                    .push(Piece { loss: Loss::Lines, ..Piece::new(stage, Content::Opaque) });
            }
        }
    }
}
