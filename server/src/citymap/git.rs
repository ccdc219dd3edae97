//! What the map needs of git. The `git` program never runs: a repository's configuration can
//! make it execute commands.

use std::path::Path;

/// The nearest work tree that holds `folder`. A home folder under git merely keeps dotfiles, so
/// the search stops below it.
pub fn enclosing_repository(folder: &Path) -> Option<&Path> {
    let home = etcetera::home_dir().ok().and_then(|home| home.canonicalize().ok());
    let is_home = |above: &Path| home.is_some() && above.canonicalize().ok() == home;
    folder
        .ancestors()
        .take_while(|&above| above == folder || !is_home(above))
        .find(|above| above.join(".git").exists())
}

pub fn head_commit(folder: &Path) -> Option<String> {
    let options = gix::open::Options::isolated();
    let repository = gix::open_opts(enclosing_repository(folder)?, options).ok()?;
    Some(repository.head().ok()?.id()?.to_string())
}
