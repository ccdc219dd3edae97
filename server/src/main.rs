mod citymap;
mod cli;
mod confine;
mod effect;
mod log_path;
mod patch;
mod replay;
mod rpc;
mod shell;
mod trace;

fn main() -> std::process::ExitCode {
    cli::main()
}
