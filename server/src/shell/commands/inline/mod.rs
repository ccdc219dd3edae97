//! Inline Python and JavaScript that plainly writes, moves, removes or prints a named file.

mod library;
mod walk;

use std::ops::ControlFlow;

use tree_sitter::{Language, ParseOptions, ParseState, Parser};

use self::walk::Walk;
use super::Call;
use crate::shell::arg::Arg;

/// Longer code is not read.
const MAX_CODE_BYTES: usize = 256 << 10;
/// Code with none of these touches no file in a way that is known, and is not worth parsing.
const TELLING_WORDS: &[&str] = &[
    "open",
    "write",
    "File",
    "read_text",
    "remove",
    "unlink",
    "rmSync",
    "rename",
    "os.replace",
    "shutil",
    "touch",
    "inplace",
];

pub fn python(call: &mut Call, code: &str, args: &[Arg]) {
    call.stage.failure_signs = &["File \"<stdin>\", line", "File \"<string>\", line"];
    read(call, &tree_sitter_python::LANGUAGE.into(), &python_without_prose(code), args);
}

pub fn javascript(call: &mut Call, code: &str, args: &[Arg]) {
    call.stage.failure_signs = &["at [eval]:", "at [stdin]:", "\nNode.js v"];
    read(call, &tree_sitter_javascript::LANGUAGE.into(), code, args);
}

/// Most of a script that edits is the text that it replaces. A string with an escape or a line
/// break names no file, so the parser is spared it.
fn python_without_prose(code: &str) -> String {
    let (mut short, mut rest) = (String::with_capacity(code.len()), code);
    while let Some(at) = memchr::memchr3(b'#', b'\'', b'"', rest.as_bytes()) {
        let (before, token) = rest.split_at(at);
        let length = match token.starts_with('#') {
            true => token.find('\n'),
            false => string_length(token.as_bytes()),
        };
        let Some(token) = length.and_then(|length| token.get(..length)) else { break };
        short.push_str(before);
        short.push_str(if token.starts_with('#') || !token.contains(['\\', '\n']) {
            token
        } else {
            r"'\n'"
        });
        rest = &rest[at + token.len()..];
    }
    short + rest
}

fn string_length(text: &[u8]) -> Option<usize> {
    let quote = &text[..if text.starts_with(&[text[0]; 3]) { 3 } else { 1 }];
    let mut at = quote.len();
    loop {
        at += memchr::memchr2(b'\\', quote[0], text.get(at..)?)?;
        if text[at..].starts_with(quote) {
            return Some(at + quote.len());
        }
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
}

fn read(call: &mut Call, language: &Language, code: &str, args: &[Arg]) {
    call.runs();
    if code.len() > MAX_CODE_BYTES || !TELLING_WORDS.iter().any(|word| code.contains(word)) {
        return;
    }
    let mut parser = Parser::new();
    // Code with a syntax error never ran, and recovering from one can take long.
    let mut stop_at_error = |state: &ParseState| {
        if state.has_error() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut stop_at_error);
    let mut source = |at: usize, _| code.as_bytes().get(at..).unwrap_or_default();
    let tree = parser
        .set_language(language)
        .ok()
        .and_then(|()| parser.parse_with_options(&mut source, None, Some(options)));
    call.work += 8 * code.len();
    if let Some(tree) = tree.filter(|tree| !tree.root_node().has_error()) {
        Walk::new(call, code, args).value(tree.root_node());
    }
}
