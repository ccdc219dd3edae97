//! Git's commands that show, search or change files of the work tree.

use super::options::Options;
use super::{Call, files, patches, reach, search, text};
use crate::clue::{Extract, Fact, Fidelity, Ingredient, Reach};
use crate::effect::{Deed, Extent, Subject};
use crate::shell::arg::{Arg, base_name, looks_like_file};
use crate::shell::lines::{END, Lines};
use crate::shell::stage::Temper;
use crate::shell::stream::{Content, Copying, Excerpt};
use crate::trace::{Action, LineRange};

pub fn git(call: &mut Call) {
    let (options, rest) = Options::leading(call.args, "C c git-dir work-tree");
    options.values("C").for_each(|folder| call.enter(folder));
    let Some((command, args)) = rest.split_first() else { return call.runs() };
    call.args = args;
    call.stage.reach |= reach::of_git(&command.text, call);
    match &*command.text {
        "show" | "cat-file" => show(call),
        "blame" => blame(call),
        "grep" => search::grep(call),
        "ls-files" => list(call),
        "mv" => files::mv(call, args),
        "rm" => files::rm(call),
        "apply" => patches::git_apply(call),
        "checkout" | "restore" => restore(call, command.text == "checkout"),
        "rev-parse" if call.mentions("--show-toplevel") => {
            call.guesses = true;
            text::prints(call, format!("{}\n", call.run.cwd));
        }
        "diff" if call.mentions("--quiet --exit-code") => text::ask(call),
        "add" => call.stage.temper = Temper::Unknown,
        "status" if args.iter().all(|arg| arg.text.starts_with('-')) => {
            reports(call);
            (call.stage.reach, call.stage.probes) = (Reach::STATUS, call.cwd().cloned());
        }
        "log" | "status" | "diff" | "branch" | "switch" | "rev-parse" => reports(call),
        _ => call.runs(),
    }
}

/// Prints something, and fails only with a complaint.
fn reports(call: &mut Call) {
    call.runs();
    call.stage.temper = Temper::Complains;
    let names = call.args.iter().filter(|arg| !arg.text.starts_with('-'));
    call.stage.operands.extend(names.map(|name| name.text.to_string()));
}

fn show(call: &mut Call) {
    for object in Options::parse(call.args, "").operands {
        let path = object
            .text
            .rsplit_once(':')
            .map(|(_, path)| path)
            .filter(|path| looks_like_file(path) || path.contains('/'));
        let Some(path) = path.filter(|path| !path.ends_with('/') && !call.mentions("-e -s -t"))
        else {
            continue;
        };
        // The path is from the repository's root, which lies above a folder that the path repeats.
        let from = match call.cwd() {
            Some(cwd) if !path.starts_with("./") && !path.starts_with("../") => {
                let top = path.split('/').next();
                let start = if cwd.below(call.run.cwd).is_some() { call.run.cwd } else { cwd };
                let mut folders = start.clone().upwards().take(16);
                let repeated =
                    folders.find(|folder| Some(folder.file_name()) == top && folder != start);
                Some(repeated.and_then(|folder| folder.parent()).unwrap_or_else(|| start.clone()))
            }
            cwd => cwd.cloned(),
        };
        let excerpt = Excerpt::of(&Arg::literal(path), from.as_ref())
            .map(|excerpt| Excerpt { past: true, ..excerpt });
        call.stage.operands.push(path.to_owned());
        call.show(excerpt.map_or(Content::Opaque, Content::Excerpt));
    }
    if call.output.is_empty() {
        call.runs();
    } else if matches!(call.args, [only] if only.text.starts_with("HEAD:")) {
        call.copying = Copying::Verbatim;
    }
}

