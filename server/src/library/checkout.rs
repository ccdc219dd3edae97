//! Which repository a folder belongs to, worktrees included.

use std::path::Path;

use crate::citymap::enclosing_repository;
use crate::confine::text_inside;
use crate::log_path::{LogPath, worktree};

#[derive(Clone)]
pub struct Checkout {
    /// The root of the checkout that the folder is in.
    own: LogPath,
    /// That of the checkout which it was made from, or else the same.
    pub main: LogPath,
    pub worktree: Option<String>,
}

impl Checkout {
    /// By its name where agents put worktrees, since those are often gone, and else by its `.git`.
    pub fn of(folder: &str) -> Self {
        let spelled = LogPath::new(folder);
        let home = worktree::in_main_checkout(&spelled).into_owned();
        let named = spelled.as_str().split("worktrees/").nth(1).filter(|_| home != spelled);
        let named = named.and_then(|rest| rest.split('/').next()).map(str::to_owned);
        let here = Path::new(home.as_str());
        // Merely looking at a network share makes Windows sign in to it.
        let may_look = here.is_absolute() && !home.as_str().starts_with("//");
        let Some(root) = may_look.then(|| enclosing_repository(here)).flatten() else {
            return Self { own: home.clone(), main: home, worktree: named };
        };
        let own = LogPath::new(&root.to_string_lossy());
        let link = text_inside(root, ".git").ok();
        let store = link.as_deref().and_then(|link| link.trim().strip_prefix("gitdir: "));
        let store = store.map(|store| own.join(store));
        match store.as_ref().and_then(|store| store.as_str().split_once("/.git/worktrees/")) {
            Some((main, _)) => {
                Self { main: LogPath::new(main), worktree: Some(own.file_name().into()), own }
            }
            None => Self { main: own.clone(), own, worktree: named },
        }
    }

    /// One spelling for a file, in whichever of the repository's checkouts it lies.
    pub fn identity(&self, file: &LogPath) -> String {
        let file = worktree::in_main_checkout(file);
        let file = file
            .below(&self.own)
            .map_or_else(|| file.as_ref().clone(), |inside| self.main.join(inside));
        if file.ignores_case() { file.as_str().to_lowercase() } else { file.as_str().to_owned() }
    }
}
