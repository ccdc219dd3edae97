//! The files that a program may write without being given their names.

use super::Call;
use super::options::{Options, is_among};
use crate::clue::Reach;
use crate::shell::stage::Check;

/// Programs that are not understood, and are known to leave a repository alone.
const HARMLESS: &str = "alias bc cal clear dig expr free getconf getent groups host ip jobs locale \
    man netstat nslookup otool ldd nm ping pip pip3 pstree sha1sum sha512sum cksum ss sw_vers sysctl \
    top tput ulimit uptime vmstat whereis cloc tokei objdump readelf export disown killall";
/// With one of these, a check also rewrites what it finds wrong.
const FIXING: &str = "--fix --write --update -u -update --updateSnapshot --update-snapshots \
    --snapshot-update --accept --bless --apply";
/// A task of such a name often formats or generates code as well.
const BROAD_TASKS: [&str; 7] = ["lint", "check", "fmt", "format", "verify", "validate", "ci"];
/// With one of these in its output, a commit's hooks may have rewritten files.
const HOOK_SIGNS: [&str; 10] = [
    "hook",
    "husky",
    "lint",
    "pre-commit",
    "prettier",
    "ormatt",
    "fmt",
    "--write",
    "--fix",
    "Fixed ",
];

/// Corrects what the program's family has assumed.
pub fn refine(call: &mut Call) {
    let command =
        call.args.iter().find(|arg| !arg.text.starts_with(['-', '+'])).map_or("", |arg| &arg.text);
    let is = |commands| is_among(command, commands);
    let is_broad = |name: &str| {
        name.split(|c: char| !c.is_alphanumeric()).any(|word| BROAD_TASKS.contains(&word))
    };
    call.stage.reach = match (call.name, call.stage.check) {
        ("cargo", _) if is("fix") || (is("clippy") && call.mentions("--fix")) => Reach::RUST,
        ("cargo", Some(_)) if !is("insta") => Reach::LOCK_FILES,
        ("cargo", None) if is("add remove rm update upgrade generate-lockfile") => Reach::MANIFESTS,
        ("cargo", None) if is("metadata tree clean install search info fetch bench audit") => {
            Reach::LOCK_FILES
        }
        ("cargo", None) if !is("fmt") => Reach::ANY_FILE,
        ("go", None) if is("mod get work") => Reach::MANIFESTS,
        ("go", None) if is("env list doc version install clean help") => Reach::empty(),
        (
            "npm" | "pnpm" | "yarn" | "bun" | "composer" | "uv" | "poetry" | "bundle" | "pdm"
            | "pipenv",
            None,
        ) => match () {
            () if is("ls list view info show outdated why tree config whoami pack pip venv") => {
                Reach::empty()
            }
            () if is(
                "install i ci add remove require uninstall update upgrade sync lock audit",
            ) =>
            {
                Reach::MANIFESTS
            }
            () => return,
        },
        ("gh", _) if call.mentions("checkout merge sync") => Reach::WORK_TREE,
        ("curl", _) if call.mentions("-O -LO -OL -sO -sLO -fsSLO --remote-name") => Reach::ANY_FILE,
        _ if has_output_file(call) => Reach::ANY_FILE,
        ("source" | ".", _) => {
            let sets_up = ["activate", "env", "rc", "profile", "nvm.sh"]
                .iter()
                .any(|end| command.ends_with(end));
            if sets_up { Reach::empty() } else { Reach::ANY_FILE }
        }
        ("trap" | "pre-commit", _) => Reach::ANY_FILE,
        (name, Some(Check::Task | Check::Loud))
            if is_broad(name) || call.args.iter().any(|arg| is_broad(&arg.text)) =>
        {
            Reach::ANY_FILE
        }
        // A linter that fixes has been told apart already.
        (_, Some(_)) if !call.stage.weak && call.mentions(FIXING) => Reach::ANY_FILE,
        (name, None) if !call.understood && is_among(name, HARMLESS) => Reach::empty(),
        _ => return,
    };
}

/// Whether a program that is taken for a reader was told to write its result to a file.
fn has_output_file(call: &Call) -> bool {
    let has_flag = |flags: &[&str]| {
        call.args.iter().any(|arg| flags.iter().any(|flag| arg.text.starts_with(flag)))
    };
    let operands = |valued| Options::parse(call.args, valued).operands.len();
    match call.name {
        "iconv" | "shuf" | "base64" | "tree" => has_flag(&["-o", "--output"]),
        "git" => has_flag(&["--output="]) || call.mentions("--output"),
        "find" => has_flag(&["-fprint", "-fls"]),
        "uniq" => operands("f s w") > 1,
        "xxd" => operands("c g l s o n") > 1,
        _ => false,
    }
}

/// All that a formatter may rewrite when it is given a folder, or nothing.
pub fn of_formatter(name: &str) -> Reach {
    match name {
        "cargo" | "rustfmt" => Reach::RUST,
        "go" | "gofmt" | "goimports" | "gofumpt" => Reach::GO,
        "black" | "isort" | "autopep8" | "yapf" | "ruff" => Reach::PYTHON,
        _ => Reach::ANY_FILE,
    }
}

/// `command` is git's own, and `call.args` are those that follow it.
pub fn of_git(command: &str, call: &Call) -> Reach {
    let operands = call.args.iter().filter(|arg| !arg.text.starts_with('-')).count();
    match command {
        "stash" if call.mentions("list show drop clear") => Reach::empty(),
        "clean" if call.mentions("-n -nd -dn --dry-run") => Reach::empty(),
        "switch" if operands == 1 && call.mentions("-c -C --create") => Reach::empty(),
        "reset" if !call.mentions("--hard --merge --keep") => Reach::COMMITTED,
        "commit" if HOOK_SIGNS.iter().any(|sign| call.heard().contains(sign)) => Reach::ANY_FILE,
        "add" | "commit" | "mv" | "rm" | "update-index" | "apply" => Reach::COMMITTED,
        "switch" | "stash" | "reset" | "pull" | "merge" | "rebase" | "cherry-pick" | "revert"
        | "am" | "clean" | "bisect" | "checkout-index" | "read-tree" | "sparse-checkout"
        | "submodule" | "merge-file" | "filter-branch" | "filter-repo" | "mergetool" | "lfs" => {
            Reach::WORK_TREE
        }
        _ => Reach::empty(),
    }
}
