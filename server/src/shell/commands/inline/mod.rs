//! Inline Python and JavaScript that plainly writes, moves, removes or prints a named file.

mod library;
mod slice;
mod unfollowed;
mod walk;

use std::cell::RefCell;
use std::ops::ControlFlow;

use tree_sitter::{Language, ParseOptions, ParseState, Parser};

use self::walk::Walk;
use super::Call;
use crate::shell::arg::Arg;
use crate::shell::stage::Temper;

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
    "fileinput",
];

pub fn python(call: &mut Call, code: &str, args: &[Arg]) {
    call.stage.failure_signs = &["File \"<stdin>\", line", "File \"<string>\", line"];
    read(call, &tree_sitter_python::LANGUAGE.into(), &slice::python(code), args);
    unfollowed::note(call, code, unfollowed::python_modules(code));
    if exit_messages(code)
        .take(16)
        .any(|message| call.heard().lines().any(|line| line.starts_with(message)))
    {
        call.stage.temper = Temper::AlwaysFails;
    }
}

/// The starts of the words with which a script may refuse to go on, as in `sys.exit("not found")`.
fn exit_messages(code: &str) -> impl Iterator<Item = &str> {
    let arguments = code.split("xit(").skip(1).map(|rest| rest.trim_start_matches('f'));
    let messages = arguments
        .filter_map(|rest| rest.strip_prefix(['"', '\''])?.split(['"', '\'', '{', '%']).next());
    messages.filter(|message| message.len() > 1)
}

/// The line of the script itself, from 0, at which Python says that it stopped.
fn failed_row(output: &str) -> Option<usize> {
    let (_, frames) = output.split_once("Traceback (most recent call last):\n  File \"<")?;
    frames.split(", ").nth(1)?.strip_prefix("line ")?.parse::<usize>().ok()?.checked_sub(1)
}

pub fn javascript(call: &mut Call, code: &str, args: &[Arg]) {
    call.stage.failure_signs = &["at [eval]:", "at [stdin]:", "\nNode.js v"];
    read(call, &tree_sitter_javascript::LANGUAGE.into(), code, args);
    unfollowed::note(call, code, unfollowed::javascript_modules(code));
}

fn is_telling(code: &str) -> bool {
    TELLING_WORDS.iter().any(|word| code.contains(word))
}

fn read(call: &mut Call, language: &Language, code: &str, args: &[Arg]) {
    call.runs();
    if code.len() > MAX_CODE_BYTES || !is_telling(code) {
        return;
    }
    thread_local!(static PARSER: RefCell<Parser> = RefCell::default());
    // Code with a syntax error never ran, and recovering from one can take long.
    let mut stop_at_error = |state: &ParseState| {
        if state.has_error() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut stop_at_error);
    let mut source = |at: usize, _| code.as_bytes().get(at..).unwrap_or_default();
    let tree = PARSER.with_borrow_mut(|parser| {
        // This also forgets a parse that was stopped.
        parser.set_language(language).ok()?;
        parser.parse_with_options(&mut source, None, Some(options))
    });
    call.work += 8 * code.len();
    if let Some(tree) = tree.filter(|tree| !tree.root_node().has_error()) {
        let failed_row = failed_row(call.heard());
        let mut walk = Walk::new(call, code, args);
        for statement in tree.root_node().named_children(&mut tree.walk()) {
            walk.value(statement);
            if failed_row.is_some_and(|row| statement.end_position().row < row) {
                walk.call.stage.done_early = walk.call.stage.deeds.len();
            }
        }
    }
}
