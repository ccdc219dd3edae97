//! The files of one folder on a grid. Each wishes for the spot that its name hashes to and takes
//! the nearest free cell, so a new file displaces few others.

use super::{Area, LOT, chance};

#[derive(Clone)]
pub struct Block {
    area: Area,
    columns: i32,
    rows: i32,
    taken: Vec<bool>,
    free: usize,
}

impl Block {
    pub fn new(area: Area) -> Self {
        let (columns, rows) = (area.w / LOT, area.d / LOT);
        let free = columns as usize * rows as usize;
        Self { area, columns, rows, taken: vec![false; free], free }
    }

    /// Seats `files`, which index `paths`, in an order that has nothing to do with their spots.
    pub fn seat_all(&mut self, files: &[usize], paths: &[String]) -> Vec<(usize, Area)> {
        let mut queue: Vec<_> = files.iter().map(|&file| (chance(&paths[file], 0), file)).collect();
        queue.sort_by(|a, b| a.0.total_cmp(&b.0));
        let seat = |(_, file): (f64, usize)| {
            (file, self.seat(&paths[file]).expect("a block has a cell for each of its files"))
        };
        queue.into_iter().map(seat).collect()
    }

    pub fn seat(&mut self, path: &str) -> Option<Area> {
        self.free = self.free.checked_sub(1)?;
        let wish =
            (chance(path, 1) * f64::from(self.columns), chance(path, 2) * f64::from(self.rows));
        let (column, row) = self.nearest_free(wish)?;
        let cell = self.cell(column, row);
        self.taken[cell] = true;
        let Area { x, z, w, d } = self.area;
        let (x, z) = (x + spread(column, self.columns, w), z + spread(row, self.rows, d));
        Some(Area { x, z, w: LOT, d: LOT })
    }

    /// Searches ring after ring, until no farther ring can hold a nearer cell.
    fn nearest_free(&self, (u, v): (f64, f64)) -> Option<(i32, i32)> {
        let mut best: Option<(f64, (i32, i32))> = None;
        for radius in 0..self.columns.max(self.rows) {
            if best.is_some_and(|(least, _)| least.sqrt() < f64::from(radius) - 0.5) {
                break;
            }
            for (column, row) in self.ring(u as i32, v as i32, radius) {
                let (across, along) = (f64::from(column) + 0.5 - u, f64::from(row) + 0.5 - v);
                let far = across * across + along * along;
                if !self.taken[self.cell(column, row)] && best.is_none_or(|(least, _)| far < least)
                {
                    best = Some((far, (column, row)));
                }
            }
        }
        best.map(|(_, cell)| cell)
    }

    fn ring(&self, column: i32, row: i32, radius: i32) -> impl Iterator<Item = (i32, i32)> {
        let span =
            |mid: i32, reach: i32, end: i32| (mid - reach).max(0)..(mid + reach + 1).min(end);
        let edges = |mid: i32, end: i32| {
            [mid - radius, mid + radius].into_iter().filter(move |at| (0..end).contains(at))
        };
        let (columns, rows) =
            (span(column, radius, self.columns), span(row, radius - 1, self.rows));
        let across = edges(row, self.rows).flat_map(move |z| columns.clone().map(move |x| (x, z)));
        across
            .chain(edges(column, self.columns).flat_map(move |x| rows.clone().map(move |z| (x, z))))
    }

    fn cell(&self, column: i32, row: i32) -> usize {
        row as usize * self.columns as usize + column as usize
    }
}

/// Where the lot of one of `cells` equal cells starts.
fn spread(cell: i32, cells: i32, length: i32) -> i32 {
    let centre = i64::from(length) * i64::from(2 * cell + 1) / i64::from(2 * cells);
    centre as i32 - LOT / 2
}
