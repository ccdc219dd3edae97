//! What the two ends of a log say about its session.

use std::collections::HashMap;
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::adapters::{Adapter, Fault, Source};
use crate::recording::{Facts, Purpose, Recording, one_line};
use crate::trace::Session;

#[derive(Clone, Serialize, Deserialize)]
pub struct Card {
    pub session: Session,
    /// The time of its subagents' last record.
    pub subagent_at: Option<Timestamp>,
    /// The id of the session that took over from this one.
    pub continued_in: Option<String>,
    /// The id of the first message, which unmarked copies of a session share.
    pub first_message: Option<String>,
}

impl Card {
    /// A subagent's log has none, nor has one that holds no conversation.
    pub fn of(adapter: &dyn Adapter, source: &Source) -> Option<Self> {
        let facts = glance(adapter, source)?;
        let mut session = facts.session(adapter.harness(), &source.path);
        session.ended_at = session.ended_at.or_else(|| modified(&source.path));
        let subagents = adapter.subagents_beside(&source.path).into_iter();
        let latest = subagents.max_by_key(|log| modified(log));
        let subagent_at = latest.and_then(|log| glance(adapter, &Source::file(log))?.ended_at());
        let is_session = !facts.is_subagent && (facts.cwd.is_some() || facts.title().is_some());
        is_session.then_some(Self {
            session,
            subagent_at,
            continued_in: facts.continued_in,
            first_message: facts.first_message,
        })
    }

    /// With the title that its agent keeps apart from the log.
    pub fn titled(&self, titles: &HashMap<String, String>) -> Session {
        let given = titles.get(&self.session.id).map(|title| one_line(title));
        let title = given.filter(|title| !title.is_empty()).or_else(|| self.session.title.clone());
        Session { title, ..self.session.clone() }
    }
}

fn glance(adapter: &dyn Adapter, source: &Source) -> Option<Facts> {
    let mut recording = Recording::new(Purpose::Listing);
    match adapter.reader(source).glance(&mut recording) {
        Ok(()) => {}
        Err(Fault::Missing) => return None,
        Err(fault) => tracing::warn!("{:?} {fault}", source.path),
    }
    Some(recording.facts)
}

fn modified(log: &Path) -> Option<Timestamp> {
    log.metadata().ok()?.modified().ok()?.try_into().ok()
}
