//! Sets of lines, as ascending ranges that neither overlap nor meet.

use super::{LineRange, Splice};

pub fn normalise(ranges: &mut Vec<LineRange>) {
    ranges.retain(|LineRange(first, last)| 0 < *first && first <= last);
    ranges.sort_unstable();
    ranges.dedup_by(|next, kept| {
        let meets = next.0 <= kept.1.saturating_add(1);
        if meets {
            kept.1 = kept.1.max(next.1);
        }
        meets
    });
}

pub fn covers(ranges: &[LineRange], LineRange(first, last): LineRange) -> bool {
    let after = ranges.partition_point(|range| range.0 <= first);
    ranges[..after].last().is_some_and(|range| last <= range.1)
}

/// Where the same lines are after an edit. Lines that were replaced go to their replacement.
pub fn shift(ranges: &mut Vec<LineRange>, splices: &[Splice]) {
    for &Splice { at, removed, added } in splices {
        let (old_end, new_end) = (at.saturating_add(removed), at.saturating_add(added));
        let moved = |line: u32, if_replaced: u32| match line {
            _ if line < at => line,
            _ if line < old_end => if_replaced,
            _ => (line - old_end).saturating_add(new_end),
        };
        for range in ranges.iter_mut() {
            *range = LineRange(moved(range.0, at), moved(range.1, new_end.saturating_sub(1)));
        }
    }
    normalise(ranges);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_follow_their_lines_through_edits() {
        let mut ranges =
            vec![LineRange(1, 2), LineRange(5, 6), LineRange(10, 12), LineRange(20, 20)];
        let grow = Splice { at: 6, removed: 1, added: 3 };
        let delete_old_20 = Splice { at: 22, removed: 1, added: 0 };
        shift(&mut ranges, &[grow, delete_old_20]);
        assert_eq!(ranges, [LineRange(1, 2), LineRange(5, 8), LineRange(12, 14)]);
    }
}
