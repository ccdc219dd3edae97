//! Worktrees are known by where agents and editors put them, since they are often gone by now.

use std::borrow::Cow;

use super::LogPath;

const WORKTREES: &str = "worktrees/";

/// The same place in the checkout that the worktree was made from.
pub fn in_main_checkout(path: &LogPath) -> Cow<'_, LogPath> {
    let found = path.0.match_indices(WORKTREES).find_map(|(at, _)| {
        let main = main_checkout(&path.0[..at])?;
        let (_name, inside) = path.0[at + WORKTREES.len()..].split_once('/').unwrap_or_default();
        Some(if inside.is_empty() { main.to_owned() } else { format!("{main}/{inside}") })
    });
    match found {
        Some(main) => Cow::Owned(in_main_checkout(&LogPath(main.into())).into_owned()),
        None => Cow::Borrowed(path),
    }
}

/// `/r/.claude/worktrees/x`, `/r/.worktrees/x` and `/r.worktrees/x` all belong to `/r`.
fn main_checkout(before: &str) -> Option<&str> {
    ["/.claude/", "/.gemini/", "/.", "."].iter().find_map(|marker| before.strip_suffix(marker))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn worktrees_lead_back_to_their_repository() {
        for (path, expected) in [
            ("/r/.claude/worktrees/x", "/r"),
            ("/r/.claude/worktrees/x/src/a.ts", "/r/src/a.ts"),
            ("/r.worktrees/x/a.ts", "/r/a.ts"),
            ("/r/.worktrees/3/.claude/worktrees/y/a.ts", "/r/a.ts"),
            ("/r/docs/worktrees/x/a.md", "/r/docs/worktrees/x/a.md"),
        ] {
            assert_eq!(in_main_checkout(&LogPath::new(path)).as_str(), expected);
        }
    }
}
