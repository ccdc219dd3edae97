//! A simple command: assignments, then a function, a builtin or a program.

use std::mem::{replace, take};
use std::rc::Rc;

use super::{Errors, Evaluator, succeeded};
use crate::shell::arg::{Arg, base_name};
use crate::shell::commands::{self, Call, Delegate};
use crate::shell::flow::{Exits, Point};
use crate::shell::stage::{Stage, Temper};
use crate::shell::stream::{Content, Copying, Loss, Piece};
use crate::shell::syntax::{Node, Simple};

impl Evaluator<'_> {
    pub(super) fn simple(&mut self, simple: &Simple, mut from: Point) -> Exits {
        let first = self.next_stage();
        let args = self.expand_all(&simple.words, &mut from);
        for (name, words) in &simple.assignments {
            let values = self.expand_all(words, &mut from);
            if args.is_empty() {
                self.plan.is_approximate |= name == "IFS";
                self.scope.variables.set(name, values);
            }
        }
        let Some(name) = args.first() else {
            // An assignment passes on the status of its substitution.
            return match self.next_stage() == first {
                true => succeeded(from),
                false => self.add(Stage::new("", Temper::Asks), from),
            };
        };
        let is_builtin = matches!(&*name.text, "echo" | "printf" | "cd");
        if self.zsh_gives_up(&args, is_builtin) {
            return self.abort(from);
        }
        if let Some((_, body)) = self.functions.iter().rfind(|(known, _)| *known == name.text) {
            return self.function(&Rc::clone(body), &args[1..], from);
        }
        let exits =
            self.builtin(&name.text, &args[1..], from).unwrap_or_else(|| self.program(&args, from));
        // The program takes the shell's place.
        if name.text == "exec" && args.len() > 1 { self.exit_with(exits) } else { exits }
    }

    /// zsh ends the script at a word such as `===`, which it takes for the name of a program, and at a
    /// glob with no match that it expands in its own process.
    pub(super) fn zsh_gives_up(&self, args: &[Arg], in_own_process: bool) -> bool {
        args.iter().any(|arg| match arg.text.strip_prefix('=') {
            Some(program) => self.complaints.say(program, " not found"),
            None => {
                in_own_process
                    && arg.is_glob
                    && self.complaints.say("no matches found: ", &arg.text)
            }
        })
    }

    pub(super) fn abort(&mut self, from: Point) -> Exits {
        let exits = self.add(Stage::new("", Temper::AlwaysFails), from);
        self.exit_with(exits)
    }

    fn exit_with(&mut self, exits: Exits) -> Exits {
        self.jumps.exited = self.plan.flow.merge(self.jumps.exited, exits);
        Exits::default()
    }

    fn function(&mut self, body: &Node, args: &[Arg], from: Point) -> Exits {
        let outer_args = self.scope.variables.get("@").unwrap_or_default().to_vec();
        let outer_returns = take(&mut self.jumps.returned);
        let before = self.scope.variables.clone();
        self.scope.variables.set("@", args.to_vec());
        let exits = self.deeper(from, |shell| shell.node(body, from));
        // What it set may have been `local`.
        self.scope.variables.keep_agreed(&before);
        self.scope.variables.set("@", outer_args);
        let returned = replace(&mut self.jumps.returned, outer_returns);
        self.plan.flow.merge(exits, returned)
    }

    pub(super) fn program(&mut self, words: &[Arg], from: Point) -> Exits {
        let Some((path, args)) = words.split_first().filter(|_| !self.exhausted) else {
            return succeeded(from);
        };
        let Some(name) = path.known().map(program_name) else { return self.opaque(from) };
        let mut call = Call::new(name, args, self.next_stage(), self.run, self.dialect);
        call.cwd = self.scope.cwd.clone();
        call.input = take(&mut self.input);
        call.made = take(&mut self.made);
        call.one_at_a_time = self.scope.one_at_a_time;
        commands::describe(&mut call);

        (self.input, self.made) = (call.input, call.made);
        self.guessed |= call.guesses;
        self.plan.is_approximate |= call.is_approximate;
        self.spend(call.work + call.output.iter().map(Piece::weight).sum::<usize>());
        if let Some(delegate) = call.delegate {
            return self.subshell(|shell| {
                (shell.scope.cwd, shell.scope.one_at_a_time) = (call.cwd, call.one_at_a_time);
                shell.deeper(from, |shell| shell.delegate(delegate, from))
            });
        }
        if !call.understood {
            self.plan.unknown.push(name.to_owned());
        }
        // Complaints that were sent down the pipe may have been filtered out here.
        for piece in call.output.iter().filter(|piece| piece.loss >= Loss::Lines) {
            if let Some(earlier) = self.plan.stages.get_mut(piece.stage) {
                earlier.muted |= earlier.errors_piped;
            }
        }
        call.stage.is_accounted_for =
            call.copying < Copying::Altered || call.stage.temper == Temper::NeverFails;
        let copying = if self.scope.one_at_a_time { Copying::Altered } else { call.copying };
        for piece in &mut call.output {
            piece.copying = piece.copying.max(copying);
            if let Content::Excerpt(excerpt) = &mut piece.content {
                excerpt.shown_by = self.next_stage();
            }
        }
        call.stage.errors_piped = self.errors == Errors::WithOutput;
        self.plan.shown.extend(call.output);
        self.add(call.stage, from)
    }

    fn delegate(&mut self, delegate: Delegate, from: Point) -> Exits {
        match delegate {
            Delegate::Programs(programs) => {
                programs.iter().fold(succeeded(from), |exits, words| {
                    let from = self.plan.flow.either(exits);
                    self.spend_on(words);
                    self.program(words, from)
                })
            }
            Delegate::Regardless(programs) => {
                let exits = self.delegate(Delegate::Programs(programs), from);
                succeeded(self.plan.flow.either(exits))
            }
            Delegate::Script { text, dialect, args, options } => {
                self.scope.variables.set("@", args);
                (self.scope.exit_on_error, self.scope.pipe_fails) = (false, false);
                self.set_options(&options);
                let tested = replace(&mut self.tested, false);
                let exits = self.script(&text, dialect, from);
                self.tested = tested;
                exits
            }
        }
    }
}

fn program_name(path: &str) -> &str {
    let name = base_name(path);
    [".exe", ".cmd", ".bat"].iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}
