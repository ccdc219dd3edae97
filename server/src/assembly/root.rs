//! Which of the log's folders is the repository's root, and where a path lies with respect to it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::inventory::{files_in, is_listed};
use super::{LogFile, Repository};
use crate::effect::{Deed, Subject};
use crate::log_path::{LogPath, worktree};
use crate::trace::{Scope, Touch, Trace};

/// Fewer may match by chance, as a `README.md` does.
const TELLING_FILES: usize = 3;

#[derive(PartialEq)]
pub struct Root {
    /// In the main checkout, where a worktree's paths are moved before they are compared.
    folder: LogPath,
    home: Option<LogPath>,
    /// The log does not name it.
    pub guessed: bool,
}

impl Root {
    pub fn find(files: &[LogFile], repository: Option<Repository>) -> Self {
        let start = files[0].recording.facts.cwd.clone().unwrap_or_default();
        let by_log = Self::at(start, files);
        let Some(repository) = repository else {
            return match by_log.spelling().is_none().then(|| common_folder(files)).flatten() {
                Some(folder) => Self { guessed: true, ..Self::at(folder, files) },
                None => by_log,
            };
        };
        let here = by_log.unalias(&LogPath::new(&repository.root.to_string_lossy())).into_owned();
        if by_log.folder.below(&here).is_some() {
            return Self { folder: here, ..by_log };
        }
        match by_log.fit_to(repository.files, here.file_name(), files) {
            Some(folder) => Self { guessed: folder != here, folder, ..by_log },
            None => by_log,
        }
    }

    /// The one that was found for this trace.
    pub fn of(trace: &Trace, files: &[LogFile]) -> Self {
        Self::at(LogPath::new(trace.root.as_deref().unwrap_or_default()), files)
    }

    fn at(folder: LogPath, files: &[LogFile]) -> Self {
        let home = files[0].recording.facts.cwd.as_ref().and_then(home_of);
        let mut root = Self { folder: LogPath::default(), home, guessed: false };
        root.folder = root.unalias(&folder).into_owned();
        root
    }

    pub fn spelling(&self) -> Option<String> {
        (!self.folder.as_str().is_empty()).then(|| self.folder.to_string())
    }

    pub fn ignores_case(&self) -> bool {
        self.folder.ignores_case()
    }

    /// From the root; empty for the root itself.
    pub fn inside(&self, path: &LogPath) -> Option<String> {
        let path = self.unalias(path);
        // A log that never says where it ran gives paths from there, which is taken for the root.
        let unanchored = || self.folder.is_absolute().then(|| path.below(&LogPath::default()))?;
        path.below(&self.folder).or_else(unanchored).map(str::to_owned)
    }

    pub fn outside(&self, path: &LogPath) -> (String, Scope) {
        let path = self.expand_home(path);
        let spelled = path.as_str();
        let temporary = ["/tmp/", "/var/tmp/", "/var/folders/"];
        let scope = if temporary.iter().any(|tmp| without_private(spelled).starts_with(tmp))
            || spelled.contains("/AppData/Local/Temp/")
        {
            Scope::Tmp
        } else if spelled.starts_with('~') || home_of(&path).is_some() {
            Scope::Home
        } else {
            Scope::Other
        };
        (spelled.to_owned(), scope)
    }

