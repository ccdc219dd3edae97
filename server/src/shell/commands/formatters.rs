//! Formatters and linters that can fix: an edit of the files that they are given, or else a check.

use super::options::{Options, is_among};
use super::{Call, reach};
use crate::effect::{Deed, Extent};
use crate::shell::arg::{Arg, looks_like_file};
use crate::shell::stage::Check;
use crate::trace::Action;

const VALUED: &str = "c config config-path edition line-length ignore-path parser plugin style \
    ext rule select ignore profile settings-path max-warnings format log-level local";

pub fn format(call: &mut Call) {
    let options = Options::parse(call.args, VALUED);
    let command = options.operands.first().map_or("", |command| &command.text);
    let only_asks = options.has("check check-only diff dry-run lint test list-different");
    let (writes, lints) = match call.name {
        "gofmt" | "goimports" | "gofumpt" | "shfmt" => (call.mentions("-w"), false),
        "prettier" => (options.has("w write"), only_asks || options.has("c l")),
        "autopep8" | "yapf" | "clang-format" | "google-java-format" => {
            (options.has("i in-place replace"), only_asks)
        }
        "eslint" | "stylelint" | "standardrb" => (options.has("fix"), true),
        "rubocop" => (options.has("a A x autocorrect autocorrect-all auto-correct"), true),
        "biome" => (options.has("write fix apply"), command != "format" || !options.has("write")),
        "ruff" if command != "format" => (options.has("fix") && !only_asks, true),
        _ => (!only_asks, only_asks),
    };
    if lints {
        call.checks(Check::Quiet)
    } else {
        call.runs()
    }
    if writes {
        rewrites(call, &options.operands, lints);
    }
}

/// Whether a file needed the change is seldom said, so the edit is a guess.
pub fn rewrites(call: &mut Call, files: &[&Arg], only_fixes: bool) {
    let heard = call.heard();
    let changed_nothing = heard.contains("left unchanged") && !heard.contains("reformatted")
        || heard.contains("No fixes applied")
        || (only_fixes && heard.contains("All checks passed"));
    if !only_fixes {
        call.stage.action = Action::Edit;
    }
    call.stage.weak = true;
    let mut named = files
        .iter()
        .filter(|file| {
            !is_among(&file.text, "fmt format check lint") && !file.text.starts_with('-')
        })
        .peekable();
    let names_all = named.peek().is_some()
        && named.all(|file| looks_like_file(&file.text) && file.path(call.cwd()).is_some());
    // rustfmt goes on into the modules that a file declares.
    if !changed_nothing && (!names_all || matches!(call.name, "rustfmt" | "cargo")) {
        call.stage.reach |= reach::of_formatter(call.name);
    }
    let reports: Vec<_> = heard
        .lines()
        .filter(|line| line.ends_with("(unchanged)") || line.starts_with("reformatted "))
        .take(64)
        .collect();
    for file in files
        .iter()
        .filter(|file| looks_like_file(&file.text) && file.known().is_some() && !changed_nothing)
    {
        let report = reports.iter().find(|line| line.contains(&file.text));
        let others_changed = reports.iter().any(|line| line.starts_with("reformatted "));
        if report.map_or(!others_changed, |line| line.starts_with("reformatted ")) {
            call.edits(file, Deed::Modify(Vec::new()), Extent::Unknown);
        }
    }
}
