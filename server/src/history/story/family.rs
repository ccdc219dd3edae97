//! The files whose texts depend on each other, and the clues of the steps that bear on them.

use std::collections::BTreeMap;

use crate::adapters::LogError;
use crate::clue::{Clue, Extract, Reach};
use crate::effect::Subject;
use crate::history::Sources;
use crate::history::index::{Account, Index};

/// A text that comes from further files is unknown.
const MAX_MEMBERS: usize = 16;

pub struct Family<'a> {
    /// The file that was asked for comes first.
    pub members: Vec<Member>,
    fetched: BTreeMap<u32, Account>,
    unlisted: &'a [Account],
}

#[derive(PartialEq)]
pub struct Member {
    pub path: String,
    pub key: String,
    /// The file as git has it.
    pub is_committed: bool,
}

impl<'a> Family<'a> {
    pub fn gather(index: &'a Index, sources: Sources, path: &str) -> Result<Self, LogError> {
        let first =
            Member { path: path.to_owned(), key: index.names.key_of(path), is_committed: false };
        let mut family = Self {
            members: vec![first],
            fetched: BTreeMap::new(),
            unlisted: index.unlisted(sources)?,
        };
        let mut next = 0;
        while let Some(member) = family.members.get(next) {
            let wanted = match member.is_committed {
                true => statuses_before(index, index.steps_of(&member.key)),
                false => index.steps_of(&member.key).to_vec(),
            };
            let wanted: Vec<_> =
                wanted.into_iter().filter(|step| !family.fetched.contains_key(step)).collect();
            family.fetched.extend(
                index.fetch(sources, &wanted)?.into_iter().map(|account| (account.step, account)),
            );
            for kin in family.kin_of(next, index) {
                if family.members.len() < MAX_MEMBERS
                    && family.find(&kin.key, kin.is_committed).is_none()
                {
                    family.members.push(kin);
                }
            }
            next += 1;
        }
        Ok(family)
    }

    /// In no order.
    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        let others =
            self.unlisted.iter().filter(|account| !self.fetched.contains_key(&account.step));
        self.fetched.values().chain(others)
    }

    pub fn find(&self, key: &str, is_committed: bool) -> Option<usize> {
        self.members
            .iter()
            .position(|member| member.key == key && member.is_committed == is_committed)
    }

    fn kin_of(&self, member: usize, index: &Index) -> Vec<Member> {
        let (key, names) = (&self.members[member].key, &index.names);
        let of = |extract: &Extract| Member {
            path: names.path(&extract.file),
            key: names.key(&extract.file),
            is_committed: extract.is_committed,
        };
        let mut kin = Vec::new();
        for clue in self.accounts().flat_map(|account| &account.clues) {
            match clue {
                (Clue::File { subject, fact, .. }, Some(scope))
                    if fact.extracts().next().is_some() =>
                {
                    kin.extend(
                        scope
                            .applied(fact, key)
                            .iter()
                            .flat_map(|(fact, _)| fact.extracts().map(of)),
                    );
                    if let Subject::File(copy) = subject
                        && fact
                            .extracts()
                            .any(|extract| extract.is_whole() && of(extract).key == *key)
                    {
                        kin.push(of(&Extract::whole(copy.clone())));
                    }
                }
                (Clue::Printout(printout), _) => {
                    let parts: Vec<_> =
                        printout.parts.iter().map(|part| part.as_ref().map(of)).collect();
                    let mut parts = parts
                        .into_iter()
                        .skip_while(|part| part.as_ref().is_none_or(|part| part.key != *key));
                    kin.extend(parts.next().flatten());
                    // Where the next file's lines start, this one's end.
                    let is_of_use = |next: &Member| {
                        member == 0 && !printout.is_choice && !index.is_busy(&next.key)
                    };
                    kin.extend(parts.next().flatten().filter(is_of_use));
                }
                _ => {}
            }
        }
        kin
    }
}

/// The first `git status`, and the last before each of these steps.
fn statuses_before(index: &Index, steps: &[u32]) -> Vec<u32> {
    let statuses = index.stirs.iter().filter(|(_, reach)| reach.contains(Reach::STATUS));
    let statuses: Vec<_> = statuses.map(|(step, _)| *step).collect();
    let last_before =
        |step: &u32| statuses[..statuses.partition_point(|status| status <= step)].last();
    let mut wanted: Vec<_> =
        statuses.first().into_iter().chain(steps.iter().filter_map(last_before)).copied().collect();
    wanted.dedup();
    wanted
}
