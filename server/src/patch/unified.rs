//! Unified diffs. Models write them by hand, so the counts in hunk headers are not relied on.

use super::{FilePatch, Operation};
use crate::trace::Splice;

const NO_FILE: &str = "/dev/null";

/// Git's `a/` and `b/` are dropped from the names.
pub fn parse(text: &str) -> Vec<FilePatch> {
    let mut patches: Vec<FilePatch> = Vec::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(old) = line.strip_prefix("rename from ")
            && let Some(new) = lines.next().and_then(|line| line.strip_prefix("rename to "))
        {
            patches.push(FilePatch::new(old, Operation::MoveTo(new.to_owned())));
        } else if let Some(old) = line.strip_prefix("--- ")
            && let Some(new) = lines.next_if(|line| line.starts_with("+++ "))
        {
            let patch = from_header(old, &new[4..]);
            let renamed = |last: &FilePatch| last.hunks.is_empty() && last.new_path() == patch.path;
            if !patches.last().is_some_and(renamed) {
                patches.push(patch);
            }
        } else if let Some(patch) = patches.last_mut()
            && (line.starts_with("@@") || (!patch.hunks.is_empty() && is_hunk_line(line)))
        {
            patch.push_line(line);
        }
    }
    patches
}

/// Empty when a hunk does not say where it is.
pub fn splices(hunks: &str) -> Vec<Splice> {
    let mut walk = SpliceWalk::default();
    for line in hunks.lines().skip_while(|line| !line.starts_with("@@")) {
        if !line.starts_with("@@") {
            walk.step(line);
        } else if let Some(start) = new_start(line) {
            walk.start_hunk(start);
        } else {
            return Vec::new();
        }
    }
    walk.splices
}

/// Gathers splices from the lines of hunks.
#[derive(Default)]
struct SpliceWalk {
    splices: Vec<Splice>,
    new_line: u32,
    in_change: bool,
}

impl SpliceWalk {
    fn start_hunk(&mut self, new_start: u32) {
        self.new_line = new_start.max(1);
        self.in_change = false;
    }

    /// Only the line's first character matters.
    fn step(&mut self, line: &str) {
        let (removed, added) = match line.as_bytes().first() {
            Some(b'-') => (1, 0),
            Some(b'+') => (0, 1),
            Some(b'\\') => return,
            _ => (0, 0),
        };
        let changes = removed + added > 0;
        match self.splices.last_mut() {
            Some(splice) if changes && self.in_change => {
                splice.removed += removed;
                splice.added += added;
            }
            _ if changes => self.splices.push(Splice { at: self.new_line, removed, added }),
            _ => {}
        }
        self.in_change = changes;
        self.new_line = self.new_line.saturating_add(1 - removed);
    }
}

fn from_header(old: &str, new: &str) -> FilePatch {
    let (old, new) = (header_name(old), header_name(new));
    let from_git =
        (old == NO_FILE || old.starts_with("a/")) && (new == NO_FILE || new.starts_with("b/"));
    let skip = if from_git { 2 } else { 0 };
    match (old, new) {
        (_, NO_FILE) => FilePatch::new(&old[skip..], Operation::Delete),
        (NO_FILE, _) => FilePatch::new(&new[skip..], Operation::Add),
        _ => FilePatch::new(&new[skip..], Operation::Update),
    }
}

fn header_name(header: &str) -> &str {
    header.split('\t').next().unwrap_or_default().trim().trim_matches('"')
}

fn is_hunk_line(line: &str) -> bool {
    matches!(line.as_bytes().first(), None | Some(b' ' | b'+' | b'-' | b'\\'))
}

/// A hunk with no new lines names the line above itself.
fn new_start(header: &str) -> Option<u32> {
    let range = header.strip_prefix("@@ -")?.split(' ').nth(1)?.strip_prefix('+')?;
    let (start, count) = range.split_once(',').unwrap_or((range, "1"));
    start.parse::<u32>().ok()?.checked_add((count == "0").into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn triples(hunks: &str) -> Vec<(u32, u32, u32)> {
        splices(hunks).iter().map(|s| (s.at, s.removed, s.added)).collect()
    }

    #[test]
    fn splices_leave_out_context_and_count_in_new_lines() {
        let hunks =
            "@@ -3,5 +3,6 @@\n a\n-b\n+c\n+d\n\n-e\n f\n@@ -20 +21,0 @@\n-g\n\\ No newline\n";
        assert_eq!(triples(hunks), [(4, 1, 2), (7, 1, 0), (22, 1, 0)]);
        assert_eq!(triples("@@ -1 +1 @@\n-a\n+b\n@@\n-c\n"), []);
    }

    #[test]
    fn headers_name_the_files_and_what_became_of_them() {
        let patches = parse(
            "diff --git a/x b/y\nrename from x\nrename to y\n--- a/x\n+++ b/y\n@@ -1 +1 @@\n-1\n+2\n\
             --- /dev/null\n+++ b/new\n@@ -0,0 +1 @@\n+1\n\
             --- a/gone\n+++ /dev/null\n@@ -1 +0,0 @@\n--- a comment in SQL\n\
             --- z.orig\t2020-01-01\n+++ z\t2020-01-02\n@@ -1 +1 @@\n-1\n+2\n",
        );
        let found: Vec<_> = patches.iter().map(|p| (&*p.path, &p.operation)).collect();
        let moved = Operation::MoveTo("y".into());
        assert_eq!(
            found,
            [
                ("x", &moved),
                ("new", &Operation::Add),
                ("gone", &Operation::Delete),
                ("z", &Operation::Update)
            ]
        );
        assert_eq!(triples(&patches[0].hunks), [(1, 1, 1)]);
    }
}
