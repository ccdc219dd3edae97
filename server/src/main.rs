mod citymap;
mod effect;
mod log_path;
mod rpc;
mod shell;
mod trace;

fn main() {}
