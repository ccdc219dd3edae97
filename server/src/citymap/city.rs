//! Files on their lots. Files that come later move none of those that are there.

use std::collections::HashMap;

use super::layout::{Area, LOT, Layout};
use super::measure::sizes;
use super::{Listing, Rect, Size};

#[derive(Clone)]
pub struct City {
    /// Those that it was laid out for, in sorted order, then the latecomers.
    buildings: Vec<Building>,
    founders: usize,
    latecomers: HashMap<String, u32>,
    layout: Layout,
}

#[derive(Debug, Clone)]
pub struct Building {
    pub path: String,
    /// An index into the folders.
    pub dir: u32,
    pub size: Size,
    pub lot: Rect,
    pub ghost: bool,
}

impl City {
    /// Reads the listed files for their lengths.
    pub fn survey(listing: Listing) -> Self {
        let sizes = sizes(&listing);
        Self::new(listing.files, sizes)
    }

    /// `paths` are sorted and distinct, from the root, with `/`.
    pub fn new(paths: Vec<String>, sizes: Vec<Size>) -> Self {
        let (layout, lots) = Layout::new(&paths);
        let buildings: Vec<_> = (paths.into_iter().zip(sizes).zip(lots))
            .map(|((path, size), lot)| Building {
                path,
                dir: lot.folder,
                size,
                lot: lot.area.into(),
                ghost: false,
            })
            .collect();
        Self { founders: buildings.len(), buildings, latecomers: HashMap::new(), layout }
    }

    /// Gives a file that is not on the map a spare lot of its folder, or one in the annex.
    pub fn add(&mut self, path: &str, size: Size, ghost: bool) {
        let lot = self.layout.add(path);
        self.latecomers.insert(path.to_owned(), self.buildings.len() as u32);
        let (path, dir, lot) = (path.to_owned(), lot.folder, lot.area.into());
        self.buildings.push(Building { path, dir, size, lot, ghost });
    }

    /// Brings a file up to date: `size` is absent when it is gone.
    pub fn update(&mut self, path: &str, size: Option<Size>) {
        match (self.id(path), size) {
            (Some(id), size) => {
                let building = &mut self.buildings[id as usize];
                (building.size, building.ghost) = (size.unwrap_or(building.size), size.is_none());
            }
            (None, Some(size)) => self.add(path, size, false),
            (None, None) => {}
        }
    }

    /// A file's position among the buildings.
    pub fn id(&self, path: &str) -> Option<u32> {
        let founders = &self.buildings[..self.founders];
        match founders.binary_search_by(|building| building.path.as_str().cmp(path)) {
            Ok(id) => Some(id as u32),
            Err(_) => self.latecomers.get(path).copied(),
        }
    }

    pub fn buildings(&self) -> &[Building] {
        &self.buildings
    }

    /// The files on the map, but for ghosts.
    pub fn standing_files(&self) -> impl Iterator<Item = &str> + Clone {
        self.buildings.iter().filter(|building| !building.ghost).map(|building| &*building.path)
    }

    pub(super) fn into_buildings(self) -> Vec<Building> {
        self.buildings
    }

    /// Paths and blocks, the root first and each folder after its parent. A folder that holds only
    /// latecomers has an empty block.
    pub fn folders(&self) -> impl ExactSizeIterator<Item = (&str, Rect)> {
        self.layout.folders().iter().map(|folder| (folder.path.as_str(), folder.area.into()))
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        let lots = |ticks: i32| f64::from(ticks) / f64::from(LOT);
        Self { x: lots(area.x), z: lots(area.z), w: lots(area.w), d: lots(area.d) }
    }
}
