//! The one way from a path that a log or a model names to a file on this disk.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

pub const MAX_TEXT_BYTES: usize = 2 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("leads outside the repository")]
    Outside,
    #[error("no longer exists")]
    Gone,
    #[error("exists already")]
    Taken,
    #[error("is no name for a new file")]
    BadName,
    #[error("is not a regular file")]
    NotAFile,
    #[error("is not a text file")]
    NotText,
    #[error("is larger than 2 MB")]
    TooLarge,
    #[error("cannot be read: {}", .0.kind())]
    Unreadable(io::Error),
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Gone,
            _ => Self::Unreadable(error),
        }
    }
}

/// `path` below `root`, provided that it is a regular file inside `root` once links are resolved.
/// The result keeps the root's spelling, by which an editor knows the file.
pub fn file_inside(root: &Path, path: &str) -> Result<PathBuf, Refusal> {
    let file = below(root, path)?;
    let real = file.canonicalize()?;
    if !real.starts_with(root.canonicalize()?) {
        Err(Refusal::Outside)
    } else if real.is_file() {
        Ok(file)
    } else {
        Err(Refusal::NotAFile)
    }
}

/// The text of such a file, without a byte order mark.
pub fn text_inside(root: &Path, path: &str) -> Result<String, Refusal> {
    let file = file_inside(root, path)?;
    if file.metadata()?.len() > MAX_TEXT_BYTES as u64 {
        return Err(Refusal::TooLarge);
    }
    let bytes = fs::read(file)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') { Err(Refusal::NotText) } else { Ok(text.into_owned()) }
}

/// Where a new file `path` would lie, provided that nothing is there, and that the nearest folder
/// that exists is inside `root` once links are resolved.
pub fn vacancy_inside(root: &Path, path: &str) -> Result<PathBuf, Refusal> {
    let file = below(root, path)?;
    if !path.split('/').all(is_portable_name) {
        return Err(Refusal::BadName);
    }
    let nearest = file.ancestors().find(|above| above.symlink_metadata().is_ok());
    let nearest = nearest.ok_or(Refusal::Gone)?;
    if nearest == file {
        return Err(Refusal::Taken);
    }
    let real = nearest.canonicalize()?;
    let inside = real.strip_prefix(root.canonicalize()?).map_err(|_| Refusal::Outside)?;
    let is_open = real.is_dir() && !inside.iter().any(|name| name.eq_ignore_ascii_case(".git"));
    if is_open { Ok(file) } else { Err(Refusal::BadName) }
}

fn below(root: &Path, path: &str) -> Result<PathBuf, Refusal> {
    let mut file = root.to_owned();
    for part in Path::new(path).components() {
        let Component::Normal(name) = part else { return Err(Refusal::Outside) };
        file.push(name);
    }
    Ok(file)
}

/// It means the same on every system, and is not git's own folder, whose files can run commands.
fn is_portable_name(name: &str) -> bool {
    (1..=255).contains(&name.len())
        && !name.contains(|c: char| c.is_control() || r#"\:*?"<>|"#.contains(c))
        && !name.ends_with(['.', ' '])
        && ![".git", "git~1"].iter().any(|own| name.eq_ignore_ascii_case(own))
}
