//! The bundled session and its repository, unpacked so that an editor can open the files.

use std::borrow::Cow;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use etcetera::BaseStrategy;
use rust_embed::RustEmbed;
use tempfile::{NamedTempFile, TempDir};

const REPOSITORY: &str = "orchard";
const LOG: &str = "log/58dde5b6-f02a-4465-94bc-61992a96ee62.jsonl";

/// For a home that cannot be written to.
static SPARE_FOLDER: LazyLock<Option<TempDir>> =
    LazyLock::new(|| TempDir::with_prefix("nightwalk-").ok());

/// As the session left it.
#[derive(RustEmbed)]
#[folder = "demo/orchard"]
#[prefix = "orchard/"]
struct RepositoryFiles;

#[derive(RustEmbed)]
#[folder = "../tests/fixtures/recorded/claude/showcase/home/.claude/projects/-home-dev-orchard"]
#[prefix = "log/"]
struct LogFiles;

pub struct Demo {
    pub log: PathBuf,
    pub repository: PathBuf,
}

/// Writes the files that are missing or differ. Each arrives whole, by a rename, and the folder is
/// named for its content, so any processes of any versions may do this at once.
pub fn unpack() -> Result<Demo> {
    let files: Vec<_> = contents::<RepositoryFiles>().chain(contents::<LogFiles>()).collect();
    let mut digest = DefaultHasher::new();
    files.hash(&mut digest);
    let name = format!("demo-{:016x}", digest.finish());
    let unpack_into = |parent: &Path| {
        let folder = parent.join(&name);
        for (name, content) in &files {
            restore(&folder, name, content).map_err(|error| {
                anyhow!("The demo cannot be unpacked into {}: {}.", folder.display(), error.kind())
            })?;
        }
        Ok(Demo { log: folder.join(LOG), repository: folder.join(REPOSITORY) })
    };
    let user = etcetera::choose_base_strategy().context("The demo needs a home folder.")?;
    unpack_into(&user.cache_dir().join("nightwalk")).or_else(|refusal| match &*SPARE_FOLDER {
        Some(spare) => unpack_into(spare.path()),
        None => Err(refusal),
    })
}

fn contents<E: RustEmbed>() -> impl Iterator<Item = (Cow<'static, str>, Cow<'static, [u8]>)> {
    E::iter().filter_map(|name| E::get(&name).map(|file| (name, file.data)))
}

fn restore(folder: &Path, name: &str, content: &[u8]) -> io::Result<()> {
    let file = folder.join(name);
    if file.is_file() && fs::read(&file).is_ok_and(|found| found == content) {
        return Ok(());
    }
    fs::create_dir_all(file.parent().unwrap_or(folder))?;
    // Drafts stay out of the repository, where another process's walk would find them.
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(content)?;
    draft.persist(file)?;
    Ok(())
}
