//! The messages that a question becomes. A preview and the request itself both come from here.

use anyhow::{Result, anyhow};

use super::context::{self, Wanted};
use super::create::template_names;
use super::model::{Chat, Limits, Model};
use super::text::{excerpt, tokens};
use super::{Entry, Inquiry, Sight, tools};
use crate::rpc::protocol::{Attachment, ChatMessage, Outgoing, OutgoingMessage};
use crate::secrets::{MASK, mask};
use crate::text::counted;

const LEAST_CONTEXT: usize = 450;
const MOST_FITTINGS: usize = 6;

/// What the model is there for.
#[derive(Clone, Copy)]
pub enum Brief {
    Answer,
    Judge,
}

pub struct Prompt {
    pub chat: Chat,
    /// The replay's JSON, as it stands in the last message.
    pub context: String,
    pub left_out: Vec<String>,
}

impl Prompt {
    pub fn new(sight: &Sight, brief: Brief, inquiry: &Inquiry, limits: Limits) -> Result<Self> {
        let has_tools = limits.offers_tools();
        let pictures = inquiry.attachments.iter().filter_map(|attachment| match attachment {
            Attachment::Picture { url } if limits.images => Some(url.clone()),
            _ => None,
        });
        let images: Vec<_> = pictures.collect();
        let mut chat = Chat {
            messages: vec![ChatMessage::System { text: brief.instructions(sight) }],
            tools: if has_tools { tools::all() } else { vec![] },
        };

        let question = mask(&inquiry.text);
        let asking = |context: &str| ChatMessage::User {
            text: format!("```json\n{context}\n```\n\n{question}"),
            images: images.clone(),
        };
        let too_large = || {
            anyhow!(
                "The question does not fit in the {} tokens that this model can be sent. Shorten \
                 it, remove an attachment, or give the model a larger context.",
                limits.budget
            )
        };
        // A quarter is kept for what the tools find.
        let budget = if has_tools { limits.budget * 3 / 4 } else { limits.budget };
        let spent = chat.tokens() + asking("").tokens();
        let spare = budget.checked_sub(spent + LEAST_CONTEXT).ok_or_else(too_large)?;
        let (history, forgotten) = history(&inquiry.earlier, spare / 3);
        chat.messages.extend(history);
        let room = budget.saturating_sub(chat.tokens() + asking("").tokens());
        let mut wanted = Wanted {
            question: &question,
            attachments: &inquiry.attachments,
            view: &inquiry.view,
            notes: &inquiry.notes,
            sends_picture: !images.is_empty(),
            budget: room,
        };
        // What is sent in any case, such as the names of attachments, may overdraw the budget.
        for _ in 0..MOST_FITTINGS {
            let mut built = context::build(sight, &wanted);
            built.left_out.extend((forgotten > 0).then(|| counted(forgotten, "earlier question")));
            let context = built.json();
            let excess = tokens(&context).saturating_sub(room);
            if excess == 0 {
                chat.messages.push(asking(&context));
                return Ok(Self { chat, context, left_out: built.left_out });
            }
            wanted.budget = wanted.budget.saturating_sub(2 * excess + room / 50);
        }
        Err(too_large())
    }
}

impl Brief {
    fn instructions(self, sight: &Sight) -> String {
        let legend = include_str!("instructions/legend.md");
        match self {
            Self::Answer => {
                let templates = excerpt(&template_names(sight).join(", "), 120);
                format!(
                    "{legend}\n{}\nTemplates: {templates}.",
                    include_str!("instructions/answer.md")
                )
            }
            Self::Judge => format!("{legend}\n{}", include_str!("instructions/judge.md")),
        }
    }
}

/// What these requests would send. The body of several is a list.
pub fn outgoing(prompts: Vec<Prompt>, model: &Model) -> Outgoing {
    let left_out = prompts.iter().flat_map(|prompt| prompt.left_out.clone()).collect();
    let chats: Vec<_> = prompts.into_iter().map(|prompt| model.without_key(prompt.chat)).collect();
    let body = match &chats[..] {
        [only] => model.body(only),
        several => several.iter().map(|chat| model.body(chat)).collect(),
    };
    let body = format!("{body:#}");
    let messages = chats.iter().flat_map(|chat| &chat.messages).map(|message| OutgoingMessage {
        role: message.role().to_owned(),
        text: message.text().to_owned(),
    });
    Outgoing {
        to: Some(model.label()),
        masked: body.matches(MASK).count() as u32,
        body,
        messages: messages.collect(),
        tokens: chats.iter().map(Chat::tokens).sum::<usize>() as u32,
        budget: (model.limits().budget * chats.len()) as u32,
        left_out,
    }
}

/// The latest exchanges that fit, and how many do not. Their contexts are not sent again.
fn history(earlier: &[Entry], most_tokens: usize) -> (Vec<ChatMessage>, usize) {
    let answered: Vec<_> = earlier.iter().filter(|entry| !entry.answer.trim().is_empty()).collect();
    let (mut messages, mut room) = (vec![], most_tokens);
    for entry in answered.iter().rev() {
        let question = excerpt(&entry.question, most_tokens / 4);
        let answer = excerpt(&entry.answer, most_tokens * 2 / 3);
        let Some(left) = room.checked_sub(tokens(&question) + tokens(&answer)) else { break };
        room = left;
        messages.push(ChatMessage::Assistant {
            text: answer,
            calls: vec![],
            echo: Default::default(),
        });
        messages.push(ChatMessage::User { text: question, images: vec![] });
    }
    messages.reverse();
    let forgotten = answered.len() - messages.len() / 2;
    (messages, forgotten)
}
