//! Bash's grammar, from brush-parser, within limits that keep its recursion and backtracking cheap.

use std::rc::Rc;

use brush_parser::ast::{self, CommandPrefixOrSuffixItem as Item, CompoundCommand};
use brush_parser::ast::{IoFileRedirectKind as Kind, IoFileRedirectTarget as Target};
use brush_parser::{ParserOptions, Token, parse_tokens, uncached_tokenize_str};

use super::{
    Channel, Link, MAX_NESTING, Node, Part, Redirect, Simple, Word, hazards, heredoc, word,
};

const MAX_EXPANSIONS: usize = 2_000;
const STACK_PER_EXPANSION: usize = 64 << 10;

/// `None` when the script is not valid, or is past a limit.
pub fn parse(script: &str) -> Option<Node> {
    let options = ParserOptions::default();
    let tokens = heredoc::tokenize(script, |script| tokenize(script, &options))?;
    if hazards::are_among(&tokens) {
        return None;
    }
    let program = parse_tokens(&tokens, &options).ok()?;
    Some(Node::sequence(program.complete_commands.into_iter().map(list).collect()))
}

/// The tokenizer recurses into each `$(`, `${` and `$[`. Only it knows which of them nest, so it gets
/// a stack that would do if all did.
fn tokenize(script: &str, options: &ParserOptions) -> Option<Vec<Token>> {
    let opens = |at: &usize| matches!(script.as_bytes().get(at + 1), Some(b'(' | b'{' | b'['));
    let run = || uncached_tokenize_str(script, &options.tokenizer_options()).ok();
    match memchr::memchr_iter(b'$', script.as_bytes()).filter(opens).count() {
        ..=MAX_NESTING => run(),
        count @ ..=MAX_EXPANSIONS => std::thread::scope(|scope| {
            let roomy = std::thread::Builder::new().stack_size((count + 16) * STACK_PER_EXPANSION);
            roomy.spawn_scoped(scope, run).ok()?.join().ok()?
        }),
        _ => None,
    }
}

fn list(list: ast::CompoundList) -> Node {
    let items = list.0.into_iter().map(|item| match item.1 {
        ast::SeparatorOperator::Async => Node::Background(Box::new(chain(item.0))),
        ast::SeparatorOperator::Sequence => chain(item.0),
    });
    Node::sequence(items.collect())
}

fn chain(chain: ast::AndOrList) -> Node {
    let first = pipeline(chain.first);
    if chain.additional.is_empty() {
        return first;
    }
    let rest = chain.additional.into_iter().map(|next| match next {
        ast::AndOr::And(next) => (Link::And, pipeline(next)),
        ast::AndOr::Or(next) => (Link::Or, pipeline(next)),
    });
    Node::Chain(Box::new(first), rest.collect())
}

fn pipeline(pipeline: ast::Pipeline) -> Node {
    let mut commands: Vec<_> = pipeline.seq.into_iter().map(command).collect();
    let node = if commands.len() == 1 { commands.remove(0) } else { Node::Pipeline(commands) };
    let node = if pipeline.bang { Node::Not(Box::new(node)) } else { node };
    // Its report shares the output.
    if pipeline.timed.is_some() { Node::Sequence(vec![bare("time"), node]) } else { node }
}

/// A command with no arguments.
fn bare(name: &str) -> Node {
    Node::Simple(Simple { words: vec![Word::Literal(name.to_owned())], ..Simple::default() })
}

fn command(command: ast::Command) -> Node {
    match command {
        ast::Command::Simple(command) => simple(command),
        ast::Command::Compound(command, redirects) => {
            let redirects = redirects.into_iter().flat_map(|list| list.0);
            compound(command).redirected(redirects.filter_map(redirect).collect())
        }
        ast::Command::Function(function) => {
            Node::Function { name: function.fname.value, body: Rc::new(compound(function.body.0)) }
        }
        ast::Command::ExtendedTest(test, _) => match test.expr {
            ast::ExtendedTestExpr::UnaryTest(predicate, operand) => {
                let test = ["test".to_owned(), predicate.to_string(), operand.value];
                Node::Simple(Simple { words: test.map(word::parse).into(), ..Simple::default() })
            }
            _ => Node::Undecided,
        },
    }
}

fn compound(command: CompoundCommand) -> Node {
    let boxed = |commands| Box::new(list(commands));
    match command {
        CompoundCommand::BraceGroup(group) => list(group.list),
        CompoundCommand::Subshell(subshell) => Node::Subshell(boxed(subshell.list)),
        CompoundCommand::ForClause(clause) => Node::For {
            name: clause.variable_name,
            values: match clause.values {
                Some(values) => values.into_iter().map(|value| word::parse(value.value)).collect(),
                None => vec![word::parse("\"$@\"".to_owned())],
            },
            body: boxed(clause.body.list),
        },
        CompoundCommand::ArithmeticForClause(clause) => {
            Node::While { condition: Box::new(Node::Undecided), body: boxed(clause.body.list) }
        }
        CompoundCommand::WhileClause(clause) => {
            Node::While { condition: boxed(clause.0), body: boxed(clause.1.list) }
        }
        CompoundCommand::UntilClause(clause) => Node::While {
            condition: Box::new(Node::Not(boxed(clause.0))),
            body: boxed(clause.1.list),
        },
        CompoundCommand::IfClause(clause) => {
            let mut branches = vec![(list(clause.condition), list(clause.then))];
            let mut otherwise = None;
            for other in clause.elses.into_iter().flatten() {
                match other.condition {
                    Some(condition) => branches.push((list(condition), list(other.body))),
                    None => otherwise = Some(boxed(other.body)),
                }
            }
            Node::If(branches, otherwise)
        }
        CompoundCommand::CaseClause(clause) => {
            let bodies = clause.cases.into_iter().filter_map(|case| case.cmd);
            Node::If(bodies.map(|body| (Node::Undecided, list(body))).collect(), None)
        }
        CompoundCommand::Arithmetic(_) => bare("let"),
        CompoundCommand::Coprocess(_) => bare("coproc"),
    }
}

