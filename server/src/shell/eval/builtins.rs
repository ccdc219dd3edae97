//! The commands that change the shell itself.

use std::mem::replace;
use std::rc::Rc;

use super::variables::Variables;
use super::{Errors, Evaluator, succeeded};
use crate::log_path::LogPath;
use crate::shell::Dialect;
use crate::shell::arg::{Arg, STATUS};
use crate::shell::flow::{Exits, Point};
use crate::shell::stage::{Stage, Temper};
use crate::shell::stream::Content;
use crate::shell::syntax::{Node, Word};

impl Evaluator<'_> {
    /// `None` if there is no builtin of that name.
    pub(super) fn builtin(&mut self, name: &str, args: &[Arg], from: Point) -> Option<Exits> {
        let mut operands = args.iter().filter(|arg| arg.text == "-" || !arg.text.starts_with('-'));
        Some(match name {
            "cd" | "set-location" | "push-location" if self.dialect == Dialect::PowerShell => {
                self.change_folder("set-location", operands.next(), from)
            }
            "cd" => self.change_folder(name, operands.next(), from),
            "pushd" => {
                self.show(Content::Opaque);
                self.change_folder(name, operands.next(), from)
            }
            "popd" | "pop-location" => {
                self.scope.cwd = self.scope.left.pop().flatten();
                self.show(Content::Opaque);
                self.add(Stage::new(name, Temper::NeverFails), from)
            }
            "set" => {
                self.set_options(args);
                succeeded(from)
            }
            "read" | "unset" | "mapfile" | "readarray" => {
                operands
                    .for_each(|name| self.scope.variables.set(&name.text, vec![Arg::unknown()]));
                self.add(Stage::new(name, Temper::Asks), from)
            }
            "let" | "getopts" => self.compute(from),
            "printf" if args.first().is_some_and(|option| option.text == "-v") => {
                self.compute(from)
            }
            "shift" => {
                let rest = self.scope.variables.get("@").and_then(|all| all.get(1..));
                let rest = rest.filter(|_| args.is_empty()).unwrap_or_default().to_vec();
                self.scope.variables.set("@", rest);
                succeeded(from)
            }
            "break" | "continue" => {
                // It is followed out of one loop only.
                self.guessed |= args.first().is_some_and(|loops| loops.text != "1");
                let jumps = &mut self.jumps;
                let to = if name == "break" { &mut jumps.broke } else { &mut jumps.continued };
                *to = self.plan.flow.join(*to, from);
                Exits::default()
            }
            "exit" | "return" => self.leave(name, args.first(), from),
            "eval" => {
                let words: Vec<_> = args.iter().map(|arg| arg.text.as_str()).collect();
                self.script(&words.join(" "), self.dialect, from)
            }
            _ => return None,
        })
    }

    /// Something sets variables to values that only the running shell knew.
    fn compute(&mut self, from: Point) -> Exits {
        self.scope.variables = Variables::default();
        self.add(Stage::new("", Temper::Asks), from)
    }

    pub(super) fn set_options(&mut self, args: &[Arg]) {
        let mut on = true;
        for Arg { text, .. } in args {
            let letters = text.strip_prefix(['-', '+']).filter(|letters| !letters.starts_with('-'));
            if letters.is_some() {
                on = text.starts_with('-');
            }
            // The shell then prints its commands among their output, or does not run them.
            self.plan.is_approximate |= text == "xtrace"
                || letters.is_some_and(|letters| letters.contains(['x', 'v', 'n']));
            if text == "errexit" || letters.is_some_and(|letters| letters.contains('e')) {
                self.scope.exit_on_error = on;
            } else if text == "pipefail" {
                self.scope.pipe_fails = on;
            }
        }
    }

    /// Later paths depend on whether this worked, so its complaint is looked for at once.
    fn change_folder(&mut self, program: &str, folder: Option<&Arg>, from: Point) -> Exits {
        let mut stage = Stage::new(program, Temper::Complains);
        stage.operands.extend(folder.map(|folder| folder.text.clone()));
        if folder.is_some_and(|folder| self.complaints.name(program, &folder.text)) {
            stage.temper = Temper::AlwaysFails;
            return self.add(stage, from);
        }
        let target = match folder {
            None => Some(Rc::new(LogPath::new("~"))),
            Some(folder) if folder.text == "-" => {
                self.show(Content::Opaque);
                self.scope.left.pop().flatten()
            }
            Some(folder) => folder.path(self.cwd()).map(Rc::new),
        };
        self.scope.may_be_elsewhere |= self.errors == Errors::Nowhere;
        let left = replace(&mut self.scope.cwd, target);
        self.scope.left.push(left);
        self.add(stage, from)
    }

    fn leave(&mut self, name: &str, status: Option<&Arg>, from: Point) -> Exits {
        let status = status.map(|status| status.text.as_str());
        let temper = match status.map(str::parse::<u32>) {
            Some(Ok(0)) => Temper::NeverFails,
            Some(Ok(_)) => Temper::AlwaysFails,
            _ => Temper::Asks,
        };
        if name == "exit" && self.depth == 1 {
            let passed_on =
                status.and_then(|status| status.strip_prefix(STATUS)?.strip_suffix(STATUS));
            self.plan.exits_as = passed_on.and_then(|stage| stage.parse().ok());
        }
        let exits = self.add(Stage::new(name, temper), from);
        let jumps = &mut self.jumps;
        let to = if name == "exit" { &mut jumps.exited } else { &mut jumps.returned };
        *to = self.plan.flow.merge(*to, exits);
        Exits::default()
    }
}

/// The variable of a condition such as `IFS= read -r line`.
pub fn line_reader(condition: &Node) -> Option<&str> {
    let Node::Simple(simple) = condition else { return None };
    let mut words = simple.words.iter().filter_map(|word| match word {
        Word::Literal(text) if !text.is_empty() && !text.starts_with('-') => Some(text.as_str()),
        _ => None,
    });
    match (words.next()?, words.next()?, words.next()) {
        ("read", name, None) => Some(name),
        _ => None,
    }
}
