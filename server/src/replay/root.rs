//! Which folder a replay stands on, and whether its files may be opened.

use std::io::ErrorKind;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Result, bail};

use crate::citymap::enclosing_repository;
use crate::library::Library;
use crate::log_path::LogPath;
use crate::rpc::protocol::{Root, RootState};
use crate::trace::Session;

/// What vouches for a root that only a log names.
pub struct Trust<'a> {
    pub library: &'a Library,
    pub workspace: Vec<PathBuf>,
}

impl Trust<'_> {
    pub(super) fn workspace_holds(&self, folder: &Path) -> bool {
        let Ok(folder) = folder.canonicalize() else { return false };
        let mut open = self.workspace.iter().filter_map(|open| open.canonicalize().ok());
        open.any(|open| folder.starts_with(open))
    }
}

pub enum Ground {
    /// The user named it, or one of their own logs did.
    Trusted(PathBuf),
    /// Trusted for as long as it is in the workspace.
    InWorkspace(PathBuf),
    Proposed(PathBuf),
    /// As it was spelled, perhaps on another machine.
    Missing(Option<String>),
}

impl Ground {
    pub fn named(repo: &Path) -> Self {
        let gone = |_| Self::Missing(Some(repo.to_string_lossy().into_owned()));
        existing_folder(repo).map_or_else(gone, Self::Trusted)
    }

    pub fn of_session(session: &Session, trust: &Trust) -> Self {
        let is_own = trust.library.holds(Path::new(&session.path));
        let Some(start) = start_of(session, is_own) else {
            return Self::Missing(session.project.clone().or_else(|| session.cwd.clone()));
        };
        let root = enclosing_repository(&start).unwrap_or(&start);
        if is_own {
            return Self::Trusted(root.to_owned());
        }
        // A workspace may be one folder of a larger repository, and vouches only for itself.
        let climb = start.ancestors().take_while(|folder| folder.starts_with(root));
        match climb.filter(|folder| trust.workspace_holds(folder)).last() {
            Some(folder) => Self::InWorkspace(folder.to_owned()),
            None => Self::Proposed(root.to_owned()),
        }
    }

    pub fn trusted(&self) -> Option<&Path> {
        match self {
            Self::Trusted(root) | Self::InWorkspace(root) => Some(root),
            Self::Proposed(_) | Self::Missing(_) => None,
        }
    }

    pub fn describe(&self, partial: bool) -> Root {
        let spell = |root: &Path| Some(root.to_string_lossy().into_owned());
        let (state, path) = match self {
            Self::Trusted(root) | Self::InWorkspace(root) => (RootState::Trusted, spell(root)),
            Self::Proposed(root) => (RootState::Proposed, spell(root)),
            Self::Missing(path) => (RootState::Missing, path.clone()),
        };
        let spelled = LogPath::new(path.as_deref().unwrap_or("repository"));
        let name =
            if spelled.file_name().is_empty() { spelled.as_str() } else { spelled.file_name() };
        Root { state, name: name.to_owned(), path, partial }
    }
}

/// The root of the repository that a session ran in, if it is still there.
pub fn session_root(session: &Session, library: &Library) -> Option<PathBuf> {
    let start = start_of(session, library.holds(Path::new(&session.path)))?;
    Some(enclosing_repository(&start).unwrap_or(&start).to_owned())
}

/// A folder that the user named, as an absolute path.
pub fn existing_folder(folder: &Path) -> Result<PathBuf> {
    let name = folder.display();
    match folder.read_dir().map_err(|error| error.kind()) {
        Ok(_) => {}
        Err(ErrorKind::NotFound) => bail!("The folder {name} does not exist."),
        Err(ErrorKind::NotADirectory) => bail!("{name} is not a folder."),
        Err(cause) => bail!("The folder {name} cannot be read: {cause}."),
    }
    // Links stay as they are spelled, unless a `..` depends on them.
    let climbs = folder.components().any(|part| part == Component::ParentDir);
    let folder = if climbs { folder.canonicalize() } else { path::absolute(folder) }?;
    Ok(folder.components().collect())
}

/// The folder that it ran in, if that is on this disk. A removed worktree leaves its project.
fn start_of(session: &Session, is_own: bool) -> Option<PathBuf> {
    // Merely looking at a network share makes Windows sign in to it.
    let may_look = |folder: &&String| is_own || !folder.replace('\\', "/").starts_with("//");
    let folders = [&session.cwd, &session.project].into_iter().flatten().filter(may_look);
    let mut absolute = folders.map(Path::new).filter(|folder| folder.is_absolute());
    absolute.find_map(|folder| existing_folder(folder).ok())
}
