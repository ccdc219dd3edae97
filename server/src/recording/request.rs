//! What the model asked for, whatever its agent calls the tool.

use crate::effect::{Deed, Effect, Extent};
use crate::log_path::LogPath;
use crate::patch::FilePatch;
use crate::shell::{self, CommandLine};
use crate::text::words;
use crate::trace::{Action, LineRange};

const LONGEST_LINE: usize = 160;

#[derive(Debug, Clone)]
pub enum Request {
    Command {
        command: CommandLine,
        cwd: LogPath,
    },
    Read {
        file: LogPath,
        extent: Extent,
    },
    /// A change within a file.
    Edit {
        file: LogPath,
    },
    /// A whole new text for a file, which may or may not exist.
    Write {
        file: LogPath,
        lines: u32,
    },
    Patch {
        patches: Vec<FilePatch>,
        cwd: LogPath,
    },
    /// A search of files' contents, whose output is in grep's style. `within` is its path argument.
    Search {
        pattern: String,
        within: Option<String>,
        cwd: LogPath,
    },
    /// The start of a subagent.
    Launch {
        task: String,
    },
    /// A call that touches no file by itself, such as a listing of names.
    Plain {
        action: Action,
        summary: String,
    },
}

impl Request {
    /// A read of `count` lines from line `first`; of the whole file when neither is given.
    pub fn read(file: LogPath, first: Option<u32>, count: Option<u32>) -> Self {
        let extent = match (first.unwrap_or(1).max(1), count.filter(|count| *count > 0)) {
            (1, None) => Extent::Whole,
            (first, None) => Extent::From(first),
            (first, Some(count)) => {
                Extent::Lines(vec![LineRange(first, first.saturating_add(count - 1))])
            }
        };
        Self::Read { file, extent }
    }

    pub fn write(file: LogPath, text: &str) -> Self {
        Self::Write { file, lines: u32::try_from(text.lines().count()).unwrap_or(u32::MAX) }
    }

    pub fn plain(action: Action, summary: &str) -> Self {
        Self::Plain { action, summary: one_line(summary) }
    }

    pub(super) fn action(&self) -> Action {
        match self {
            Self::Command { .. } => Action::Exec,
            Self::Read { .. } => Action::Read,
            Self::Edit { .. } | Self::Write { .. } | Self::Patch { .. } => Action::Edit,
            Self::Search { .. } => Action::Search,
            Self::Launch { .. } => Action::Other,
            Self::Plain { action, .. } => *action,
        }
    }

    pub(super) fn summary(&self) -> String {
        match self {
            Self::Command { command, .. } => one_line(&command.text()),
            Self::Read { file, .. } | Self::Edit { file } | Self::Write { file, .. } => {
                one_line(file.file_name())
            }
            Self::Patch { patches, cwd } => {
                let name = |patch: &FilePatch| cwd.join(patch.new_path()).file_name().to_owned();
                one_line(&patches.iter().map(name).collect::<Vec<_>>().join(", "))
            }
            Self::Search { pattern: text, .. } | Self::Launch { task: text } => one_line(text),
            Self::Plain { summary, .. } => summary.clone(),
        }
    }

    /// What it did if it worked. A command's effects are the shell's to say.
    pub(super) fn effects(self, output: &str) -> Vec<Effect> {
        match self {
            Self::Read { file, extent } => vec![Effect::new(file, Deed::Read, extent)],
            Self::Edit { file } => {
                vec![Effect::new(file, Deed::Modify(Vec::new()), Extent::Unknown)]
            }
            Self::Write { file, lines } => {
                vec![Effect {
                    file_lines: Some(lines),
                    ..Effect::new(file, Deed::Write, Extent::Whole)
                }]
            }
            Self::Patch { patches, cwd } => {
                patches.iter().flat_map(|patch| patch.effects(&cwd)).collect()
            }
            Self::Search { within, cwd, .. } => shell::search_hits(output, &cwd, within.as_deref()),
            Self::Command { .. } | Self::Launch { .. } | Self::Plain { .. } => Vec::new(),
        }
    }
}

/// The start of `text` as one short line, with no control characters.
pub fn one_line(text: &str) -> String {
    let is_plain = |text: &str| text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    if text.len() <= LONGEST_LINE && is_plain(text) && !text.contains("  ") {
        return text.trim_ascii().to_owned();
    }
    let mut line = String::with_capacity(text.len().min(LONGEST_LINE + 4));
    let mut room = LONGEST_LINE;
    for word in words(text) {
        let gap = (!line.is_empty()).then_some(' ');
        for character in gap.into_iter().chain(word.chars()) {
            if room == 0 {
                line.push('…');
                return line;
            }
            line.push(character);
            room -= 1;
        }
    }
    line
}
