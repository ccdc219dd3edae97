//! A folder as the citymap that `nightwalk build` writes.

use std::collections::HashMap;
use std::path::Path;

use super::git::head_commit;
use super::language::language;
use super::{CITYMAP_VERSION, City, Citymap, LayoutName, Listing, MapDir, MapFile, Repo};
use crate::repo_path::folder_of;

impl Citymap {
    pub fn of(root: &Path) -> Self {
        let listing = Listing::of(root);
        let repo = Repo {
            root: root.to_string_lossy().into_owned(),
            commit: head_commit(root),
            truncated: listing.truncated,
        };
        let city = City::survey(listing);
        let dirs = dirs(&city);
        let files = (city.into_buildings().into_iter().zip(0..))
            .map(|(building, id)| MapFile {
                id,
                dir: dirs[building.dir as usize].path.clone(),
                lines: building.size.lines,
                bytes: building.size.bytes,
                lang: language(&building.path),
                rect: building.lot,
                ghost: building.ghost,
                path: building.path,
            })
            .collect();
        let layout = LayoutName { algorithm: "blocks-v1", weight: "equal" };
        Self { version: CITYMAP_VERSION, repo, layout, files, dirs }
    }
}

/// Each folder counts the files at any depth below it.
fn dirs(city: &City) -> Vec<MapDir> {
    let mut dirs: Vec<_> = (city.folders())
        .map(|(path, rect)| MapDir {
            path: path.to_owned(),
            depth: path.split_terminator('/').count() as u32,
            rect,
            file_count: 0,
            lines: 0,
        })
        .collect();
    for building in city.buildings() {
        let dir = &mut dirs[building.dir as usize];
        dir.file_count += 1;
        dir.lines += u64::from(building.size.lines);
    }
    let ids: HashMap<_, _> = city.folders().map(|(path, _)| path).zip(0..).collect();
    for id in (1..dirs.len()).rev() {
        let MapDir { ref path, file_count, lines, .. } = dirs[id];
        let parent: usize = ids[folder_of(path)];
        dirs[parent].file_count += file_count;
        dirs[parent].lines += lines;
    }
    dirs
}
