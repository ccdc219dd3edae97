//! The folder tree as a tree of halves, each with the ground that it asks for.

use std::ops::Range;

use super::shapes::Shapes;
use super::{Area, LOT, chance, folder_of};

/// Cells for each file. The spare ones keep seating steady, and take latecomers.
const ROOM: f64 = 1.25;
/// Between a folder's edge and what stands on it.
const KERB: i32 = LOT / 10;
/// How far a name's hash may pull a cut from the middle. A cut that is held so seldom jumps.
const LUCK: f64 = 0.35;

pub struct District<'a> {
    /// Set when this is all of a folder.
    pub folder: Option<&'a str>,
    pub content: Content<'a>,
    /// In square ticks. It grows smoothly with the files, and so do the cuts that follow it.
    pub ground: f64,
    pub shapes: Shapes,
    files: usize,
}

pub enum Content<'a> {
    /// The files of one folder, as indexes into the paths.
    Files(Vec<usize>),
    Halves {
        halves: Box<[District<'a>; 2]>,
        street: i32,
    },
}

impl<'a> District<'a> {
    pub fn of(paths: &'a [String]) -> Option<Self> {
        (!paths.is_empty()).then(|| Self::folder(paths, 0..paths.len()))
    }

    pub fn files(&self) -> Option<&[usize]> {
        match &self.content {
            Content::Files(files) => Some(files),
            Content::Halves { .. } => None,
        }
    }

    /// What the kerb leaves of this district's `area`.
    pub fn inside(&self, area: Area) -> Area {
        let kerb = if self.folder.is_some() { KERB } else { 0 };
        Area { x: area.x + kerb, z: area.z + kerb, w: area.w - 2 * kerb, d: area.d - 2 * kerb }
    }

    /// The deepest folder that holds all of a run of the sorted paths.
    fn folder(paths: &'a [String], run: Range<usize>) -> Self {
        let (first, last) = (&paths[run.start], &paths[run.end - 1]);
        let shared = first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
        let names =
            first.as_bytes()[..shared].iter().rposition(|&b| b == b'/').map_or(0, |at| at + 1);
        let (mut own, mut parts, mut next) = (vec![], vec![], run.start);
        while next < run.end {
            let Some(slash) = paths[next][names..].find('/') else {
                own.push(next);
                next += 1;
                continue;
            };
            let prefix = &paths[next][..=names + slash];
            let end = next + paths[next..run.end].partition_point(|path| path.starts_with(prefix));
            parts.push((chance(prefix, 0), Self::folder(paths, next..end)));
            next = end;
        }
        if !own.is_empty() {
            parts.insert(0, (0.0, Self::block(own)));
        }
        let mut folder = Self::join(parts);
        folder.folder = Some(folder_of(&first[..names]));
        folder.ground = square(folder.ground.sqrt() + f64::from(2 * KERB));
        folder.shapes.widen(2 * KERB);
        folder
    }

    fn block(own: Vec<usize>) -> Self {
        let files = own.len();
        let ground = square(((files as f64 * ROOM).sqrt() + 0.3) * f64::from(LOT));
        let shapes = Shapes::of_grid(files + files / 10);
        Self { folder: None, content: Content::Files(own), ground, shapes, files }
    }

    fn join(mut parts: Vec<(f64, Self)>) -> Self {
        if parts.len() == 1 {
            return parts.remove(0).1;
        }
        let largest = parts.iter().map(|(_, part)| part.files).max().unwrap_or_default();
        let street = ((0.2 + 0.05 * (largest as f64).sqrt()) * f64::from(LOT)) as i32;
        let total: f64 = parts.iter().map(|(_, part)| part.ground).sum();
        let mut before = 0.0;
        let costs = (1..parts.len()).map(|cut| {
            before += parts[cut - 1].1.ground / total;
            (cut, (before - 0.5).abs() + LUCK * parts[cut].0)
        });
        let cut = costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |(cut, _)| cut);
        let second = Self::join(parts.split_off(cut));
        let first = Self::join(parts);
        let ground = first.ground + second.ground;
        Self {
            folder: None,
            ground: ground + f64::from(street) * ground.sqrt(),
            shapes: Shapes::of_pair(&first.shapes, &second.shapes, street),
            files: first.files + second.files,
            content: Content::Halves { halves: Box::new([first, second]), street },
        }
    }
}

fn square(side: f64) -> f64 {
    side * side
}
