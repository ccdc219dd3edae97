//! One question, from the first request to the last word, with every retry between.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::Result;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::model::{Chat, Limits, Model, Piece, Trouble};
use super::prompt::Prompt;
use super::reply::Thoughts;
use super::text::tokens;
use super::{Entry, Sight, Topic, tools};
use crate::rpc::protocol::{Attachment, ChatMessage, Ending, ToolCall};

const MAX_REPLY_BYTES: usize = 1 << 20;
const REPORT_EVERY: Duration = Duration::from_millis(40);
const MOST_LOOKS: usize = 8;
const MOST_CALLS_AT_ONCE: usize = 12;
const MOST_WAITS: u32 = 3;
const MOST_ADAPTATIONS: u32 = 6;
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const FORGOTTEN: &str = "[Left out to make room.]";

/// Makes the request, and makes it again whenever the model's limits turn out narrower.
pub type Compose<'a> = &'a dyn Fn(&Sight, Limits) -> Result<Prompt>;

/// An answer on its way. Its texts only grow.
pub struct Progress {
    pub entry: Entry,
    pub waiting: Option<String>,
    /// The context of the last request, and all that the tools found.
    pub evidence: Vec<String>,
}

/// Never fails: how it ended is part of the entry. `report` is called at once, and then often.
pub async fn take(
    topic: &Topic,
    model: &Model,
    entry: Entry,
    compose: Compose<'_>,
    stop: &CancellationToken,
    mut report: impl FnMut(&Progress),
) -> Progress {
    let progress = RefCell::new(Progress { entry, waiting: None, evidence: vec![String::new()] });
    let turn = Turn { compose, topic, model, progress: &progress };
    let reports = async {
        loop {
            report(&progress.borrow());
            sleep(REPORT_EVERY).await;
        }
    };
    // Dropping the conversation closes its request.
    let ending = tokio::select! {
        biased;
        () = stop.cancelled() => Ending::Stopped,
        never = reports => never,
        ended = turn.converse() => ended.err().unwrap_or(Ending::Complete),
    };
    let mut progress = progress.into_inner();
    progress.entry.ending = ending;
    progress
}

struct Turn<'a> {
    compose: Compose<'a>,
    topic: &'a Topic,
    model: &'a Model,
    progress: &'a RefCell<Progress>,
}

/// One request's result.
struct Round {
    message: ChatMessage,
    calls: Vec<ToolCall>,
}

