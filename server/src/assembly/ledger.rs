//! Turns each call's effects into targets, step by step, keeping what earlier steps proved about
//! the files: whether they exist, and how long they are.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::choices::{Choice, Chooser};
use super::inventory::{FileState, Inventory, Presence};
use super::root::Root;
use crate::effect::{Deed, Effect, Extent};
use crate::recording::Call;
use crate::trace::ranges::{covers, normalise, shift};
use crate::trace::{Change, Contact, LineRange, Outside, Splice, Target, Touch};

pub struct Ledger<'a> {
    chooser: Chooser<'a>,
}

/// All that the steps so far have taught a ledger.
pub struct Learnt {
    proven: BTreeMap<String, FileState>,
    spellings: Option<HashMap<String, String>>,
}

pub struct Touched {
    pub targets: Vec<Target>,
    pub outside: Vec<Outside>,
    pub attempted: Vec<String>,
}

/// A call's contacts with each file, indexed by `Touch`.
type Contacts = BTreeMap<String, [Option<(usize, Contact)>; 3]>;

impl<'a> Ledger<'a> {
    pub fn new(root: &'a Root, listed: &'a [String]) -> Self {
        Self { chooser: Chooser::new(root, listed) }
    }

    pub fn knowing(root: &'a Root, listed: &'a [String], learnt: Learnt) -> Self {
        let mut inventory = Inventory::new(listed);
        inventory.proven = learnt.proven;
        Self { chooser: Chooser { root, inventory, spellings: learnt.spellings } }
    }

    pub fn learnt(&self) -> Learnt {
        let Chooser { inventory, spellings, .. } = &self.chooser;
        Learnt { proven: inventory.proven.clone(), spellings: spellings.clone() }
    }

    pub fn enter(&mut self, call: &Call) -> Touched {
        let mut contacts = Contacts::new();
        let mut outside = Vec::new();
        let mut deleted = Vec::new();
        let effects = call.findings().flat_map(|finding| &finding.effects);
        for (order, effect) in effects.enumerate() {
            let choices = self.chooser.choose(effect);
            // The old name of a move is deleted just before the new one asks what it held.
            let gone: Vec<String> = std::mem::take(&mut deleted);
            if !matches!(effect.deed, Deed::Rename { .. }) {
                self.forget(&gone);
            }
            for choice in choices {
                match choice {
                    Choice::Inside { file, from, weak } => {
                        let Some(contact) = self.contact(effect, &file, from, weak) else {
                            continue;
                        };
                        if effect.deed == Deed::Delete {
                            deleted.push(file.clone());
                        }
                        add(contacts.entry(file).or_default(), order, contact);
                    }
                    Choice::Outside(path) => {
                        let (path, scope) = self.chooser.root.outside(&path);
                        outside.push(Outside { path, scope, touch: effect.deed.touch() });
                    }
                }
            }
            if matches!(effect.deed, Deed::Rename { .. }) {
                self.forget(&gone);
            }
        }
        self.forget(&deleted);
        for (path, lines) in call.findings().flat_map(|finding| &finding.lengths) {
            if let Some(file) = self.chooser.inside(path) {
                self.chooser.inventory.learn(&file, FileState::Present { lines: Some(*lines) });
            }
        }
        outside.sort_by(|a, b| (&a.path, a.touch).cmp(&(&b.path, b.touch)));
        outside.dedup();

        let attempts = call.findings().flat_map(|finding| &finding.attempted);
        let mut attempted: Vec<_> = attempts.filter_map(|path| self.chooser.inside(path)).collect();
        attempted.retain(|file| !file.is_empty());
        attempted.sort_unstable();
        attempted.dedup();
        Touched { targets: in_order(contacts), outside, attempted }
    }

    fn forget(&mut self, files: &[String]) {
        files.iter().for_each(|file| self.chooser.inventory.learn(file, FileState::Deleted));
    }

