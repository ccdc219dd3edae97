//! The variables that the command line itself has set. All others are unknown.

use std::rc::Rc;

use crate::shell::arg::Arg;

/// More than any command typed by hand sets; later ones stay unknown.
const MAX_VARIABLES: usize = 128;

/// Cheap to copy for a subshell.
#[derive(Clone, Default)]
pub struct Variables(Option<Rc<Vec<Variable>>>);

type Variable = (Rc<str>, Rc<[Arg]>);

impl Variables {
    pub fn get(&self, name: &str) -> Option<&[Arg]> {
        let mut all = self.0.as_deref()?.iter();
        all.find(|(known, _)| **known == *name).map(|(_, values)| &**values)
    }

    pub fn set(&mut self, name: &str, values: Vec<Arg>) {
        let all = Rc::make_mut(self.0.get_or_insert_default());
        all.retain(|(known, _)| **known != *name);
        if all.len() < MAX_VARIABLES {
            all.push((name.into(), values.into()));
        }
    }

    /// Forgets what another branch may have left differently.
    pub fn keep_agreed(&mut self, other: &Self) {
        if let Some(all) = &mut self.0 {
            Rc::make_mut(all).retain(|(name, values)| {
                other.get(name).is_some_and(|theirs| std::ptr::eq(theirs, &**values))
            });
        }
    }
}

/// Applies the modifier of `${name%.ts}` and its kin, where the pattern is simple.
pub fn modified(value: &str, modifier: &str) -> Option<String> {
    if modifier.contains(['$', '\\', '"', '\'', '?', '[']) {
        return None;
    }
    if let Some(substitution) =
        modifier.strip_prefix('/').filter(|rest| !rest.contains(['*', '#', '%']))
    {
        let (limit, rest) =
            substitution.strip_prefix('/').map_or((1, substitution), |rest| (64, rest));
        let (old, new) = rest.split_once('/').unwrap_or((rest, ""));
        return (!old.is_empty()).then(|| value.replacen(old, new, limit));
    }
    let pattern = modifier.trim_start_matches(['%', '#']);
    let operator = &modifier[..modifier.len() - pattern.len()];
    let before = |(before, _)| before;
    let after = |(_, after)| after;
    let trimmed = match (operator, pattern.split_once('*')) {
        ("", _) if modifier.starts_with(":-") && !value.is_empty() => None,
        ("%" | "%%", None) => value.strip_suffix(pattern),
        ("#" | "##", None) => value.strip_prefix(pattern),
        ("%", Some((mark, ""))) => value.rsplit_once(mark).map(before),
        ("%%", Some((mark, ""))) => value.split_once(mark).map(before),
        ("#", Some(("", mark))) => value.split_once(mark).map(after),
        ("##", Some(("", mark))) => value.rsplit_once(mark).map(after),
        _ => return None,
    };
    Some(trimmed.unwrap_or(value).to_owned())
}
