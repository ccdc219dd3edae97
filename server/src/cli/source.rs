//! The replay that a verb's arguments name.

use std::path::{self, Path};

use anyhow::{Context, Result};

use super::args::LogArgs;
use crate::replay::existing_folder;
use crate::rpc::protocol::ReplaySource;

pub fn of_log(args: &LogArgs) -> Result<ReplaySource> {
    let repo = args.repo.as_deref().map(|repo| spell(&existing_folder(repo)?)).transpose()?;
    let path = spell(&path::absolute(&args.log)?)?;
    Ok(ReplaySource::Log { path, session: args.session.clone(), repo })
}

pub fn of_map(repo: &Path) -> Result<ReplaySource> {
    Ok(ReplaySource::Map { repo: spell(&existing_folder(repo)?)? })
}

fn spell(path: &Path) -> Result<String> {
    let text = path.to_str().map(str::to_owned);
    text.with_context(|| format!("The name of {} is not valid Unicode.", path.display()))
}
