mod citymap;
mod confine;
mod effect;
mod log_path;
mod patch;
mod rpc;
mod shell;
mod trace;

fn main() {}
