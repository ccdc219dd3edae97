//! Programs that make, copy, move and remove files.

use super::Call;
use super::options::Options;
use crate::clue::Fact;
use crate::effect::{Deed, Extent, Subject};
use crate::log_path::LogPath;
use crate::shell::arg::{Arg, base_name, looks_like_file};
use crate::shell::stream::{Content, Copying, fact_of, text_of};
use crate::trace::Action;

pub fn copy(call: &mut Call, args: &[Arg]) {
    let mut options = Options::parse(args, "t m o g S target-directory");
    if call.name == "install" && options.has("d") {
        return;
    }
    let deed = if options.has("n no-clobber") { Deed::Ensure } else { Deed::Write };
    let may_be_folder = options.has("r R a recursive archive");
    let is_plain_copy = call.name != "ln"
        && options.has_only("f p v a r R t T m D force preserve recursive verbose");
    if call.name == "ln" || options.has("l s link symbolic-link") && call.name == "cp" {
        expose_linked(call, &options);
    }
    for (source, target, named) in destinations(call, &mut options) {
        let subject = match (target, source.path(call.cwd())) {
            (Subject::File(copy), Some(original))
                if may_be_folder && !looks_like_file(&source.text) =>
            {
                Subject::CopyOf { original, copy }
            }
            (target, _) => target,
        };
        call.explained(
            |call| call.plans(subject, deed.clone(), Extent::Whole, &[source, &named]),
            |call| match source.path(call.cwd()) {
                _ if options.has("n no-clobber i interactive u update") => {
                    Some(Fact::MayHaveChanged)
                }
                original => original.filter(|_| is_plain_copy).map(Fact::copy_of),
            },
        );
    }
    shows_if_verbose(call, &options);
}

/// A write to either name of a link changes both. A symbolic one counts from the link's own folder.
fn expose_linked(call: &mut Call, options: &Options) {
    let link = options.operands.last().and_then(|link| link.path(call.cwd()));
    let folders = [call.cwd().cloned(), link.as_ref().and_then(LogPath::parent), link];
    let (link, originals) = options.operands.split_last().unzip();
    let originals = originals.into_iter().flatten().filter(|original| original.text != ".");
    let named = originals.flat_map(|original| {
        folders.iter().filter_map(|folder| match original.subject(folder.as_ref())? {
            Subject::File(path) => Some(Subject::FileOrFolder(path)),
            glob => Some(glob),
        })
    });
    let link = link.filter(|link| !link.text.ends_with(['.', '/']));
    let link = link.and_then(|link| link.path(call.cwd())).map(Subject::FileOrFolder);
    call.stage.suspects.extend(named.chain(link));
    call.stage.exposes = true;
}

pub fn mv(call: &mut Call, args: &[Arg]) {
    let mut options = Options::parse(args, "t S target-directory");
    if call.name == "git" && options.has("n dry-run") {
        return call.runs();
    }
    call.stage.weak |= options.has("n no-clobber i interactive u update k");
    for (source, target, named) in destinations(call, &mut options) {
        let operands = [source, &named];
        match (source.subject(call.cwd()), target) {
            (Some(Subject::File(from)), Subject::File(to)) => {
                let subject = if looks_like_file(&source.text) {
                    Subject::File
                } else {
                    Subject::FileOrFolder
                };
                call.plans(subject(from.clone()), Deed::Delete, Extent::Whole, &operands);
                call.plans(
                    subject(to),
                    Deed::Rename { from, splices: Vec::new() },
                    Extent::Unknown,
                    &operands,
                );
            }
            (from, to) => {
                call.plans(to, Deed::Write, Extent::Whole, &operands);
                if from.is_none() {
                    call.writes_somewhere(source);
                }
                from.into_iter()
                    .for_each(|from| call.plans(from, Deed::Delete, Extent::Whole, &operands));
            }
        }
    }
    shows_if_verbose(call, &options);
}

/// Each source, the place where it ends up, and the argument that names that place.
fn destinations<'a>(call: &mut Call, options: &mut Options<'a>) -> Vec<(&'a Arg, Subject, Arg)> {
    call.stage.operands.extend(options.operands.iter().map(|operand| operand.text.clone()));
    let folder =
        options.value("t target-directory").map(|folder| Arg::literal(format!("{folder}/")));
    let Some(named) = folder.or_else(|| options.operands.pop().cloned()) else { return Vec::new() };
    let Some(path) = named.path(call.cwd()) else {
        call.stage.action = Action::Edit;
        call.writes_somewhere(&named);
        return Vec::new();
    };
    let is_sure_folder = options.operands.len() > 1
        || named.text.ends_with(['/', '\\'])
        || matches!(base_name(&named.text), "." | ".." | "~")
        || matches!(path.as_str(), "/tmp" | "/var/tmp")
        || call.made.has_folder(&path);
    let has_unknown = options.operands.iter().any(|source| source.subject(call.cwd()).is_none());
    if has_unknown || !(is_sure_folder || looks_like_file(&named.text)) {
        call.stage.suspects.push(Subject::FileOrFolder(path.clone()));
    }
    let mut found = Vec::new();
    for &source in &options.operands {
        let name = base_name(&source.text);
        let stem = |name| str::split(name, '.').next();
        let seems_folder = looks_like_file(name)
            && !looks_like_file(&named.text)
            && stem(name) != stem(path.file_name());
        let target = if options.has("T no-target-directory")
            || !(is_sure_folder || seems_folder || source.is_glob)
        {
            Some(Subject::File(path.clone()))
        } else if source.is_glob {
            let copies = |originals| Subject::CopiesIn { originals, folder: path.clone() };
            source.subject(call.cwd()).map(Box::new).map(copies)
        } else {
            call.stage.weak |= !is_sure_folder;
            Arg::literal(name).subject(Some(&path))
        };
        found.extend(target.map(|target| (source, target, named.clone())));
    }
    found
}

