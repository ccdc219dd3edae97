//! What became of each file that a session touched.

use foldhash::HashMap;

use crate::repo_path::file_name;
use crate::trace::{AgentStep, Change, Contact, Touch};

pub struct Trodden<'a> {
    pub path: &'a str,
    /// The deepest.
    pub touch: Touch,
    /// Steps that read or edited it.
    pub visits: u32,
    pub last_touch: usize,
    pub edits: Vec<usize>,
    /// What each of those did.
    pub contacts: Vec<&'a Contact>,
    /// It did not exist before the session.
    pub created: bool,
    /// It did not exist after it.
    pub deleted: bool,
    /// It went on under another name.
    pub moved: bool,
    /// A search named it, and found something in it alone.
    pub was_singled_out: bool,
}

impl Trodden<'_> {
    /// Made and removed again, which leaves nothing to review.
    pub fn was_scratch(&self) -> bool {
        self.created && self.deleted
    }
}

pub fn of<'a>(steps: &[AgentStep<'a>]) -> Vec<Trodden<'a>> {
    let mut files: Vec<Trodden> = vec![];
    let mut places = HashMap::default();
    for (position, step) in steps.iter().enumerate() {
        for target in &step.event.targets {
            let contact = &target.contact;
            let place = *places.entry(target.path.as_str()).or_insert_with(|| {
                files.push(Trodden {
                    path: &target.path,
                    touch: Touch::Hit,
                    visits: 0,
                    last_touch: position,
                    edits: vec![],
                    contacts: vec![],
                    moved: false,
                    was_singled_out: false,
                    created: matches!(contact.change, Some(Change::Create | Change::Rename)),
                    deleted: false,
                });
                files.len() - 1
            });
            let file = &mut files[place];
            let is_new_visit = file.visits == 0 || file.last_touch != position;
            file.visits += u32::from(contact.touch > Touch::Hit && is_new_visit);
            file.touch = file.touch.max(contact.touch);
            file.last_touch = position;
            file.was_singled_out |= contact.touch == Touch::Hit
                && step.event.targets.len() == 1
                && step.event.summary.contains(file_name(&target.path));
            if contact.touch == Touch::Edit {
                file.edits.push(position);
                file.contacts.push(contact);
                (file.deleted, file.moved) = (contact.change == Some(Change::Delete), false);
            }
        }
        for from in step.event.targets.iter().filter_map(|target| target.contact.from.as_deref()) {
            places
                .get(from)
                .into_iter()
                .for_each(|&place| files[place].moved = files[place].deleted);
        }
    }
    files
}
