//! A replay as one HTML file, for someone who has neither the log nor the repository.
//!
//! `contents` chooses what goes in. All of it then passes through `disguise`, so a field that is
//! added anywhere is masked without being named here.

mod contents;
mod disguise;
mod manifest;
mod page;
mod room;
mod texts;

use anyhow::{Context, Result};

use crate::replay::{Replay, Trust};
use crate::rpc::protocol::{Extras, Manifest};
use disguise::Disguise;

pub struct Export {
    pub html: String,
    pub manifest: Manifest,
}

impl Export {
    pub fn of(replay: &Replay, trust: &Trust, extras: Extras) -> Result<Self> {
        let trace = replay.trace().context("This map has no session to export.")?;
        let shell = page::Shell::of_bundle()?;
        let disguise = Disguise::of(trace, replay.root().path.as_deref())?;
        let contents = contents::gather(replay, trace, trust, extras)?;
        let mut json = serde_json::to_value(&contents)?;
        disguise.all(&mut json);
        let json = serde_json::to_string(&json)?;
        let html = shell.around(&json);
        room::check(html.len())?;
        let manifest = manifest::of(&contents, trace, &disguise, &json, html.len());
        Ok(Self { html, manifest })
    }
}
