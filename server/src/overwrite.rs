//! Writes over a file of the user's, so that a full disk or a kill cannot cut it short.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::NamedTempFile;

/// It keeps its permissions, and symbolic links to it stay.
pub fn overwrite(file: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let file = file.canonicalize()?;
    let permissions = file.metadata()?.permissions();
    if permissions.readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let draft = NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
    write(draft.as_file())?;
    draft.as_file().set_permissions(permissions)?;
    draft.persist(&file).map(drop).map_err(|refused| refused.error)
}
