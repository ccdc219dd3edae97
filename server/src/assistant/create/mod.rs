//! What a create button does: a new file, from the reply or a template, and the lines that wire it in.

mod apply;
mod draft;
mod templates;
mod wiring;

pub use apply::Applied;
pub use templates::template_names;

use anyhow::{Context, Result, anyhow, ensure};

use super::Sight;
use super::reply::{self, Targets};
use crate::confine::vacancy_inside;
use crate::role::Role;
use crate::rpc::protocol::{CreationPlan, FileSource, PlannedFile, WantedFile};
pub use draft::Draft;

const LONGEST_CHAIN: usize = 50;
const FROM_REPLY: &str = "reply";

/// Nothing is written.
pub fn plan<'a>(
    sight: &'a Sight,
    answer: &str,
    wanted: &[WantedFile],
) -> Result<(CreationPlan, Draft<'a>)> {
    ensure!(
        (1..=LONGEST_CHAIN).contains(&wanted.len()),
        "Create from 1 to {LONGEST_CHAIN} files at once."
    );
    let root = sight.trusted_root()?;
    let blocks = reply::parse(answer, &Targets::new(sight));
    let mut draft = Draft::new(root, sight.project(root).clone());
    for WantedFile { path, .. } in wanted {
        vacancy_inside(root, path).map_err(|refusal| anyhow!("{path} {refusal}."))?;
        ensure!(!draft.is_new(path), "{path} is asked for twice.");
        draft.create(path, String::new())?;
    }
    // Every text is there before any wiring, which reads them and may add to them.
    let mut files = vec![];
    for WantedFile { path, source } in wanted {
        let from_reply = reply::code_for(&blocks, path).map(|code| {
            (
                FileSource { id: FROM_REPLY.into(), label: "The code in the answer".into() },
                code.to_owned(),
            )
        });
        let sources: Vec<_> = (from_reply.into_iter().map(|(source, code)| (source, Ok(code))))
            .chain(templates::filled(&draft, path))
            .collect();
        let chosen = sources.iter().find(|(own, _)| source.as_ref().is_none_or(|id| *id == own.id));
        let (FileSource { id, .. }, text) = chosen.context("That template is no longer there.")?;
        draft.create(path, text.clone().map_err(|refusal| anyhow!(refusal))?)?;
        let source = id.clone();
        let sources = sources.into_iter().map(|(source, _)| source).collect();
        files.push(PlannedFile { path: path.clone(), source, sources, related: vec![] });
    }
    // Tests come last, when what they use is declared.
    let mut in_order: Vec<_> = files.iter_mut().collect();
    in_order.sort_by_key(|file| Role::of(&file.path) == Role::Test);
    for file in in_order {
        let hosts = wiring::wire(&mut draft, &file.path)?;
        let tested =
            (Role::of(&file.path) == Role::Test).then(|| draft.project.tested_by(&file.path));
        file.related = draft.project.imports(&file.path, &draft.text(&file.path)?);
        file.related.extend(hosts.into_iter().chain(tested.flatten().map(str::to_owned)));
        file.related.sort_unstable();
        file.related.dedup();
    }
    Ok((CreationPlan { files, edits: draft.edits() }, draft))
}
