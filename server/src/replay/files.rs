//! The repository's files, for those who may see them.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};

use super::root::Ground;
use super::{Replay, Trust};
use crate::confine::{Refusal, file_inside};
use crate::rpc::protocol::FileText;

const MAX_TEXT_BYTES: usize = 2 << 20;

impl Replay {
    pub fn resolve_file(&self, path: &str, trust: &Trust) -> Result<PathBuf> {
        let root = match &self.ground {
            Ground::Trusted(root) => root,
            Ground::InWorkspace(root) if trust.workspace_holds(root) => root,
            Ground::InWorkspace(root) => bail!("{} is no longer in the workspace.", root.display()),
            Ground::Proposed(root) => {
                bail!("Confirm {} as this session's repository to open its files.", root.display())
            }
            Ground::Missing(_) => bail!("Locate this session's repository to open its files."),
        };
        file_inside(root, path).map_err(|refusal| anyhow!("{path} {refusal}."))
    }

    pub fn read_file(&self, path: &str, trust: &Trust) -> Result<FileText> {
        let mut bytes = vec![];
        File::open(self.resolve_file(path, trust)?)
            .and_then(|file| file.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| anyhow!("{path} {}.", Refusal::from(error)))?;
        let truncated = bytes.len() > MAX_TEXT_BYTES;
        bytes.truncate(MAX_TEXT_BYTES);
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!text.contains('\0'), "{path} is not a text file.");
        Ok(FileText { text: text.into_owned(), truncated })
    }
}
