//! What the user wants the model to know about a repository.

use std::collections::HashSet;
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

/// `base` is the text that the user started from. Lines that another window has added since stay,
/// and are in the text that this returns.
pub fn save(root: &Root, text: &str, base: Option<&str>) -> Result<String> {
    ensure!(text.len() <= MAX_BYTES, "The notes are longer than 64 kB.");
    let mut joined = text.to_owned();
    data::update(&file(root)?, |notes: &mut Notes| {
        let seen: HashSet<_> = base.unwrap_or(&notes.text).lines().chain(text.lines()).collect();
        for added in notes.text.lines().filter(|line| !line.is_empty() && !seen.contains(line)) {
            let is_mid_line = !joined.is_empty() && !joined.ends_with('\n');
            joined.extend([if is_mid_line { "\n" } else { "" }, added]);
        }
        notes.text = joined.clone();
    })?;
    Ok(joined)
}

fn file(root: &Root) -> Result<PathBuf> {
    Ok(data::workspace_folder(root.path.as_deref().unwrap_or_default(), &root.name)?
        .join("notes.json"))
}
