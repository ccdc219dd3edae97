//! Task runners and package managers. What a task runs is not in the log, so its name decides.

use super::options::{Options, is_among};
use super::{Call, checks, interpreters, wrappers};
use crate::shell::arg::looks_like_file;
use crate::shell::stage::Check;

const TESTS: &str = "test tests spec specs e2e unit unittest pytest vitest jest rspec coverage";
const OTHER_CHECKS: &str = "check checks lint build compile typecheck types tsc vet clippy \
    verify validate ci mypy eslint rubocop phpstan analyse assemble";
/// With one of these in its name, a task does something else to tests or builds.
const CHORES: &str = "clean watch dev serve start install deps setup fix update generate gen \
    data fixtures list help docker deploy";

pub fn package_manager(call: &mut Call) {
    let (options, rest) = Options::leading(call.args, "C w F prefix dir cwd filter workspace");
    if let Some(folder) = options.value("C prefix dir cwd") {
        call.enter(folder);
    }
    let rest = match rest {
        [command, _, rest @ ..] if command.text == "workspace" => rest,
        rest => rest,
    };
    let Some((command, args)) = rest.split_first() else {
        return if call.name == "bun" { interpreters::node(call) } else { call.runs() };
    };
    let task = match (call.name, &*command.text) {
        (_, "exec" | "dlx" | "x") => return wrappers::launch(call, args),
        ("bun" | "deno", "test") => return checks::run(call, Some(Check::Tests)),
        (_, "run" | "run-script" | "task") => Options::leading(args, "w filter workspace prefix")
            .1
            .first()
            .map_or("", |task| &task.text),
        ("npm", "t" | "test") => "test",
        ("npm", _) | ("composer", "validate") => "",
        ("bun", _) if options.has("e eval") => return interpreters::node(call),
        ("pnpm" | "yarn", tool)
            if is_among(tool, "prettier biome playwright vite next mocha turbo nx") =>
        {
            return call.hands_to(rest);
        }
        (_, task) => task,
    };
    let is_check = if task.contains('.') && looks_like_file(task) {
        script_checks(task)
    } else {
        names_check(task)
    };
    checks::run(call, is_check.then_some(Check::Task));
}

/// `uv run`, `bundle exec` and their kin.
pub fn environment(call: &mut Call) {
    match Options::leading(call.args, "C directory project").1 {
        [command, task, ..] if call.name == "mise" && matches!(&*command.text, "run" | "r") => {
            checks::run(call, names_check(&task.text).then_some(Check::Loud));
        }
        [command, args @ ..] if call.name == "mise" && matches!(&*command.text, "exec" | "x") => {
            call.hands_to(args.splitn(2, |arg| arg.text == "--").nth(1).unwrap_or_default());
        }
        [command, task]
            if command.text == "run" && is_among(&task.text, "test lint check typecheck build") =>
        {
            call.checks(Check::Task)
        }
        [command, args @ ..] if matches!(&*command.text, "run" | "exec") => {
            wrappers::launch(call, args)
        }
        [command, ..] => checks::run(call, names_check(&command.text).then_some(Check::Task)),
        [] => call.runs(),
    }
}

pub fn runner(call: &mut Call) {
    let options = Options::parse(call.args, "C f I x file directory tests filter");
    let is_task = |word: &&str| !word.contains('=') && word.parse::<u32>().is_err();
    // Maven's `-Dname=value` and `-pl` are no bundles of letters, so only make's are asked for.
    let is_make = call.name.ends_with("make");
    let tasks: Vec<_> =
        options.operands.iter().map(|task| task.text.as_str()).filter(is_task).collect();
    let builds_by_default = is_make || matches!(call.name, "ninja" | "rake" | "ant");
    let is_check = |task: &&str| {
        names_check(task)
            || *task == "all"
            || (call.name.starts_with("mvn") && matches!(*task, "package" | "install"))
    };
    let only_shows = is_make && options.has("n q p dry-run just-print");
    let checks = if tasks.is_empty() { builds_by_default } else { tasks.iter().any(is_check) };
    checks::run(call, (checks && !only_shows).then_some(Check::Loud));
}

/// `test`, `lint:css`, `type-check`, `compileJava`
fn names_check(task: &str) -> bool {
    let spaced: String = task
        .chars()
        .take(128)
        .flat_map(|c| [c.is_uppercase().then_some(' '), Some(c.to_ascii_lowercase())])
        .flatten()
        .collect();
    let has =
        |words| spaced.split(|c: char| !c.is_alphanumeric()).any(|word| is_among(word, words));
    (has(TESTS) || has(OTHER_CHECKS)) && !has(CHORES)
}

/// `run_tests.sh`, `test_prices.py`, `api.test.js` or `lint.sh`, but not `check_data.py`.
pub fn script_checks(name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let has = |words| stem.split(['_', '-', '.']).any(|word| is_among(word, words));
    (has("test tests runtests spec") && !has(CHORES))
        || (name.ends_with(".sh") && is_among(stem, OTHER_CHECKS))
}
