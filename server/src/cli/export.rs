//! `nightwalk export`.

use anyhow::Result;
use indicatif::DecimalBytes;

use super::args::ExportArgs;
use super::{output, source};
use crate::export::Export;
use crate::library::Library;
use crate::replay::{Replay, Trust};
use crate::rpc::protocol::{Extras, Manifest, PortionKind, RootState};
use crate::text::counted;

pub fn run(args: ExportArgs) -> Result<()> {
    output::spare_logs(args.file.as_deref())?;
    let trust = Trust { library: &Library::new(args.folders), workspace: vec![] };
    let replay = Replay::open(&source::of_log(&args.log)?, &trust)?;
    if replay.root().state != RootState::Trusted {
        output::tell("The map holds only the touched files. Pass --repo DIR for all of it.");
    }
    let Export { html, manifest } = Export::of(&replay, &trust, args.extras)?;
    let lines = listing(&manifest, args.extras, args.dry_run);
    match args.file.filter(|_| !args.dry_run) {
        Some(file) => {
            lines.iter().for_each(|line| output::tell(line));
            output::write_file(&file, html.as_bytes())
        }
        None => lines.iter().try_for_each(|line| output::write_line(line)),
    }
}

fn listing(manifest: &Manifest, extras: Extras, with_samples: bool) -> Vec<String> {
    let mut lines = vec![format!("The export, of {}, holds:", DecimalBytes(manifest.bytes.into()))];
    for portion in &manifest.portions {
        let (noun, rest) = match portion.kind {
            PortionKind::Paths => ("path", ", of every file on the map"),
            PortionKind::Summaries => ("step", ", in a line each"),
            PortionKind::Findings => ("finding", ""),
            PortionKind::Prompts => ("prompt", ", the title and the agent's words"),
            PortionKind::Diffs => ("diff", ""),
            PortionKind::Outputs => ("output", ", and the whole commands"),
        };
        lines.push(format!("  {}{rest}", counted(portion.count as usize, noun)));
        let samples = portion.samples.iter().filter(|_| with_samples);
        lines.extend(samples.flat_map(|sample| sample.lines()).map(|line| format!("    | {line}")));
    }
    let flags =
        [("--prompts", extras.prompts), ("--diffs", extras.diffs), ("--outputs", extras.outputs)];
    let unset: Vec<_> = flags.iter().filter(|(_, is_set)| !is_set).map(|(flag, _)| *flag).collect();
    if !unset.is_empty() {
        lines.push(format!("Left out unless you ask: {}.", unset.join(", ")));
    }
    let places = |count: u32| counted(count as usize, "place");
    let (secrets, names) = (places(manifest.secrets), places(manifest.names));
    lines.push(format!("Masked: secrets in {secrets}, and a home folder's name in {names}."));
    if manifest.withheld > 0 {
        let steps = counted(manifest.withheld as usize, "step");
        lines.push(format!("Withheld: the texts of {steps} that touched a secret file."));
    }
    lines
}
