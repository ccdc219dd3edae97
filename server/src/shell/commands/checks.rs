//! Test runners, builders, linters and type checkers.

use super::options::{Options, is_among};
use super::{Call, formatters, tasks};
use crate::shell::arg::looks_like_file;
use crate::shell::stage::Check;

/// Options with which a runner only lists, explains or waits.
const NO_RUN: &str = "--help -h --version --collect-only --co --list --listTests --list-tests \
    -list --watch --showConfig --init --fixtures --markers";

/// A program outside the table: a check by its name and first words, or else unknown.
pub fn by_name(call: &mut Call) {
    let command =
        call.args.iter().find(|arg| !arg.text.starts_with('-')).map_or("", |arg| &arg.text);
    let when = |commands, check| is_among(command, commands).then_some(check);
    let check = match call.name {
        "pytest" | "py.test" | "unittest" | "doctest" | "nose2" | "nosetests" | "tox" | "nox"
        | "behave" | "jest" | "vitest" | "mocha" | "ava" | "tap" | "jasmine" | "karma"
        | "gotestsum" | "ginkgo" | "rspec" | "cucumber" | "phpunit" | "pest" | "paratest"
        | "behat" | "ctest" | "bats" | "prove" => Some(Check::Tests),
        "mypy" | "pyright" | "basedpyright" | "flake8" | "pylint" | "pyflakes" | "pycodestyle"
        | "bandit" | "compileall" | "py_compile" | "tabnanny" | "tsc" | "tsgo" | "vue-tsc"
        | "svelte-check" | "oxlint" | "webpack" | "rollup" | "esbuild" | "tsup" | "staticcheck"
        | "govulncheck" | "phpstan" | "psalm" | "phpcs" | "swiftlint" | "shellcheck"
        | "clang-tidy" | "cppcheck" | "ktlint" | "checkstyle" | "yamllint" | "markdownlint"
        | "actionlint" | "hadolint" | "msbuild" => Some(Check::Quiet),
        "go" if command == "fmt" => {
            call.runs();
            return formatters::rewrites(call, &call.args.iter().collect::<Vec<_>>(), false);
        }
        "go" => when("test", Check::Tests).or(when("build vet", Check::Quiet)),
        "dotnet" if call.mentions("--verify-no-changes") => Some(Check::Quiet),
        "dotnet" | "swift" | "zig" | "meson" | "mix" | "flutter" | "dart" | "ng" | "rails"
        | "artisan" | "manage.py" | "django" | "setup.py" | "playwright" | "react-scripts"
        | "wasm-pack" => {
            when("test", Check::Tests).or(when("build compile analyze lint check", Check::Quiet))
        }
        "vite" | "next" | "nuxt" | "astro" | "ty" | "pyrefly" | "srb" | "steep" => {
            when("build lint check typecheck tc", Check::Quiet)
        }
        "golangci-lint" | "pre-commit" | "cypress" => when("run", Check::Quiet),
        "cmake" => call.mentions("--build").then_some(Check::Loud),
        "xcodebuild" => call.mentions("build test").then_some(Check::Loud),
        script if looks_like_file(script) && tasks::script_checks(script) => Some(Check::Task),
        _ => return call.is_unknown(),
    };
    run(call, check);
}

pub fn cargo(call: &mut Call) {
    let options = Options::parse(call.args, "Z C config color manifest-path p package edition");
    let mut words = options
        .operands
        .iter()
        .map(|word| word.text.as_str())
        .filter(|word| !word.starts_with('+'));
    match words.next().unwrap_or_default() {
        "test" | "t" if options.has("no-run") => run(call, Some(Check::Quiet)),
        "nextest" | "insta" | "miri" => {
            run(call, call.mentions("run test").then_some(Check::Tests))
        }
        "test" | "t" | "llvm-cov" | "tarpaulin" => run(call, Some(Check::Tests)),
        "build" | "b" | "check" | "c" | "clippy" | "doc" => run(call, Some(Check::Quiet)),
        "fmt" if call.mentions("--check") => run(call, Some(Check::Quiet)),
        "fmt" => {
            call.runs();
            formatters::rewrites(call, &options.operands, false);
        }
        _ => call.runs(),
    }
}

pub fn compiler(call: &mut Call) {
    let compiles =
        call.args.iter().any(|arg| looks_like_file(&arg.text)) && !call.mentions("-E -M -MM");
    run(call, compiles.then_some(Check::Quiet));
}

pub fn run(call: &mut Call, check: Option<Check>) {
    match check {
        _ if call.mentions(NO_RUN) => call.runs(),
        Some(check) => call.checks(check),
        None => call.runs_anything(),
    }
}
