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
mod shell;
mod trace;

fn main() -> std::process::ExitCode {
    cli::main()
}
