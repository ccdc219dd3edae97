//! Commands that destroy what no undo and no commit brings back.

use super::Call;
use super::options::{Options, is_among};
use crate::log_path::LogPath;
use crate::pattern::pattern;
use crate::shell::arg::{Arg, is_known, looks_like_file};
use crate::shell::stream::text_of;

/// Folders that a tool makes again.
const DISPOSABLE: &str = "node_modules dist build out target coverage htmlcov vendor venv .venv \
    __pycache__ .tox .nox .next .nuxt .turbo .vite .svelte-kit .gradle .build obj bin Pods \
    DerivedData test-results playwright-report tmp .tmp temp Temp scratch logs .coverage .DS_Store";
const DISPOSABLE_ENDINGS: [&str; 6] = ["cache", "Caches", ".egg-info", ".pyc", ".log", ".tmp"];
const TEMPORARY: [&str; 5] = ["/tmp", "/private/tmp", "/var/tmp", "/var/folders", "/private/var"];

/// Its words, if it is one. This is asked before its family has taken its input.
pub fn words(call: &Call) -> Option<Box<str>> {
    let follows = |words: &[&str]| {
        let mut plain = call.args.iter().map(|arg| &*arg.text);
        words.iter().all(|choices| plain.any(|word| is_among(word, choices)))
    };
    let destroys = match call.name {
        "git" => return git(call).then(|| spelled(call)),
        "rm" => {
            let options = Options::parse(call.args, "");
            options.has("r R recursive") && options.operands.iter().any(|arg| is_dear(call, arg))
        }
        "Remove-Item" | "remove-item" => {
            let mut named = call.args.iter().filter(|arg| !arg.text.starts_with('-'));
            call.mentions("-Recurse -recurse -r")
                && named.next().is_some_and(|arg| is_dear(call, arg))
        }
        "find" => {
            call.mentions("-delete")
                && !call.mentions("-empty")
                && !call.args.iter().any(|arg| is_disposable(&arg.text))
                && call.args.first().is_some_and(|folder| is_dear(call, folder))
        }
        "psql" | "mysql" | "mariadb" | "sqlite3" | "duckdb" | "mongosh" | "redis-cli" => {
            let wipes = pattern!(
                r#"(?i-u)\b(?:drop\s+(?:table|database|schema)|truncate\s+\w|delete\s+from\s+[\w."]+\s*(?:;|$)|flush(?:all|db)|dropDatabase)"#
            );
            let is_real = |arg: &Arg| arg.text != ":memory:" && !is_temporary(&arg.text);
            call.args.iter().all(is_real)
                && (call.args.iter().any(|arg| wipes.is_match(&arg.text))
                    || text_of(&call.input).is_some_and(|script| wipes.is_match(&script)))
        }
        "dd" => call.args.iter().any(|arg| {
            arg.text.starts_with("of=/dev/") && !is_among(&arg.text[8..], "null stdout stderr")
        }),
        "dropdb" | "shred" | "wipefs" => true,
        "docker" | "podman" | "docker-compose" => {
            follows(&["system volume", "prune"])
                || follows(&["volume", "rm"])
                || follows(&["down", "-v --volumes"])
        }
        "kubectl" => follows(&["delete"]),
        "helm" => follows(&["uninstall"]),
        "terraform" | "tofu" | "pulumi" | "cdk" => {
            follows(&["destroy"]) || follows(&["apply", "-destroy"])
        }
        "aws" => follows(&["s3", "rb"]) || follows(&["s3", "rm", "--recursive"]),
        "gh" => follows(&["repo release", "delete"]),
        "prisma" | "supabase" => follows(&["migrate db", "reset --force-reset"]),
        "rails" | "rake" => follows(&["db:drop db:reset"]),
        name => name.starts_with("mkfs"),
    };
    (destroys && !call.mentions("--help --dry-run --dryrun --dry-run=client --dry-run=server"))
        .then(|| spelled(call))
}

fn git(call: &Call) -> bool {
    let (global, rest) = Options::leading(call.args, "C c git-dir work-tree");
    let Some((command, args)) = rest.split_first() else { return false };
    let options = || Options::parse(args, "");
    let has_all = || args.iter().any(|arg| is_among(&arg.text, ". ./ :/"));
    let destroys = match &*command.text {
        "reset" => options().has("hard"),
        "clean" => options().has("f force") && !options().has("n dry-run"),
        "checkout" => has_all() || options().has("f force"),
        "restore" => has_all() && (!options().has("S staged") || options().has("W worktree")),
        "switch" => options().has("f force discard-changes"),
        "push" => {
            let forces = options().has("f force force-with-lease mirror d delete")
                || args.iter().any(|arg| arg.text.starts_with(['+', ':']));
            return forces && !options().has("n dry-run");
        }
        "branch" => options().has("D") || (options().has("d delete") && options().has("f force")),
        "stash" => args.first().is_some_and(|arg| is_among(&arg.text, "drop clear")),
        "filter-branch" | "filter-repo" => true,
        _ => false,
    };
    destroys && is_dear(call, &Arg::literal(global.value("C").unwrap_or("./")))
}

/// A folder that is known, and neither temporary nor made by a tool or by this command line.
fn is_dear(call: &Call, folder: &Arg) -> bool {
    if !is_known(&folder.text) || looks_like_file(&folder.text) {
        return false;
    }
    let Some(path) = Arg::literal(&*folder.text).path(call.cwd()) else { return false };
    let start: &LogPath = call.run.cwd;
    let is_kept = match path.below(start) {
        Some(inside) => !is_disposable(inside),
        None => !is_temporary(path.as_str()) && !is_disposable(path.as_str()),
    };
    is_kept && !call.made.has_folder(&path)
}

fn is_disposable(path: &str) -> bool {
    path.split('/').any(|name| {
        is_among(name, DISPOSABLE) || DISPOSABLE_ENDINGS.iter().any(|end| name.ends_with(end))
    })
}

fn is_temporary(path: &str) -> bool {
    TEMPORARY
        .iter()
        .any(|folder| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')))
}

fn spelled(call: &Call) -> Box<str> {
    let words = call.args.iter().map(|arg| if is_known(&arg.text) { &*arg.text } else { "…" });
    [call.name].into_iter().chain(words).collect::<Vec<_>>().join(" ").into()
}
