//! Follows a script from top to bottom, keeping only the values that can name a file.
//!
//! Python's and JavaScript's trees differ in little but the names of their nodes, so one walk serves.

use std::mem::replace;
use std::rc::Rc;

use tree_sitter::Node;

use crate::shell::arg::Arg;
use crate::shell::commands::Call;

const MAX_DEPTH: usize = 48;
/// The most nodes that are visited, with loops unrolled and functions entered.
const MAX_VISITS: usize = 20_000;
const MAX_NAMES: usize = 256;
const MAX_PATH_BYTES: usize = 1024;

#[derive(Clone, Default)]
pub enum Value<'t> {
    #[default]
    Unknown,
    /// A string or a path.
    Text(Rc<Arg>),
    /// An open file, or all of its text.
    Contents(Rc<Arg>),
    List(Rc<[Value<'t>]>),
    /// Lists of a key and its value.
    Map(Rc<[Value<'t>]>),
    Function(Node<'t>),
}

pub struct Walk<'t, 'c, 'a> {
    pub call: &'c mut Call<'a>,
    /// What is at hand runs only on some condition.
    pub is_conditional: bool,
    code: &'t str,
    args: &'t [Arg],
    names: Vec<(&'t str, Value<'t>)>,
    depth: usize,
    visits: usize,
}

impl<'t, 'c, 'a> Walk<'t, 'c, 'a> {
    pub fn new(call: &'c mut Call<'a>, code: &'t str, args: &'t [Arg]) -> Self {
        Self { call, is_conditional: false, code, args, names: Vec::new(), depth: 0, visits: 0 }
    }

    pub fn value(&mut self, node: Node<'t>) -> Value<'t> {
        if self.depth == MAX_DEPTH || self.visits >= MAX_VISITS {
            return Value::Unknown;
        }
        self.depth += 1;
        self.visits += 1;
        self.call.work += 16;
        let value = self.visit(node).unwrap_or_default();
        self.depth -= 1;
        value
    }

    fn visit(&mut self, node: Node<'t>) -> Option<Value<'t>> {
        let field = |names: &[&str]| names.iter().find_map(|name| node.child_by_field_name(name));
        match node.kind() {
            "identifier" => self
                .names
                .iter()
                .rfind(|known| known.0 == self.text(node))
                .map(|known| known.1.clone()),
            "string" | "template_string" => self.string(node),
            "list" | "tuple" | "array" | "set" | "expression_list" => {
                Some(Value::List(self.children(node).into()))
            }
            "dictionary" | "object" => Some(Value::Map(self.children(node).into())),
            "pair" => Some(Value::List(self.children(node).into())),
            "parenthesized_expression"
            | "await_expression"
            | "interpolation"
            | "template_substitution" => self.children(node).pop(),
            "lambda" | "arrow_function" | "function_expression" => Some(Value::Function(node)),
            "function_definition" | "function_declaration" => {
                self.bind(field(&["name"])?, &Value::Function(node))
            }
            "assignment" | "assignment_expression" | "variable_declarator" => {
                let value = self.value(field(&["right", "value"])?);
                self.bind(field(&["left", "name"])?, &value)
            }
            "augmented_assignment" | "augmented_assignment_expression" => {
                self.bind(field(&["left"])?, &Value::Unknown)
            }
            "as_pattern" => {
                let value = self.value(node.named_child(0)?);
                self.bind(field(&["alias"])?.named_child(0)?, &value)
            }
            "binary_operator" | "binary_expression" => {
                let operator = self.text(field(&["operator"])?);
                let left = self.value(field(&["left"])?);
                let right = field(&["right"])?;
                match operator {
                    "+" => Value::joined(&[left, self.value(right)], ""),
                    "/" => Value::joined(&[left, self.value(right)], "/"),
                    _ => self.perhaps(|walk| drop(walk.value(right))),
                }
            }
            "subscript" | "subscript_expression"
                if self.text(node.named_child(0)?).ends_with(".argv") =>
            {
                let position: usize = self.text(node.named_child(1)?).parse().ok()?;
                Some(Value::Text(Rc::new(self.args.get(position.checked_sub(1)?)?.clone())))
            }
            "call" | "call_expression" => {
                self.invocation(field(&["function"])?, field(&["arguments"])?)
            }
            "for_statement" | "for_in_statement" if let Some(items) = field(&["right"]) => {
                for item in self.value(items).items() {
                    self.bind(field(&["left"])?, &item);
                    self.value(field(&["body"])?);
                }
                None
            }
            "if_statement" if self.text(field(&["condition"])?).starts_with("__name__") => {
                self.children(node).pop()
            }
            "if_statement"
            | "while_statement"
            | "except_clause"
            | "catch_clause"
            | "conditional_expression"
            | "ternary_expression"
            | "match_statement"
            | "switch_statement" => self.perhaps(|walk| drop(walk.children(node))),
            kind if kind.starts_with("class")
                || kind.ends_with("comprehension")
                || kind == "generator_expression" =>
            {
                None
            }
            _ => {
                self.children(node);
                None
            }
        }
    }

    fn children(&mut self, node: Node<'t>) -> Vec<Value<'t>> {
        let mut cursor = node.walk();
        let room = MAX_VISITS.saturating_sub(self.visits);
        node.named_children(&mut cursor)
            .filter(|child| !child.is_extra())
            .take(room)
            .map(|child| self.value(child))
            .collect()
    }

    fn perhaps(&mut self, walk: impl FnOnce(&mut Self)) -> Option<Value<'t>> {
        let outer = replace(&mut self.is_conditional, true);
        walk(self);
        self.is_conditional = outer;
        None
    }

    fn string(&mut self, node: Node<'t>) -> Option<Value<'t>> {
        let text = self.text(node);
        if text.len() > MAX_PATH_BYTES || text.contains(['\\', '\n']) {
            return None;
        }
        let mut cursor = node.walk();
        let parts = node.named_children(&mut cursor).filter_map(|part| match part.kind() {
            "string_start" | "string_end" => None,
            "string_content" | "string_fragment" => Some(Value::text(self.text(part))),
            _ => Some(self.value(part)),
        });
        Value::joined(&parts.collect::<Vec<_>>(), "")
    }

    fn invocation(&mut self, function: Node<'t>, arguments: Node<'t>) -> Option<Value<'t>> {
        let owner = function.child_by_field_name("object");
        let member = function
            .child_by_field_name("attribute")
            .or_else(|| function.child_by_field_name("property"));
        let receiver = self.value(owner.unwrap_or(function));
        let mut values = Vec::new();
        for argument in arguments.named_children(&mut arguments.walk()).take(16) {
            match argument
                .child_by_field_name("name")
                .filter(|_| argument.kind() == "keyword_argument")
            {
                Some(name) if self.text(name) == "inplace" => values.push(Value::text("inplace")),
                Some(name) if !matches!(self.text(name), "mode" | "file") => {}
                Some(_) => values.push(self.value(argument.child_by_field_name("value")?)),
                None => values.push(self.value(argument)),
            }
        }
        match (member.map(|member| self.text(member)), &receiver, &values[..]) {
            (None, Value::Function(definition), _) => self.enter(*definition, &values),
            (Some("forEach" | "map"), _, [Value::Function(definition)]) => {
                receiver
                    .items()
                    .into_iter()
                    .for_each(|item| drop(self.enter(*definition, &[item])));
                None
            }
            (name, ..) => {
                let module = owner.map_or("", |owner| self.text(owner));
                self.library_call(module, &receiver, name.unwrap_or(self.text(function)), &values)
            }
        }
    }

    fn enter(&mut self, definition: Node<'t>, values: &[Value<'t>]) -> Option<Value<'t>> {
        let outer = self.names.clone();
        self.visits += outer.len() / 8;
        match definition.child_by_field_name("parameter") {
            Some(only) => self.bind(only, values.first().unwrap_or(&Value::Unknown)),
            None => self
                .bind(definition.child_by_field_name("parameters")?, &Value::List(values.into())),
        };
        self.value(definition.child_by_field_name("body")?);
        self.names = outer;
        None
    }

    /// Gives a name its value, or each name of a pattern its part.
    fn bind(&mut self, target: Node<'t>, value: &Value<'t>) -> Option<Value<'t>> {
        if target.kind() == "identifier" {
            self.name(target, value.clone());
        } else if target.kind().contains("pattern") || target.kind().ends_with("parameters") {
            let parts = if let Value::List(parts) = value { &parts[..] } else { &[] };
            for (index, part) in target.named_children(&mut target.walk()).take(16).enumerate() {
                // A parameter with a type or a default starts with its name.
                self.name(
                    part.named_child(0).unwrap_or(part),
                    parts.get(index).cloned().unwrap_or_default(),
                );
            }
        }
        None
    }

    fn name(&mut self, name: Node<'t>, value: Value<'t>) {
        let name = self.text(name);
        let known = self
            .names
            .iter()
            .position(|known| known.0 == name)
            .map(|at| self.names.swap_remove(at));
        // After a condition, the name may hold either of its values.
        let is_sure = !self.is_conditional || known.is_none();
        if is_sure && self.names.len() < MAX_NAMES && !matches!(value, Value::Unknown) {
            self.names.push((name, value));
        }
    }

    fn text(&self, node: Node<'t>) -> &'t str {
        self.code.get(node.byte_range()).unwrap_or_default()
    }
}

impl Value<'_> {
    pub fn text(text: &str) -> Self {
        Self::Text(Rc::new(Arg::literal(text)))
    }

    pub fn arg(&self) -> Option<&Rc<Arg>> {
        if let Self::Text(arg) = self { Some(arg) } else { None }
    }

    /// As when paths are joined, an absolute part starts afresh.
    pub fn joined(parts: &[Self], separator: &str) -> Option<Self> {
        let mut all = Arg::default();
        for part in parts {
            let part = part.arg()?;
            if !separator.is_empty() && part.text.starts_with('/') {
                all.text.clear();
            } else if !all.text.is_empty() {
                all.text.push_str(separator);
            }
            all.text.push_str(&part.text);
            all.is_glob |= part.is_glob;
        }
        (all.text.len() <= MAX_PATH_BYTES).then(|| Self::Text(Rc::new(all)))
    }

    /// What a loop over it takes. A glob takes one turn for all of its files.
    fn items(&self) -> Vec<Self> {
        let key =
            |pair: &Self| if let Self::List(pair) = pair { pair.first().cloned() } else { None };
        match self {
            Self::List(items) => items.iter().take(MAX_NAMES).cloned().collect(),
            Self::Map(pairs) => {
                pairs.iter().take(MAX_NAMES).map(|pair| key(pair).unwrap_or_default()).collect()
            }
            Self::Text(arg) if arg.is_glob => vec![self.clone()],
            _ => vec![Self::Unknown],
        }
    }
}
