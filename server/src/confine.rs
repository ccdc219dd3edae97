//! The one way from a path that a log names to a file on this disk.

use std::io;
use std::path::{Component, Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("leads outside the repository")]
    Outside,
    #[error("no longer exists")]
    Gone,
    #[error("is not a regular file")]
    NotAFile,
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
    let mut file = root.to_owned();
    for part in Path::new(path).components() {
        let Component::Normal(name) = part else { return Err(Refusal::Outside) };
        file.push(name);
    }
    let real = file.canonicalize()?;
    if !real.starts_with(root.canonicalize()?) {
        Err(Refusal::Outside)
    } else if real.is_file() {
        Ok(file)
    } else {
        Err(Refusal::NotAFile)
    }
}
