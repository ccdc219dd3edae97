//! A file at any step, a line back to its step, and two sessions compared.

mod compare;
mod damage;
mod dating;
mod dialects;
mod editors;
mod hooks;
mod hover;
mod methods;
mod properties;
mod recordings;
mod rehearsal;
mod shell;
mod show;
mod tools;

use std::process::Output;

use crate::support::text;

/// What `show` printed, or else its reason for exit code 3.
fn shown(output: Output) -> Result<String, String> {
    let (out, err) = (text(&output.stdout).to_owned(), text(&output.stderr).to_owned());
    match output.status.code() {
        Some(0) => Ok(out),
        Some(3) if out.is_empty() => Err(err),
        code => panic!("show ended with {code:?}: {out}{err}"),
    }
}

/// `count` lines such as `apple 1`.
fn numbered(word: &str, count: usize) -> String {
    (1..=count).map(|line| format!("{word} {line}\n")).collect()
}
