//! The files that a session touched and their neighbours, and what connects them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use super::{Wanted, ranking};
use crate::assistant::Sight;
use crate::citymap::City;
use crate::imports::Links;
use crate::repo_path::{file_name, folder_of, stem};
use crate::review::{Review, Trodden};
use crate::role::{Role, tested_stem};
use crate::trace::Touch;

/// Imports are looked up for this many touched files, and for as many of their neighbours.
const MOST_LINKED: usize = 60;
const MOST_LISTED_LINKS: usize = 8;
/// Folders stand in for imports where there are none, but say less.
const MOST_SIBLINGS: usize = 12;

pub struct Graph<'a> {
    city: &'a City,
    review: &'a Review<'a>,
    /// The most useful first.
    files: Vec<(String, Option<&'a Trodden<'a>>)>,
    links: HashMap<String, Links>,
    pub partial: bool,
}

impl<'a> Graph<'a> {
    pub fn new(sight: &'a Sight, review: &'a Review<'a>, wanted: &Wanted) -> Self {
        let city = sight.replay.city();
        let touched = ranking::files(review, wanted);
        let pointed_at: Vec<_> =
            ranking::pointed_at(wanted).filter(|path| city.id(path).is_some()).collect();
        let worked =
            touched.iter().take_while(|file| file.touch > Touch::Hit).map(|file| file.path);
        let core: Vec<_> = pointed_at.iter().copied().chain(worked).take(MOST_LINKED).collect();
        let edited: HashSet<_> = (touched.iter().filter(|file| file.touch == Touch::Edit))
            .map(|file| file.path)
            .chain(pointed_at.iter().copied())
            .collect();

        let trodden: HashMap<_, _> = touched.iter().map(|file| (file.path, *file)).collect();
        let mut neighbours = neighbours(sight, &core, &edited);
        neighbours.retain(|path| !trodden.contains_key(path.as_str()));
        let near: Vec<_> = neighbours.iter().take(MOST_LINKED).map(String::as_str).collect();
        let imports = sight.imports(&near);
        let linked = core.iter().chain(&near);
        let links =
            linked.filter_map(|path| Some((path.to_string(), imports.links(path)?.clone())));

        // One neighbour for every two touched files, so that both are there whatever the budget.
        let mut paths: Vec<String> = pointed_at.iter().map(|path| path.to_string()).collect();
        let mut waiting = neighbours.iter().cloned();
        for pair in touched.chunks(2) {
            paths.extend(pair.iter().map(|file| file.path.to_owned()).chain(waiting.next()));
        }
        paths.extend(waiting);
        let mut listed = HashSet::default();
        paths.retain(|path| listed.insert(path.clone()));
        let files = paths.into_iter().map(|path| {
            let file = trodden.get(path.as_str()).copied();
            (path, file)
        });
        Self {
            city,
            review,
            files: files.collect(),
            links: links.collect(),
            partial: imports.partial,
        }
    }

    pub fn node_count(&self) -> usize {
        self.files.len()
    }

    pub fn nodes(&self) -> impl Iterator<Item = (usize, Value)> {
        self.files.iter().map(|(path, file)| self.node(path, *file)).enumerate()
    }

    /// Between the first `count` nodes: moves, the commonest first, and imports, by turns.
    pub fn connections(&self, count: usize) -> Vec<Value> {
        let shown = &self.files[..count];
        let is_shown: HashSet<_> = shown.iter().map(|(path, _)| path.as_str()).collect();
        let mut moves: Vec<_> = self.moves(&is_shown).into_iter().collect();
        moves.sort_by_key(|(_, times)| Reverse(*times));
        let mut moves = moves.into_iter().map(|((from, to), times)| {
            json!({ "from": from, "to": to, "port": "move", "times": (times > 1).then_some(times) })
        });
        let imports = shown.iter().flat_map(|(from, _)| {
            let imports = self.links.get(from).into_iter().flat_map(|links| &links.imports);
            let imports = imports.filter(|to| is_shown.contains(to.as_str()));
            imports.map(move |to| json!({ "from": from, "to": to, "port": "import" }))
        });
        let mut all: Vec<_> =
            imports.flat_map(|import| moves.next().into_iter().chain([import])).collect();
        all.extend(moves);
        all
    }

    fn node(&self, path: &str, file: Option<&Trodden>) -> Value {
        let building = self.city.id(path).map(|id| &self.city.buildings()[id as usize]);
        let listed = |pick: fn(&Links) -> &Vec<String>| {
            let all = self.links.get(path).map_or(&[][..], |links| pick(links));
            let mut listed = all[..all.len().min(MOST_LISTED_LINKS)].to_vec();
            listed.extend(
                (all.len() > listed.len())
                    .then(|| format!("and {} more", all.len() - MOST_LISTED_LINKS)),
            );
            listed
        };
        json!({
            "id": path,
            "name": file_name(path),
            "category": Role::of(path),
            "properties": {
                "touch": file.map_or(json!("none"), |file| json!(file.touch)),
                "visits": file.map_or(0, |file| file.visits),
                "lines": building.map(|building| building.size.lines),
                "created": file.is_some_and(|file| file.created).then_some(true),
                "deleted": file.is_some_and(|file| file.deleted).then_some(true),
            },
            "inputs": listed(|links| &links.imports),
            "outputs": listed(|links| &links.importers),
        })
    }

    /// From one file that an agent read or edited to the next.
    fn moves(&self, is_shown: &HashSet<&str>) -> BTreeMap<(&str, &str), u32> {
        let (mut moves, mut places) = (HashMap::<_, u32>::default(), HashMap::default());
        for step in &self.review.steps {
            let worked =
                step.event.targets.iter().filter(|target| target.contact.touch > Touch::Hit);
            for to in worked.map(|target| target.path.as_str()) {
                if let Some(from) = places.insert(step.id.agent, to)
                    && from != to
                    && is_shown.contains(from)
                    && is_shown.contains(to)
                {
                    *moves.entry((from, to)).or_default() += 1;
                }
            }
        }
        moves.into_iter().collect()
    }
}

/// What a change could break comes first: the tests and importers of edited files. Then what the
/// files import, and last the other files in the edited ones' folders.
fn neighbours(sight: &Sight, core: &[&str], edited: &HashSet<&str>) -> Vec<String> {
    let mut weights = BTreeMap::<String, u32>::new();
    let mut weigh = |path: &str, weight| *weights.entry(path.to_owned()).or_default() += weight;
    let imports = sight.imports(core);
    for (path, links) in core.iter().filter_map(|path| Some((path, imports.links(path)?))) {
        let factor = if edited.contains(path) { 8 } else { 1 };
        links.importers.iter().for_each(|importer| weigh(importer, 3 * factor));
        links.imports.iter().for_each(|imported| weigh(imported, 2 * factor));
    }
    let stems: HashSet<_> = edited.iter().map(|path| stem(path)).collect();
    let folders: HashSet<_> = edited.iter().map(|path| folder_of(path)).collect();
    let mut siblings = 0;
    for path in sight.files() {
        if tested_stem(path).is_some_and(|tested| stems.contains(tested)) {
            weigh(path, 32);
        } else if siblings < MOST_SIBLINGS
            && folders.contains(folder_of(path))
            && !edited.contains(path)
            && matches!(Role::of(path), Role::Source | Role::Test)
        {
            siblings += 1;
            weigh(path, 1);
        }
    }
    let mut weighed: Vec<_> = weights.into_iter().collect();
    weighed.sort_by_key(|(_, weight)| Reverse(*weight));
    weighed.into_iter().map(|(path, _)| path).collect()
}
