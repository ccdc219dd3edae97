//! The tool calls that a code-mode script plainly makes, for logs that do not record what ran.

use std::cell::RefCell;

use foldhash::HashMap;
use tree_sitter::{Node, Parser};

const LONGEST_SCRIPT: usize = 1 << 20;
const DEEPEST: usize = 48;
/// Loops over loops multiply.
const MOST_VISITS: usize = 100_000;
/// Of all the values that are worked out. Each use of a name copies its value.
const MOST_BYTES: usize = 16 << 20;

#[derive(Debug, PartialEq)]
pub struct Site {
    pub call: ToolCall,
    /// It lies in a branch, or in a function that may never be called.
    pub conditional: bool,
}

#[derive(Debug, PartialEq)]
pub enum ToolCall {
    /// The command is absent when the script computes it.
    Command {
        command: Option<String>,
        workdir: Option<String>,
    },
    Poll {
        session: Option<u32>,
        chars: String,
    },
    Patch(String),
}

#[derive(Clone)]
enum Value {
    Text(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
    Unknown,
}

/// In the order of the text.
pub fn call_sites(source: &str) -> Vec<Site> {
    thread_local!(static PARSER: RefCell<Parser> = RefCell::default());
    let tree = PARSER.with_borrow_mut(|parser| {
        parser.set_language(&tree_sitter_javascript::LANGUAGE.into()).ok()?;
        (source.len() <= LONGEST_SCRIPT).then(|| parser.parse(source, None))?
    });
    let mut walk = Walk {
        source,
        names: HashMap::default(),
        sites: Vec::new(),
        depth: 0,
        visits: 0,
        bytes: 0,
        conditional: false,
    };
    if let Some(tree) = tree {
        walk.visit(tree.root_node());
    }
    walk.sites
}

struct Walk<'a> {
    source: &'a str,
    names: HashMap<&'a str, Value>,
    sites: Vec<Site>,
    depth: usize,
    visits: usize,
    bytes: usize,
    conditional: bool,
}

impl<'a> Walk<'a> {
    /// Notes the calls in `node`, and gives its value if that is plain.
    fn visit(&mut self, node: Node) -> Value {
        self.visits += 1;
        if self.depth >= DEEPEST || self.visits > MOST_VISITS || self.bytes > MOST_BYTES {
            return Value::Unknown;
        }
        self.depth += 1;
        let value = self.evaluate(node).unwrap_or(Value::Unknown);
        self.depth -= 1;
        self.bytes += value.bytes();
        value
    }

    fn evaluate(&mut self, node: Node) -> Option<Value> {
        let field = |name: &str| node.child_by_field_name(name);
        match node.kind() {
            "number" | "string_fragment" => Some(Value::Text(self.text(node).to_owned())),
            "escape_sequence" => Some(Value::Text(unescape(self.text(node)))),
            "identifier" | "shorthand_property_identifier" => {
                self.names.get(self.text(node)).cloned()
            }
            "string" | "template_string" => concatenated(self.children(node), ""),
            "template_substitution" | "parenthesized_expression" => self.children(node).pop(),
            "array" => {
                Some(Value::List(self.children(node).into_iter().map(Value::flat).collect()))
            }
            "object" => Some(self.object(node)),
            "member_expression" => self.visit(field("object")?).take(self.text(field("property")?)),
            "variable_declarator" => self.assign(field("name")?, field("value")?),
            "assignment_expression" => self.assign(field("left")?, field("right")?),
            "augmented_assignment_expression" => self.assign(field("left")?, field("operator")?),
            "binary_expression" if self.text(field("operator")?) == "+" => {
                concatenated(self.children(node), "")
            }
            "binary_expression" => self.branch(node, field("left")),
            "if_statement" | "ternary_expression" | "while_statement" => {
                self.branch(node, field("condition"))
            }
            "switch_body"
            | "catch_clause"
            | "for_statement"
            | "arrow_function"
            | "function_expression"
            | "function_declaration" => self.branch(node, None),
            "for_in_statement" => {
                let items = self.visit(field("right")?);
                self.repeat(items, field("left")?, field("body")?)
            }
            "call_expression" => self.call(field("function")?, field("arguments")?),
            _ => {
                self.children(node);
                None
            }
        }
    }

