//! Tells the user what an export holds.

use super::disguise::{Disguise, USER};
use crate::repo_path::join;
use crate::rpc::protocol::{ExportedReplay, Manifest, Portion, PortionKind};
use crate::secrets::{MASK, handles_secret_file};
use crate::text::shortened;
use crate::trace::Trace;

const MOST_SAMPLES: usize = 20;
const LONGEST_SAMPLE: usize = 400;

/// `json` is `contents` in its disguise.
pub fn of(
    contents: &ExportedReplay,
    trace: &Trace,
    disguise: &Disguise,
    json: &str,
    bytes: usize,
) -> Manifest {
    let portion = |kind, texts: Vec<&str>| Portion {
        kind,
        count: texts.len() as u32,
        samples: texts
            .iter()
            .take(MOST_SAMPLES)
            .map(|text| shortened(disguise.text(text), LONGEST_SAMPLE))
            .collect(),
    };
    let ExportedReplay { extras, header, review, prompts, .. } = contents;
    let paths = paths(contents);
    let summaries = contents.steps.iter().flat_map(|page| &page.steps).map(|step| &*step.summary);
    let details = contents.details.iter().map(|step| &step.detail);
    let of_steps = details.clone().flat_map(|detail| &detail.diffs).map(|diff| &*diff.hunks);
    let diffs = of_steps.chain(contents.diffs.iter().map(|file| &*file.diff.hunks));
    let outputs = details.filter_map(|detail| detail.output.as_deref());
    let portions = [
        (true, PortionKind::Paths, paths.iter().map(String::as_str).collect()),
        (true, PortionKind::Summaries, summaries.collect()),
        (true, PortionKind::Findings, review.findings.iter().map(|one| &*one.message).collect()),
        (
            extras.prompts,
            PortionKind::Prompts,
            prompts.iter().map(|one| &*one.prompt.text).collect(),
        ),
        (extras.diffs, PortionKind::Diffs, diffs.filter(|hunks| !hunks.is_empty()).collect()),
        (extras.outputs, PortionKind::Outputs, outputs.filter(|text| !text.is_empty()).collect()),
    ];
    let held = portions.into_iter().filter(|(is_held, ..)| *is_held);
    let withheld = trace.steps().into_iter().filter(|step| handles_secret_file(step.event));
    Manifest {
        name: file_name(&disguise.text(&header.root.name)),
        bytes: bytes as u32,
        portions: held.map(|(_, kind, texts)| portion(kind, texts)).collect(),
        secrets: json.matches(MASK).count() as u32,
        names: json.matches(USER).count() as u32,
        withheld: if extras.diffs || extras.outputs { withheld.count() as u32 } else { 0 },
    }
}

fn paths(contents: &ExportedReplay) -> Vec<String> {
    let folders: Vec<_> = contents.dirs.iter().flat_map(|page| &page.path).collect();
    let files = contents.lots.iter().flat_map(|page| page.dir.iter().zip(&page.name));
    files.map(|(folder, name)| join(folders[*folder as usize], name)).collect()
}

fn file_name(repository: &str) -> String {
    let words = repository.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    ["nightwalk"].into_iter().chain(words).collect::<Vec<_>>().join("-") + ".html"
}
