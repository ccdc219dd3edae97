//! The wrappings that Codex has put around a command's output over the years.

use std::borrow::Cow;

use serde::Deserialize;

use crate::adapters::json::Text;
use crate::adapters::markup::{leading_number, mentions};
use crate::surrogates::mend_surrogates;

pub struct CommandOutput<'a> {
    pub state: State,
    pub text: Cow<'a, str>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum State {
    Exited(i32),
    /// It goes on under this session id.
    Running(u32),
    Aborted,
    /// The text has no wrapping: for a command, it says why it never started.
    Bare,
}

impl<'a> CommandOutput<'a> {
    pub fn parse(whole: &'a str) -> Self {
        Self::from_json(whole).unwrap_or_else(|| Self::from_header(whole))
    }

    /// The result object that scripts print, or the `metadata` form of 2025.
    pub fn from_json(whole: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Ending {
            exit_code: i32,
        }
        #[derive(Deserialize)]
        struct Wrapped<'a> {
            #[serde(borrow)]
            output: Text<'a>,
            exit_code: Option<i32>,
            session_id: Option<u32>,
            metadata: Option<Ending>,
        }

        let json = whole.starts_with('{').then(|| mend_surrogates(whole.into()))?;
        let Wrapped { output, exit_code, session_id, metadata } =
            serde_json::from_str(&json).ok()?;
        let exited = exit_code.or(metadata.map(|ending| ending.exit_code)).map(State::Exited);
        Some(Self {
            state: exited.or(session_id.map(State::Running))?,
            text: output.0.into_owned().into(),
        })
    }

    fn from_header(whole: &'a str) -> Self {
        let (header, text) = match memchr::memmem::find(whole.as_bytes(), b"\nOutput:\n") {
            Some(at) => (&whole[..at], &whole[at + "\nOutput:\n".len()..]),
            None => (whole, ""),
        };
        let state = header.lines().rev().find_map(|line| {
            let after = |label| line.strip_prefix(label);
            let code = after("Process exited with code ").or_else(|| after("Exit code: "));
            let session = after("Process running with session ID ").and_then(leading_number);
            let aborted = (line == "aborted" || line.starts_with("aborted by user"))
                .then_some(State::Aborted);
            code.and_then(leading_number)
                .map(State::Exited)
                .or(session.map(State::Running))
                .or(aborted)
        });
        match state {
            Some(state) => Self { state, text: text.into() },
            // A patch that was given as a command has a second wrapping inside the first.
            None if text.starts_with("Exit code: ") && header.starts_with("Wall time") => {
                Self::from_header(text)
            }
            None => Self { state: State::Bare, text: whole.into() },
        }
    }
}

pub fn is_cut(output: &str) -> bool {
    output.starts_with("Total output lines: ")
        || output.starts_with("Warning: truncated output")
        || mentions(output, " truncated…")
        || mentions(output, "\n[... omitted ")
}

/// Tools report errors as plain text, such as `write_stdin failed: …`.
pub fn reads_as_error(output: &str) -> bool {
    let opening = &output[..output.floor_char_boundary(48)];
    let lead = opening.split(':').next().unwrap_or_default();
    let is_prose = !lead.starts_with(['{', '[']) && !lead.contains('\n');
    let starts_badly = ["failed to ", "unable to ", "unsupported ", "err:", "error"]
        .iter()
        .any(|word| opening.starts_with(word));
    is_prose && (starts_badly || lead.ends_with(" failed") || lead.contains("rejected"))
}
