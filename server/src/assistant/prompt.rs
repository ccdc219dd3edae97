//! The messages that a question becomes. A preview and the request itself both come from here.

use anyhow::{Result, ensure};

use super::context::{self, Wanted};
use super::create::template_names;
use super::model::{Chat, Limits, Model, PICTURE_TOKENS};
use super::text::{counted, excerpt, tokens};
use super::{Entry, Inquiry, Sight, tools};
use crate::rpc::protocol::{Attachment, ChatMessage, Outgoing, OutgoingMessage};
use crate::secrets::{MASK, mask};

const INSTRUCTIONS: &str = include_str!("instructions.md");
const LEAST_CONTEXT: usize = 450;

pub struct Prompt {
    pub chat: Chat,
    pub left_out: Vec<String>,
}

impl Prompt {
    pub fn new(sight: &Sight, inquiry: &Inquiry, limits: Limits) -> Result<Self> {
        let has_tools = limits.offers_tools();
        let pictures = inquiry.attachments.iter().filter_map(|attachment| match attachment {
            Attachment::Picture { url } if limits.images => Some(url.clone()),
            _ => None,
        });
        let images: Vec<_> = pictures.collect();
        let templates = excerpt(&template_names(sight).join(", "), 120);
        let system =
            ChatMessage::System { text: format!("{INSTRUCTIONS}\nTemplates: {templates}.") };
        let mut chat =
            Chat { messages: vec![system], tools: if has_tools { tools::all() } else { vec![] } };

        let question = mask(&inquiry.text);
        // A quarter is kept for what the tools find.
        let budget = if has_tools { limits.budget * 3 / 4 } else { limits.budget };
        let spent = chat.tokens() + tokens(&question) + images.len() * PICTURE_TOKENS;
        ensure!(
            budget >= spent + LEAST_CONTEXT,
            "The question does not fit in the {} tokens that this model can be sent. Shorten it, remove \
             the picture, or give the model a larger context.",
            limits.budget
        );
        let (history, forgotten) = history(&inquiry.earlier, (budget - spent - LEAST_CONTEXT) / 3);
        chat.messages.extend(history);
        let mut context = context::build(
            sight,
            &Wanted {
                question: &question,
                attachments: &inquiry.attachments,
                view: &inquiry.view,
                notes: &inquiry.notes,
                sends_picture: !images.is_empty(),
                budget: budget.saturating_sub(
                    chat.tokens() + tokens(&question) + images.len() * PICTURE_TOKENS,
                ),
            },
        );
        context.left_out.extend((forgotten > 0).then(|| counted(forgotten, "earlier question")));
        let text = format!("```json\n{}\n```\n\n{question}", context.json());
        chat.messages.push(ChatMessage::User { text, images });
        Ok(Self { chat, left_out: context.left_out })
    }

    pub fn outgoing(self, model: &Model) -> Outgoing {
        let chat = model.without_key(self.chat);
        let body = format!("{:#}", model.body(&chat));
        let messages = chat.messages.iter().map(|message| OutgoingMessage {
            role: message.role().to_owned(),
            text: message.text().to_owned(),
        });
        Outgoing {
            to: Some(model.label()),
            masked: body.matches(MASK).count() as u32,
            body,
            messages: messages.collect(),
            tokens: chat.tokens() as u32,
            budget: model.limits().budget as u32,
            left_out: self.left_out,
        }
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
