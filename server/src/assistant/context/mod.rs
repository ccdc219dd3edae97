//! What a model is told of a replay: one JSON object that fits a budget, whatever the session's size.

mod attachments;
mod graph;
mod purse;
mod ranking;
pub mod steps;
mod variables;

pub use attachments::{check as check_attachments, numbered};

use serde::Serialize;
use serde_json::{Value, json};

use super::Sight;
use super::text::{excerpt, tokens};
use crate::rpc::protocol::{Attachment, Viewpoint};
use crate::trace::MarkKind;
use graph::Graph;
use purse::{Purse, Section};

/// The names of the fields, and the sentences on what was left out.
const FRAME_TOKENS: usize = 130;
/// Each costs a read of the log.
const MOST_DETAILED: usize = 32;
const MOST_WHOLE_PROMPTS: usize = 12;

pub struct Wanted<'a> {
    pub question: &'a str,
    pub attachments: &'a [Attachment],
    pub view: &'a Viewpoint,
    pub notes: &'a str,
    pub sends_picture: bool,
    pub budget: usize,
}

#[derive(Serialize)]
pub struct Context {
    variables: Value,
    prompts: Vec<Value>,
    review: Value,
    nodes: Vec<Value>,
    connections: Vec<Value>,
    steps: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    attachments: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    canvas_image: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
}

/// What the user attached comes first. Then each list takes its most useful items, up to its
/// share of the rest, and what one leaves goes to the others.
pub fn build(sight: &Sight, wanted: &Wanted) -> Context {
    let review = sight.review();
    let mut purse = Purse::new(wanted.budget.saturating_sub(FRAME_TOKENS));
    let mut left_out = vec![];
    let variables = purse.pay(variables::of(sight, &review, wanted, &mut left_out));
    let attachments = attachments::of(sight, wanted.attachments, purse.share(50), &mut left_out);
    let attachments = attachments.into_iter().map(|attached| purse.pay(attached)).collect();
    let findings = purse.pay(variables::review(&review, purse.share(8)));

    let ranked = ranking::steps(&review, wanted);
    let graph = Graph::new(sight, &review, wanted);
    let room = purse.left();
    let mut prompts = prompts(sight, room / 10);
    let detail_tokens = (room / 12).clamp(120, 1_200);
    let telling = ranked.iter().filter(|step| step.deserves_detail).take(MOST_DETAILED);
    let mut details = Section::new(telling.filter_map(|step| {
        let detailed = steps::detailed(sight, review.steps[step.position], detail_tokens).ok()?;
        Some((step.position, detailed))
    }));
    let mut nodes = Section::new(graph.nodes());
    prompts.fill(&mut purse, room * 15 / 100);
    details.fill(&mut purse, room * 33 / 100);
    nodes.fill(&mut purse, room * 20 / 100);

    let detailed: Vec<_> = details.keys().collect();
    let others = ranked.iter().filter(|step| !detailed.contains(&step.position));
    let mut digest = Section::new(
        others.map(|step| (step.position, steps::digest(review.steps[step.position]))),
    );
    let for_connections = room * 7 / 100;
    let rest = |purse: &Purse| purse.left().saturating_sub(for_connections);
    let allowance = rest(&purse);
    digest.fill(&mut purse, allowance);
    let allowance = rest(&purse);
    prompts.fill(&mut purse, allowance);
    let allowance = rest(&purse);
    nodes.fill(&mut purse, allowance);
    let all_connections = graph.connections(nodes.len());
    let connection_count = all_connections.len();
    let mut connections = Section::new(all_connections.into_iter().enumerate());
    let allowance = purse.left();
    connections.fill(&mut purse, allowance);
    let allowance = purse.left();
    details.fill(&mut purse, allowance);

    let mut shown = digest.into_map();
    shown.extend(details.into_map());
    let prompt_count = sight.replay.trace().map_or(0, |trace| trace.stats.user_turns as usize);
    for (sent, all, what) in [
        (shown.len(), review.steps.len(), "steps"),
        (prompts.len(), prompt_count, "prompts"),
        (nodes.len(), graph.node_count(), "files"),
        (connections.len(), connection_count, "connections"),
    ] {
        left_out.extend((sent < all).then(|| format!("{} of {all} {what}", all - sent)));
    }
    left_out.extend(graph.partial.then(|| "some importers, in a repository this large".to_owned()));
    Context {
        variables,
        prompts: prompts.into_map().into_values().collect(),
        review: findings,
        nodes: nodes.into_map().into_values().collect(),
        connections: connections.into_map().into_values().collect(),
        steps: shown.into_values().collect(),
        attachments,
        canvas_image: wanted.sends_picture.then_some("the image in this message"),
        left_out,
    }
}

/// Reads the imports that a first question will need.
pub fn prepare(sight: &Sight) {
    let view = Viewpoint::default();
    let wanted = Wanted {
        question: "",
        attachments: &[],
        view: &view,
        notes: "",
        sends_picture: false,
        budget: 0,
    };
    Graph::new(sight, &sight.review(), &wanted);
}

/// The first sets the task, and then the latest matter most.
fn prompts<'a>(sight: &'a Sight, most_tokens: usize) -> Section<'a> {
    let marks = sight.replay.trace().map_or(&[][..], |trace| &trace.marks);
    let mut all = marks.iter().enumerate().filter(|(_, mark)| mark.kind == MarkKind::UserMessage);
    let ranked = all.next().into_iter().chain(all.rev()).enumerate();
    Section::new(ranked.map(move |(rank, (index, mark))| {
        let whole = (rank < MOST_WHOLE_PROMPTS).then(|| sight.replay.prompt(0, index as u32).ok());
        let whole = whole.flatten();
        let text = whole.as_ref().map(|prompt| prompt.text.as_str()).or(mark.note.as_deref());
        let reply = whole.as_ref().and_then(|prompt| prompt.reply.as_deref());
        let prompt = json!({
            "before_step": format!("#{}", mark.seq),
            "text": text.map(|text| excerpt(text, most_tokens)),
            "reply": reply.map(|reply| excerpt(reply, most_tokens / 3)),
        });
        (index, prompt)
    }))
}

impl Context {
    /// On one line, so that nothing in it can end the fence around it.
    pub fn json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

fn cost(value: &Value) -> usize {
    tokens(&value.to_string()) + 1
}
