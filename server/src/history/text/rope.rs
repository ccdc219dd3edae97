//! Lines in chunks, which the thousands of versions of a file share.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::{Grade, Line};

const CHUNK: usize = 128;

#[derive(Debug, Clone, Default)]
pub struct Rope {
    chunks: Vec<Arc<Chunk>>,
    len: usize,
}

#[derive(Debug)]
struct Chunk {
    lines: Box<[Line]>,
    grade: Grade,
}

impl Rope {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn grade(&self) -> Grade {
        self.chunks.iter().map(|chunk| chunk.grade).min().unwrap_or(Grade::Exact)
    }

    pub fn get(&self, at: usize) -> Option<Line> {
        self.iter_from(at).next()
    }

    pub fn iter_from(&self, at: usize) -> impl Iterator<Item = Line> {
        let (chunk, start) = self.chunk_at(at);
        self.chunks[chunk..].iter().flat_map(|chunk| &chunk.lines).skip(at - start).copied()
    }

    /// Past its end, lines are unknown.
    pub fn slice(&self, range: Range<usize>) -> Vec<Line> {
        let lines = self.iter_from(range.start).chain(std::iter::repeat(Line::default()));
        lines.take(range.len()).collect()
    }

    /// Makes it at least this long, with unknown lines.
    pub fn pad_to(&mut self, len: usize) {
        static GAP: LazyLock<Arc<Chunk>> = LazyLock::new(|| Chunk::of(&[Line::default(); CHUNK]));
        let missing = len.saturating_sub(self.len);
        self.chunks.extend(std::iter::repeat_n(&*GAP, missing / CHUNK).cloned());
        self.chunks.extend(GAP.lines[..missing % CHUNK].chunks(CHUNK).map(Chunk::of));
        self.len += missing;
    }

    pub fn splice(&mut self, range: Range<usize>, lines: &[Line]) {
        self.pad_to(range.end);
        // The neighbour above is taken in, so that small chunks do not pile up.
        let (first, start) = self.chunk_at(range.start.saturating_sub(1));
        let end = (self.chunk_at(range.end).0 + 1).min(self.chunks.len());
        let mut joined: Vec<_> =
            self.chunks[first..end].iter().flat_map(|chunk| &chunk.lines).copied().collect();
        joined.splice(range.start - start..range.end - start, lines.iter().copied());
        let size = joined.len().div_ceil(joined.len().div_ceil(CHUNK).max(1)).max(1);
        self.chunks.splice(first..end, joined.chunks(size).map(Chunk::of));
        self.len = self.len - range.len() + lines.len();
    }

    /// How many lines the two have in common at their starts, and then at their ends.
    pub fn common_ends(&self, other: &Self) -> (usize, usize) {
        let shared = |pair: (&Arc<Chunk>, &Arc<Chunk>)| {
            Arc::ptr_eq(pair.0, pair.1).then(|| pair.0.lines.len())
        };
        let is_equal = |(one, other): &(Line, Line)| one == other;
        let skipped: usize = self.chunks.iter().zip(&other.chunks).map_while(shared).sum();
        let pairs = self.iter_from(skipped).zip(other.iter_from(skipped));
        let start = skipped + pairs.take_while(is_equal).count();

        let skipped: usize =
            self.chunks.iter().rev().zip(other.chunks.iter().rev()).map_while(shared).sum();
        let room = self.len.min(other.len) - start;
        let pairs = self.backwards(skipped).zip(other.backwards(skipped));
        let end = skipped + pairs.take(room.saturating_sub(skipped)).take_while(is_equal).count();
        (start, end.min(room))
    }

    fn backwards(&self, skipped: usize) -> impl Iterator<Item = Line> {
        self.chunks.iter().flat_map(|chunk| &chunk.lines).rev().skip(skipped).copied()
    }

    /// The chunk that holds this line, and its first line. Past the end, one more than the last.
    fn chunk_at(&self, at: usize) -> (usize, usize) {
        let mut start = 0;
        for (index, chunk) in self.chunks.iter().enumerate() {
            if at < start + chunk.lines.len() {
                return (index, start);
            }
            start += chunk.lines.len();
        }
        (self.chunks.len(), start)
    }
}

impl Chunk {
    fn of(lines: &[Line]) -> Arc<Self> {
        let grade = lines.iter().map(|line| line.grade()).min().unwrap_or(Grade::Exact);
        Arc::new(Self { lines: lines.into(), grade })
    }
}
