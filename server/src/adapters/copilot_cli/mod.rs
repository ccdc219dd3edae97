//! GitHub Copilot CLI.

mod fold;
mod tools;

use std::path::Path;

use super::jsonl::JsonlReader;
use super::recognise::Sample;
use super::{Adapter, Discovery, Reader, Source, file_name, files_below, folder_variable};
use crate::trace::Harness;

pub struct CopilotCli;

impl Adapter for CopilotCli {
    fn harness(&self) -> Harness {
        Harness::CopilotCli
    }

    fn discovery(&self) -> Discovery {
        Discovery {
            flag: "copilot-cli-dir",
            help: "Copilot CLI's logs, in place of ~/.copilot/session-state",
            resume: Some("copilot --resume"),
            default_folders: |home| {
                let copilot = folder_variable("COPILOT_HOME").unwrap_or(home.join(".copilot"));
                vec![copilot.join("session-state")]
            },
        }
    }

    fn recognises(&self, sample: &Sample) -> bool {
        let Sample::Line(shape) = sample else { return false };
        let family = shape.kind.split_once('.').unwrap_or_default().0;
        shape.has("data") && matches!(family, "session" | "user" | "assistant" | "tool")
    }

    fn names_logs_like(&self, path: &Path) -> bool {
        file_name(path) == "events.jsonl"
    }

    /// Early versions wrote `<id>.jsonl` in place of `<id>/events.jsonl`.
    fn sources_in(&self, folder: &Path) -> Vec<Source> {
        let is_flat =
            |path: &Path| path.parent() == Some(folder) && file_name(path).ends_with(".jsonl");
        let logs = files_below(folder).filter(|path| self.names_logs_like(path) || is_flat(path));
        logs.map(Source::file).collect()
    }

    fn reader(&self, source: &Source) -> Box<dyn Reader> {
        JsonlReader::boxed(&source.path, fold::CopilotFold::default())
    }
}
