//! The least rectangles that can hold a district with every lot at its full size.

use super::LOT;

/// Pairs of width and depth, ever wider and ever shallower. Whatever fits a rectangle also fits it
/// turned, so the same list answers for both directions.
pub struct Shapes(Vec<(i32, i32)>);

impl Shapes {
    pub fn of_grid(cells: usize) -> Self {
        let narrow = (1..=cells.isqrt() + 1).map(|columns| (columns, cells.div_ceil(columns)));
        Self::least(narrow.map(|(columns, rows)| (columns as i32 * LOT, rows as i32 * LOT)))
    }

    pub fn of_pair(first: &Self, second: &Self, street: i32) -> Self {
        let depths = first.0.iter().chain(&second.0).map(|&(_, depth)| depth);
        Self::least(depths.filter_map(|depth| {
            Some((first.width_at(depth)? + street + second.width_at(depth)?, depth))
        }))
    }

    pub fn widen(&mut self, by: i32) {
        for (width, depth) in &mut self.0 {
            *width += by;
            *depth += by;
        }
    }

    /// The least width that is enough with this depth.
    pub fn width_at(&self, depth: i32) -> Option<i32> {
        self.0.get(self.0.partition_point(|shape| shape.1 > depth)).map(|shape| shape.0)
    }

    pub fn least_square(&self) -> i32 {
        self.0.iter().map(|&(width, depth)| width.max(depth)).min().unwrap_or_default()
    }

    /// Keeps only shapes that are a few percent better than the last, so that lists stay short.
    fn least(shapes: impl Iterator<Item = (i32, i32)>) -> Self {
        let mut narrow: Vec<_> = shapes.map(|(a, b)| (a.min(b), a.max(b))).collect();
        narrow.sort_unstable();
        narrow.dedup_by(|next, kept| next.1 >= kept.1 - kept.1 / 50);
        let wide: Vec<_> = narrow.iter().rev().map(|&(width, depth)| (depth, width)).collect();
        narrow.extend(wide);
        Self(narrow)
    }
}
