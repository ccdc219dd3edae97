//! What the user wants the model to know about a repository.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::data::{self, Format};
use crate::rpc::protocol::Root;

const MAX_BYTES: usize = 64 << 10;

#[derive(Default, Serialize, Deserialize)]
struct Notes {
    text: String,
}

impl Format for Notes {
    const VERSION: u32 = 1;
}

pub fn read(root: &Root) -> Result<String> {
    Ok(data::read::<Notes>(&file(root)?)?.text)
}

pub fn save(root: &Root, text: String) -> Result<()> {
    ensure!(text.len() <= MAX_BYTES, "The notes are longer than 64 kB.");
    data::update(&file(root)?, |notes: &mut Notes| notes.text = text)
}

fn file(root: &Root) -> Result<PathBuf> {
    Ok(data::workspace_folder(root.path.as_deref().unwrap_or_default(), &root.name)?
        .join("notes.json"))
}