pub fn rm(call: &mut Call) {
    let options = Options::parse(call.args, "");
    let is_git = call.name == "git";
    if is_git && options.has("cached n dry-run") {
        return call.runs();
    }
    call.stage.weak |= options.has("i interactive");
    let passes_over_missing =
        if is_git { options.has("ignore-unmatch") } else { options.has("f force") };
    remove(call, &options.operands, options.has("r R recursive"), passes_over_missing);
    if is_git && !options.has("q quiet") {
        call.show(Content::Opaque);
    }
    shows_if_verbose(call, &options);
}

pub fn remove(call: &mut Call, files: &[&Arg], is_recursive: bool, passes_over_missing: bool) {
    for &file in files {
        call.stage.operands.push(file.text.clone());
        let subject = match file.subject(call.cwd()) {
            Some(Subject::File(path)) if is_recursive && !looks_like_file(&file.text) => {
                Subject::FileOrFolder(path)
            }
            Some(Subject::File(path)) if passes_over_missing => Subject::FirstOf(vec![path]),
            Some(subject) => subject,
            None => {
                call.writes_somewhere(file);
                continue;
            }
        };
        call.plans(subject, Deed::Delete, Extent::Whole, &[file]);
    }
}

pub fn touch(call: &mut Call) {
    let options = Options::parse(call.args, "d t r date reference");
    // A glob matches only files that exist, and their text stays as it is.
    for file in options.operands.iter().filter(|file| !file.is_glob && !options.has("c no-create"))
    {
        call.edits(file, Deed::Ensure, Extent::Whole);
    }
}

pub fn mkdir(call: &mut Call) {
    for folder in Options::parse(call.args, "m mode").operands {
        call.stage.operands.push(folder.text.clone());
        if let Some(folder) = folder.path(call.cwd()) {
            call.made.add_folder(folder);
        }
    }
}

pub fn tee(call: &mut Call) {
    let options = Options::parse(call.args, "");
    let appends = options.has("a append");
    for file in &options.operands {
        call.explained(
            |call| {
                call.edits(file, Deed::Write, if appends { Extent::Unknown } else { Extent::Whole })
            },
            |call| {
                fact_of(&call.input, file.path(call.cwd()).as_ref(), appends)
                    .filter(|_| !call.input.is_empty())
            },
        );
        if let Some(file) = file.path(call.cwd()) {
            call.made.set_text(file, text_of(&call.input).filter(|_| !appends));
        }
    }
    if call.name == "sponge" && !options.operands.is_empty() {
        call.input.clear();
    }
    call.passes(&[]);
    call.copying = Copying::Verbatim;
}

/// Changes the files that it is given.
pub fn rewrite(call: &mut Call) {
    let options =
        Options::parse(call.args, if call.name == "truncate" { "s r size" } else { "c f" });
    let files = match call.name {
        "sd" if options.has("p preview") => &[],
        "sd" => options.operands.get(2..).unwrap_or_default(),
        "ed" | "ex" => {
            let script = text_of(&call.input).unwrap_or_default();
            let mut commands =
                script.lines().chain(call.args.iter().map(|arg| arg.text.trim_start_matches('+')));
            if commands.any(|command| matches!(command, "w" | "wq" | "x")) {
                &options.operands[..]
            } else {
                &[]
            }
        }
        _ => &options.operands,
    };
    for file in files.iter().filter(|file| !file.text.starts_with('+')) {
        call.edits(file, Deed::Modify(Vec::new()), Extent::Unknown);
    }
    if call.name != "truncate" {
        call.digests();
    }
}

pub fn download(call: &mut Call) {
    let file = match call.name {
        "curl" => Options::parse(call.args, "o output H d X w u A e F m").value("o output"),
        "wget" => Options::parse(call.args, "O output-document").value("O output-document"),
        _ => call.args.iter().find_map(|arg| arg.text.strip_prefix("of=")),
    };
    call.runs();
    if let Some(file) = file {
        call.edits(&Arg::literal(file), Deed::Write, Extent::Whole);
    }
}

pub fn leave_text_alone(call: &mut Call) {
    call.stage.operands.extend(call.args.iter().map(|arg| arg.text.clone()));
}

fn shows_if_verbose(call: &mut Call, options: &Options) {
    if options.has("v verbose") {
        call.show(Content::Opaque);
    }
}