fn blame(call: &mut Call) {
    let options = Options::parse(call.args, "L");
    call.passes(options.operands.last().map(std::slice::from_ref).unwrap_or_default());
    let range = |range: &str| {
        let (first, last) = range.split_once(',').unwrap_or((range, ""));
        let first: u32 = first.parse().ok().filter(|first| *first > 0)?;
        Some(LineRange(
            first,
            match last.strip_prefix('+') {
                Some(count) => (first - 1).checked_add(count.parse().ok()?)?,
                None if last.is_empty() => END,
                None => last.parse().ok()?,
            },
        ))
    };
    if options.has("p porcelain line-porcelain") {
        call.digests();
    } else if options.has("L") {
        let ranges: Option<_> = options.values("L").take(64).map(range).collect();
        call.picks(&ranges.map_or(Lines::Unknown, Lines::of));
    }
}

fn list(call: &mut Call) {
    let options = Options::parse(call.args, "");
    // In a pathspec, `*` crosses folders, and a folder stands for all that is in it.
    let files = |spec: &&Arg| match spec.text.split_once('*') {
        _ if spec.text.starts_with(':') || options.has("o m d s others modified deleted") => {
            Arg::unknown()
        }
        Some(_) if spec.is_glob => (*spec).clone(),
        Some((folder, name))
            if (folder.is_empty() || folder.ends_with('/')) && !name.contains(['*', '/']) =>
        {
            Arg::glob(format!("{folder}**/*{name}"))
        }
        Some(_) => Arg::unknown(),
        None if looks_like_file(&spec.text) => (*spec).clone(),
        None => Arg::glob(format!("{}/**/*", spec.text.trim_end_matches('/'))),
    };
    let files: Vec<_> = options.operands.iter().map(files).collect();
    call.stage.action = Action::Search;
    call.show(Content::Names(if files.is_empty() { vec![Arg::unknown()] } else { files }));
}

fn restore(call: &mut Call, is_checkout: bool) {
    let options = Options::parse(call.args, "b B s source orphan");
    let leaves_files = options.has("b B orphan p patch")
        || (!is_checkout && options.has("S staged") && !options.has("W worktree"));
    // Without `--`, the name of a branch can look like that of a file.
    let is_path = |operand: &Arg| {
        looks_like_file(&operand.text) && !base_name(&operand.text).contains(['~', '^'])
    };
    let paths = match (options.before_dashes, &options.operands[..]) {
        _ if leaves_files => &[],
        (Some(before), all) => &all[before..],
        (None, all) if !is_checkout => all,
        (None, [only])
            if call.heard().contains("Switched to")
                || call.heard().contains("HEAD is now")
                || only.text.ends_with(".x") =>
        {
            &[]
        }
        (None, all @ [first, ..]) if is_path(first) => all,
        (None, [_, rest @ ..]) => rest,
        (None, []) => &[],
    };
    if paths.is_empty() {
        let stays = options.operands.is_empty() || !is_checkout;
        call.stage.reach |= if stays && !options.has("f force p patch") {
            Reach::COMMITTED
        } else {
            Reach::WORK_TREE
        };
        return reports(call);
    }
    let source = options.operands[..options.operands.len() - paths.len()]
        .first()
        .map(|source| &*source.text);
    let is_from_head = source.or(options.value("s source")).is_none_or(|source| source == "HEAD")
        && options.has_only("s source q quiet f force S staged W worktree");
    if !is_from_head {
        call.stage.reach |= Reach::COMMITTED;
    }
    call.stage.action = Action::Edit;
    call.show(Content::Opaque);
    for path in paths {
        // Of a folder or a glob, only the files that had changed are restored, and the log omits which.
        if looks_like_file(&path.text) && !path.text.contains('*') {
            let committed =
                |file| Ingredient::Lines(Extract { is_committed: true, ..Extract::whole(file) });
            call.explained(
                |call| call.edits(path, Deed::Modify(Vec::new()), Extent::Unknown),
                |call| {
                    Some(Fact::Became(
                        vec![committed(path.path(call.cwd()).filter(|_| is_from_head)?)],
                        Fidelity::Exact,
                    ))
                },
            );
            continue;
        }
        call.stage.reach |= Reach::WORK_TREE;
        if let Some(file) = path.path(call.cwd()) {
            call.plans(
                Subject::FirstOf(vec![file]),
                Deed::Modify(Vec::new()),
                Extent::Unknown,
                &[path],
            );
        }
    }
}
