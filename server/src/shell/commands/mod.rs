//! What programs do: one file for each family, and one table that finds a program's family.

mod awk;
mod call;
mod checks;
mod destructive;
mod files;
mod formatters;
mod git;
mod inline;
mod interpreters;
mod listing;
mod options;
mod patches;
mod powershell;
mod reach;
mod readers;
mod search;
mod sed;
mod tasks;
mod text;
mod wrappers;

pub use self::call::{Call, Delegate};
use super::Dialect;

type Family = fn(&mut Call);

/// Fills in what the call does.
pub fn describe(call: &mut Call) {
    call.stage.destructive = destructive::words(call);
    if call.dialect == Dialect::PowerShell
        && let Some((cmdlet, family)) = powershell::cmdlet(call.name)
    {
        cmdlet.clone_into(&mut call.stage.program);
        return family(call);
    }
    match family(call.name) {
        Some(_)
            if call.args.len() < 3 && call.name != "echo" && call.mentions("--help --version") =>
        {
            return call.runs();
        }
        Some(family) => family(call),
        None => checks::by_name(call),
    }
    reach::refine(call);
}

fn family(program: &str) -> Option<Family> {
    Some(match program {
        "cat" => readers::cat,
        "nl" => readers::nl,
        "head" | "tail" | "ghead" | "gtail" => readers::head_or_tail,
        "less" | "more" => readers::pager,
        "bat" | "batcat" => readers::bat,
        "cut" | "tr" | "column" | "paste" | "fold" | "fmt" | "expand" | "rev" | "iconv" => {
            readers::reshape
        }
        "sort" | "uniq" | "tac" | "shuf" => readers::reorder,
        "jq" | "yq" | "xxd" | "od" | "hexdump" | "strings" => readers::query,
        "wc" => readers::wc,
        "sed" | "gsed" => sed::sed,
        "awk" | "gawk" | "mawk" => awk::awk,

        "grep" | "egrep" | "fgrep" | "ggrep" | "ugrep" | "rg" | "ag" | "ack" => search::grep,
        "ls" | "tree" | "eza" => listing::ls,
        "find" => listing::find,
        "fd" | "fdfind" => listing::fd,

        "cp" | "install" | "ln" => |call| files::copy(call, call.args),
        "mv" => |call| files::mv(call, call.args),
        "rm" | "unlink" | "trash" => files::rm,
        "touch" => files::touch,
        "mkdir" => files::mkdir,
        "tee" | "sponge" => files::tee,
        "truncate" | "dos2unix" | "unix2dos" | "ed" | "ex" | "sd" => files::rewrite,
        "curl" | "wget" | "dd" => files::download,
        "chmod" | "chown" | "rmdir" => files::leave_text_alone,
        "apply_patch" | "applypatch" => patches::apply_patch,
        "patch" => patches::patch,
        "git" => git::git,
        "rustfmt" | "gofmt" | "goimports" | "gofumpt" | "prettier" | "black" | "isort"
        | "autopep8" | "yapf" | "clang-format" | "shfmt" | "swiftformat" | "stylua" | "taplo"
        | "ruff" | "biome" | "eslint" | "stylelint" | "rubocop" | "standardrb" | "php-cs-fixer"
        | "phpcbf" | "pint" | "google-java-format" => formatters::format,

        "node" | "tsx" | "ts-node" => interpreters::node,
        "perl" | "ruby" => interpreters::perl_or_ruby,
        "php" => interpreters::php,
        "py" | "pypy3" | "coverage" => interpreters::python,
        _ if program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') == "python" => {
            interpreters::python
        }

        "cargo" | "cross" => checks::cargo,
        "cc" | "gcc" | "g++" | "c++" | "clang" | "clang++" | "rustc" | "javac" | "swiftc"
        | "kotlinc" => checks::compiler,
        "npm" | "pnpm" | "yarn" | "bun" | "deno" | "composer" => tasks::package_manager,
        "uv" | "poetry" | "pipenv" | "pdm" | "hatch" | "rye" | "pixi" | "pipx" | "conda"
        | "bundle" | "mise" => tasks::environment,
        "make" | "gmake" | "just" | "task" | "rake" | "ninja" | "mvn" | "mvnw" | "gradle"
        | "gradlew" | "sbt" | "ant" | "turbo" | "nx" | "bazel" => tasks::runner,

        "bash" | "sh" | "zsh" | "dash" | "ksh" => wrappers::shell,
        "powershell" | "pwsh" | "cmd" => wrappers::windows_shell,
        "env" | "timeout" | "gtimeout" | "time" | "sudo" | "doas" | "nice" | "ionice" | "nohup"
        | "stdbuf" | "command" | "builtin" | "exec" | "setsid" | "flock" | "taskset"
        | "xvfb-run" | "cross-env" | "dotenv" | "caffeinate" | "unbuffer" | "xcrun"
        | "corepack" | "c8" | "nyc" => wrappers::prefix,
        "npx" | "bunx" | "pnpx" | "uvx" => |call| wrappers::launch(call, call.args),
        "xargs" => wrappers::xargs,

        "echo" => text::echo,
        "printf" => text::printf,
        "pwd" => text::pwd,
        "basename" | "dirname" => text::path_part,
        "true" | ":" | "trap" | "shopt" | "umask" => text::succeed,
        "false" => text::fail,
        "test" | "[" => text::test,
        "which" | "type" | "hash" | "cmp" | "diff" | "pgrep" => text::ask,
        "sleep" | "wait" | "source" | "." => {
            |call| call.stage.temper = super::stage::Temper::Unknown
        }
        "date" | "seq" | "stat" | "file" | "du" | "df" | "ps" | "kill" | "pkill" | "lsof"
        | "whoami" | "id" | "uname" | "hostname" | "printenv" | "mktemp" | "realpath"
        | "readlink" | "comm" | "md5" | "md5sum" | "shasum" | "sha256sum" | "base64" | "nproc"
        | "gh" | "open" | "yes" => |call| call.runs(),
        _ => return None,
    })
}