    fn contact(
        &mut self,
        effect: &Effect,
        file: &str,
        from: Option<String>,
        guessed: bool,
    ) -> Option<Contact> {
        let inventory = &mut self.chooser.inventory;
        let state = inventory.state(from.as_deref().unwrap_or(file));
        let length = if let Some(FileState::Present { lines }) = state { lines } else { None };
        let mut weak = effect.weak || guessed;
        let (change, splices, length) = match &effect.deed {
            Deed::Hit | Deed::Read => (None, &[][..], length),
            Deed::Create => (Some(Change::Create), &[][..], None),
            Deed::Modify(splices) => (Some(Change::Modify), &splices[..], spliced(length, splices)),
            Deed::Write => match state {
                Some(FileState::Present { .. }) => (Some(Change::Modify), &[][..], None),
                Some(FileState::Deleted) => (Some(Change::Create), &[][..], None),
                None => (None, &[][..], None),
            },
            Deed::Ensure if inventory.presence(file) >= Presence::Listed => return None,
            Deed::Ensure => {
                weak |= state.is_none();
                (Some(Change::Create), &[][..], Some(0))
            }
            Deed::Delete => (Some(Change::Delete), &[][..], None),
            Deed::Rename { splices, .. } if splices.is_empty() => {
                (Some(Change::Rename), &[][..], length)
            }
            Deed::Rename { splices, .. } => {
                (Some(Change::Rename), &splices[..], spliced(length, splices))
            }
        };
        let (lines, whole, file_lines) = lines_of(&effect.extent, effect.file_lines.or(length));
        let proves_nothing = weak && change.is_none() && state.is_none();
        if effect.deed != Deed::Delete && !proves_nothing {
            inventory.learn(file, FileState::Present { lines: file_lines });
        }
        let (touch, splices) = (effect.deed.touch(), splices.to_vec());
        let weak = weak || self.chooser.root.guessed;
        Some(Contact { touch, lines, whole, file_lines, change, from, splices, weak })
    }
}

/// An edit that the log does not place leaves the length unknown.
fn spliced(length: Option<u32>, splices: &[Splice]) -> Option<u32> {
    let length = length.filter(|_| !splices.is_empty())?;
    splices.iter().try_fold(length, |lines, splice| {
        lines.checked_add(splice.added)?.checked_sub(splice.removed)
    })
}

/// The lines, whether they are the whole file, and its length.
fn lines_of(extent: &Extent, length: Option<u32>) -> (Vec<LineRange>, bool, Option<u32>) {
    let mut lines = match (extent, length) {
        (Extent::Whole | Extent::From(0 | 1), _) => return (Vec::new(), true, length),
        (Extent::Lines(lines), _) => lines.clone(),
        (Extent::From(first), Some(length)) => vec![LineRange(*first, length)],
        (Extent::Last(count), Some(length)) => {
            vec![LineRange(length.saturating_sub(*count) + 1, length)]
        }
        (Extent::Unknown | Extent::From(_) | Extent::Last(_), _) => Vec::new(),
    };
    normalise(&mut lines);
    // Lines past the known end show that something out of sight has changed the file.
    let length = length.filter(|length| lines.last().is_none_or(|range| range.0 <= *length));
    if let (Some(last), Some(length)) = (lines.last_mut(), length) {
        last.1 = last.1.min(length);
    }
    match length {
        Some(length) if covers(&lines, LineRange(1, length)) => (Vec::new(), true, Some(length)),
        _ => (lines, false, length),
    }
}

fn add(contacts: &mut [Option<(usize, Contact)>; 3], order: usize, next: Contact) {
    if next.touch == Touch::Edit {
        for (_, earlier) in contacts.iter_mut().flatten() {
            shift(&mut earlier.lines, &next.splices);
            earlier.file_lines = next.file_lines;
        }
    }
    match &mut contacts[next.touch as usize] {
        Some((_, earlier)) => merge(earlier, next),
        vacant => *vacant = Some((order, next)),
    }
}

fn merge(earlier: &mut Contact, next: Contact) {
    earlier.whole |= next.whole;
    earlier.weak &= next.weak;
    earlier.file_lines = next.file_lines;
    earlier.lines.extend(next.lines);
    if earlier.whole {
        earlier.lines.clear();
    }
    normalise(&mut earlier.lines);
    earlier.splices.extend(next.splices);
    earlier.change = match (earlier.change, next.change) {
        (Some(Change::Delete), Some(Change::Create)) => Some(Change::Modify),
        (first, Some(Change::Modify) | None) => first,
        (_, last) => last,
    };
    earlier.from = next.from.or(earlier.from.take());
}

/// In the order in which the call first touched them.
fn in_order(contacts: Contacts) -> Vec<Target> {
    let mut ordered = Vec::with_capacity(contacts.len());
    for (path, contacts) in contacts {
        let target = |(order, contact)| (order, Target { path: path.clone(), contact });
        ordered.extend(contacts.into_iter().flatten().map(target));
    }
    ordered.sort_by_key(|(order, _)| *order);
    // A trace keeps many of these, so none has room to spare.
    let mut targets = Vec::with_capacity(ordered.len());
    targets.extend(ordered.into_iter().map(|(_, target)| target));
    targets
}