    fn expand_home<'a>(&self, path: &'a LogPath) -> Cow<'a, LogPath> {
        match (path.as_str().strip_prefix('~'), &self.home) {
            (Some(rest), Some(home)) if path.is_absolute() => {
                Cow::Owned(home.join(&format!(".{rest}")))
            }
            _ => Cow::Borrowed(path),
        }
    }

    fn unalias<'a>(&self, path: &'a LogPath) -> Cow<'a, LogPath> {
        let mut path = self.expand_home(path);
        if without_private(path.as_str()).len() < path.as_str().len() {
            path = Cow::Owned(LogPath::new(without_private(path.as_str())));
        }
        match worktree::in_main_checkout(&path) {
            Cow::Owned(main) => Cow::Owned(main),
            Cow::Borrowed(_) => path,
        }
    }

    /// Another folder than the session's first, if more of the touched files are in the list when
    /// counted from there.
    fn fit_to(&self, listed: &[String], name: &str, files: &[LogFile]) -> Option<LogPath> {
        // A file that the session made says nothing, since the list may be from before or after.
        let mut was_there: HashMap<&LogPath, bool> = HashMap::default();
        for (path, deed) in named_files(files) {
            let shows_it = matches!(deed, Deed::Hit | Deed::Read | Deed::Modify(_) | Deed::Delete);
            was_there.entry(path).or_insert(shows_it);
        }
        let touched =
            was_there.into_iter().filter_map(|(path, was_there)| was_there.then_some(path));
        let mut votes: BTreeMap<LogPath, usize> = BTreeMap::new();
        for path in touched {
            let path = self.unalias(path);
            for folder in path.parent().into_iter().flat_map(LogPath::upwards) {
                if path.below(&folder).is_some_and(|rest| is_listed(listed, rest)) {
                    *votes.entry(folder).or_default() += 1;
                }
            }
        }
        let start = &self.folder;
        let own_votes = votes.get(start).copied().unwrap_or(0);
        let plausible = |(folder, votes): &(LogPath, usize)| match start.below(folder) {
            Some(subfolder) => subfolder.is_empty() || !files_in(listed, subfolder).is_empty(),
            None if start.as_str().is_empty() => true,
            None => {
                let is_telling = folder.file_name() == name || *votes >= TELLING_FILES;
                own_votes == 0 && folder.below(start).is_some() && is_telling
            }
        };
        let merit = |(folder, votes): &(LogPath, usize)| {
            (*votes, folder.file_name() == name, folder == start)
        };
        let (best, _) = votes.into_iter().filter(plausible).max_by_key(merit)?;
        (best != *start).then_some(best)
    }
}

fn named_files<'a>(files: &[LogFile<'a>]) -> impl Iterator<Item = (&'a LogPath, &'a Deed)> {
    let calls = files.iter().flat_map(|file| &file.recording.calls);
    let effects = calls.flat_map(|call| call.findings()).flat_map(|finding| &finding.effects);
    effects.filter_map(|effect| match &effect.subject {
        Subject::File(path) => Some((path, &effect.deed)),
        _ => None,
    })
}

/// The folder that holds all the edits, or else all the reads, of a log with only absolute paths.
fn common_folder(files: &[LogFile]) -> Option<LogPath> {
    let deepest = named_files(files)
        .map(|(_, deed)| deed.touch())
        .max()
        .filter(|touch| *touch > Touch::Hit)?;
    let mut folder: Option<LogPath> = None;
    for (path, deed) in named_files(files) {
        if !path.is_absolute() {
            return None;
        } else if deed.touch() == deepest {
            let mut above = folder.or_else(|| path.parent())?.upwards();
            folder = Some(above.find(|folder| path.below(folder).is_some())?);
        }
    }
    folder.filter(|folder| folder.parent().is_some())
}

/// On macOS `/tmp` and `/var` are links into `/private`, and logs hold both spellings.
fn without_private(path: &str) -> &str {
    let linked = |rest: &&str| ["/tmp", "/var"].iter().any(|link| rest.starts_with(link));
    path.strip_prefix("/private").filter(linked).unwrap_or(path)
}

fn home_of(path: &LogPath) -> Option<LogPath> {
    let names: Vec<_> = path.as_str().splitn(4, '/').collect();
    let depth = match names[..] {
        ["", "root", ..] => 2,
        ["", "home", _, ..] | [_, "Users", _, ..] => 3,
        _ => return None,
    };
    Some(LogPath::new(&names[..depth].join("/")))
}
