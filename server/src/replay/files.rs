//! The repository's files, for those who may see them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::root::Ground;
use super::{Replay, Trust};
use crate::assistant::Survey;
use crate::citymap::{MAX_DEPTH, Size};
use crate::confine::{MAX_TEXT_BYTES, Refusal, file_inside};
use crate::rpc::protocol::{FileText, PlacedFiles};

impl Replay {
    pub fn trusted_root(&self, trust: &Trust) -> Result<&Path> {
        Ok(match &self.ground {
            Ground::Trusted(root) | Ground::InWorkspace(root) if !root.is_dir() => {
                bail!("The repository {} no longer exists.", root.display())
            }
            Ground::Trusted(root) => root,
            Ground::InWorkspace(root) if trust.workspace_holds(root) => root,
            Ground::InWorkspace(root) => bail!("{} is no longer in the workspace.", root.display()),
            Ground::Proposed(root) => {
                bail!("Confirm {} as this session's repository to open its files.", root.display())
            }
            Ground::Missing(_) => bail!("Locate this session's repository to open its files."),
        })
    }

    pub fn resolve_file(&self, path: &str, trust: &Trust) -> Result<PathBuf> {
        file_inside(self.trusted_root(trust)?, path).map_err(|refusal| anyhow!("{path} {refusal}."))
    }

    /// Puts files that were made or removed just now on the map.
    pub fn place_files(&mut self, paths: &[String], trust: &Trust) -> Result<PlacedFiles> {
        let root = self.trusted_root(trust)?.to_owned();
        let mut gone = vec![];
        for path in paths.iter().filter(|path| path.split('/').count() <= MAX_DEPTH) {
            let size = file_inside(&root, path).ok().map(|file| Size::of(&file));
            gone.extend(size.is_none().then(|| path.clone()));
            self.city.update(path, size);
        }
        self.survey = Survey::default();
        let (dir_count, lot_count) = (self.city.folders().len(), self.city.buildings().len());
        Ok(PlacedFiles { dir_count: dir_count as u32, lot_count: lot_count as u32, gone })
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
