//! Whose log this is, and what it is called.

use std::path::Path;

use foldhash::HashMap;

use super::record::Record;
use crate::adapters::is_plain_name;
use crate::log_path::LogPath;
use crate::recording::{Facts, Recording, TitleRank};

pub struct Identity {
    file_stem: String,
    /// The first record of the chain of parents has come.
    has_chain: bool,
    /// Old versions open a log with summaries of other sessions too, told apart by their last message.
    summaries: HashMap<String, String>,
}

impl Identity {
    pub fn new(path: &Path) -> Self {
        Self {
            file_stem: Facts::default().id_or_name(path),
            has_chain: false,
            summaries: HashMap::default(),
        }
    }

    /// Any record may name the session.
    pub fn note(&mut self, record: &Record, Recording { facts, problems, .. }: &mut Recording) {
        if record.uuid.is_some() && !std::mem::replace(&mut self.has_chain, true) {
            problems.lacks_start =
                record.parent_uuid.is_some() && record.is_sidechain != Some(true);
        }
        if let Some(title) = &record.custom_title {
            facts.offer_title(TitleRank::GivenByUser, title);
        }
        if let Some(title) = &record.ai_title {
            facts.offer_title(TitleRank::Generated, title);
        }
        if let (Some(leaf), Some(summary)) = (&record.leaf_uuid, &record.summary) {
            self.summaries.insert(leaf.to_string(), summary.to_string());
        }
        if let Some(summary) = record.uuid.as_deref().and_then(|uuid| self.summaries.get(uuid)) {
            facts.offer_title(TitleRank::Generated, summary);
        }
        if let Some(id) = &record.continued_in_session_id {
            facts.continued_in = Some(id.to_string());
        }
        // A continuation starts with records of the session before it, and is filed under its own id.
        if let Some(id) = record.session_id.as_deref().filter(|id| is_plain_name(id))
            && !facts.is_subagent
            && facts.id.as_deref().is_none_or(|known| known != id && id == self.file_stem)
        {
            facts.continues = facts.id.replace(id.to_owned());
        }
    }

    /// From a message of the log's own thread.
    pub fn note_message(record: &Record, facts: &mut Facts) {
        if facts.cwd.is_none() {
            facts.cwd = record.cwd.as_deref().map(LogPath::new);
        }
        if facts.first_message.is_none() {
            facts.first_message = record.uuid.as_deref().map(str::to_owned);
        }
        let model = record.message.as_ref().and_then(|message| message.model.as_deref());
        keep_latest(&mut facts.model, model.filter(|model| *model != "<synthetic>"));
        keep_latest(&mut facts.branch, record.git_branch.as_deref());
    }
}

fn keep_latest(fact: &mut Option<String>, value: Option<&str>) {
    if value.is_some_and(|value| !value.is_empty()) && fact.as_deref() != value {
        *fact = value.map(str::to_owned);
    }
}
