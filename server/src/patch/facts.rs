//! A patch that a model wrote, as facts for a file's history. Its line numbers are not relied on.

use super::{FilePatch, Operation};
use crate::clue::{Clue, Fact, Fidelity, Matching, Replacement};
use crate::log_path::LogPath;

impl FilePatch {
    pub fn clues(&self, cwd: &LogPath) -> Vec<Clue> {
        let (file, fact) = (cwd.join(&self.path), self.fact());
        match &self.operation {
            Operation::Add => {
                vec![Clue::unsure(file.clone(), Fact::IsAbsent), Clue::sure(file, fact)]
            }
            Operation::Delete | Operation::Update => vec![Clue::sure(file, fact)],
            Operation::MoveTo(new_path) => {
                Clue::of_move(file, cwd.join(new_path), (!self.hunks.is_empty()).then_some(fact))
            }
        }
    }

    /// What it does to the text.
    pub fn fact(&self) -> Fact {
        let fact = match self.operation {
            Operation::Add => self.added().map(|text| Fact::became(&text, Fidelity::Normalised)),
            Operation::Delete => Some(Fact::Removed),
            Operation::Update | Operation::MoveTo(_) => {
                self.replacements().map(|all| Fact::Replaced(all, Matching::Hunks))
            }
        };
        fact.unwrap_or(Fact::Changed(None))
    }

    fn added(&self) -> Option<String> {
        let mut text = String::new();
        for line in self.hunks.split_inclusive('\n').skip(1) {
            match line.split_at_checked(1)? {
                ("+", line) => text.push_str(line),
                ("\\", _) => drop(text.pop()),
                _ => return None,
            }
        }
        // A patch that is applied in reverse has lost its lines.
        (!self.hunks.is_empty()).then_some(text)
    }

    fn replacements(&self) -> Option<Vec<Replacement>> {
        let mut all: Vec<Replacement> = Vec::new();
        for line in self.hunks.split_inclusive('\n') {
            if line.starts_with("@@") {
                all.push(Replacement {
                    old: String::new(),
                    new: String::new(),
                    is_everywhere: false,
                });
                continue;
            }
            let Replacement { old, new, .. } = all.last_mut()?;
            match line.split_at_checked(1)? {
                ("-", line) => old.push_str(line),
                ("+", line) => new.push_str(line),
                (" ", line) | (line @ "\n", _) => {
                    [old, new].into_iter().for_each(|side| side.push_str(line))
                }
                _ => return None,
            }
        }
        all.retain(|hunk| hunk.old != hunk.new);
        // A blank last line may stand for the end of the file.
        for Replacement { old, new, .. } in &mut all {
            if old.ends_with("\n\n") && new.ends_with("\n\n") {
                old.pop();
                new.pop();
            }
        }
        (!all.is_empty()).then_some(all)
    }
}
