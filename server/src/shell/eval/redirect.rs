//! Redirections. The shell opens their files before the program starts, in a stage of their own.

use std::mem::{replace, take};

use super::{Errors, Evaluator};
use crate::effect::{Deed, Effect, Extent};
use crate::shell::arg::Arg;
use crate::shell::flow::{Exits, Point};
use crate::shell::output::SHELL;
use crate::shell::stage::{Planned, Stage, Temper};
use crate::shell::stream::{Content, Excerpt, Loss, Piece, text_of};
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
        let (mut fed, mut output_file) = (None, None);
        for redirect in redirects {
            match redirect {
                Redirect::ErrorsToOutput if hidden => errors = Errors::Nowhere,
                Redirect::ErrorsToOutput => errors = Errors::WithOutput,
                Redirect::OutputToErrors => hidden |= errors == Errors::Nowhere,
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
                        continue;
                    }
                    if matches!(channel, Channel::Output | Channel::Both) {
                        (hidden, output_file) = (true, Some((target.clone(), *append)));
                    }
                    if matches!(channel, Channel::Errors | Channel::Both) {
                        errors = Errors::Nowhere;
                    }
                    self.plan_write(&mut opening, target, *append);
                }
            }
        }
        if let Some(content) = fed {
            input = Some(vec![Piece { stage: self.next_stage(), content, loss: Loss::None }]);
        }
        let mut refused = Point::NEVER;
        if !opening.operands.is_empty() {
            opening.temper = Temper::Complains;
            Exits { ok: from, failed: refused } = self.add(opening, from);
        }

        let outer_input = input.map(|input| replace(&mut self.input, input));
        let outer_errors = replace(&mut self.errors, errors);
        let (first_stage, first_shown) = (self.next_stage(), self.plan.shown.len());
        let mut exits = self.node(body, from);
        if hidden {
            let written = self.plan.shown.split_off(first_shown);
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
        let Some(subject) = target.subject(self.cwd()) else { return };
        let extent = if append { Extent::Unknown } else { Extent::Whole };
        let effect = Effect { subject, deed: Deed::Write, extent, file_lines: None, weak: false };
        opening.deeds.push(Planned { effect, operands: vec![target.text.clone()] });
        opening.operands.push(target.text);
    }

    /// A program whose output is hidden may still chatter on standard error.
    fn hide_output_of(&mut self, first: usize, file: Option<String>) {
        for (stage, found) in self.plan.stages.iter_mut().enumerate().skip(first) {
            if found.check.is_some() {
                found.output_file.clone_from(&file);
            }
            if found.temper == Temper::Unknown && !found.muted {
                self.plan.shown.push(Piece { stage, content: Content::Opaque, loss: Loss::Lines });
            }
        }
    }
}
