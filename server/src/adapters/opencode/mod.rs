//! opencode: all sessions in one SQLite file, whose rows change in place.

mod clues;
mod fold;
mod store;
mod tools;

use std::fs;
use std::path::{Path, PathBuf};

use self::store::Store;
use super::recognise::Sample;
use super::snapshot::SnapshotReader;
use super::{Adapter, Discovery, Reader, Source, Stamp, file_name, folder_variable};
use crate::recording::Recording;
use crate::trace::Harness;
use crate::watch::Reach;

pub struct Opencode;

impl Adapter for Opencode {
    fn harness(&self) -> Harness {
        Harness::Opencode
    }

    fn discovery(&self) -> Discovery {
        Discovery {
            flag: "opencode-dir",
            help: "opencode's database or its folder, in place of ~/.local/share/opencode",
            resume: Some("opencode --session"),
            default_folders: |home| {
                let data = folder_variable("XDG_DATA_HOME").unwrap_or(home.join(".local/share"));
                let own = data.join("opencode");
                vec![folder_variable("OPENCODE_DB").map_or(own.clone(), |store| own.join(store))]
            },
        }
    }

    fn recognises(&self, sample: &Sample) -> bool {
        matches!(sample, Sample::Sqlite)
    }

    /// Each release channel has its own, such as `opencode-beta.db`.
    fn names_logs_like(&self, path: &Path) -> bool {
        file_name(path).starts_with("opencode") && file_name(path).ends_with(".db")
    }

    fn sources_in(&self, folder: &Path) -> Vec<Source> {
        let inside = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let stores = inside.filter(|path| self.names_logs_like(path)).chain([folder.to_owned()]);
        stores.filter(|path| path.is_file()).flat_map(|path| sessions_below(path, None)).collect()
    }

    /// The file changes with every session, so each is asked for its own.
    fn stamps(&self, sources: &[&Source]) -> Vec<Stamp> {
        let of_store = |sources: &[&Source]| -> Vec<_> {
            let store = Store::open(&sources[0].path).ok();
            let revision =
                |source: &Source| store.as_ref()?.revision(source.session.as_deref()?).ok();
            sources.iter().map(|source| Stamp(revision(source).unwrap_or_default())).collect()
        };
        sources.chunk_by(|one, next| one.path == next.path).flat_map(of_store).collect()
    }

    /// Its folder also holds snapshots of whole repositories.
    fn watched_in(&self, folder: &Path) -> Vec<(PathBuf, Reach)> {
        let is_store =
            folder.is_file() || folder.extension().is_some_and(|extension| extension == "db");
        vec![(folder.parent().filter(|_| is_store).unwrap_or(folder).to_owned(), Reach::Shallow)]
    }

    fn reader(&self, source: &Source) -> Box<dyn Reader> {
        SnapshotReader::boxed(fold::StoredSession(source.clone()))
    }

    fn subagents(&self, source: &Source, parent: &Recording, _: &[Source]) -> Vec<Source> {
        let id = parent.facts.id.as_deref();
        id.map_or_else(Vec::new, |id| sessions_below(source.path.clone(), Some(id)))
    }
}

fn sessions_below(path: PathBuf, parent: Option<&str>) -> Vec<Source> {
    let ids = Store::open(&path).and_then(|store| store.session_ids(parent));
    let ids = ids.inspect_err(|error| tracing::warn!("{}: {error}", path.display()));
    ids.into_iter().flatten().map(|id| Source { path: path.clone(), session: Some(id) }).collect()
}
