//! A conversation as it is stored. Answers stay as they were written, and are checked when shown.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::inert;
use super::reply::{self, Targets};
use crate::data::Format;
use crate::recording::one_line;
use crate::rpc::protocol::{
    Attachment, ConversationSummary, Ending, Exchange, ExportedConversation,
};
use crate::secrets::mask;
use crate::trace::StepId;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Conversation {
    pub entries: Vec<Entry>,
}

impl Format for Conversation {
    const VERSION: u32 = 1;
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// Also what tells it from the others.
    pub asked_at: Timestamp,
    pub question: String,
    pub attachments: Vec<Attachment>,
    /// Absent for the briefing.
    pub model: Option<String>,
    pub reasoning: String,
    pub answer: String,
    pub remarks: Vec<String>,
    pub ending: Ending,
}

impl Entry {
    /// It counts as stopped until it ends otherwise, which is right for one that never does.
    pub fn new(question: &str, attachments: &[Attachment], model: Option<String>) -> Self {
        Self {
            asked_at: Timestamp::now(),
            question: question.to_owned(),
            attachments: attachments.to_vec(),
            model,
            reasoning: String::new(),
            answer: String::new(),
            remarks: vec![],
            ending: Ending::Stopped,
        }
    }

    pub fn shown(self, targets: &Targets) -> Exchange {
        Exchange {
            blocks: reply::parse(&self.answer, targets),
            question: self.question,
            attachments: self.attachments,
            model: self.model,
            reasoning: self.reasoning,
            markdown: self.answer,
            remarks: self.remarks,
            ending: self.ending,
        }
    }

    fn exported(&self) -> String {
        let attached = self.attachments.iter().map(|attachment| match attachment {
            Attachment::Picture { .. } => "a picture of the map".to_owned(),
            Attachment::Selection { path, lines, .. } => format!("{path}:{}-{}", lines.0, lines.1),
            Attachment::File { path } => path.clone(),
            &Attachment::Step { agent, seq } => format!("step {}", StepId { agent, seq }),
        });
        let attached: String = attached.map(|name| format!("\n\nAttached: {name}")).collect();
        let ending = match &self.ending {
            Ending::Complete => String::new(),
            Ending::Stopped => "\n\n*Stopped.*".to_owned(),
            Ending::Failed { message, .. } => format!("\n\n*{message}*"),
        };
        let (question, answer) = (self.question.trim(), reply::without_buttons(self.answer.trim()));
        let speaker = self.model.as_deref().unwrap_or("Briefing");
        format!("\n## You\n\n{question}{attached}\n\n## {speaker}\n\n{answer}{ending}\n")
    }
}

impl Conversation {
    /// In the place of the entry that was asked at `replaced`, if it is still there.
    pub fn put(&mut self, entry: Entry, replaced: Timestamp) {
        let is_own = |own: &&mut Entry| [entry.asked_at, replaced].contains(&own.asked_at);
        match self.entries.iter_mut().rfind(is_own) {
            Some(own) => *own = entry,
            None => self.entries.push(entry),
        }
    }

    pub fn summary(&self, id: &str) -> Option<ConversationSummary> {
        Some(ConversationSummary {
            id: id.to_owned(),
            title: self.title(),
            updated_at: self.entries.last()?.asked_at.as_millisecond(),
            exchanges: self.entries.len() as u32,
        })
    }

    pub fn exported(&self) -> ExportedConversation {
        let entries: String = self.entries.iter().map(Entry::exported).collect();
        let day = self.entries.first().map(|first| first.asked_at.strftime("-%F").to_string());
        ExportedConversation {
            name: format!("nightwalk-conversation{}.md", day.unwrap_or_default()),
            markdown: inert::markdown(&mask(&format!("# {}\n{entries}", self.title()))),
        }
    }

    fn title(&self) -> String {
        one_line(&mask(self.entries.first().map_or("", |first| &first.question)))
    }
}
