//! The part of PowerShell that agents type: commands, pipelines, strings, variables, `if` and `foreach`.
//!
//! Names are put in lower case, and an expression becomes the cmdlet that does the same.

use super::word::split_name;
use super::{Channel, Link, MAX_NESTING, Node, Part, Redirect, Simple, Word};

/// Stands between the items of `a, b`.
pub const COMMA: &str = ",";
/// Stands for a script block with no condition in it. Blocks that are arguments are not followed.
pub const PLAIN_BLOCK: &str = "{\0}";

/// `None` when the script is not understood, or is past a limit.
pub fn parse(script: &str) -> Option<Node> {
    let mut parser = Parser { rest: script, depth: 0, contents: Vec::new() };
    parser.statements().filter(|_| parser.rest.is_empty())
}

/// Whether a script on Windows is PowerShell rather than Git Bash.
pub fn recognises(script: &str) -> bool {
    let verbs = [
        "Get-",
        "Set-",
        "Select-",
        "Out-",
        "New-Item",
        "Remove-Item",
        "Copy-Item",
        "Move-Item",
        "Add-Content",
        "Write-",
        "Test-Path",
    ];
    let is_telling = |word: &str| {
        let has_back_slash = word.contains('\\')
            && !word.contains(['\'', '"'])
            && crate::shell::arg::looks_like_file(word);
        has_back_slash
            || word.starts_with("$env:")
            || verbs.iter().any(|verb| word.starts_with(verb))
    };
    !script.contains("<<") && script.split([' ', '(', '|', ';', '\n']).any(is_telling)
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    /// Variables that hold a file's lines, with the command that read them.
    contents: Vec<(String, Node)>,
}

