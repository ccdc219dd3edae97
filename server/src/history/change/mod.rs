//! How one version of a file follows from another, forwards and backwards.

mod hunks;
mod replacing;

pub use hunks::Hunks;
pub use replacing::Replacing;

use std::sync::Arc;

use super::text::{Conflict, Ending, Grade, Lexicon, Line, Sketch};
use crate::clue::{Fidelity, Window};
use crate::stream_edit::Script;

/// Files that are joined again and again grow without bound.
const MAX_ASSEMBLED_BYTES: usize = 16 << 20;

pub enum Change {
    /// Time passed, or the text was copied.
    None,
    /// Nothing of the old text is left.
    Overwritten,
    /// In a way that cannot be followed, by this command if it was one.
    Unknown(Option<Arc<str>>),
    Ensured,
    Appended(String),
    Assembled(Vec<Component>),
    Patched(Box<Hunks>),
    Replaced(Replacing),
    Streamed(Arc<Script>),
}

pub enum Component {
    Text(String),
    /// Of the version with this number.
    Lines(usize, Window),
}

impl Component {
    pub fn version(&self) -> Option<usize> {
        if let Self::Lines(version, _) = self { Some(*version) } else { None }
    }
}

impl Change {
    /// What is known after it. `version` gives the texts that are assembled.
    pub fn forward<'a>(
        &self,
        old: &Sketch,
        version: impl Fn(usize) -> &'a Sketch,
        lexicon: &mut Lexicon,
    ) -> Result<Sketch, Conflict> {
        let from_text = |text: Option<String>, lexicon: &mut Lexicon| {
            text.map(|text| lexicon.whole(&text, Fidelity::Exact)).unwrap_or_default()
        };
        Ok(match self {
            Self::None => old.clone(),
            Self::Overwritten | Self::Unknown(_) => Sketch::default(),
            Self::Ensured => Sketch { exists: Some(true), ..old.clone() },
            Self::Appended(text) => appended(old, text, lexicon),
            Self::Assembled(parts) => from_text(assembled(parts, version, lexicon), lexicon),
            Self::Patched(hunks) => hunks.forward(old, lexicon),
            Self::Replaced(replacing) => replacing.forward(old, lexicon)?,
            // A glob passes over a file that is not there.
            Self::Streamed(_) if old.is_absent() => old.clone(),
            Self::Streamed(script) => {
                from_text(lexicon.exact_text(old).and_then(|text| script.apply(&text)), lexicon)
            }
        })
    }

    /// What is known before it.
    pub fn backward(&self, new: &Sketch, lexicon: &mut Lexicon) -> Sketch {
        match self {
            Self::None => new.clone(),
            Self::Ensured if new.lines.len() > 0 => new.clone(),
            Self::Appended(text) => without_appended(new, text, lexicon).unwrap_or_default(),
            Self::Patched(hunks) => hunks.backward(new, lexicon),
            Self::Replaced(replacing) if replacing.is_reversible() => {
                replacing.backward(new, lexicon)
            }
            _ => Sketch::default(),
        }
    }

    /// What may have been before it.
    pub fn guess_backward(&self, new: &Sketch, lexicon: &mut Lexicon) -> Sketch {
        match self {
            Self::Replaced(replacing) => replacing.backward(new, lexicon),
            _ => self.backward(new, lexicon),
        }
    }

    /// Whether texts that differ can come out the same, so that the result confirms none of them.
    pub fn erases(&self) -> bool {
        match self {
            Self::Overwritten | Self::Unknown(_) | Self::Assembled(_) => true,
            Self::Streamed(script) => script.erases(),
            _ => false,
        }
    }

    /// The stretches of text that it took out and put in, where it does not say at which lines.
    pub fn scraps(&self) -> Vec<(&str, &str)> {
        match self {
            Self::Appended(text) => vec![("", text)],
            Self::Replaced(replacing) => replacing.pairs().collect(),
            _ => Vec::new(),
        }
    }
}

