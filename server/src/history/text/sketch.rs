//! What is known of a file's text at one moment.

use super::rope::Rope;
use super::{Ending, Grade, Line};

/// Lines that a log places further down are passed over.
const MAX_LINES: usize = 1 << 20;

/// The default knows nothing.
#[derive(Debug, Clone, Default)]
pub struct Sketch {
    /// The file has at least these.
    pub lines: Rope,
    /// It has no more.
    pub ends: bool,
    pub exists: Option<bool>,
    pub has_bom: Option<bool>,
}

/// Two things that cannot both be true of one text.
#[derive(Debug)]
pub struct Conflict;

impl Sketch {
    pub fn absent() -> Self {
        Self { ends: true, exists: Some(false), has_bom: Some(false), ..Self::default() }
    }

    /// These lines, below so many unknown ones.
    pub fn of(skipped: usize, lines: &[Line], ends: bool) -> Self {
        let mut sketch = Self { exists: Some(true), ..Self::default() };
        if skipped <= MAX_LINES {
            sketch.lines.splice(skipped..skipped, lines);
            sketch.ends = ends || lines.last().is_some_and(|last| last.ending == Ending::Missing);
        }
        sketch
    }

    pub fn grade(&self) -> Grade {
        if self.ends && self.exists.is_some() { self.lines.grade() } else { Grade::Gap }
    }

    /// Every line is known, if not every space.
    pub fn is_whole(&self) -> bool {
        self.grade() > Grade::Gap
    }

    pub fn is_absent(&self) -> bool {
        self.exists == Some(false)
    }

    pub fn to_vec(&self) -> Vec<Line> {
        self.lines.iter_from(0).collect()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let len = self.lines.len();
        (len, self.ends, self.exists, self.has_bom)
            == (other.lines.len(), other.ends, other.exists, other.has_bom)
            && self.lines.common_ends(&other.lines).0 == len
    }

    /// Adds what `other` knows of the same text, and says whether that was news.
    pub fn learn(&mut self, other: &Self) -> Result<bool, Conflict> {
        let overruns = |one: &Self, other: &Self| other.ends && one.lines.len() > other.lines.len();
        if overruns(self, other) || overruns(other, self) {
            return Err(Conflict);
        }
        let learned = Self {
            exists: agreed(self.exists, other.exists)?,
            has_bom: agreed(self.has_bom, other.has_bom)?,
            ends: self.ends || other.ends,
            lines: joined(&self.lines, &other.lines)?,
        };
        let is_news = !learned.is_same(self);
        if is_news {
            *self = learned;
        }
        Ok(is_news)
    }
}

fn agreed(one: Option<bool>, other: Option<bool>) -> Result<Option<bool>, Conflict> {
    if one.zip(other).is_some_and(|(one, other)| one != other) {
        Err(Conflict)
    } else {
        Ok(one.or(other))
    }
}

/// It shares what it can with the longer, or else with `other`, which comes from a neighbour.
fn joined(own: &Rope, other: &Rope) -> Result<Rope, Conflict> {
    let (base, extra) = if own.len() > other.len() { (own, other) } else { (other, own) };
    let (start, end) = base.common_ends(extra);
    let end = extra.len() - if base.len() == extra.len() { end } else { 0 };
    let mut gains = Vec::new();
    for (at, (line, more)) in (start..end).zip(base.iter_from(start).zip(extra.iter_from(start))) {
        let both = line.joined(more).ok_or(Conflict)?;
        if both != line {
            gains.push((at, both));
        }
    }
    let mut lines = base.clone();
    if let (Some(&(first, _)), Some(&(last, _))) = (gains.first(), gains.last()) {
        let mut stretch = base.slice(first..last + 1);
        gains.into_iter().for_each(|(at, line)| stretch[at - first] = line);
        lines.splice(first..last + 1, &stretch);
    }
    Ok(lines)
}