impl<'a> Parser<'a> {
    fn statements(&mut self) -> Option<Node> {
        let mut nodes = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t', '\r', '\n', ';']);
            if self.rest.starts_with('#') {
                self.take_until(&['\n']);
            } else if self.rest.is_empty() || self.rest.starts_with([')', '}']) {
                return Some(Node::sequence(nodes));
            } else {
                let before = self.rest.len();
                nodes.push(self.statement().filter(|_| self.rest.len() < before)?);
            }
        }
    }

    fn statement(&mut self) -> Option<Node> {
        if self.eat_keyword("if") {
            return self.branches();
        } else if self.eat_keyword("foreach") {
            return self.for_each();
        } else if let Some((name, rest)) = self.rest.strip_prefix('$').map(variable)
            && let Some(value) = rest.trim_start().strip_prefix('=')
        {
            self.rest = value;
            return self.assignment(name);
        }
        let first = self.pipeline()?;
        let mut rest = Vec::new();
        while let Some(link) =
            [("&&", Link::And), ("||", Link::Or)].iter().find(|link| self.eat(link.0))
        {
            rest.push((link.1, self.pipeline()?));
        }
        Some(if rest.is_empty() { first } else { Node::Chain(Box::new(first), rest) })
    }

    fn branches(&mut self) -> Option<Node> {
        let mut branches = Vec::new();
        loop {
            let condition = match self.enclosed("(", ")")? {
                Node::Simple(simple) if simple.words.first() == Some(&literal("test-path")) => {
                    hidden(Node::Simple(simple))
                }
                _ => Node::Undecided,
            };
            branches.push((condition, self.enclosed("{", "}")?));
            if !self.eat_keyword("elseif") {
                let otherwise = if self.eat_keyword("else") {
                    Some(Box::new(self.enclosed("{", "}")?))
                } else {
                    None
                };
                return Some(Node::If(branches, otherwise));
            }
        }
    }

    fn for_each(&mut self) -> Option<Node> {
        let name;
        (name, self.rest) =
            variable(self.rest.trim_start().strip_prefix('(')?.trim_start().strip_prefix('$')?);
        self.eat_keyword("in").then_some(())?;
        let values = listed(self.pipeline()?).unwrap_or_else(|_| vec![unknown()]);
        self.eat(")").then_some(())?;
        Some(Node::For { name, values, body: Box::new(self.enclosed("{", "}")?) })
    }

    fn assignment(&mut self, name: String) -> Option<Node> {
        let before = self.rest.len();
        self.contents.retain(|known| known.0 != name);
        let values = listed(self.pipeline()?).unwrap_or_else(|command| {
            let reads = |simple: &Simple| {
                ["get-content", "gc", "cat"]
                    .map(|name| Some(literal(name)))
                    .contains(&simple.words.first().cloned())
            };
            if matches!(&command, Node::Simple(simple) if reads(simple))
                && before - self.rest.len() < 512
                && self.contents.len() < 16
            {
                self.contents.push((name.clone(), command.clone()));
            }
            vec![Word::Parts(vec![Part::Nested(command)])]
        });
        Some(Node::Simple(Simple { assignments: vec![(name, values)], words: Vec::new() }))
    }

    fn pipeline(&mut self) -> Option<Node> {
        let mut commands = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            self.command(&mut commands)?;
            if self.rest.starts_with("||") || !self.eat("|") {
                return Some(if commands.len() == 1 {
                    commands.remove(0)
                } else {
                    Node::Pipeline(commands)
                });
            }
        }
    }

    fn command(&mut self, commands: &mut Vec<Node>) -> Option<()> {
        let held = self.rest.strip_prefix('$').map(variable).and_then(|(name, rest)| {
            self.contents.iter().find(|known| known.0 == name).map(|known| (known.1.clone(), rest))
        });
        let source = match held {
            Some((command, rest)) => {
                self.rest = rest;
                Some(command)
            }
            None if self.rest.starts_with('(') || self.rest.starts_with("@(") => {
                self.eat("@");
                Some(self.enclosed("(", ")")?)
            }
            None => None,
        };
        let Some(source) = source else {
            let is_value = self.rest.starts_with(['\'', '"', '@', '$', '['])
                || self.rest.starts_with(|c: char| c.is_ascii_digit());
            self.eat("&");
            let (mut words, redirects) = self.words()?;
            match words.first_mut() {
                _ if is_value => words.insert(0, literal("write-output")),
                Some(Word::Literal(name)) => name.make_ascii_lowercase(),
                _ => {}
            }
            commands.push(command(words).redirected(redirects));
            return Some(());
        };
        commands.push(source);
        if self.rest.starts_with('[') {
            let index = self.take_until(&[']', '\n']).trim_start_matches('[');
            self.eat("]");
            commands.push(command(vec![
                literal("select-object"),
                literal("-index"),
                literal(index),
            ]));
        }
        let (words, redirects) = self.words()?;
        let keeps_lines =
            ["-join", "-replace"].iter().any(|operator| words.first() == Some(&literal(operator)));
        if !words.is_empty() || !redirects.is_empty() {
            let name =
                if keeps_lines || words.is_empty() { "out-string" } else { "measure-object" };
            commands.push(command(vec![literal(name)]).redirected(redirects));
        }
        Some(())
    }

    fn words(&mut self) -> Option<(Vec<Word>, Vec<Redirect>)> {
        let (mut words, mut redirects) = (Vec::new(), Vec::new());
        let channels = [("2>", Channel::Errors), ("*>", Channel::Both), (">", Channel::Output)];
        loop {
            if self.eat("`\n") || self.eat("`\r\n") {
                continue;
            } else if self.rest.is_empty()
                || self.rest.starts_with(['|', ';', '\r', '\n', ')', '}', '#', '&'])
            {
                return Some((words, redirects));
            } else if self.eat("2>&1") {
                redirects.push(Redirect::ErrorsToOutput);
            } else if let Some(&(_, channel)) = channels.iter().find(|channel| self.eat(channel.0))
            {
                let append = self.eat(">");
                redirects.push(Redirect::Output { channel, target: self.word()?, append });
            } else if self.eat(COMMA) {
                words.push(literal(COMMA));
            } else {
                words.push(self.word()?);
            }
        }
    }

    fn word(&mut self) -> Option<Word> {
        let start = self.rest;
        if let Some(quote) = ["@'", "@\""].iter().find(|quote| self.eat(quote)) {
            let text;
            (text, self.rest) =
                self.rest.split_once(if *quote == "@'" { "\n'@" } else { "\n\"@" })?;
            return Some(literal(
                text.strip_prefix("\r\n").or(text.strip_prefix('\n')).unwrap_or(text),
            ));
        } else if self.eat("'") {
            let mut text = String::new();
            loop {
                text.push_str(self.take_until(&['\'']));
                self.rest = self.rest.strip_prefix('\'')?;
                let Some(rest) = self.rest.strip_prefix('\'') else {
                    return Some(Word::Literal(text));
                };
                text.push('\'');
                self.rest = rest;
            }
        } else if self.eat("\"") {
            let parts = self.parts(&['$', '`', '"'], Part::Quoted)?;
            self.rest = self.rest.strip_prefix('"')?;
            return Some(Word::Parts([vec![Part::Quoted(String::new())], parts].concat()));
        }
        for (open, close) in [("(", ")"), ("@(", ")"), ("{", "}"), ("@{", "}")] {
            if self.rest.starts_with(open) {
                let is_if = |node: &Node| matches!(node, Node::If(..));
                return Some(match self.enclosed(open, close)? {
                    Node::Sequence(nodes) if nodes.iter().any(is_if) => unknown(),
                    node if open == "{" && !is_if(&node) => literal(PLAIN_BLOCK),
                    _ => unknown(),
                });
            }
        }
        let stops = ['$', '`', ' ', '\t', '\r', '\n', '|', ';', '(', ')', '{', '}', ',', '>', '&'];
        let parts = self.parts(&stops, Part::Bare)?;
        match &parts[..] {
            _ if self.rest.len() == start.len() => None,
            [Part::Bare(text)] if !text.contains('*') => Some(literal(text)),
            [Part::Variable { name, .. }] if name == "null" => Some(literal("/dev/null")),
            [Part::Variable { .. }, Part::Bare(member), ..] if member.starts_with(['.', '[']) => {
                Some(unknown())
            }
            _ => Some(Word::Parts(parts)),
        }
    }

    /// Text and variables, up to one of `stops` other than `$` and the escape.
    fn parts(&mut self, stops: &[char], text: fn(String) -> Part) -> Option<Vec<Part>> {
        let mut parts = Vec::new();
        loop {
            let plain = self.take_until(stops);
            parts.extend((!plain.is_empty()).then(|| text(plain.to_owned())));
            if self.rest.starts_with("$(") {
                parts.push(self.enclosed("$(", ")").map(|_| Part::Unknown)?);
            } else if let Some(rest) = self.rest.strip_prefix('$') {
                let name;
                (name, self.rest) = variable(rest);
                parts.push(Part::Variable { name, modifier: String::new(), quoted: true });
            } else if let Some(rest) = self.rest.strip_prefix('`') {
                let escaped = rest.chars().next()?;
                self.rest = &rest[escaped.len_utf8()..];
                parts.push(Part::Quoted(if escaped == 'n' { '\n' } else { escaped }.into()));
            } else {
                return Some(parts);
            }
        }
    }

    fn enclosed(&mut self, open: &str, close: &str) -> Option<Node> {
        self.rest =
            self.rest.trim_start().strip_prefix(open).filter(|_| self.depth < MAX_NESTING)?;
        self.depth += 1;
        let node = self.statements()?;
        self.depth -= 1;
        self.rest = self.rest.strip_prefix(close)?;
        Some(node)
    }

    fn take_until(&mut self, stops: &[char]) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(stops).unwrap_or(self.rest.len()));
        taken
    }

    /// Skips spaces, and then `token` if it is next.
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        let (word, rest) = split_name(self.rest.trim_start());
        (word.eq_ignore_ascii_case(keyword) && !rest.starts_with('-'))
            .then(|| self.rest = rest)
            .is_some()
    }
}

