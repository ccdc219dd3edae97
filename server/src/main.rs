mod adapters;
mod assembly;
mod citymap;
mod cli;
mod confine;
mod effect;
mod library;
mod log_path;
mod patch;
mod recording;
mod replay;
mod rpc;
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
