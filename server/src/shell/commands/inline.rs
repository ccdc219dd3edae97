//! Inline code. What it writes is not read yet.

use super::Call;
use crate::shell::arg::Arg;

pub fn python(call: &mut Call, _code: &str, _args: &[Arg]) {
    call.runs();
}

pub use python as javascript;