/// The name after a `$`, with its scope as in `env:TEMP`, and the rest.
fn variable(text: &str) -> (String, &str) {
    let scope = if text.starts_with("env:") { 4 } else { 0 };
    let (name, rest) = split_name(&text[scope..]);
    (text[..scope + name.len()].to_ascii_lowercase(), rest)
}

/// The items of a plain value such as `'a', 'b'`, or else the command that computes it.
fn listed(value: Node) -> Result<Vec<Word>, Node> {
    match value {
        Node::Simple(Simple { words, .. }) if words.first() == Some(&literal("write-output")) => {
            let is_list = words.iter().skip(2).step_by(2).all(|word| *word == literal(COMMA));
            Ok(if is_list {
                words.into_iter().skip(1).step_by(2).collect()
            } else {
                vec![unknown()]
            })
        }
        command => Err(command),
    }
}

fn command(words: Vec<Word>) -> Node {
    Node::Simple(Simple { words, ..Simple::default() })
}

fn hidden(node: Node) -> Node {
    node.redirected(vec![Redirect::Output {
        channel: Channel::Output,
        target: literal("/dev/null"),
        append: false,
    }])
}

fn literal(text: &str) -> Word {
    Word::Literal(text.to_owned())
}

fn unknown() -> Word {
    Word::Parts(vec![Part::Unknown])
}
