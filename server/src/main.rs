mod adapters;
mod assembly;
mod assistant;
mod citymap;
mod cli;
mod confine;
mod data;
mod effect;
mod imports;
mod library;
mod log_path;
mod patch;
mod pattern;
mod recording;
mod replay;
mod review;
mod role;
mod rpc;
mod secrets;
#[cfg(test)]
mod seeded;
mod shell;
mod trace;

/// Reading a log is a quarter allocation with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
