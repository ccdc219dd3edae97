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

/// Whether reading this folder's ignore rules might never end.
pub fn has_endless_rules(folder: &Path) -> bool {
    has_special_file(folder, &[".gitignore", ".git/info/exclude"])
}

/// A FIFO or a device, also behind a link, which the libraries would open like any file.
fn has_special_file(folder: &Path, names: &[&str]) -> bool {
    let mut found = names.iter().filter_map(|name| folder.join(name).metadata().ok());
    found.any(|entry| !entry.is_file() && !entry.is_dir())
}

/// The repository that holds `folder`, and the top of its work tree.
pub fn open_repository(folder: &Path) -> Option<(gix::Repository, &Path)> {
    let needed = [".git/HEAD", ".git/config", ".git/packed-refs", ".git/logs/HEAD"];
    let root = enclosing_repository(folder).filter(|root| !has_special_file(root, &needed))?;
    Some((gix::open_opts(root, gix::open::Options::isolated()).ok()?, root))
}

pub fn head_commit(folder: &Path) -> Option<String> {
    Some(open_repository(folder)?.0.head().ok()?.id()?.to_string())
}
