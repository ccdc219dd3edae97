//! One client's assistant: its model, its conversations, and the answers that are on their way.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::model::Model;
use super::reply::{Stream, Targets};
use super::shelf::{Shelf, Slot};
use super::{Entry, Inquiry, Progress, Topic, context, notes, suggestions};
use crate::rpc::protocol::{
    AnswerProgress, AssistantState, Ending, Exchange, Outgoing, Question, ReplayId,
};

/// So much of an answer is lost at most when the process is killed.
const SAVE_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Desk {
    pub shelf: Shelf,
    model: Mutex<Option<Arc<Model>>>,
    running: Mutex<HashMap<Job, (ReplayId, CancellationToken)>>,
}

/// One of each runs at a time.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Job {
    Answer(Slot),
    Evaluation(ReplayId),
}

impl Desk {
    pub fn model(&self) -> Option<Arc<Model>> {
        self.model.lock().clone()
    }

    pub fn use_model(&self, model: Option<Arc<Model>>) {
        *self.model.lock() = model;
    }

    pub fn state(&self, topic: &Topic) -> Result<AssistantState> {
        let sight = topic.sight();
        let model = self.model().map(|model| model.label());
        if model.is_some() {
            let topic = topic.clone();
            // The user is about to type, which is time enough.
            std::thread::spawn(move || context::prepare(&topic.sight()));
        }
        let (conversations, mut problems) = self.shelf.list(&sight.replay)?;
        let notes = notes::read(&sight.replay.root()).unwrap_or_else(|problem| {
            problems.push(problem.to_string());
            String::new()
        });
        Ok(AssistantState {
            model,
            notes,
            conversations,
            suggestions: suggestions::of(&sight.review()),
            problems,
        })
    }

    pub fn preview(&self, topic: &Topic, question: &Question) -> Result<Outgoing> {
        let (inquiry, ..) = self.inquiry(topic, question)?;
        inquiry.preview(topic, self.model().filter(|_| !question.briefing).as_deref())
    }

    /// The question is stored before anything is sent.
    pub async fn ask(
        &self,
        topic: &Topic,
        question: &Question,
        tell: impl Fn(AnswerProgress),
    ) -> Result<Exchange> {
        let (inquiry, slot, replaced) = self.inquiry(topic, question)?;
        inquiry.check()?;
        let running = self.begin(Job::Answer(slot.clone()), question.replay)?;
        let place = |entry: &Entry| replaced.as_ref().unwrap_or(entry).asked_at;
        // An answer that is being replaced stands until the new one has begun.
        let has_earlier_answer = replaced.as_ref().is_some_and(|old| !old.answer.is_empty());
        let (mut teller, mut saved) = (Teller::default(), None::<(Instant, usize)>);
        let report = |progress: &Progress| {
            let entry = &progress.entry;
            let is_due = saved.is_none_or(|(at, length)| {
                at.elapsed() > SAVE_EVERY && length < entry.answer.len()
            });
            if is_due && !(has_earlier_answer && entry.answer.is_empty()) {
                // The last save reports what is wrong.
                self.shelf.put(&slot, entry, place(entry)).ok();
                saved = Some((Instant::now(), entry.answer.len()));
            }
            teller.news(topic, question, progress).into_iter().for_each(&tell);
        };
        let model = self.model().filter(|_| !question.briefing);
        let mut entry = inquiry.answer(topic, model.as_deref(), &running.stop, report).await;
        if let Some(old) =
            replaced.clone().filter(|_| has_earlier_answer && entry.answer.is_empty())
        {
            let ending =
                if entry.ending == Ending::Stopped { old.ending.clone() } else { entry.ending };
            entry = Entry { ending, ..old };
        }
        if let Err(problem) = self.shelf.put(&slot, &entry, place(&entry)) {
            entry.remarks.push(format!("This conversation is not saved. {problem}"));
        }
        Ok(entry.shown(&Targets::new(&topic.sight())))
    }

    pub fn stop(&self, job: &Job) {
        self.running.lock().get(job).inspect(|(_, stop)| stop.cancel());
    }

    /// Those about one replay, or all.
    pub fn stop_answers(&self, replay: Option<ReplayId>) {
        let running = self.running.lock();
        let own = running.values().filter(|(id, _)| replay.is_none_or(|replay| replay == *id));
        own.for_each(|(_, stop)| stop.cancel());
    }

    pub fn delete(&self, slot: &Slot) -> Result<()> {
        ensure!(
            !self.running.lock().contains_key(&Job::Answer(slot.clone())),
            "Stop the answer before you delete it."
        );
        self.shelf.delete(slot)
    }

    /// With the conversation's slot, and the entry that the question replaces.
    fn inquiry(
        &self,
        topic: &Topic,
        question: &Question,
    ) -> Result<(Inquiry, Slot, Option<Entry>)> {
        let sight = topic.sight();
        let slot = Slot::new(&sight.replay, &question.conversation)?;
        let mut earlier = self.shelf.read(&slot)?.entries;
        let replaced = earlier.pop_if(|_| question.again);
        let inquiry = Inquiry {
            text: question.text.clone(),
            attachments: question.attachments.clone(),
            view: question.view.clone(),
            notes: notes::read(&sight.replay.root()).unwrap_or_default(),
            earlier,
        };
        Ok((inquiry, slot, replaced))
    }

    pub fn begin(&self, job: Job, replay: ReplayId) -> Result<Running<'_>> {
        let (mut running, stop) = (self.running.lock(), CancellationToken::new());
        ensure!(!running.contains_key(&job), "Wait for the answer, or stop it.");
        running.insert(job.clone(), (replay, stop.clone()));
        Ok(Running { desk: self, job, stop })
    }
}

pub struct Running<'a> {
    desk: &'a Desk,
    job: Job,
    pub stop: CancellationToken,
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.desk.running.lock().remove(&self.job);
    }
}

/// Tells only what has changed.
#[derive(Default)]
struct Teller {
    stream: Stream,
    told: (usize, usize, Vec<String>, Option<String>),
}

impl Teller {
    fn news(
        &mut self,
        topic: &Topic,
        question: &Question,
        progress: &Progress,
    ) -> Option<AnswerProgress> {
        let Progress { entry, waiting, .. } = progress;
        let now =
            (entry.reasoning.len(), entry.answer.len(), entry.remarks.clone(), waiting.clone());
        let (reasoned, ..) = (now != self.told).then(|| std::mem::replace(&mut self.told, now))?;
        let (kept, blocks) = self.stream.advance(&entry.answer, &Targets::new(&topic.sight()));
        Some(AnswerProgress {
            replay: question.replay,
            conversation: question.conversation.clone(),
            reasoning: entry.reasoning[reasoned..].to_owned(),
            kept,
            blocks,
            remarks: entry.remarks.clone(),
            waiting: waiting.clone(),
        })
    }
}
