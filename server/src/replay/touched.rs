//! Makes sure that every file that a session touched has a lot.

use std::collections::BTreeMap;
use std::path::Path;

use super::timeline::threads;
use crate::citymap::{City, Listing, MAX_DEPTH, Size};
use crate::confine::{Refusal, file_inside};
use crate::trace::{Contact, Trace};

/// The repository's own map, which the files that its listing lacks then join.
pub fn in_repository(trace: &Trace, listing: Listing) -> City {
    let root = listing.root.clone();
    let mut city = City::survey(listing);
    house(&mut city, trace, &root);
    city
}

/// Gives a lot to each touched file that has none. One that `root` lacks is a ghost.
pub fn house(city: &mut City, trace: &Trace, root: &Path) {
    for (path, logged) in touched_files(trace) {
        if city.id(path).is_none() {
            match file_inside(root, path) {
                Ok(ignored) => city.add(path, Size::of(&ignored), false),
                Err(refusal) => city.add(path, logged, matches!(refusal, Refusal::Gone)),
            }
        }
    }
}

/// With no repository at hand, nothing is known to be missing from it.
pub fn alone(traces: &[&Trace]) -> City {
    let touched: BTreeMap<_, _> = traces.iter().flat_map(|trace| touched_files(trace)).collect();
    let (paths, sizes) = touched.into_iter().map(|(path, size)| (path.to_owned(), size)).unzip();
    City::new(paths, sizes)
}

/// Each with the last length that the log shows.
fn touched_files(trace: &Trace) -> BTreeMap<&str, Size> {
    let mut events: Vec<_> = threads(trace).flat_map(|thread| thread.events).collect();
    events.sort_by_key(|event| event.ts);
    let mut files = BTreeMap::<_, Size>::new();
    let targets = events.into_iter().flat_map(|event| &event.targets);
    for target in targets.filter(|target| target.path.split('/').count() <= MAX_DEPTH) {
        let size = files.entry(target.path.as_str()).or_default();
        size.lines = length_after(&target.contact, size.lines);
    }
    files
}

/// A deleted file keeps its height, and one of unknown length reaches its last line seen.
pub fn length_after(contact: &Contact, before: u32) -> u32 {
    let last_seen = contact.lines.last().map_or(0, |range| range.1);
    contact.file_lines.filter(|&lines| lines > 0).unwrap_or(before.max(last_seen))
}
