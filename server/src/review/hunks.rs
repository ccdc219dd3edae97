//! The two sides of the changes that a step's detail has for a file.

use crate::trace::StepDetail;

/// Stands between two hunks, where any number of lines is not shown.
pub const GAP: &str = "⋯";

#[derive(Default)]
pub struct Sides {
    pub old: String,
    pub new: String,
}

impl Sides {
    pub fn of(detail: &StepDetail, path: &str) -> Option<Self> {
        let mut sides = Self::default();
        for line in lines(detail, path) {
            let (sign, text) = line.split_at_checked(1).unwrap_or((" ", ""));
            let text = if sign == "@" { GAP } else { text };
            if matches!(sign, "@" | " " | "-") {
                sides.old.extend([text, "\n"]);
            }
            if matches!(sign, "@" | " " | "+") {
                sides.new.extend([text, "\n"]);
            }
        }
        (sides.old != sides.new).then_some(sides)
    }
}

/// Each with its sign.
pub fn lines<'a>(detail: &'a StepDetail, path: &'a str) -> impl Iterator<Item = &'a str> {
    detail.diffs.iter().filter(move |diff| diff.path == path).flat_map(|diff| diff.hunks.lines())
}
