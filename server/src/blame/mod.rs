//! From a line of a file back to the step that wrote it, across a workspace's sessions.

mod note;

pub use note::{Note, escaped};

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use parking_lot::Mutex;

use crate::adapters::Log;
use crate::assembly::Repository;
use crate::citymap::enclosing_repository;
use crate::history::{History, Sources, Writing};
use crate::library::{Editor, Library};
use crate::trace::Trace;

/// Sessions stay open, the last used first, until they have this many steps together.
const MAX_OPEN_STEPS: usize = 100_000;

/// A file, by the repository that it is in.
pub struct Located {
    pub root: PathBuf,
    /// From the root, with `/`.
    pub path: String,
}

#[derive(Default)]
pub struct Blame {
    open: Mutex<Vec<Arc<Opened>>>,
}

pub struct Opened {
    pub trace: Trace,
    log: Log,
    history: History,
    root: PathBuf,
    stamp: u64,
}

pub struct Author {
    pub session: Arc<Opened>,
    pub writing: Writing,
}

impl Located {
    /// With the sessions that edited it. A client with no workspace is taken to work in the file's
    /// own repository.
    pub fn find(
        file: &Path,
        workspace: &[PathBuf],
        library: &Library,
    ) -> Option<(Self, Vec<Editor>)> {
        let folder = workspace.iter().filter(|folder| file.starts_with(folder)).min();
        if folder.is_none() && !workspace.is_empty() {
            return None;
        }
        let folder = folder.map(PathBuf::as_path);
        let own = enclosing_repository(file.parent()?).or(folder).or(file.parent())?;
        // Sessions may have run above a nested repository. From there, those within it are seen too.
        let outer = folder.map(|folder| enclosing_repository(folder).unwrap_or(folder));
        let roots = outer.filter(|outer| *outer != own).into_iter().chain([own]);
        let found = roots.filter_map(|root| Self::below(root, file)).map(|located| {
            let editors = library.editors_of(&located.root, &located.path);
            (located, editors)
        });
        found.max_by_key(|(_, editors)| editors.len()).filter(|(_, editors)| !editors.is_empty())
    }

    fn below(root: &Path, file: &Path) -> Option<Self> {
        let names = file.strip_prefix(root).ok()?.iter().map(|name| name.to_str());
        let path = names.collect::<Option<Vec<_>>>()?.join("/");
        // Agents log the folder that a link leads to. Windows would add a prefix that no log has.
        let real = root.canonicalize().ok().filter(|_| cfg!(unix));
        Some(Self { root: real.unwrap_or_else(|| root.to_owned()), path })
    }
}

impl Blame {
    /// The last to write any of these `lines` of the file's `text`, counted from 0.
    pub fn author(
        &self,
        file: &Located,
        editors: &[Editor],
        text: &str,
        lines: Range<usize>,
    ) -> Option<Author> {
        let mut latest: Option<Author> = None;
        for editor in editors {
            // The rest ended earlier still.
            if latest.as_ref().is_some_and(|latest| latest.rank() > (true, editor.session.ended_at))
            {
                break;
            }
            let Some(session) = self.opened(editor, &file.root) else { continue };
            let story = session
                .history
                .story(session.sources(), &file.path)
                .inspect_err(|error| tracing::warn!("{error}"));
            let found = story.ok().and_then(|story| story.author(text, lines.clone()));
            let author = found.map(|writing| Author { session, writing });
            latest = author.into_iter().chain(latest).max_by_key(Author::rank);
        }
        latest
    }

    fn opened(&self, editor: &Editor, root: &Path) -> Option<Arc<Opened>> {
        let is_it =
            |open: &Arc<Opened>| open.trace.session.key == editor.session.key && open.root == root;
        let known = self.open.lock().iter().find(|open| is_it(open)).cloned();
        let opened = match known {
            Some(known) if known.stamp == editor.stamp => known,
            stale => {
                self.open.lock().retain(|open| !is_it(open));
                let log = stale.and_then(Arc::into_inner).map(|stale| stale.log);
                Arc::new(Opened::read(editor, root, log)?)
            }
        };
        let mut open = self.open.lock();
        open.retain(|open| !is_it(open));
        open.insert(0, Arc::clone(&opened));
        let mut steps = 0;
        open.retain(|open| {
            let is_within = steps < MAX_OPEN_STEPS;
            steps += open.trace.order.len();
            is_within
        });
        Some(opened)
    }
}

impl Author {
    /// Any writer comes before a rewriter, and then the later before the earlier.
    fn rank(&self) -> (bool, Option<Timestamp>) {
        let trace = &self.session.trace;
        let time = trace.event(self.writing.step).and_then(|event| event.ts);
        (!self.writing.is_rewrite, time.or(trace.session.ended_at))
    }
}

impl Opened {
    fn read(editor: &Editor, root: &Path, earlier: Option<Log>) -> Option<Self> {
        let log = Log::read_on(earlier, Path::new(&editor.session.path), Some(&editor.session.id));
        let log = log.inspect_err(|error| tracing::warn!("{error}")).ok()?;
        let trace = log.trace(Some(Repository { root, files: &[] }));
        Some(Self {
            log,
            trace,
            history: History::default(),
            root: root.to_owned(),
            stamp: editor.stamp,
        })
    }

    fn sources(&self) -> Sources<'_> {
        Sources { log: &self.log, trace: &self.trace, root: Some(&self.root) }
    }
}
