//! Targets for libFuzzer, in one binary: `NIGHTWALK_FUZZ` names the one to run. See `run.sh`.

mod commands;
mod logs;
mod records;
mod replies;
mod seeds;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

struct Target {
    name: &'static str,
    run: fn(&[u8]),
    seeds: fn() -> Vec<String>,
}

static TARGETS: [Target; 7] = [
    Target { name: "log", run: logs::log, seeds: seeds::logs },
    Target { name: "store", run: logs::store, seeds: seeds::stores },
    Target { name: "shell", run: commands::shell, seeds: seeds::commands },
    Target { name: "stream-edit", run: commands::stream_edit, seeds: seeds::stream_edits },
    Target { name: "patch", run: commands::patch, seeds: seeds::patches },
    Target { name: "reply", run: replies::reply, seeds: seeds::replies },
    Target { name: "events", run: replies::events, seeds: seeds::events },
];

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("NIGHTWALK_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("NIGHTWALK_FUZZ names a target")
});

/// Fills an empty corpus.
fn sow() {
    let Some(corpus) = env::var_os("NIGHTWALK_CORPUS").map(PathBuf::from) else { return };
    if fs::read_dir(&corpus).unwrap().next().is_none() {
        for (number, seed) in (TARGET.seeds)().iter().enumerate() {
            fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
        }
    }
}

fuzz_target!(init: sow(), |input: &[u8]| (TARGET.run)(input));

fuzz_mutator!(|input: &mut [u8], size: usize, room: usize, seed: u32| {
    match records::mutated(&input[..size], seed).filter(|text| text.len() <= room) {
        Some(text) => {
            input[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(input, size, room),
    }
});
