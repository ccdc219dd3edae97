//! Questions, and the conversations that they make. The sidecar keeps all of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ModelLabel, Node, ReplayId};
use crate::trace::LineRange;

#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct AssistantState {
    /// Without one, every question is answered by the briefing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<ModelLabel>,
    /// Stored for the replay's repository, and sent with every question.
    pub notes: String,
    /// This session's, newest first.
    pub conversations: Vec<ConversationSummary>,
    /// Questions that suit this session.
    pub suggestions: Vec<String>,
    /// A sentence for each stored file that could not be read. Such a file is left as it is.
    pub problems: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct ConversationSummary {
    pub id: String,
    pub title: String,
    /// Milliseconds since 1970.
    #[ts(type = "number")]
    pub updated_at: i64,
    pub exchanges: u32,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct NotesParams {
    pub replay: ReplayId,
    pub notes: String,
    /// The notes as the client last read or saved them. What others added since then is kept.
    pub base: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct ConversationParams {
    pub replay: ReplayId,
    pub conversation: String,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Conversation {
    pub exchanges: Vec<Exchange>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ExportedConversation {
    pub name: String,
    pub markdown: String,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct Question {
    pub replay: ReplayId,
    /// Letters, digits and `-`. The page makes one up for a new conversation.
    pub conversation: String,
    pub text: String,
    pub attachments: Vec<Attachment>,
    pub view: Viewpoint,
    /// Takes the place of the conversation's last exchange: a regenerate or a retry.
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub again: bool,
    /// Answer with the briefing even though a model is set.
    #[serde(default)]
    #[ts(as = "Option<_>", optional)]
    pub briefing: bool,
}

/// What the user is looking at.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Viewpoint {
    /// The number of steps done.
    pub playhead: u32,
    /// The pinned file.
    pub selection: Option<String>,
    /// An index into the header's `agents`; absent for all together.
    pub lens: Option<u32>,
}

/// Stored with its conversation, so a change here is a change of that format.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Attachment {
    /// A picture of the map, as a base64 `data:` URL of a PNG, JPEG or WebP of at most 4 MB.
    Picture {
        url: String,
    },
    /// `path` is from the root, or only a name for a file that lies elsewhere.
    Selection {
        path: String,
        lines: LineRange,
        text: String,
    },
    File {
        path: String,
    },
    Step {
        agent: u32,
        seq: u32,
    },
}

/// What `ask` would send, to the letter.
#[derive(Debug, Default, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Outgoing {
    /// Absent when nothing would leave this computer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<ModelLabel>,
    /// The request's JSON, indented.
    pub body: String,
    /// The same messages, for reading.
    pub messages: Vec<OutgoingMessage>,
    /// An estimate.
    pub tokens: u32,
    pub budget: u32,
    /// What did not fit, in phrases such as "412 of 900 steps".
    pub left_out: Vec<String>,
    /// How many secrets were masked.
    pub masked: u32,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct OutgoingMessage {
    pub role: String,
    pub text: String,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Exchange {
    pub question: String,
    pub attachments: Vec<Attachment>,
    /// Absent for the briefing, which is computed from the trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    pub reasoning: String,
    /// The answer as it was written, for copying.
    pub markdown: String,
    /// The answer to show, its targets checked just now.
    pub blocks: Vec<Node>,
    /// Sentences on what the model looked at, and on what was left out or tried again.
    pub remarks: Vec<String>,
    pub ending: Ending,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Ending {
    Complete,
    /// By the user, or because the page or the sidecar went away.
    Stopped,
    Failed {
        /// Says what to do.
        message: String,
        /// The cure lies in the model's settings.
        settings: bool,
    },
}

/// Sent while `ask` runs, and meaningless once that has its reply.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct AnswerProgress {
    pub replay: ReplayId,
    pub conversation: String,
    /// To append.
    pub reasoning: String,
    /// This many blocks stand as they are, and `blocks` replace the others.
    pub kept: u32,
    pub blocks: Vec<Node>,
    /// All so far.
    pub remarks: Vec<String>,
    /// Why nothing is coming just now, as in "Rate limited: trying again in 5 s."
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<String>,
}
