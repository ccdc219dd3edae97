//! What a log says about its session as a whole.

use std::path::Path;

use jiff::Timestamp;

use super::one_line;
use crate::log_path::{LogPath, worktree};
use crate::trace::{Harness, Session};

#[derive(Debug, Default)]
pub struct Facts {
    pub id: Option<String>,
    /// The folder that the session started in.
    pub cwd: Option<LogPath>,
    pub model: Option<String>,
    pub branch: Option<String>,
    pub commit: Option<String>,
    /// A subagent's log is no session of its own.
    pub is_subagent: bool,
    /// The id of the session that this one was forked, copied or continued from.
    pub continues: Option<String>,
    /// The end of the name of the log that this one goes on from, and how many of its bytes stand.
    pub base: Option<(String, u64)>,
    /// The id of the session that took over from this one.
    pub continued_in: Option<String>,
    /// The id of the first message, which unmarked copies of a session share.
    pub first_message: Option<String>,
    title: Option<(TitleRank, String)>,
    span: Option<(Timestamp, Timestamp)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TitleRank {
    /// A prompt that is only a slash command.
    Command,
    Prompt,
    Generated,
    GivenByUser,
}

impl Facts {
    /// The first prompt is the title until there is a stored one; of those, the latest holds.
    pub fn offer_title(&mut self, rank: TitleRank, text: &str) {
        let wins = self.title.as_ref().is_none_or(|(held, _)| {
            rank > *held || (rank == *held && rank >= TitleRank::Generated)
        });
        if wins && !text.trim().is_empty() {
            self.title = Some((rank, one_line(text)));
        }
    }

    pub(super) fn forget_prompt_title(&mut self) {
        self.title.take_if(|(rank, _)| *rank <= TitleRank::Prompt);
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_ref().map(|(_, title)| title.as_str())
    }

    /// Enough is known to show the session in a list.
    pub fn are_listable(&self) -> bool {
        let has_title = self.title.as_ref().is_some_and(|(rank, _)| *rank > TitleRank::Command);
        self.is_subagent || (has_title && self.cwd.is_some())
    }

    pub fn include_time(&mut self, time: Option<Timestamp>) {
        if let Some(time) = time {
            let (start, end) = self.span.unwrap_or((time, time));
            self.span = Some((start.min(time), end.max(time)));
        }
    }

    pub fn ended_at(&self) -> Option<Timestamp> {
        self.span.map(|(_, end)| end)
    }

    /// A log that is too short to give its id goes by its file's name.
    pub fn id_or_name(&self, path: &Path) -> String {
        let name = || path.file_prefix().unwrap_or_default().to_string_lossy().into_owned();
        self.id.clone().unwrap_or_else(name)
    }

    pub fn session(&self, harness: Harness, path: &Path) -> Session {
        let id = self.id_or_name(path);
        Session {
            key: harness.key(&id),
            id,
            harness,
            path: path.to_string_lossy().into_owned(),
            title: self.title().map(str::to_owned),
            model: self.model.clone(),
            cwd: self.cwd.as_ref().map(LogPath::to_string),
            project: self.cwd.as_ref().map(|cwd| worktree::in_main_checkout(cwd).to_string()),
            git_branch: self.branch.clone(),
            commit: self.commit.clone(),
            started_at: self.span.map(|(start, _)| start),
            ended_at: self.ended_at(),
            continues: self.continues.as_deref().map(|id| harness.key(id)),
            event_count: None,
        }
    }
}
