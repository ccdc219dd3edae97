//! Paths in, lots of one size out. Nothing but the paths counts, so an edit moves nothing.
//!
//! `parts` weighs the folders, `district` halves them again and again and cuts the ground, `shapes`
//! knows which rectangles hold each half, and `block` seats the files of one folder.

mod annex;
mod block;
mod district;
mod parts;
mod shapes;

use std::collections::HashMap;

use crate::repo_path::{ancestors, folder_of};
use annex::Annex;
use block::Block;
use district::{Content, District};
use parts::Part;

/// The side of a lot in ticks, the whole numbers that make a layout the same on every machine.
pub const LOT: i32 = 100;

/// A rectangle in ticks.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Area {
    pub x: i32,
    pub z: i32,
    pub w: i32,
    pub d: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Lot {
    pub folder: u32,
    pub area: Area,
}

#[derive(Clone)]
pub struct Folder {
    pub path: String,
    pub area: Area,
    /// Where its own files stand.
    block: Option<Block>,
}

#[derive(Clone)]
pub struct Layout {
    folders: Vec<Folder>,
    ids: HashMap<String, u32>,
    annex: Annex,
}

impl Layout {
    /// Also gives the lot of each path. `paths` are sorted and distinct.
    pub fn new(paths: &[String]) -> (Self, Vec<Lot>) {
        let mut layout = Self { folders: vec![], ids: HashMap::new(), annex: Annex::default() };
        let mut lots = vec![Lot::default(); paths.len()];
        let root = layout.folder_id("") as usize;
        if paths.is_empty() {
            return (layout, lots);
        }
        let city = District::city(Part::folder(paths, 0..paths.len()));
        city.place(&mut |content, area| match content {
            Content::Folder { path, .. } => layout.enclose(path, area),
            Content::Files(files) => {
                let folder = layout.folder_id(folder_of(&paths[files[0]]));
                let block = layout.folders[folder as usize].block.insert(Block::new(area));
                for (file, area) in block.seat_all(files, paths) {
                    lots[file] = Lot { folder, area };
                }
            }
            Content::Halves { .. } => {}
        });
        layout.annex = Annex::beside(layout.folders[root].area);
        (layout, lots)
    }

    /// A lot for one more file. No other lot moves.
    pub fn add(&mut self, path: &str) -> Lot {
        let folder = self.folder_id(folder_of(path));
        let spare = self.folders[folder as usize].block.as_mut().and_then(|block| block.seat(path));
        Lot { folder, area: spare.unwrap_or_else(|| self.annex.seat(folder)) }
    }

    pub fn folders(&self) -> &[Folder] {
        &self.folders
    }

    /// Gives `area` to a folder, and to those above it that hold nothing else.
    fn enclose(&mut self, path: &str, area: Area) {
        for path in ancestors(path) {
            let id = self.folder_id(path) as usize;
            if self.folders[id].area != Area::default() {
                break;
            }
            self.folders[id].area = area;
        }
    }

    /// Lists the folder, after its parents, when it is new.
    fn folder_id(&mut self, path: &str) -> u32 {
        let new: Vec<_> =
            ancestors(path).take_while(|path| !self.ids.contains_key(*path)).collect();
        for path in new.into_iter().rev() {
            self.ids.insert(path.to_owned(), self.folders.len() as u32);
            self.folders.push(Folder { path: path.to_owned(), area: Area::default(), block: None });
        }
        self.ids[path]
    }
}

/// A number in [0, 1) that depends on nothing but its arguments: FNV-1a, then a final mix.
fn chance(name: &str, salt: u64) -> f64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = name.bytes().fold(0xcbf2_9ce4_8422_2325 ^ salt, step);
    let mix = |hash: u64| (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(mix(hash)) >> 11) as f64 / (1u64 << 53) as f64
}

#[cfg(test)]
mod tests;
