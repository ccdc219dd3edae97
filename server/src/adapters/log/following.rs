//! What it takes to keep up with a log that is still being written.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::Log;
use crate::adapters::recognise::Sample;
use crate::adapters::{Change, LogError, Stamp, is_plain_name};
use crate::watch::Reach;

impl Log {
    /// The gravest among its files.
    pub fn change(&self) -> Change {
        let changes = self
            .parts
            .iter()
            .filter_map(|part| Some(part.seen.as_ref()?.change(&part.source.path)));
        changes.max().unwrap_or(Change::None)
    }

    /// Says whether a log had grown, or a subagent's has turned up.
    pub fn read_appended(&mut self) -> Result<bool, LogError> {
        let before: Vec<_> = self.stamps().map(|(_, stamp)| stamp.clone()).collect();
        self.catch_up().map_err(|fault| self.error(0, fault))?;
        Ok(self.stamps().map(|(_, stamp)| stamp).ne(&before))
    }

    /// As `read`, but an `earlier` reading of that file is only brought up to date, if it can be.
    pub fn read_on(
        earlier: Option<Self>,
        path: &Path,
        session: Option<&str>,
    ) -> Result<Self, LogError> {
        match earlier.filter(|log| log.lies_in(path) && log.change() != Change::Rewritten) {
            Some(mut log) => log.read_appended().map(|_| log),
            None => Self::read(path, session),
        }
    }

    /// Whatever session the file now holds; but of a store, the same one.
    pub fn read_again(&self, moved_to: Option<&Path>) -> Result<Self, LogError> {
        let id = self.adapter.recognises(&Sample::Sqlite).then(|| self.session().id);
        Self::read(moved_to.unwrap_or(&self.parts[0].source.path), id.as_deref())
    }

    /// Its files, each as it was just before it was read.
    pub fn stamps(&self) -> impl Iterator<Item = (&Path, &Stamp)> {
        self.parts.iter().filter_map(|part| Some((&*part.source.path, &part.seen.as_ref()?.stamp)))
    }

    /// SQLite's `-wal` file counts as its store.
    pub fn lies_in(&self, file: &Path) -> bool {
        let store =
            file.to_str().and_then(|file| file.strip_suffix("-wal")).map_or(file, Path::new);
        self.places().any(|own| own == store)
    }

    /// The paths of its files, and of those that links among them lead to.
    fn places(&self) -> impl Iterator<Item = PathBuf> {
        self.stamps().flat_map(|(file, _)| {
            let target = file.is_symlink().then(|| file.canonicalize().ok()).flatten();
            [file.to_owned()].into_iter().chain(target)
        })
    }

    /// Where its files are, and where agents put those of subagents.
    pub fn folders(&self) -> Vec<(PathBuf, Reach)> {
        let mut folders: Vec<_> = self
            .places()
            .filter_map(|file| Some((file.parent()?.to_owned(), Reach::Shallow)))
            .collect();
        let (home, id) = (self.parts[0].source.path.parent(), self.session().id);
        let names = [&*id, "subagents"].into_iter().filter(|name| is_plain_name(name));
        folders.extend(names.filter_map(|name| Some((home?.join(name), Reach::Deep))));
        folders.sort_unstable();
        folders.dedup();
        folders
    }

    /// The time of its latest record, or else that of its file.
    pub fn active_at(&self) -> Option<Timestamp> {
        let harness = self.session().harness;
        let ends = self
            .parts
            .iter()
            .map(|part| part.recording.facts.session(harness, &part.source.path).ended_at);
        let written =
            || self.parts[0].source.path.metadata().ok()?.modified().ok()?.try_into().ok();
        ends.max().flatten().or_else(written).map(|active| active.min(Timestamp::now()))
    }
}
