//! Which agent a record belongs to.

use foldhash::HashMap;

use super::record::Record;
use crate::recording::{MAIN, Recording, ThreadId, fingerprint};

#[derive(Default)]
pub struct Threads {
    /// The first message has shown whether this is a subagent's own log.
    started: bool,
    by_agent: HashMap<String, ThreadId>,
    /// In 1.x a subagent's records have no id of their agent, only a chain of parents.
    by_record: HashMap<u64, ThreadId>,
    /// Nor a link to their launch, but for its prompt: the launch's id, by that prompt.
    launches: HashMap<u64, String>,
}

impl Threads {
    pub fn of(&mut self, record: &Record, recording: &mut Recording) -> ThreadId {
        let is_sidechain = record.is_sidechain == Some(true);
        if !std::mem::replace(&mut self.started, true)
            && let Some(agent) = record.agent_id.as_deref().filter(|_| is_sidechain)
        {
            recording.facts.id = Some(agent.to_owned());
            recording.facts.is_subagent = true;
            self.by_agent.insert(agent.to_owned(), MAIN);
        }
        match record.agent_id.as_deref() {
            _ if !is_sidechain => MAIN,
            Some(agent) => self.of_agent(agent, recording),
            None => self.of_chain(record, recording),
        }
    }

    pub fn of_agent(&mut self, agent: &str, recording: &mut Recording) -> ThreadId {
        if let Some(thread) = self.by_agent.get(agent) {
            return *thread;
        }
        *self.by_agent.entry(agent.to_owned()).or_insert(recording.add_thread(agent))
    }

    pub fn note_launch(&mut self, call_id: &str, prompt: &str) {
        self.launches.insert(fingerprint(prompt), call_id.to_owned());
    }

    fn of_chain(&mut self, record: &Record, recording: &mut Recording) -> ThreadId {
        let uuid = record.uuid.as_deref().unwrap_or_default();
        let parent = record.parent_uuid.as_deref().or(record.logical_parent_uuid.as_deref());
        let known = parent.and_then(|parent| self.by_record.get(&fingerprint(parent)).copied());
        let thread = known.unwrap_or_else(|| {
            let thread = recording.add_thread(uuid);
            let prompt =
                record.message.as_ref().map(|message| fingerprint(&*message.content.text()));
            recording.thread(thread).launched_by =
                prompt.and_then(|prompt| self.launches.remove(&prompt));
            thread
        });
        self.by_record.insert(fingerprint(uuid), thread);
        thread
    }
}
