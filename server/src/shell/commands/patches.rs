//! Programs that apply a patch.

use super::Call;
use super::options::Options;
use crate::clue::{Fact, Reach};
use crate::effect::{Deed, Extent};
use crate::patch::{self, FilePatch, Operation};
use crate::shell::arg::{Arg, is_known};
use crate::shell::stage::Planned;
use crate::shell::stream::Content;
use crate::trace::Action;

pub fn apply_patch(call: &mut Call) {
    let text =
        call.args.first().map(|patch| patch.text.as_str().into()).or_else(|| call.take_text(None));
    call.stage.failure_signs =
        &["verification failed", "Invalid patch", "Failed to find", "Failed to read file"];
    apply(call, &patch::envelope::parse(&text.unwrap_or_default()));
}

pub fn patch(call: &mut Call) {
    let options = Options::parse(call.args, "p i d o F r z B strip input directory output");
    let source = options
        .value("i input")
        .map(Arg::literal)
        .or_else(|| options.operands.get(1).copied().cloned());
    let text = call.take_text(source.as_ref());
    if options.has("dry-run C check o output") {
        return call.runs();
    }
    if let Some(folder) = options.value("d directory") {
        call.enter(folder);
    }
    call.stage.failure_signs = &[
        "FAILED",
        "can't find file to patch",
        "malformed patch",
        "previously applied",
        "hunks failed",
    ];
    let mut patches = unified(&text.unwrap_or_default(), options.has("R reverse"));
    // What it says outranks the names in the patch, which its options and the disk both change.
    let said = call
        .heard()
        .lines()
        .filter_map(|line| Some(line.strip_prefix("patching file ")?.trim_matches('\'')));
    let said: Vec<_> = said.collect();
    if let (Some(file), [only]) = (options.operands.first(), &mut patches[..]) {
        only.path.clone_from(&file.text);
    } else if patches.is_empty() {
        patches = said.iter().map(|file| FilePatch::new(file, Operation::Update)).collect();
    } else if said.len() == patches.len() {
        let named = patches
            .iter_mut()
            .zip(said)
            .filter(|(patch, _)| !matches!(patch.operation, Operation::MoveTo(_)));
        named.for_each(|(patch, file)| patch.path = file.to_owned());
    }
    if call.heard().contains("(offset ") {
        patches.iter_mut().for_each(|patch| patch.hunks.clear());
    }
    apply(call, &patches);
}

pub fn git_apply(call: &mut Call) {
    let options = Options::parse(call.args, "p C directory exclude include");
    let text = call.take_text(options.operands.first().copied().filter(|file| file.text != "-"));
    if options.has("check stat numstat summary cached directory exclude include")
        && !options.has("apply")
    {
        return call.runs();
    }
    call.stage.failure_signs = &["patch does not apply", "corrupt patch", "No valid patches"];
    apply(call, &unified(&text.unwrap_or_default(), options.has("R reverse")));
}

fn unified(text: &str, is_reversed: bool) -> Vec<FilePatch> {
    let reverse = |patch: FilePatch| match patch.operation {
        Operation::Add => FilePatch::new(&patch.path, Operation::Delete),
        Operation::MoveTo(new_path) => FilePatch::new(&new_path, Operation::MoveTo(patch.path)),
        Operation::Delete | Operation::Update => FilePatch::new(&patch.path, Operation::Update),
    };
    let patches = patch::unified::parse(text);
    if is_reversed { patches.into_iter().map(reverse).collect() } else { patches }
}

fn apply(call: &mut Call, patches: &[FilePatch]) {
    call.stage.action = Action::Edit;
    call.show(Content::Opaque);
    let is_named = |patch: &FilePatch| is_known(&patch.path) && is_known(patch.new_path());
    if patches.is_empty() || call.cwd.is_none() || !patches.iter().all(is_named) {
        call.stage.reach |= Reach::ANY_FILE;
    }
    let Some(cwd) = call.cwd.clone() else { return };
    for patch in patches.iter().filter(|patch| is_named(patch)) {
        call.stage.operands.push(patch.path.clone());
        for mut effect in patch.effects(&cwd) {
            if effect.deed == Deed::Create && patch.hunks.is_empty() {
                (effect.extent, effect.file_lines) = (Extent::Whole, None);
            }
            let fact = match effect.deed {
                _ if call.run.clues.is_none() => None,
                Deed::Delete => None,
                Deed::Create | Deed::Modify(_) if is_known(&patch.hunks) => {
                    Some(Box::new(patch.fact()))
                }
                _ => Some(Box::new(Fact::Changed(None))),
            };
            call.stage
                .deeds
                .push(Planned { fact, ..Planned::new(effect, vec![patch.path.clone()]) });
        }
    }
}
