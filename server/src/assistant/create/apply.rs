//! Writes a draft and takes it back, for a client that has no editor to do either.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::draft::{Draft, FileChange};
use crate::overwrite::overwrite;

#[derive(Default)]
pub struct Applied {
    changes: Vec<FileChange>,
    /// Those that had to be made, each after its parent.
    folders: Vec<PathBuf>,
}

impl Applied {
    /// All of it or none.
    pub fn write(draft: Draft) -> Result<Self> {
        let mut applied = Self::default();
        for change in draft.changes {
            if let Err(error) = applied.write_one(&change) {
                applied.take_back()?;
                return Err(anyhow!(
                    "{} cannot be written: {}. Nothing was changed.",
                    change.path,
                    error.kind()
                ));
            }
            applied.changes.push(change);
        }
        Ok(applied)
    }

    /// Refuses whole when that would lose later work.
    pub fn undo(&self) -> Result<()> {
        for FileChange { path, file, before, after } in &self.changes {
            let is_as_left = match fs::read(file) {
                Ok(bytes) => bytes == after.as_bytes(),
                Err(error) => before.is_none() && error.kind() == ErrorKind::NotFound,
            };
            ensure!(is_as_left, "{path} has changed since, so nothing was undone.");
        }
        self.take_back()
    }

    fn write_one(&mut self, change: &FileChange) -> io::Result<()> {
        if change.before.is_some() {
            return replace(change, &change.after);
        }
        let missing: Vec<_> =
            change.file.ancestors().skip(1).take_while(|above| !above.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.folders.push(folder.to_owned());
        }
        let written = File::create_new(&change.file)?.write_all(change.after.as_bytes());
        written.inspect_err(|_| drop(fs::remove_file(&change.file)))
    }

    fn take_back(&self) -> Result<()> {
        for change in self.changes.iter().rev() {
            let undone = match &change.before {
                Some(before) => replace(change, before),
                None if change.file.exists() => fs::remove_file(&change.file),
                None => Ok(()),
            };
            undone.map_err(|error| {
                anyhow!("{} cannot be restored: {}.", change.path, error.kind())
            })?;
        }
        // One that has gained other files stays.
        self.folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
        Ok(())
    }
}

fn replace(change: &FileChange, text: &str) -> io::Result<()> {
    overwrite(&change.file, |mut file| file.write_all(text.as_bytes()))
}
