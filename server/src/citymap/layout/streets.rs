//! Cuts the ground among the districts.

use super::Area;
use super::district::{Content, District};

/// Cuts alternate in direction, which no new file changes, until an area is this much longer than
/// it is wide.
const PATIENCE: f64 = 2.5;

/// Visits each district with its area, outer ones first. The city is a square around the origin.
pub fn divide(city: &District, visit: &mut impl FnMut(&District, Area)) {
    let side = (city.ground.sqrt() as i32).max(city.shapes.least_square());
    descend(city, Area { x: -side / 2, z: -side / 2, w: side, d: side }, Cut::AcrossX, visit);
}

fn descend(district: &District, area: Area, turn: Cut, visit: &mut impl FnMut(&District, Area)) {
    visit(district, area);
    let Content::Halves { halves, street } = &district.content else { return };
    let area = district.inside(area);
    let Area { w, d, .. } = turn.facing(area);
    let wish = if f64::from(d) > PATIENCE * f64::from(w) { turn.other() } else { turn };
    let (cut, areas) = [wish, wish.other()]
        .into_iter()
        .find_map(|cut| Some((cut, split(halves, *street, cut.facing(area))?)))
        .expect("a district's area is at least one of its shapes");
    for (half, area) in halves.iter().zip(areas) {
        descend(half, cut.facing(area), cut.other(), visit);
    }
}

/// Side by side, in proportion to their ground as far as both still fit.
fn split([first, second]: &[District; 2], street: i32, area: Area) -> Option<[Area; 2]> {
    let length = area.w - street;
    let least = first.shapes.width_at(area.d)?;
    let most = length - second.shapes.width_at(area.d)?;
    let fair = f64::from(length) * first.ground / (first.ground + second.ground);
    let w = (least <= most).then(|| (fair as i32).clamp(least, most))?;
    Some([Area { w, ..area }, Area { x: area.x + w + street, w: length - w, ..area }])
}

#[derive(Clone, Copy)]
enum Cut {
    AcrossX,
    AcrossZ,
}

impl Cut {
    fn other(self) -> Self {
        match self {
            Self::AcrossX => Self::AcrossZ,
            Self::AcrossZ => Self::AcrossX,
        }
    }

    /// Mirrors an area so that this cut divides its width, or mirrors it back.
    fn facing(self, area: Area) -> Area {
        match self {
            Self::AcrossX => area,
            Self::AcrossZ => Area { x: area.z, z: area.x, w: area.d, d: area.w },
        }
    }
}