    fn call(&mut self, function: Node, arguments: Node) -> Option<Value> {
        let name = self.text(function);
        if name == "String.raw" {
            let raw = self.text(arguments).trim_matches('`');
            return (!raw.contains("${")).then(|| Value::Text(raw.to_owned()));
        }
        if let Some(tool) = name.strip_prefix("tools.") {
            let argument = self.children(arguments).into_iter().next()?;
            self.sites
                .push(Site { call: tool_call(tool, argument)?, conditional: self.conditional });
            return None;
        }
        let method = function.child_by_field_name("property").map(|property| self.text(property));
        let receiver = self.visit(function.child_by_field_name("object").unwrap_or(function));
        let callback =
            arguments.named_child(0).filter(|callback| callback.kind() == "arrow_function");
        match (method, receiver, callback) {
            (Some("map" | "forEach"), items, Some(callback)) => {
                let first_of_many = || callback.child_by_field_name("parameters")?.named_child(0);
                let item = callback.child_by_field_name("parameter").or_else(first_of_many)?;
                self.repeat(items, item, callback.child_by_field_name("body")?)
            }
            (Some("join"), Value::List(items), _) => {
                concatenated(items, &self.children(arguments).pop()?.text()?)
            }
            _ => {
                self.children(arguments);
                None
            }
        }
    }

    fn repeat(&mut self, items: Value, item: Node, body: Node) -> Option<Value> {
        let (items, conditional) = match items {
            Value::List(items) => (items, self.conditional),
            _ => (vec![Value::Unknown], true),
        };
        let outer = std::mem::replace(&mut self.conditional, conditional);
        for value in items {
            self.names.insert(self.text(item), value);
            self.visit(body);
        }
        self.conditional = outer;
        None
    }

    /// All of `node` but `always` may be skipped.
    fn branch(&mut self, node: Node, always: Option<Node>) -> Option<Value> {
        let outer = self.conditional;
        for child in node.named_children(&mut node.walk()) {
            self.conditional = outer || Some(child) != always;
            self.visit(child);
        }
        self.conditional = outer;
        None
    }

    fn assign(&mut self, name: Node, value: Node) -> Option<Value> {
        let value = self.visit(value);
        let may_be_skipped = self.conditional && self.names.contains_key(self.text(name));
        self.names.insert(self.text(name), if may_be_skipped { Value::Unknown } else { value });
        None
    }

    fn object(&mut self, node: Node) -> Value {
        let mut entries = Vec::new();
        for entry in node.named_children(&mut node.walk()) {
            let key = self.text(entry.child_by_field_name("key").unwrap_or(entry));
            let value = self.visit(entry.child_by_field_name("value").unwrap_or(entry));
            entries.push((
                key.trim_matches(['"', '\'']).to_owned(),
                value.text().map_or(Value::Unknown, Value::Text),
            ));
        }
        Value::Object(entries)
    }

    fn children(&mut self, node: Node) -> Vec<Value> {
        let mut cursor = node.walk();
        node.named_children(&mut cursor)
            .filter(|child| !child.is_extra())
            .map(|child| self.visit(child))
            .collect()
    }

    fn text(&self, node: Node) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }
}

impl Value {
    fn text(self) -> Option<String> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len(),
                Self::List(items) => items.iter().map(Self::bytes).sum(),
                Self::Object(entries) => {
                    entries.iter().map(|(key, value)| key.len() + value.bytes()).sum()
                }
                Self::Unknown => 0,
            }
    }

    fn take(&self, key: &str) -> Option<Self> {
        let Self::Object(entries) = self else { return None };
        entries.iter().rfind(|(name, _)| name == key).map(|(_, value)| value.clone())
    }

    /// Lists of lists are not kept, since each line of a script could double their size.
    fn flat(self) -> Self {
        if matches!(self, Self::List(_)) { Self::Unknown } else { self }
    }
}

