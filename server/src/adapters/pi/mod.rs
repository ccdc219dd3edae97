//! pi: a list of entries in format 1, and a tree of them from format 2.

mod fold;
mod tools;

use std::path::Path;

use super::jsonl::JsonlReader;
use super::recognise::Sample;
use super::{Adapter, Discovery, Reader, Source, file_name, folder_variable};
use crate::trace::Harness;

pub struct Pi;

impl Adapter for Pi {
    fn harness(&self) -> Harness {
        Harness::Pi
    }

    fn discovery(&self) -> Discovery {
        Discovery {
            flag: "pi-dir",
            help: "pi's logs, in place of ~/.pi/agent/sessions",
            resume: Some("pi --session"),
            default_folders: |home| {
                let agent =
                    folder_variable("PI_CODING_AGENT_DIR").unwrap_or(home.join(".pi/agent"));
                vec![
                    folder_variable("PI_CODING_AGENT_SESSION_DIR")
                        .unwrap_or(agent.join("sessions")),
                ]
            },
        }
    }

    fn recognises(&self, sample: &Sample) -> bool {
        let Sample::Line(shape) = sample else { return false };
        (shape.kind == "session" && shape.has("cwd"))
            || (shape.kind == "message" && shape.has("message"))
    }

    fn names_logs_like(&self, path: &Path) -> bool {
        session_id(file_name(path)).is_some()
    }

    fn reader(&self, source: &Source) -> Box<dyn Reader> {
        JsonlReader::boxed(&source.path, fold::PiFold::default())
    }
}

/// Of a log named `<time>Z_<id>.jsonl`.
fn session_id(path: &str) -> Option<&str> {
    Some(path.strip_suffix(".jsonl")?.rsplit_once("Z_")?.1)
}
