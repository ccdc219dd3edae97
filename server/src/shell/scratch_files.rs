//! Files that one command line makes and takes away again.

use crate::effect::{Deed, Effect, Extent, Subject};
use crate::log_path::LogPath;

/// `sed … a > a.tmp && mv a.tmp a` edits `a` alone, as does `sed -i.bak … a && rm a.bak`.
pub fn without_scratch_files(effects: Vec<Effect>, cwd: &LogPath) -> Vec<Effect> {
    // Beyond this many, comparing each with each would cost too much.
    if effects.len() < 3 || effects.len() > 256 {
        return effects;
    }
    let mut kept: Vec<Effect> = Vec::with_capacity(effects.len());
    let mut effects = effects.into_iter().peekable();
    while let Some(effect) = effects.next() {
        let file = match (&effect.deed, &effect.subject) {
            (Deed::Delete, Subject::File(file) | Subject::FileOrFolder(file)) => Some(file),
            (Deed::Delete, Subject::FirstOf(files)) => files.first(),
            _ => None,
        };
        let moved = effects
            .peek_mut()
            .filter(|next| matches!(&next.deed, Deed::Rename { from, .. } if Some(from) == file));
        let made = kept.iter().position(|earlier| {
            let Subject::File(made) = &earlier.subject else { return false };
            let is_whole = earlier.deed == Deed::Write && earlier.extent == Extent::Whole;
            let is_fresh = earlier.deed == Deed::Create || (moved.is_some() && is_whole);
            is_fresh && Some(made) == file && made.below(cwd).is_some()
        });
        match made {
            Some(made) => {
                kept.remove(made);
                moved.into_iter().for_each(|moved| moved.deed = Deed::Write);
            }
            None => kept.push(effect),
        }
    }
    kept
}
