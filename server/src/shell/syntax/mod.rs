//! One small tree for every shell. It says what was typed, and nothing of what programs do.

mod hazards;
mod heredoc;
pub mod posix;
pub mod powershell;
mod word;

/// How deep compound commands, substitutions and shells within shells may go.
pub const MAX_NESTING: usize = 12;

#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    Simple(Simple),
    Pipeline(Vec<Node>),
    Not(Box<Node>),
    /// `a && b || c`
    Chain(Box<Node>, Vec<(Link, Node)>),
    Sequence(Vec<Node>),
    Subshell(Box<Node>),
    Background(Box<Node>),
    /// Conditions with their branches, and the `else`. Also stands for `case`.
    If(Vec<(Node, Node)>, Option<Box<Node>>),
    For {
        name: String,
        values: Vec<Word>,
        body: Box<Node>,
    },
    While {
        condition: Box<Node>,
        body: Box<Node>,
    },
    Function {
        name: String,
        body: std::rc::Rc<Node>,
    },
    Redirected(Box<Node>, Vec<Redirect>),
    /// A condition that only the running shell could decide.
    Undecided,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    And,
    Or,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Simple {
    /// An array has several values.
    pub assignments: Vec<(String, Vec<Word>)>,
    pub words: Vec<Word>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Redirect {
    Input(Word),
    /// A here-document or here-string.
    InputText(Word),
    Output {
        channel: Channel,
        target: Word,
        append: bool,
    },
    /// `2>&1`
    ErrorsToOutput,
    /// `>&2`
    OutputToErrors,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Output,
    Errors,
    Both,
    Other,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Word {
    /// Needs no expansion, like nearly every word.
    Literal(String),
    Parts(Vec<Part>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    /// Globs and braces count in it.
    Bare(String),
    Quoted(String),
    /// `modifier` is what follows the name in `${name%.ts}`.
    Variable {
        name: String,
        modifier: String,
        quoted: bool,
    },
    /// The text of `$(…)`.
    Command {
        script: String,
        quoted: bool,
    },
    /// `<(…)`, or `(…)` in PowerShell.
    Nested(Node),
    Arithmetic(String),
    Unknown,
}

impl Node {
    fn sequence(mut nodes: Vec<Self>) -> Self {
        if nodes.len() == 1 { nodes.remove(0) } else { Self::Sequence(nodes) }
    }

    fn redirected(self, redirects: Vec<Redirect>) -> Self {
        if redirects.is_empty() { self } else { Self::Redirected(Box::new(self), redirects) }
    }
}