fn appended(old: &Sketch, text: &str, lexicon: &mut Lexicon) -> Sketch {
    let len = old.lines.len();
    let last = len.checked_sub(1).and_then(|last| old.lines.get(last));
    let mut new = Sketch { exists: Some(true), ..old.clone() };
    match last {
        None if old.ends => return lexicon.whole(text, Fidelity::Exact),
        Some(last) if old.ends && last.ending.is_break() => {
            new.lines.splice(len..len, &lexicon.lines(text, Fidelity::Exact))
        }
        Some(last) if old.ends && last.grade() == Grade::Exact => {
            let joined = lexicon.normalised(&[last]) + text;
            new.lines.splice(len - 1..len, &lexicon.lines(&joined, Fidelity::Exact));
        }
        // The text may have gone on from that line.
        Some(last) if !last.ending.is_break() => {
            new.lines.splice(len - 1..len, &[Line::default()]);
            new.ends = false;
        }
        _ => {}
    }
    new
}

fn without_appended(new: &Sketch, text: &str, lexicon: &mut Lexicon) -> Option<Sketch> {
    let added = lexicon.lines(text, Fidelity::Exact);
    let len = new.lines.len();
    let start = len.checked_sub(added.len()).filter(|_| new.ends)?;
    let tail = new.lines.slice(start..len);
    let rest = lexicon.normalised(&tail).strip_suffix(&lexicon.normalised(&added))?.to_owned();
    let mut old = new.clone();
    old.lines.splice(start..len, &lexicon.lines(&rest, Fidelity::Exact));
    // An empty file and a missing one end the same.
    old.exists = (old.lines.len() > 0).then_some(true);
    old.has_bom = old.has_bom.filter(|_| old.lines.len() > 0);
    tail.iter().all(|line| line.grade() >= Grade::Spelled).then_some(old)
}

fn assembled<'a>(
    parts: &[Component],
    version: impl Fn(usize) -> &'a Sketch,
    lexicon: &Lexicon,
) -> Option<String> {
    let mut text = String::new();
    for part in parts {
        match part {
            Component::Text(part) => text.push_str(part),
            Component::Lines(source, window) => {
                let whole = lexicon.exact_text(version(*source))?;
                let lines: Vec<_> = whole.split_inclusive('\n').collect();
                text.extend(
                    window.within(lines.len()).into_iter().flat_map(|range| &lines[range]).copied(),
                );
            }
        }
        if text.len() > MAX_ASSEMBLED_BYTES {
            return None;
        }
    }
    Some(text)
}

/// The tools that normalise a file to edit it write it back with one kind of line end throughout.
fn restore_endings(new: &mut Sketch, old: &Sketch, lexicon: &Lexicon) {
    if !lexicon.suspects_crlf {
        return;
    }
    let has = |ending| old.lines.iter_from(0).any(|line| line.ending == ending);
    let ending = match (has(Ending::Lf), has(Ending::CrLf)) {
        (true, true) => Ending::Break,
        _ if !old.is_whole() || has(Ending::Break) => return,
        (true, false) => Ending::Lf,
        (false, true) => Ending::CrLf,
        (false, false) => return,
    };
    set_endings(new, ending);
}

/// Such a tool leaves no sign of it if the text that it found had both kinds.
fn restore_earlier_endings(old: &mut Sketch, new: &Sketch, lexicon: &Lexicon) {
    match lexicon.suspects_mixed_endings() {
        true => set_endings(old, Ending::Break),
        false => restore_endings(old, new, lexicon),
    }
}

fn set_endings(text: &mut Sketch, ending: Ending) {
    let mut lines = text.to_vec();
    let is_other = |line: &Line| line.ending.is_break() && line.ending != ending;
    if let (Some(first), Some(last)) =
        (lines.iter().position(is_other), lines.iter().rposition(is_other))
    {
        lines.iter_mut().filter(|line| is_other(line)).for_each(|line| line.ending = ending);
        text.lines.splice(first..last + 1, &lines[first..=last]);
    }
}