fn simple(command: ast::SimpleCommand) -> Node {
    let mut simple = Simple::default();
    let mut redirects = Vec::new();
    let prefix = command.prefix.into_iter().flat_map(|prefix| prefix.0);
    let suffix = command.suffix.into_iter().flat_map(|suffix| suffix.0);
    for item in prefix.chain(command.word_or_name.map(Item::Word)).chain(suffix) {
        match item {
            Item::IoRedirect(found) => redirects.extend(redirect(found)),
            Item::AssignmentWord(found, _) if simple.words.first().is_none_or(declares) => {
                simple.assignments.push(assignment(found));
            }
            Item::Word(found) | Item::AssignmentWord(_, found) => {
                simple.words.push(word::parse(found.value));
            }
            Item::ProcessSubstitution(_, subshell) => simple.words.push(nested(subshell)),
        }
    }
    if simple.words.first().is_some_and(declares) {
        let converts = |word: &Word| matches!(word, Word::Literal(flags) if flags.starts_with('-') && flags.contains(['i', 'l', 'u', 'n']));
        if simple.words.iter().any(converts) {
            let values = simple.assignments.iter_mut().map(|(_, values)| values);
            values.for_each(|values| *values = unknown());
        }
        simple.words.clear();
    }
    Node::Simple(simple).redirected(redirects)
}

fn declares(word: &Word) -> bool {
    let keywords = ["export", "local", "declare", "readonly", "typeset"];
    matches!(word, Word::Literal(name) if keywords.contains(&name.as_str()))
}

fn assignment(assignment: ast::Assignment) -> (String, Vec<Word>) {
    match (assignment.name, assignment.value) {
        (ast::AssignmentName::ArrayElementName(name, _), _) => (name, unknown()),
        (ast::AssignmentName::VariableName(name), _) if assignment.append => (name, unknown()),
        (ast::AssignmentName::VariableName(name), ast::AssignmentValue::Scalar(value)) => {
            (name, vec![word::parse_unsplit(value.value)])
        }
        (ast::AssignmentName::VariableName(name), ast::AssignmentValue::Array(values)) => {
            (name, values.into_iter().map(|(_, value)| word::parse(value.value)).collect())
        }
    }
}

fn unknown() -> Vec<Word> {
    vec![Word::Parts(vec![Part::Unknown])]
}

fn nested(subshell: ast::SubshellCommand) -> Word {
    Word::Parts(vec![Part::Nested(list(subshell.list))])
}

fn redirect(redirect: ast::IoRedirect) -> Option<Redirect> {
    let output = |channel, target, append| Some(Redirect::Output { channel, target, append });
    let (descriptor, kind, target) = match redirect {
        ast::IoRedirect::File(descriptor, kind, target) => (descriptor, kind, target),
        ast::IoRedirect::HereDocument(_, document) if document.requires_expansion => {
            return Some(Redirect::InputText(word::parse_document(document.doc.value)));
        }
        ast::IoRedirect::HereDocument(_, document) => {
            return Some(Redirect::InputText(Word::Literal(document.doc.value)));
        }
        ast::IoRedirect::HereString(_, text) => {
            return Some(Redirect::InputText(word::parse_unsplit(text.value + "\n")));
        }
        ast::IoRedirect::OutputAndError(target, append) => {
            return output(Channel::Both, word::parse(target.value), append);
        }
    };
    let channel = match descriptor {
        None | Some(1) => Channel::Output,
        Some(2) => Channel::Errors,
        Some(_) => Channel::Other,
    };
    let target = match target {
        Target::Filename(target) | Target::Duplicate(target) => word::parse(target.value),
        Target::Fd(descriptor) => Word::Literal(descriptor.to_string()),
        Target::ProcessSubstitution(_, subshell) => nested(subshell),
    };
    match (kind, channel, &target) {
        (Kind::Read, ..) => matches!(descriptor, None | Some(0)).then_some(Redirect::Input(target)),
        (Kind::Write | Kind::Clobber, ..) => output(channel, target, false),
        (Kind::Append, ..) => output(channel, target, true),
        (Kind::DuplicateOutput, Channel::Errors, Word::Literal(to)) if to == "1" => {
            Some(Redirect::ErrorsToOutput)
        }
        (Kind::DuplicateOutput, Channel::Output, Word::Literal(to)) if to == "2" => {
            Some(Redirect::OutputToErrors)
        }
        (Kind::DuplicateOutput, ..) => output(channel, Word::Literal("/dev/null".to_owned()), true),
        (Kind::ReadAndWrite, ..) => output(Channel::Other, target, true),
        (Kind::DuplicateInput, ..) => None,
    }
}