impl Turn<'_> {
    async fn converse(&self) -> Result<(), Ending> {
        let (mut waits, mut adaptations) = (0, 0);
        let mut prompt = self.prompt()?;
        let mut looks: Vec<ChatMessage> = vec![];
        loop {
            let chat = self.chat(&prompt, &mut looks);
            let said_before = self.progress.borrow().entry.answer.len();
            let trouble = match self.round(&chat).await {
                Ok(Round { calls, .. }) if calls.is_empty() => return self.conclude(),
                Ok(Round { message, calls }) => {
                    self.look(message, &calls, &mut looks)?;
                    continue;
                }
                Err(trouble) => trouble,
            };
            // Asking again would say the same things twice.
            let is_untouched = self.progress.borrow().entry.answer.len() == said_before;
            let pause = trouble.pause(waits).filter(|pause| *pause <= LONGEST_WAIT);
            if is_untouched
                && adaptations < MOST_ADAPTATIONS
                && let Some(remark) = self.model.adapt(&trouble, &chat)
            {
                adaptations += 1;
                self.remark(remark.to_owned());
                prompt = self.prompt()?;
            } else if is_untouched
                && waits < MOST_WAITS
                && let Some(pause) = pause
            {
                waits += 1;
                let waiting = format!("{} Trying again in {} s.", trouble.cause(), pause.as_secs());
                self.progress.borrow_mut().waiting = Some(waiting);
                sleep(pause).await;
                self.progress.borrow_mut().waiting = None;
            } else {
                return Err(trouble.ending());
            }
        }
    }

    fn prompt(&self) -> Result<Prompt, Ending> {
        let limits = self.model.limits();
        let prompt = (self.compose)(&self.topic.sight(), limits).map_err(|error| {
            // The user is told to enlarge the context, so the next try must find out anew.
            self.model.forget_limits();
            Ending::Failed { message: error.to_string(), settings: true }
        })?;
        self.progress.borrow_mut().evidence[0].clone_from(&prompt.context);
        const LEFT_OUT: &str = "Left out to fit: ";
        self.progress.borrow_mut().entry.remarks.retain(|remark| !remark.starts_with(LEFT_OUT));
        if !prompt.left_out.is_empty() {
            self.remark(format!("{LEFT_OUT}{}.", prompt.left_out.join(", ")));
        }
        let is_picture = |attached: &Attachment| matches!(attached, Attachment::Picture { .. });
        if !limits.images && self.progress.borrow().entry.attachments.iter().any(is_picture) {
            self.remark(Model::NO_IMAGES.to_owned());
        }
        Ok(prompt)
    }

    /// The oldest of what the tools found makes room for the newest.
    fn chat(&self, prompt: &Prompt, looks: &mut Vec<ChatMessage>) -> Chat {
        let mut chat = prompt.chat.clone();
        if chat.tools.is_empty() {
            looks.clear();
        }
        let mut room = self.model.limits().budget.saturating_sub(chat.tokens());
        for look in looks.iter_mut().rev() {
            match (room.checked_sub(look.tokens()), look) {
                (Some(left), _) => room = left,
                (None, ChatMessage::Tool { text, .. }) => *text = FORGOTTEN.to_owned(),
                (None, _) => {}
            }
        }
        chat.messages.extend(looks.iter().cloned());
        self.model.without_key(chat)
    }

    async fn round(&self, chat: &Chat) -> Result<Round, Trouble> {
        let (mut thoughts, mut said) = (Thoughts::default(), String::new());
        let mut keep = |piece: Piece| {
            let entry = &mut self.progress.borrow_mut().entry;
            match piece {
                Piece::Reasoning(text) => entry.reasoning += &text,
                Piece::Text(text) if said.is_empty() && text.trim().is_empty() => {}
                Piece::Text(text) => {
                    let text = if said.is_empty() { text.trim_start_matches('\n') } else { &text };
                    let follows_a_look = said.is_empty() && !entry.answer.is_empty();
                    entry.answer += if follows_a_look { "\n\n" } else { "" };
                    entry.answer += text;
                    said += text;
                }
            }
            match entry.answer.len() + entry.reasoning.len() > MAX_REPLY_BYTES {
                true => Err(Trouble::TooLong),
                false => Ok(()),
            }
        };
        let mut take = |piece| thoughts.sort(piece).into_iter().try_for_each(&mut keep);
        let finish = self.model.stream(chat, &mut take).await;
        keep(thoughts.finish())?;
        let finish = finish?;
        finish.remark.into_iter().for_each(|remark| self.remark(remark.to_owned()));
        let calls: Vec<_> = finish.calls.into_iter().take(MOST_CALLS_AT_ONCE).collect();
        let message =
            ChatMessage::Assistant { text: said, calls: calls.clone(), echo: finish.echo };
        Ok(Round { message, calls })
    }

    fn look(
        &self,
        asking: ChatMessage,
        calls: &[ToolCall],
        looks: &mut Vec<ChatMessage>,
    ) -> Result<(), Ending> {
        let rounds =
            looks.iter().filter(|look| matches!(look, ChatMessage::Assistant { .. })).count();
        let has_tools = self.model.limits().offers_tools();
        if rounds > MOST_LOOKS || !has_tools {
            let message = "The model kept looking and never answered. Ask a narrower question.";
            return Err(Ending::Failed { message: message.to_owned(), settings: false });
        }
        let share =
            (self.model.limits().budget / 5).saturating_sub(tokens(asking.text())) / calls.len();
        looks.push(asking);
        for call in calls {
            let text = if rounds == MOST_LOOKS {
                "No more looks are allowed. Answer with what you have.".to_owned()
            } else {
                let found = tools::run(&self.topic.sight(), call, share);
                self.remark(found.remark);
                self.progress.borrow_mut().evidence.push(found.text.clone());
                found.text
            };
            looks.push(ChatMessage::Tool { call: call.id.clone(), text });
        }
        Ok(())
    }

    fn conclude(&self) -> Result<(), Ending> {
        match self.progress.borrow().entry.answer.is_empty() {
            true => {
                Err(Trouble::Other("The model gave an empty answer. Try again.".into()).ending())
            }
            false => Ok(()),
        }
    }

    fn remark(&self, remark: String) {
        let remarks = &mut self.progress.borrow_mut().entry.remarks;
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }
}
