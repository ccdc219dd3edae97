//! Commands made of commands: chains, branches, loops and pipelines.

use std::mem::{replace, take};

use super::{Evaluator, builtins, succeeded};
use crate::effect::Subject;
use crate::shell::arg::Arg;
use crate::shell::flow::{Ending, Exits, Point};
use crate::shell::stage::{Stage, StageId, Temper};
use crate::shell::stream::{Content, Loss, args_of, text_of};
use crate::shell::syntax::{Link, Node};
use crate::trace::Touch;

impl Evaluator<'_> {
    pub(super) fn condition(&mut self, node: &Node, from: Point) -> Exits {
        let outer = replace(&mut self.tested, true);
        let exits = self.node(node, from);
        self.tested = outer;
        exits
    }

    pub(super) fn chain(&mut self, first: &Node, rest: &[(Link, Node)], from: Point) -> Exits {
        let start = self.next_stage();
        let mut exits = self.condition(first, from);
        for (index, (link, node)) in rest.iter().enumerate() {
            let unfold = if index + 1 == rest.len() { Self::node } else { Self::condition };
            // What follows the chain may or may not see that value.
            self.plan.is_approximate |= index + 1 == rest.len()
                && matches!(node, Node::Simple(simple) if simple.words.is_empty());
            let (passed_by, taken) = match link {
                Link::And => (Exits { ok: Point::NEVER, ..exits }, unfold(self, node, exits.ok)),
                Link::Or => {
                    let scope = self.scope.clone();
                    let taken = self.instead(start, |shell| unfold(shell, node, exits.failed));
                    if exits.ok != Point::NEVER {
                        self.scope = scope;
                    }
                    (succeeded(exits.ok), taken)
                }
            };
            exits = self.plan.flow.merge(passed_by, taken);
        }
        exits
    }

    pub(super) fn branch(
        &mut self,
        branches: &[(Node, Node)],
        otherwise: Option<&Node>,
        from: Point,
    ) -> Exits {
        let start = self.next_stage();
        let (mut exits, mut undecided) = (Exits::default(), from);
        let mut scopes = Vec::new();
        for (condition, body) in branches {
            let decided = self.condition(condition, undecided);
            let scope = self.scope.clone();
            let taken = self.instead(start, |shell| shell.node(body, decided.ok));
            let changed = replace(&mut self.scope, scope);
            scopes.extend(goes_on(taken).then_some(changed));
            (exits, undecided) = (self.plan.flow.merge(exits, taken), decided.failed);
        }
        let taken = match otherwise {
            Some(body) => self.instead(start, |shell| shell.node(body, undecided)),
            None => succeeded(undecided),
        };
        if !goes_on(taken)
            && let Some(scope) = scopes.pop()
        {
            self.scope = scope;
        }
        for scope in scopes {
            self.scope.cwd = self.scope.cwd.take().filter(|cwd| scope.cwd.as_ref() == Some(cwd));
            self.scope.variables.keep_agreed(&scope.variables);
        }
        self.plan.flow.merge(exits, taken)
    }

    fn instead(&mut self, start: StageId, unfold: impl FnOnce(&mut Self) -> Exits) -> Exits {
        let others = start..self.next_stage();
        let outer = replace(&mut self.instead_of, others);
        let exits = unfold(self);
        self.instead_of = outer;
        exits
    }

    /// A glob or an unknown value takes one turn for all that it stands for.
    pub(super) fn for_each(
        &mut self,
        name: &str,
        values: Vec<Arg>,
        body: &Node,
        from: Point,
    ) -> Exits {
        let outer = (take(&mut self.jumps.broke), take(&mut self.jumps.continued));
        let mut exits = succeeded(from);
        for value in values {
            let (first_stage, first_shown) = (self.next_stage(), self.plan.shown.len());
            let stands_for_many = value.known().is_none();
            self.scope.variables.set(name, vec![value]);
            let from = self.plan.flow.either(exits);
            let outer = self.scope.one_at_a_time;
            self.scope.one_at_a_time |= stands_for_many;
            exits = self.node(body, from);
            self.scope.one_at_a_time = outer;
            exits.ok = self.plan.flow.join(exits.ok, take(&mut self.jumps.continued));
            if stands_for_many {
                self.plan.shown[first_shown..].iter_mut().for_each(|piece| piece.lose(Loss::Start));
                self.forget_guarded_globs(first_stage, first_shown);
            }
        }
        exits.ok = self.plan.flow.join(exits.ok, self.jumps.broke);
        (self.jumps.broke, self.jumps.continued) = outer;
        exits
    }

    /// After a test of each file, as in `grep -q x $f && cat $f`, or with a `break`, a glob no longer
    /// says which they were.
    fn forget_guarded_globs(&mut self, first_stage: StageId, first_shown: usize) {
        let is_guard = |stage: &Stage| {
            let asks = matches!(stage.temper, Temper::Asks | Temper::Searches);
            asks && stage.is_tested && !stage.asks_existence
        };
        let guard = self.plan.stages[first_stage..].iter().position(is_guard);
        let Some(guard) = guard.or((self.jumps.broke != Point::NEVER).then_some(0)) else { return };
        let (guard, is_glob) =
            (first_stage + guard, |subject: &Subject| matches!(subject, Subject::Glob { .. }));
        for stage in &mut self.plan.stages[guard..] {
            let guarded = stage.deeds.extract_if(.., |deed| is_glob(&deed.effect.subject));
            let edits = guarded.filter(|deed| deed.effect.deed.touch() == Touch::Edit);
            stage.suspects.extend(edits.map(|deed| deed.effect.subject));
        }
        for piece in self.plan.shown[first_shown..].iter_mut().filter(|piece| piece.stage > guard) {
            if matches!(&piece.content, Content::Excerpt(excerpt) if is_glob(&excerpt.subject)) {
                piece.content = Content::Opaque;
            }
        }
    }

    /// `while read` walks its input. Of any other loop, only the first turn can be known.
    pub(super) fn repeat(&mut self, condition: &Node, body: &Node, from: Point) -> Exits {
        let once = vec![Arg::unknown()];
        if let Some(name) = builtins::line_reader(condition) {
            let input = take(&mut self.input);
            // `read` takes blank lines too, may trim the others, and drops one that is not ended.
            let is_plain = |text: &str| {
                text.ends_with('\n')
                    && text
                        .lines()
                        .all(|line| !line.is_empty() && line.trim() == line && !line.contains('\\'))
            };
            self.plan.is_approximate |= text_of(&input).is_some_and(|text| !is_plain(&text));
            let lines = args_of(&input, |c| c == '\n');
            return self.for_each(name, if lines.is_empty() { once } else { lines }, body, from);
        }
        let decided = self.condition(condition, from);
        let before = self.scope.variables.clone();
        let exits = self.for_each("", once, body, decided.ok);
        self.scope.variables.keep_agreed(&before);
        self.plan.flow.merge(exits, succeeded(decided.failed))
    }

    pub(super) fn pipeline(&mut self, commands: &[Node], from: Point) -> Exits {
        let shown = take(&mut self.plan.shown);
        let mut statuses = Vec::with_capacity(commands.len());
        let mut exits = succeeded(from);
        for (index, command) in commands.iter().enumerate() {
            if index > 0 {
                self.input = take(&mut self.plan.shown);
            }
            // With `pipefail`, the stories in which a stage has failed go on apart.
            let (from, mut spoiled) = match self.scope.pipe_fails {
                true => (exits.ok, exits.failed),
                false => (self.plan.flow.either(exits), Point::NEVER),
            };
            let first = self.next_stage();
            exits = self.subshell(|shell| shell.node(command, from));
            for stage in first..self.next_stage() {
                spoiled = self.plan.flow.step(spoiled, stage, Ending::Ok);
            }
            exits.failed = self.plan.flow.join(exits.failed, spoiled);
            statuses.extend(self.next_stage().checked_sub(1));
            self.input.clear();
        }
        self.statuses = statuses;
        let piped = replace(&mut self.plan.shown, shown);
        self.plan.shown.extend(piped);
        exits
    }
}

fn goes_on(exits: Exits) -> bool {
    exits.ok != Point::NEVER || exits.failed != Point::NEVER
}
