//! What holds for every log, however it is cut.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::Log;
use crate::adapters::{Fault, file_name, files_below};
use crate::seeded::seeded;

static LOGS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/recorded");
    let truths = files_below(&recorded).filter(|path| file_name(path) == "truth.json");
    let log_of = |truth: PathBuf| {
        let fields: serde_json::Value = serde_json::from_slice(&fs::read(&truth).unwrap()).unwrap();
        truth.with_file_name(fields["log"].as_str().unwrap())
    };
    let logs = truths.map(log_of).filter(|log| file_name(log).ends_with(".jsonl"));
    logs.filter(|log| Log::check(log).is_ok()).collect()
});

fn copy_of(log: &Path, bytes: &[u8]) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join(file_name(log));
    fs::write(&copy, bytes).unwrap();
    (folder, copy)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_prefix_gives_the_first_steps(log in select(&LOGS[..]), cut: Index) {
        let bytes = fs::read(&log).unwrap();
        let (_folder, copy) = copy_of(&log, &bytes[..cut.index(bytes.len())]);
        let (whole, part) = (Log::read(&log, None).unwrap().trace(None), Log::read(&copy, None).unwrap().trace(None));

        prop_assert!(part.events.len() <= whole.events.len());
        for (early, late) in part.events.iter().zip(&whole.events) {
            prop_assert_eq!((&early.tool, early.ts), (&late.tool, late.ts));
        }
        let lines_skipped = part.problems.iter().filter(|problem| problem.line.is_some()).count();
        prop_assert!(lines_skipped <= 1, "{:?}", part.problems);
    }

    #[test]
    fn reading_in_pieces_equals_reading_whole(log in select(&LOGS[..]), cuts: [Index; 8], at_line_ends: bool) {
        let bytes = fs::read(&log).unwrap();
        // The line break is the last byte to arrive, so a whole record may lack it.
        let line_end = |cut: usize| cut + memchr::memchr(b'\n', &bytes[cut..]).unwrap_or(0);
        let mut cuts = cuts.map(|cut| cut.index(bytes.len())).map(|cut| if at_line_ends { line_end(cut) } else { cut });
        cuts.sort_unstable();
        let (_folder, copy) = copy_of(&log, &bytes[..cuts[0]]);
        let mut followed = Log::read(&copy, None).unwrap();
        let mut file = File::options().append(true).open(&copy).unwrap();
        for (&from, &to) in cuts.iter().zip(cuts[1..].iter().chain([&bytes.len()])) {
            file.write_all(&bytes[from..to]).unwrap();
            followed.catch_up().unwrap();
        }
        prop_assert_eq!(followed.trace(None), Log::read(&copy, None).unwrap().trace(None));
    }

    #[test]
    fn damage_costs_only_the_damaged_lines(log in select(&LOGS[..]), damage: [(Index, u8); 4]) {
        let mut bytes = fs::read(&log).unwrap();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        let (_folder, copy) = copy_of(&log, &bytes);
        let damaged = Log::read(&copy, None).unwrap();
        let (whole, trace) = (Log::read(&log, None).unwrap().trace(None), damaged.trace(None));

        // A lost line break takes two lines with it.
        prop_assert!(trace.events.len() + 2 * damage.len() >= whole.events.len());
        for seq in 0..trace.events.len() {
            let detail = damaged.detail(&trace, 0, seq);
            prop_assert!(!matches!(&detail, Err(error) if matches!(error.fault, Fault::Rewritten)), "{detail:?}");
        }
    }
}
