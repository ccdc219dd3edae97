//! A question, with all that the user sends along.

use anyhow::{Result, ensure};
use tokio_util::sync::CancellationToken;

use super::model::{Limits, Model};
use super::prompt::{self, Brief, Prompt};
use super::turn::{self, Progress};
use super::{Entry, Sight, Topic, briefing, context};
use crate::rpc::protocol::{Attachment, Ending, Outgoing, Viewpoint};

const MAX_QUESTION_BYTES: usize = 256 << 10;

pub struct Inquiry {
    pub text: String,
    pub attachments: Vec<Attachment>,
    pub view: Viewpoint,
    pub notes: String,
    pub earlier: Vec<Entry>,
}

impl Inquiry {
    /// About the whole session, from no particular place in it.
    pub fn plain(text: String, notes: String) -> Self {
        let view = Viewpoint { playhead: u32::MAX, ..Viewpoint::default() };
        Self { text, attachments: vec![], view, notes, earlier: vec![] }
    }

    pub fn check(&self) -> Result<()> {
        ensure!(!self.text.trim().is_empty(), "The question is empty.");
        ensure!(self.text.len() <= MAX_QUESTION_BYTES, "The question is longer than 256 kB.");
        context::check_attachments(&self.attachments)
    }

    pub fn preview(&self, topic: &Topic, model: Option<&Model>) -> Result<Outgoing> {
        context::check_attachments(&self.attachments)?;
        let Some(model) = model else { return Ok(Outgoing::default()) };
        Ok(prompt::outgoing(vec![self.prompt(&topic.sight(), model.limits())?], model))
    }

    /// Never fails: how it ended is part of the entry. `report` is called at once, and then often.
    pub async fn answer(
        &self,
        topic: &Topic,
        model: Option<&Model>,
        stop: &CancellationToken,
        report: impl FnMut(&Progress),
    ) -> Entry {
        let entry =
            Entry::new(&self.text, &self.attachments, model.map(|model| model.label().name));
        let Some(model) = model else {
            let answer = briefing::write(&topic.sight(), &self.attachments);
            return Entry { answer, ending: Ending::Complete, ..entry };
        };
        let compose = |sight: &Sight, limits| self.prompt(sight, limits);
        turn::take(topic, model, entry, &compose, stop, report).await.entry
    }

    fn prompt(&self, sight: &Sight, limits: Limits) -> Result<Prompt> {
        Prompt::new(sight, Brief::Answer, self, limits)
    }
}
