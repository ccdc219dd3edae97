#![cfg_attr(fuzzing, no_main, allow(dead_code, unused_imports))]

mod adapters;
mod assembly;
mod assistant;
mod blame;
mod bundle;
mod citymap;
mod cli;
mod clue;
mod compare;
mod confine;
mod data;
mod effect;
mod export;
#[cfg(feature = "fuzz")]
#[path = "../../tests/fuzz/mod.rs"]
mod fuzz;
mod history;
mod imports;
mod library;
mod log_path;
mod overwrite;
mod patch;
mod pattern;
mod recording;
mod replay;
mod repo_path;
mod review;
mod role;
mod rpc;
mod secrets;
#[cfg(test)]
mod seeded;
mod shell;
mod stream_edit;
mod surrogates;
mod text;
mod trace;
mod watch;

/// Reading a log is a quarter allocation with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
