//! The least rectangles that hold a district with every lot at its full size.

use super::LOT;

/// Pairs of width and depth in ticks, ever wider and ever shallower.
pub struct Shapes(Vec<(i32, i32)>);

impl Shapes {
    pub fn of_grid(cells: usize) -> Self {
        let ticks = |lots: usize| lots as i32 * LOT;
        Self::least((1..=cells).map(|columns| (ticks(columns), ticks(cells.div_ceil(columns)))))
    }

    pub fn side_by_side(first: &Self, second: &Self, street: i32) -> Self {
        let depths = first.0.iter().chain(&second.0).map(|&(_, depth)| depth);
        Self::least(depths.filter_map(|depth| {
            Some((first.width_at(depth)? + street + second.width_at(depth)?, depth))
        }))
    }

    /// With width and depth exchanged.
    pub fn turned(&self) -> Self {
        Self(self.0.iter().rev().map(|&(width, depth)| (depth, width)).collect())
    }

    pub fn with_margin(&self, margin: i32) -> Self {
        Self(
            self.0.iter().map(|&(width, depth)| (width + 2 * margin, depth + 2 * margin)).collect(),
        )
    }

    /// The least width that is enough with this depth.
    pub fn width_at(&self, depth: i32) -> Option<i32> {
        self.0.get(self.0.partition_point(|shape| shape.1 > depth)).map(|shape| shape.0)
    }

    pub fn least_square(&self) -> i32 {
        self.0.iter().map(|&(width, depth)| width.max(depth)).min().unwrap_or_default()
    }

    fn least(shapes: impl Iterator<Item = (i32, i32)>) -> Self {
        let mut shapes: Vec<_> = shapes.collect();
        shapes.sort_unstable();
        shapes.dedup_by(|wider, kept| wider.1 >= kept.1);
        Self(shapes)
    }
}
