mod client;
mod listener;
mod scratch;
mod server;

pub use client::{Client, Editor, Rpc};
pub use listener::Listener;
pub use scratch::{Scratch, fixtures, recordings, truth};
pub use server::Server;

use std::process::{Child, ExitStatus, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_nightwalk");

/// Only turns a hang into a failure. Speed is the business of `make bench`.
const PATIENCE: Duration = Duration::from_secs(120);

/// A child that does not outlive its test.
pub struct Running(pub Child);

impl Running {
    pub fn ended(&mut self) -> ExitStatus {
        eventually(|| self.0.try_wait().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// What a run that succeeded, and had nothing to say on stderr, wrote.
pub fn json_of(output: Output) -> Value {
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The one line of a run that failed.
pub fn complaint_of(output: Output) -> String {
    let complaint = text(&output.stderr);
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""), "{complaint}");
    assert!(complaint.ends_with(".\n") && complaint.lines().count() == 1, "{complaint}");
    complaint.to_owned()
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("no list: {list}"))
}

/// One text field of each object in a list.
pub fn column<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    items(list).iter().map(|item| item[field].as_str().unwrap()).collect()
}
