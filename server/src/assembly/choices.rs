//! Settles which files an effect means, where the log leaves a choice.

use foldhash::HashMap;

use super::inventory::{Inventory, Presence};
use super::root::Root;
use crate::effect::{Deed, Effect, Subject};
use crate::log_path::LogPath;

pub struct Chooser<'a> {
    pub root: &'a Root,
    pub inventory: Inventory<'a>,
    /// Where case does not matter: the one spelling of each file, by its lower case.
    pub spellings: Option<HashMap<String, String>>,
}

pub enum Choice {
    Inside { file: String, from: Option<String>, weak: bool },
    Outside(LogPath),
}

impl<'a> Chooser<'a> {
    pub fn new(root: &'a Root, listed: &'a [String]) -> Self {
        let spellings = || listed.iter().map(|file| (file.to_lowercase(), file.clone())).collect();
        Self {
            root,
            inventory: Inventory::new(listed),
            spellings: root.ignores_case().then(spellings),
        }
    }

    /// From the root, in its one spelling.
    pub fn inside(&mut self, path: &LogPath) -> Option<String> {
        let file = self.root.inside(path)?;
        Some(match &mut self.spellings {
            Some(spellings) => spellings.entry(file.to_lowercase()).or_insert(file).clone(),
            None => file,
        })
    }

    pub fn choose(&mut self, effect: &Effect) -> Vec<Choice> {
        let from = match &effect.deed {
            Deed::Rename { from, .. } => self.inside(from),
            _ => None,
        };
        match &effect.subject {
            Subject::File(path) => self.file(path, from, false),
            Subject::FileOrFolder(path) => self.file_or_folder(path, from),
            Subject::CopyOf { original, copy } => {
                let original = self.inside(original);
                let mut copies = self.file_or_folder(copy, original);
                for copy in &mut copies {
                    if let Choice::Inside { from, .. } = copy {
                        *from = None;
                    }
                }
                copies
            }
            Subject::Glob { folder, pattern } => guesses(self.matching(folder, pattern)),
            Subject::CopiesIn { originals, folder } => {
                let Subject::Glob { folder: source, pattern } = &**originals else {
                    return Vec::new();
                };
                let copy = |file: &String| folder.join(LogPath::new(file).file_name());
                let copies: Vec<_> = self.matching(source, pattern).iter().map(copy).collect();
                guesses(copies.iter().filter_map(|copy| self.inside(copy)).collect())
            }
            Subject::FirstOf(paths) => {
                let found = paths.iter().find(|path| {
                    self.inside(path)
                        .is_some_and(|file| self.inventory.presence(&file) >= Presence::Listed)
                });
                found.map(|path| self.file(path, from, true)).unwrap_or_default()
            }
        }
    }

    fn matching(&mut self, folder: &LogPath, pattern: &str) -> Vec<String> {
        self.inside(folder)
            .map(|folder| self.inventory.matching(&folder, pattern))
            .unwrap_or_default()
    }

    fn file(&mut self, path: &LogPath, from: Option<String>, weak: bool) -> Vec<Choice> {
        match self.inside(path) {
            Some(file) if file.is_empty() => Vec::new(),
            Some(file) => vec![Choice::Inside { file, from, weak }],
            None if path.as_str().starts_with("/dev/") => Vec::new(),
            None => vec![Choice::Outside(path.clone())],
        }
    }

    /// For a move or a copy, the old name shows what it holds, or else the new one does in today's list.
    fn file_or_folder(&mut self, path: &LogPath, from: Option<String>) -> Vec<Choice> {
        let Some(name) = self.inside(path) else { return vec![Choice::Outside(path.clone())] };
        for witness in from.iter().chain([&name]) {
            if self.inventory.presence(witness) >= Presence::Listed {
                return self.file(path, from.clone(), false);
            }
            let members = self.inventory.in_folder(witness);
            let member = |member: &String| {
                let rest = member[witness.len()..].trim_start_matches('/');
                let within =
                    |folder: &String| format!("{folder}/{rest}").trim_start_matches('/').to_owned();
                let weak = self.inventory.presence(member) != Presence::Proven;
                Choice::Inside { file: within(&name), from: from.as_ref().map(within), weak }
            };
            if !members.is_empty() {
                return members.iter().map(member).collect();
            }
        }
        // Most unknown names here are ignored folders such as `build` or `.venv`.
        let has_extension = path.file_name().rfind('.').is_some_and(|dot| dot > 0);
        if has_extension { self.file(path, from, true) } else { Vec::new() }
    }
}

fn guesses(files: Vec<String>) -> Vec<Choice> {
    files.into_iter().map(|file| Choice::Inside { file, from: None, weak: true }).collect()
}
