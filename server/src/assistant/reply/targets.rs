//! Checks what a reply points at. Whatever fails a check stays plain text.

use std::cell::RefCell;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::assistant::Sight;
use crate::citymap::Size;
use crate::confine::{file_inside, vacancy_inside};
use crate::log_path::LogPath;
use crate::pattern::pattern;
use crate::repo_path::{file_name, folders};
use crate::rpc::protocol::Button;
use crate::trace::{LineRange, StepId};

const LONGEST_PATH: usize = 1_024;

pub struct Targets<'a> {
    sight: &'a Sight<'a>,
    /// The lengths of the files that were looked for, or `None` for those that are not there.
    found: RefCell<HashMap<String, Option<u32>>>,
}

/// The map's files by their names, and its folders.
pub struct Names {
    files: HashMap<String, Vec<String>>,
    folders: HashSet<String>,
}

impl Names {
    pub fn new<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut names = Self { files: HashMap::default(), folders: HashSet::default() };
        for path in paths {
            names.files.entry(file_name(path).to_owned()).or_default().push(path.to_owned());
            let new: Vec<_> =
                folders(path).take_while(|folder| !names.folders.contains(*folder)).collect();
            names.folders.extend(new.into_iter().map(str::to_owned));
        }
        names
    }
}

impl<'a> Targets<'a> {
    pub fn new(sight: &'a Sight<'a>) -> Self {
        Self { sight, found: RefCell::default() }
    }

    /// A file by its path or by the unique end of it, perhaps with lines; or a folder.
    pub fn jump(&self, name: &str) -> Option<Button> {
        let lined = pattern!(
            r"^(.+?)(?::|#|:\s)L?([0-9]+)(?:\s?[-–—]\s?L?([0-9]+)|:[0-9]+)?(?:,[-0-9, ]+)?$"
        );
        let with_lines = || {
            let found = lined.captures(name)?;
            let first: u32 = found[2].parse().ok()?;
            let last = found.get(3).map_or(Some(first), |last| last.as_str().parse().ok())?;
            self.file(&self.path(&found[1])?, Some(LineRange(first.min(last), first.max(last))))
        };
        let whole = |path: String| self.file(&path, None).or_else(|| self.folder(path));
        self.path(name).and_then(whole).or_else(with_lines)
    }

    pub fn step(&self, name: &str) -> Option<Button> {
        let name = name.strip_prefix("step ").or(name.strip_prefix("Step ")).unwrap_or(name);
        let id @ StepId { agent, seq } = name.parse().ok()?;
        self.sight.replay.trace()?.event(id).map(|_| Button::Step { agent, seq })
    }

    pub fn create(&self, name: &str) -> Option<Button> {
        let path = self.path(name)?;
        if self.length(&path).is_some() {
            return Some(Button::Jump { path, lines: None });
        }
        let is_vacant = self.sight.root.is_some_and(|root| vacancy_inside(root, &path).is_ok());
        if is_vacant && !name.ends_with('/') {
            Some(Button::Create { path })
        } else {
            self.folder(path)
        }
    }

    /// A word such as `build` is code, even if a folder or a script has that name.
    pub fn named_in_code(&self, code: &str) -> Option<Button> {
        let is_pathlike = code.contains(['/', '.']) || code.starts_with(char::is_uppercase);
        let jump = is_pathlike.then(|| self.jump(code))??;
        (code.contains('/') || matches!(jump, Button::Jump { .. })).then_some(jump)
    }

    pub fn named_in_prose(&self, prose: &str) -> Vec<(Range<usize>, Button)> {
        let named = |start: usize, word: &str| {
            let word = word.trim_end_matches(['.', '-']);
            let is_pathlike = word.contains(['/', '.']) && word.contains(char::is_alphanumeric);
            let is_in_address = prose[..start].ends_with(':') && word.starts_with('/');
            let jump = (is_pathlike && !is_in_address).then(|| self.named_in_code(word))??;
            Some((start..start + word.len(), jump))
        };
        let words = pattern!(r"[\w./@+~-]+(?::[0-9]+(?:[-–][0-9]+)?)?").find_iter(prose);
        let found = words.flat_map(|word| match named(word.start(), word.as_str()) {
            Some(found) => vec![found],
            None if word.as_str().is_ascii() => vec![],
            // Chinese puts no space around a path.
            None => (pattern!("[!-~]+").find_iter(word.as_str()))
                .filter_map(|part| named(word.start() + part.start(), part.as_str()))
                .collect(),
        });
        found.collect()
    }

    /// From the root. An absolute path may spell the root as it is here, or as the log does.
    fn path(&self, name: &str) -> Option<String> {
        let name =
            Some(name.trim().replace('\\', "/")).filter(|name| name.len() <= LONGEST_PATH)?;
        let spelled = LogPath::new(&name);
        let path = if spelled.is_absolute() {
            let here = self.sight.root.map(|root| root.to_string_lossy());
            let logged = self.sight.replay.trace().and_then(|trace| trace.root.as_deref());
            let mut roots = here.as_deref().into_iter().chain(logged).map(LogPath::new);
            roots.find_map(|root| spelled.below(&root).map(str::to_owned))?
        } else {
            name.trim_start_matches("./").trim_end_matches('/').to_owned()
        };
        let is_plain = path.split('/').all(|part| !matches!(part, "" | "." | ".." | "~"));
        is_plain.then_some(path)
    }

    fn file(&self, path: &str, lines: Option<LineRange>) -> Option<Button> {
        let by_ending = || {
            let namesakes = self.sight.names().files.get(file_name(path))?.iter();
            let mut fitting = namesakes
                .filter(|own| own.strip_suffix(path).is_some_and(|start| start.ends_with('/')));
            let only = fitting.next().filter(|_| fitting.next().is_none())?;
            Some((only.clone(), self.length(only)?))
        };
        let (path, length) =
            self.length(path).map(|length| (path.to_owned(), length)).or_else(by_ending)?;
        let lines = lines.filter(|lines| (1..=length).contains(&lines.0));
        Some(Button::Jump {
            path,
            lines: lines.map(|lines| LineRange(lines.0, lines.1.min(length))),
        })
    }

    fn folder(&self, path: String) -> Option<Button> {
        self.sight.names().folders.contains(&path).then_some(Button::Folder { path })
    }

    /// Without the repository, the files are those that the log shows, of lengths unknown.
    fn length(&self, path: &str) -> Option<u32> {
        let measure = || match self.sight.root {
            Some(root) => file_inside(root, path).ok().map(|file| Size::of(&file).lines),
            None => {
                let mut own = self.sight.names().files.get(file_name(path))?.iter();
                own.any(|own| own == path).then_some(u32::MAX)
            }
        };
        *self.found.borrow_mut().entry(path.to_owned()).or_insert_with(measure)
    }
}
