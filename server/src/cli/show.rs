//! `nightwalk show`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::args::ShowArgs;
use super::{output, source};
use crate::history::{Reliance, Standing};
use crate::library::Library;
use crate::log_path::LogPath;
use crate::replay::{Replay, Trust};

/// It ran, and the answer is no.
const NOT_KNOWN: u8 = 3;

pub fn run(args: ShowArgs) -> Result<ExitCode> {
    let trust = Trust { library: &Library::new(args.folders), workspace: vec![] };
    let replay = Replay::open(&source::of_log(&args.log)?, &trust)?;
    let path = from_root(&args.path, &replay);
    let shown = replay.past(&trust)?.text_after(&path, args.at)?;
    let Standing { reliance, reason, absent } = shown.standing;
    let (reason, when) = (
        reason.unwrap_or_default(),
        args.at.map_or("at the end".to_owned(), |step| format!("after step {step}")),
    );
    let refusal = match (reliance, absent) {
        (Reliance::Certain, false) => None,
        (Reliance::Certain, true) => Some(format!("{path} did not exist {when}.")),
        (_, true) => Some(format!("{path} probably did not exist {when}. {reason}")),
        (Reliance::Reconstructed, _) if args.guess => {
            output::complain(&format!("This is a reconstruction, and may be wrong. {reason}"));
            None
        }
        (Reliance::Reconstructed, _) => Some(format!(
            "The text of {path} {when} is not certain. {reason} --guess prints a reconstruction."
        )),
        _ => Some(format!("The text of {path} {when} is not known. {reason}")),
    };
    match refusal {
        Some(refusal) => output::complain(&refusal),
        None => return output::write_file_text(&shown.text).map(|()| ExitCode::SUCCESS),
    }
    Ok(ExitCode::from(NOT_KNOWN))
}

/// A full path may start with the root as it is now, or as the log has it.
fn from_root(path: &Path, replay: &Replay) -> String {
    let spelled = LogPath::new(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
    let roots = [replay.root().path, replay.trace().and_then(|trace| trace.root.clone())];
    let below = roots
        .into_iter()
        .flatten()
        .find_map(|root| Some(spelled.below(&LogPath::new(&root))?.to_owned()));
    below.unwrap_or_else(|| spelled.to_string())
}