fn tool_call(tool: &str, argument: Value) -> Option<ToolCall> {
    let text = |key| argument.take(key).and_then(Value::text);
    match tool {
        "exec_command" | "shell_command" => {
            let workdir = text("workdir");
            let knows_folder = workdir.is_some() || argument.take("workdir").is_none();
            Some(ToolCall::Command {
                command: text("cmd").or_else(|| text("command")).filter(|_| knows_folder),
                workdir,
            })
        }
        "write_stdin" => {
            let session = text("session_id").and_then(|id| id.parse().ok());
            Some(ToolCall::Poll { session, chars: text("chars").unwrap_or_default() })
        }
        "apply_patch" => text("input").or_else(|| argument.text()).map(ToolCall::Patch),
        _ => None,
    }
}

fn concatenated(parts: Vec<Value>, gap: &str) -> Option<Value> {
    let parts: Vec<_> = parts.into_iter().map(Value::text).collect::<Option<_>>()?;
    let length: usize = parts.iter().map(|part| part.len() + gap.len()).sum();
    (length <= LONGEST_SCRIPT).then(|| Value::Text(parts.join(gap)))
}

fn unescape(escape: &str) -> String {
    let code = |digits: &str| {
        u32::from_str_radix(digits.trim_matches(['{', '}']), 16).ok().and_then(char::from_u32)
    };
    match escape.get(1..).unwrap_or_default() {
        "n" => "\n".into(),
        "t" => "\t".into(),
        "r" => "\r".into(),
        "\n" => String::new(),
        rest => match rest.strip_prefix(['u', 'x']) {
            Some(digits) => code(digits).unwrap_or(char::REPLACEMENT_CHARACTER).into(),
            None => rest.into(),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each call as its command or patch; `?` marks a conditional one, and `_` a computed command.
    fn check(script: &str, expected: &[&str]) {
        let describe = |Site { call, conditional }| {
            let text = match call {
                ToolCall::Command { command, .. } => command.unwrap_or("_".into()),
                ToolCall::Poll { session, .. } => format!("poll {}", session.unwrap()),
                ToolCall::Patch(patch) => patch,
            };
            if conditional { format!("?{text}") } else { text }
        };
        assert_eq!(call_sites(script).into_iter().map(describe).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn literals_and_constants_are_followed() {
        check(
            r#"text(await tools.exec_command({cmd:"rg \"a\\b\"", "workdir": '/r'}))"#,
            &[r#"rg "a\b""#],
        );
        check(
            "const f = 'a', cmd = `cat ${f}` + '.go'; await tools.exec_command({cmd})",
            &["cat a.go"],
        );
        check("const p = ['x', 'y'].join('\\n'); await tools.apply_patch(p)", &["x\ny"]);
        check("await tools.apply_patch(String.raw`a\\n`)", &["a\\n"]);
        check("await tools.write_stdin({session_id: 7})", &["poll 7"]);
    }

    #[test]
    fn loops_over_plain_lists_are_unrolled() {
        check(
            "await Promise.all(['a','b'].map(n => tools.exec_command({cmd: `cat ${n}`})))",
            &["cat a", "cat b"],
        );
        check("for (const c of [{cmd: 'ls'}]) { await tools.exec_command(c) }", &["ls"]);
    }

    #[test]
    fn values_that_multiply_are_given_up() {
        let (long, uses) = ("a".repeat(100_000), "a,".repeat(200));
        let call = "tools.exec_command({cmd: 'ls'})";
        check(&format!("const a = '{long}', b = [{uses}]; {call}"), &[]);
        check(
            &format!("tools.exec_command({{cmd: [{}].join('{long}')}})", "'',".repeat(20)),
            &["_"],
        );
    }

    #[test]
    fn what_may_not_run_or_is_computed_says_so() {
        check("// tools.exec_command({cmd: 'a'})\ntext(\"tools.exec_command({cmd: 'b'})\")", &[]);
        check(
            "if (await tools.exec_command({cmd: 'a'})) tools.exec_command({cmd: 'b'})",
            &["a", "?b"],
        );
        check("let c = 'a'; if (x) c = 'b'; tools.exec_command({cmd: c})", &["_"]);
        check("tools.exec_command({cmd: 'cat a', workdir: pick()})", &["_"]);
    }
}
