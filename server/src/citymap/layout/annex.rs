//! Rows of lots across a street from the city, for latecomers whose folder has no spare lot.

use super::{Area, LOT};

const LEAST_WIDTH: i32 = 8 * LOT;
/// Between the files of two folders, and between rows.
const GAP: i32 = LOT / 2;

#[derive(Clone, Default)]
pub struct Annex {
    city: Area,
    /// The folder and the lot of the latest file.
    latest: Option<(u32, Area)>,
}

impl Annex {
    pub fn beside(city: Area) -> Self {
        Self { city, latest: None }
    }

    pub fn seat(&mut self, folder: u32) -> Area {
        let city = self.city;
        let (x, z) = match self.latest {
            None => (city.x, city.z + city.d + LOT),
            Some((neighbour, lot)) => {
                let x = lot.x + LOT + if neighbour == folder { 0 } else { GAP };
                let fits = x + LOT <= city.x + city.w.max(LEAST_WIDTH);
                if fits { (x, lot.z) } else { (city.x, lot.z + LOT + GAP) }
            }
        };
        let lot = Area { x, z, w: LOT, d: LOT };
        self.latest = Some((folder, lot));
        lot
    }
}
