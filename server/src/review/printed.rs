//! What the output of a failed check names.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::case::Case;
use crate::log_path::LogPath;
use crate::pattern::pattern;
use crate::repo_path::{file_name, join};
use crate::trace::{CheckRun, Event, LineRange, Touch};

/// A path, perhaps with a line: `a.py", line 3`, `a.rs:3:1`, `a.ts(3,1)`, `a.py::test_x`.
const PLACE: &str = r#"(?x-u) (?<path> (?:[A-Za-z]:)? (?u:[\w@.~/\\+\[\]-])+ \. [A-Za-z]\w{0,9} )
    (?: (?: ",\x20line\x20 | : | \( ) (?<line> \d{1,7} ) | :: )"#;

pub struct Places<'a> {
    case: &'a Case<'a>,
    by_name: OnceLock<HashMap<&'a str, Vec<&'a str>>>,
}

impl<'a> Places<'a> {
    pub fn of(case: &'a Case<'a>) -> Self {
        Self { case, by_name: OnceLock::new() }
    }

    /// The files of the map that it points to, in the order of the output.
    pub fn named_in(
        &self,
        output: &str,
        check: &CheckRun,
        event: &Event,
    ) -> Vec<(String, Option<LineRange>)> {
        let mut places = vec![];
        for found in
            failing_lines(output).iter().flat_map(|line| pattern!(PLACE).captures_iter(line))
        {
            let Some(path) = self.resolve(&found["path"], check) else { continue };
            let line = found.name("line").and_then(|line| line.as_str().parse().ok());
            let lines = line.filter(|line| *line > 0).map(|line| LineRange(line, line));
            // A search in the same command line prints places too.
            let was_shown = event
                .targets
                .iter()
                .any(|target| target.path == path && target.contact.touch == Touch::Hit);
            places.extend((!was_shown).then_some((path, lines)));
        }
        let mut seen = foldhash::HashSet::default();
        let placed: foldhash::HashSet<_> =
            places.iter().filter(|place| place.1.is_some()).map(|place| place.0.clone()).collect();
        places.retain(|place| {
            (place.1.is_some() || !placed.contains(&place.0)) && seen.insert(place.clone())
        });
        places
    }

    fn resolve(&self, spelled: &str, check: &CheckRun) -> Option<String> {
        let is_on_map = |path: &String| self.case.city.id(path).is_some();
        let path = LogPath::new(spelled);
        if path.is_absolute() {
            let root = LogPath::new(self.case.trace.root.as_deref()?);
            return path.below(&root).map(str::to_owned).filter(is_on_map);
        }
        let spelled = spelled.replace('\\', "/");
        let starts = [check.folder.as_deref().unwrap_or_default(), ""];
        let from_start = starts.into_iter().map(|start| join(start, &spelled)).find(is_on_map);
        from_start.or_else(|| self.ending_in(&join("", &spelled)).map(str::to_owned))
    }

    /// Go and Java print only a file's name, and a monorepo's task a path from its package. Of
    /// several files that fit, it is the only one that was edited.
    fn ending_in(&self, end: &str) -> Option<&'a str> {
        let fits = |path: &&str| {
            path.strip_suffix(end).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        };
        let mut fitting: Vec<_> =
            self.by_name().get(file_name(end))?.iter().copied().filter(fits).collect();
        if fitting.len() > 1 {
            fitting.retain(|path| self.case.file(path).is_some_and(|file| !file.edits.is_empty()));
        }
        fitting.pop().filter(|_| fitting.is_empty())
    }

    fn by_name(&self) -> &HashMap<&'a str, Vec<&'a str>> {
        self.by_name.get_or_init(|| {
            let mut files = HashMap::<_, Vec<_>>::default();
            for path in self.case.city.standing_files() {
                files.entry(file_name(path)).or_default().push(path);
            }
            files
        })
    }
}

/// Without colours, and without the lines that tell of a pass or only warn.
pub fn failing_lines(output: &str) -> Vec<String> {
    let is_harmless = pattern!(
        r"(?x) ^\s* (?: ok\s | PASS\b | ---\x20(?:PASS|SKIP) | ===\x20(?:RUN|PAUSE|CONT|NAME) | [✓✔√↓○] )
        | \x20(?: PASSED | SKIPPED ) (?-u:\b) | \.\.\.\x20(?: ok | skipped | ignored ) (?-u:\b)
        | ^\S+\x20[.sx]+\s*(?:\[.*\])?$ | [A-Za-z]Warning: | :\x20warning[:\x20]"
    );
    let plain = pattern!(r"\x1b\[[0-9;]*[A-Za-z]").replace_all(output, "");
    plain.lines().filter(|line| !is_harmless.is_match(line)).map(str::to_owned).collect()
}

/// Whether a runner says here which test failed.
pub fn names_a_test(line: &str) -> bool {
    pattern!(
        r"(?x) FAILED\x20\S+:: | ::\S+\x20FAILED | ^(?:FAIL|ERROR):\x20test | ---\x20FAIL:
        | ^test\x20\S+\x20\.\.\.\x20FAILED | ^----\x20\S+\x20stdout | ^_{3,}\x20\S*test\S*\x20_{3,}
        | ^\s*(?:[✕✗×✖]\x20[A-Za-z]|●\x20.*›|not\x20ok\x20[0-9]) | ^\s*FAIL\s.*\x20>\x20"
    )
    .is_match(line)
}
