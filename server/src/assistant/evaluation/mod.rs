//! A model's judgement of a session, in two requests. The first sees only the user's prompts, so
//! that the list of what was asked for cannot be bent to what the agent did. The second judges.

mod answer;
mod checklist;
mod judgement;
mod record;

pub use record::{Record, stored};

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::model::{Limits, Model};
use super::prompt::{self, Brief, Prompt};
use super::turn::{self, Compose};
use super::{Entry, Inquiry, Progress, Sight, Topic, notes};
use crate::rpc::protocol::{ChatMessage, Ending, Evaluation, Outgoing};
use checklist::Prompts;
use record::Extent;

const LISTING: &str = "Listing what was asked for";
const JUDGING: &str = "Judging the work";
const REMINDER: &str = "\n\nWrite valid JSON of the given form, and nothing else.";
/// Kept free in every request, so that the reminder fits too.
const REMINDER_TOKENS: usize = 20;

#[derive(Clone, PartialEq)]
pub struct Stage {
    pub name: &'static str,
    /// Characters of the reply so far.
    pub written: u32,
    pub waiting: Option<String>,
}

pub fn check(sight: &Sight) -> Result<()> {
    let trace = sight.replay.trace().context("This map has no session to evaluate.")?;
    anyhow::ensure!(!trace.order.is_empty(), "This session has no step to evaluate.");
    Ok(())
}

/// Both requests. The second will also hold the list that the first brings back.
pub fn preview(topic: &Topic, model: &Model) -> Result<Outgoing> {
    let (sight, limits) = (topic.sight(), reduced(model.limits()));
    check(&sight)?;
    let prompts = Prompts::of(&sight);
    let listing = (!prompts.is_empty()).then(|| prompts.request(limits)).transpose()?;
    let list = listing.is_some().then_some("(The first request's answer goes here.)");
    let judging = judging(&sight, list.unwrap_or_default(), limits)?;
    Ok(prompt::outgoing(listing.into_iter().chain([judging]).collect(), model))
}

/// `tell` hears of every change. Nothing is stored.
pub async fn run(
    topic: &Topic,
    model: &Model,
    stop: &CancellationToken,
    tell: impl FnMut(&Stage),
) -> Result<Record, Ending> {
    let (extent, prompts) = {
        let sight = topic.sight();
        (Extent::of(&sight.replay), Prompts::of(&sight))
    };
    let mut hearing = Hearing { topic, model, stop, tell, remarks: vec![] };
    let mut asked = vec![];
    if !prompts.is_empty() {
        let request = |_: &Sight, limits| prompts.request(limits);
        let (list, _) = hearing.ask(LISTING, &request, "requirements").await?;
        asked = prompts.requirements(&list, &mut hearing.remarks);
    }
    let request = |sight: &Sight, limits: Limits| {
        judging(sight, &checklist::numbered(&asked, limits.budget / 5), limits)
    };
    let (verdict, evidence) = hearing.ask(JUDGING, &request, "aspects").await?;
    let judged = judgement::read(&verdict, asked, &evidence, &topic.sight());
    if judged.is_empty() {
        return Err(unfit(
            "The model cited no step of this session, so nothing is left of its evaluation.",
        ));
    }
    let evaluation = Evaluation {
        model: model.label().name,
        evaluated_at: Timestamp::now().as_millisecond(),
        step_count: extent.steps,
        aspects: judged.aspects,
        requirements: judged.requirements,
        dropped_claims: judged.dropped_claims,
        remarks: hearing.remarks,
    };
    Ok(Record { evaluation, extent })
}

fn judging(sight: &Sight, list: &str, limits: Limits) -> Result<Prompt> {
    let text = match list {
        "" => "Judge this session. There are no requirements.".to_owned(),
        list => format!("Judge this session. The requirements:\n{list}"),
    };
    let notes = notes::read(&sight.replay.root()).unwrap_or_default();
    Prompt::new(sight, Brief::Judge, &Inquiry::plain(text, notes), limits)
}

fn reduced(mut limits: Limits) -> Limits {
    limits.budget = limits.budget.saturating_sub(REMINDER_TOKENS);
    limits
}

fn unfit(cause: &str) -> Ending {
    Ending::Failed {
        message: format!("{cause} Try again, or choose a stronger model."),
        settings: true,
    }
}

struct Hearing<'a, Tell> {
    topic: &'a Topic,
    model: &'a Model,
    stop: &'a CancellationToken,
    tell: Tell,
    remarks: Vec<String>,
}

impl<Tell: FnMut(&Stage)> Hearing<'_, Tell> {
    /// The reply's object that has `field`, and the evidence that the model had. It gets two tries.
    async fn ask(
        &mut self,
        name: &'static str,
        request: Compose<'_>,
        field: &str,
    ) -> Result<(Value, Vec<String>), Ending> {
        for reminder in ["", REMINDER] {
            let reminding = |sight: &Sight, limits| {
                let mut prompt = request(sight, reduced(limits))?;
                let last = prompt.chat.messages.last_mut().map(ChatMessage::text_mut);
                last.into_iter().for_each(|text| *text += reminder);
                Ok(prompt)
            };
            let mut told = None;
            let report = |Progress { entry, waiting, .. }: &Progress| {
                let written = entry.answer.chars().count() + entry.reasoning.chars().count();
                let stage = Stage { name, written: written as u32, waiting: waiting.clone() };
                if told.as_ref() != Some(&stage) {
                    (self.tell)(told.insert(stage));
                }
            };
            let blank = Entry::new("", &[], None);
            let Progress { entry, evidence, .. } =
                turn::take(self.topic, self.model, blank, &reminding, self.stop, report).await;
            if entry.ending != Ending::Complete {
                return Err(entry.ending);
            }
            if let Some(object) = answer::object_with(field, &entry.answer) {
                self.remarks.extend(entry.remarks);
                return Ok((object, evidence));
            }
        }
        Err(unfit("The model did not answer in the form that it was given."))
    }
}
