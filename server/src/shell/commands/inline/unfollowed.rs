//! Whether inline code may write files beyond those that the walk has named.

use crate::clue::Reach;
use crate::shell::commands::Call;
use crate::shell::commands::options::is_among;

/// These write no file, or only with the functions below. Any other module may do anything.
const PLAIN_MODULES: &str = "__future__ assert ast base64 collections copy crypto csv dataclasses \
    datetime decimal difflib enum fileinput fractions fs functools glob hashlib html io itertools \
    json math operator os path pathlib platform pprint process random re shutil statistics string \
    struct sys textwrap time tomllib typing unicodedata url util uuid yaml";
const NEVER_FOLLOWED: &[&str] =
    &["system(", "popen(", "__import__", "rmtree", "copytree", "cpSync", "truncate", "symlink"];
/// The walk follows these, where it can tell the file.
const WRITES: &[&str] = &[
    "write_text(",
    "write_bytes(",
    "writeFile",
    "appendFile",
    "copyFile",
    "'w'",
    "\"w\"",
    "inplace",
    "rename",
    "unlink",
    "rmSync",
    "os.remove",
    "os.replace",
    "shutil.",
];

pub fn note<'c>(call: &mut Call, code: &str, mut modules: impl Iterator<Item = &'c str>) {
    let has = |words: &[&str]| {
        words.iter().any(|word| memchr::memmem::find(code.as_bytes(), word.as_bytes()).is_some())
    };
    if (call.stage.deeds.is_empty() && (has(WRITES) || moves_a_path(code)))
        || has(NEVER_FOLLOWED)
        || (modules.any(|module| !is_among(module, PLAIN_MODULES)) && calls_for_effect(code))
    {
        call.stage.reach |= Reach::ANY_FILE;
    }
}

pub fn python_modules(code: &str) -> impl Iterator<Item = &str> {
    let lists = code.split(['\n', ';']).map(str::trim_start).filter_map(|statement| {
        let source = || Some(statement.strip_prefix("from ")?.split_once(" import ")?.0);
        statement.strip_prefix("import ").or_else(source)
    });
    lists.flat_map(|list| list.split(',')).filter_map(|name| name.trim().split([' ', '.']).next())
}

pub fn javascript_modules(code: &str) -> impl Iterator<Item = &str> {
    let uses = ["require(", "import(", "import ", "from "].into_iter();
    let quoted = uses.flat_map(|start| code.split(start).skip(1));
    let names = quoted.filter_map(|rest| rest.strip_prefix(['"', '\''])?.split(['"', '\'']).next());
    let modules = names.filter(|name| !name.ends_with(".json"));
    modules.filter_map(|name| name.trim_start_matches("node:").split('/').next())
}

/// Code that only prints, assigns and asserts is asking a question, as a test does.
fn calls_for_effect(code: &str) -> bool {
    let statements = code.split(['\n', ';', ':', '{']).map(str::trim_start);
    let mut callees = statements.filter_map(|statement| {
        let (callee, _) = statement.trim_start_matches("await ").split_once('(')?;
        callee.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)).then_some(callee)
    });
    callees.any(|callee| !is_among(callee, "print pprint assert console.log sys.path.insert"))
}

/// With one argument, `replace` is a path's.
fn moves_a_path(code: &str) -> bool {
    let mut arguments = code.split(".replace(").skip(1).filter_map(|rest| rest.split_once(')'));
    code.contains("Path") && arguments.any(|(arguments, _)| !arguments.contains(','))
}
