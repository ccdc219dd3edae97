//! Halves the parts again and again, then cuts the ground among the halves.
//!
//! The rough weights alone decide what lies beside what. The true counts decide only how far each
//! cut lies, so a new file nudges streets and does not rearrange the city.

use super::parts::{Kind, Part};
use super::shapes::Shapes;
use super::{Area, LOT};

/// Between a folder's edge and what stands on it.
const KERB: i32 = LOT / 20;
/// Cuts alternate in direction, until an area is this many times longer than it is wide.
const PATIENCE: f64 = 2.0;

pub struct District<'a> {
    shapes: Shapes,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Files(Vec<usize>),
    Folder { path: &'a str, inside: Box<District<'a>> },
    Halves { halves: Box<[District<'a>; 2]>, axis: Axis, street: i32 },
}

impl<'a> District<'a> {
    pub fn city(root: Part<'a>) -> Self {
        Self::plan(vec![root], Axis::X, 1.0)
    }

    /// Visits each district with its area, outer ones first. The city is a square on the origin.
    pub fn place(&self, visit: &mut impl FnMut(&Content, Area)) {
        let side = self.shapes.least_square();
        self.place_in(Area { x: -side / 2, z: -side / 2, w: side, d: side }, visit);
    }

    /// `stretch` is the length along `axis` over the breadth, were the weights exact.
    fn plan(mut parts: Vec<Part<'a>>, axis: Axis, stretch: f64) -> Self {
        if parts.len() == 1 {
            return Self::whole(parts.remove(0), axis, stretch);
        }
        let turns = stretch * PATIENCE < 1.0;
        let (axis, stretch) = if turns { (axis.other(), 1.0 / stretch) } else { (axis, stretch) };
        let street = street_beside(parts.iter().map(|part| part.files).max().unwrap_or_default());
        let (cut, share) = middle(&parts);
        let second =
            Self::plan(parts.split_off(cut), axis.other(), 1.0 / (stretch * (1.0 - share)));
        let first = Self::plan(parts, axis.other(), 1.0 / (stretch * share));
        let shapes = match axis {
            Axis::X => Shapes::side_by_side(&first.shapes, &second.shapes, street),
            Axis::Z => {
                Shapes::side_by_side(&first.shapes.turned(), &second.shapes.turned(), street)
                    .turned()
            }
        };
        Self {
            shapes,
            content: Content::Halves { halves: Box::new([first, second]), axis, street },
        }
    }

    fn whole(part: Part<'a>, axis: Axis, stretch: f64) -> Self {
        match part.kind {
            Kind::Files(files) => {
                let cells = files.len() + spare_lots(files.len());
                Self { shapes: Shapes::of_grid(cells), content: Content::Files(files) }
            }
            Kind::Folder { path, parts } => {
                let inside = Box::new(Self::plan(parts, axis, stretch));
                Self {
                    shapes: inside.shapes.with_margin(KERB),
                    content: Content::Folder { path, inside },
                }
            }
        }
    }

    /// `area` is at least one of the district's shapes.
    fn place_in(&self, area: Area, visit: &mut impl FnMut(&Content, Area)) {
        visit(&self.content, area);
        match &self.content {
            Content::Files(_) => {}
            Content::Folder { inside, .. } => {
                let Area { x, z, w, d } = area;
                let area = Area { x: x + KERB, z: z + KERB, w: w - 2 * KERB, d: d - 2 * KERB };
                inside.place_in(area, visit);
            }
            Content::Halves { halves, axis, street } => {
                let area = axis.as_width(area);
                let [first, second] = halves.each_ref().map(|half| half.length(*axis, area.d));
                // What is left over is shared in proportion.
                let length = area.w - street;
                let w = (i64::from(length) * first / (first + second)) as i32;
                halves[0].place_in(axis.as_width(Area { w, ..area }), visit);
                let rest = Area { x: area.x + w + street, w: length - w, ..area };
                halves[1].place_in(axis.as_width(rest), visit);
            }
        }
    }

    fn length(&self, axis: Axis, breadth: i32) -> i64 {
        let length = match axis {
            Axis::X => self.shapes.width_at(breadth),
            Axis::Z => self.shapes.turned().width_at(breadth),
        };
        length.expect("the shapes of a pair come from those of its halves").into()
    }
}

/// They keep seating steady, and take latecomers.
fn spare_lots(files: usize) -> usize {
    (files + 4) / 10
}

/// A street follows the largest part that it serves, so no street within a folder is wider than
/// those around it.
fn street_beside(files: usize) -> i32 {
    ((0.2 + 0.05 * (files as f64).sqrt()) * f64::from(LOT)) as i32
}

/// The cut that halves the weight best, and the share of the weight before it.
fn middle(parts: &[Part]) -> (usize, f64) {
    let total: usize = parts.iter().map(|part| part.weight).sum();
    let cuts = (1..parts.len()).scan(0, |before, cut| {
        *before += parts[cut - 1].weight;
        Some((cut, *before))
    });
    let (cut, before) =
        cuts.min_by_key(|&(_, before)| total.abs_diff(2 * before)).unwrap_or_default();
    (cut, before as f64 / total as f64)
}

/// The direction in which two halves follow each other.
#[derive(Clone, Copy)]
pub enum Axis {
    X,
    Z,
}

impl Axis {
    fn other(self) -> Self {
        match self {
            Self::X => Self::Z,
            Self::Z => Self::X,
        }
    }

    /// Mirrors an area so that this axis is its width, or mirrors it back.
    fn as_width(self, area: Area) -> Area {
        match self {
            Self::X => area,
            Self::Z => Area { x: area.z, z: area.x, w: area.d, d: area.w },
        }
    }
}
