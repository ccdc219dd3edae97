//! Which lines of a file come out of a chain of filters.

use crate::effect::Extent;
use crate::trace::LineRange;
use crate::trace::ranges::normalise;

/// The end of a range that runs to the end of the file.
pub const END: u32 = u32::MAX;

#[derive(Debug, Clone, PartialEq)]
pub enum Lines {
    /// Ascending and apart.
    Ranges(Vec<LineRange>),
    Last(u32),
    Unknown,
}

impl Lines {
    pub fn all() -> Self {
        Self::between(1, END)
    }

    pub fn between(first: u32, last: u32) -> Self {
        Self::of(vec![LineRange(first, last)])
    }

    pub fn of(mut ranges: Vec<LineRange>) -> Self {
        ranges.iter_mut().for_each(|range| range.0 = range.0.max(1));
        normalise(&mut ranges);
        Self::Ranges(ranges)
    }

    pub fn is_all(&self) -> bool {
        matches!(self, Self::Ranges(ranges) if ranges[..] == [LineRange(1, END)])
    }

    pub fn first(&self) -> Option<u32> {
        match self {
            Self::Ranges(ranges) => ranges.first().map(|range| range.0),
            _ => None,
        }
    }

    /// How many lines a file that is long enough gives, if there is a bound.
    pub fn count(&self) -> Option<u32> {
        match self {
            Self::Ranges(ranges) => {
                ranges.iter().map(|range| (range.1 != END).then(|| range.1 - range.0 + 1)).sum()
            }
            Self::Last(count) => Some(*count),
            Self::Unknown => None,
        }
    }

    /// The lines that are left when `window` picks from these.
    pub fn through(&self, window: &Self) -> Self {
        match (self, window) {
            _ if self.is_all() => window.clone(),
            _ if window.is_all() => self.clone(),
            (Self::Last(count), Self::Last(fewer)) => Self::Last(*count.min(fewer)),
            (Self::Ranges(_), Self::Last(last)) => match self.count() {
                Some(count) => self.through(&Self::between(count.saturating_sub(*last) + 1, END)),
                None => Self::Unknown,
            },
            (Self::Ranges(ranges), Self::Ranges(windows)) => {
                let mut picked = Vec::new();
                let mut before = 0u32;
                for &LineRange(first, last) in ranges {
                    let line = |nth: u32| first.saturating_add(nth.saturating_sub(before + 1));
                    for window in windows.iter().filter(|window| window.1 > before) {
                        let end = if window.1 == END { last } else { line(window.1).min(last) };
                        picked.push(LineRange(line(window.0), end));
                    }
                    before = before.saturating_add(last - first + 1).min(END - 1);
                }
                Self::of(picked)
            }
            _ => Self::Unknown,
        }
    }

    /// All other lines.
    pub fn inverted(&self) -> Self {
        let Self::Ranges(ranges) = self else { return Self::Unknown };
        let starts = [1].into_iter().chain(ranges.iter().map(|range| range.1.saturating_add(1)));
        let ends = ranges.iter().map(|range| range.0 - 1).chain([END]);
        let gaps = starts.zip(ends).filter(|(first, _)| *first != END);
        Self::of(gaps.map(|(first, last)| LineRange(first, last)).collect())
    }

    /// These lines in a file of that length.
    pub fn within(&self, length: u32) -> Self {
        Self::between(1, length).through(self)
    }

    pub fn into_extent(self, length: Option<u32>) -> Extent {
        let lines = match length {
            Some(length) => self.within(length),
            None => self,
        };
        match lines {
            Self::Unknown => Extent::Unknown,
            Self::Last(count) => Extent::Last(count),
            Self::Ranges(mut ranges) => match ranges[..] {
                [] if length == Some(0) => Extent::Whole,
                [LineRange(1, last)] if last == length.unwrap_or(END) => Extent::Whole,
                [LineRange(first, END)] => Extent::From(first),
                _ => {
                    ranges.retain(|range| range.1 != END);
                    Extent::Lines(ranges)
                }
            },
        }
    }
}
