//! What the user has made of a session's review.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::data::{self, Format};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    pub scope: Vec<String>,
    /// For each ticked file, how many edits it had by then.
    pub ticks: BTreeMap<String, u32>,
    /// For each dismissed finding, the files and steps that it was about by then.
    pub dismissed: BTreeMap<String, BTreeSet<String>>,
}

impl Format for Stored {
    const VERSION: u32 = 1;
}

impl Stored {
    pub fn read(session: &str) -> Result<Self> {
        data::read(&file(session)?)
    }

    pub fn update(session: &str, change: impl FnOnce(&mut Self)) -> Result<()> {
        data::update(&file(session)?, change)
    }
}

fn file(session: &str) -> Result<PathBuf> {
    Ok(data::session_folder(session)?.join("review.json"))
}
