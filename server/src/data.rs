//! The user's data folder: what they make, as JSON files that each carry a format version.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const DRAFT: &str = ".draft";

pub trait Format: Serialize + DeserializeOwned + Default {
    const VERSION: u32;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

pub fn root() -> Result<PathBuf> {
    let user = etcetera::choose_base_strategy().context("There is no home folder to store it in.");
    Ok(user?.data_dir().join("nightwalk"))
}

/// The folder for one session, by its `key`.
pub fn session_folder(key: &str) -> Result<PathBuf> {
    folder("sessions", key, key)
}

pub fn workspace_folder(root: &str, name: &str) -> Result<PathBuf> {
    folder("workspaces", root, name)
}

/// A file that is not there is an empty one.
pub fn read<T: Format>(file: &Path) -> Result<T> {
    let name = file.display();
    let bytes = match fs::read(file) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(T::default());
        }
        Err(error) => bail!("{name} cannot be read: {}.", error.kind()),
    };
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let damaged = |error| anyhow!("{name} is damaged: {error}.");
    let Versioned { version, content: () } = serde_json::from_str(&text).map_err(damaged)?;
    ensure!(version <= T::VERSION, "{name} was written by a newer Nightwalk. Update to open it.");
    Ok(serde_json::from_str::<Versioned<T>>(&text).map_err(damaged)?.content)
}

/// One process at a time changes a folder's files, and each arrives whole. A file that cannot be
/// read is never written over.
pub fn update<T: Format>(file: &Path, change: impl FnOnce(&mut T)) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    let unwritable =
        |error: io::Error| anyhow!("{} cannot be written: {}.", folder.display(), error.kind());
    let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".lock")));
    let _lock = lock.and_then(|lock| lock.lock().map(|()| lock)).map_err(unwritable)?;
    let mut content = read(file)?;
    change(&mut content);
    let json = serde_json::to_vec_pretty(&Versioned { version: T::VERSION, content })?;
    let write = || {
        // It always has one name, so what a kill left behind goes with the next change.
        fs::remove_file(folder.join(DRAFT)).ok();
        let mut draft = tempfile::Builder::new().prefix(DRAFT).rand_bytes(0).tempfile_in(folder)?;
        draft.write_all(&json)?;
        draft.as_file().sync_data()?;
        draft.persist(file).map(drop).map_err(|refused| refused.error)
    };
    write().map_err(unwritable)
}

/// Named for people by `label`, and for good by a digest of `key`, which may be any text.
fn folder(kind: &str, key: &str, label: &str) -> Result<PathBuf> {
    let safe = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
    let label: String = label.chars().take(48).map(safe).collect();
    let digest: String =
        Sha256::digest(key)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(root()?.join(kind).join(format!("{label}-{digest}")))
}
