//! What the user asked for. A requirement counts only if its quotation is in one of their prompts.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::answer::{items, sentence};
use crate::assistant::Sight;
use crate::assistant::model::{Chat, Limits};
use crate::assistant::prompt::Prompt;
use crate::assistant::text::{excerpt, tokens};
use crate::rpc::protocol::{ChatMessage, Fulfilment, Requirement};
use crate::secrets::mask;
use crate::text::{counted, flattened};
use crate::trace::MarkKind;

const INSTRUCTIONS: &str = include_str!("../instructions/list.md");
/// Each costs a read of the log.
const MOST_PROMPTS: usize = 200;
const MOST_REQUIREMENTS: usize = 24;
/// A prompt that would get fewer tokens is left out instead.
const LEAST_SHARE: usize = 80;
const TOKENS_AROUND_A_PROMPT: usize = 10;
/// In bytes, so that one Chinese word is enough.
const SHORTEST_QUOTE: usize = 4;

pub struct Prompts {
    /// Masked, each with its number: the first, which sets the task, and then the latest first.
    ranked: Vec<(u32, String)>,
    count: usize,
}

impl Prompts {
    pub fn of(sight: &Sight) -> Self {
        let marks = sight.replay.trace().map_or(&[][..], |trace| &trace.marks);
        let own = marks.iter().zip(0..).filter(|(mark, _)| mark.kind == MarkKind::UserMessage);
        let own: Vec<_> = own.zip(1..).collect();
        let ranked = own.iter().take(1).chain(own.iter().skip(1).rev()).take(MOST_PROMPTS);
        let texts = ranked.filter_map(|&((mark, index), number)| {
            let whole = sight.replay.prompt(0, index).ok().map(|prompt| prompt.text);
            Some((number, mask(&whole.or_else(|| mark.note.clone())?).into_owned()))
        });
        Self { ranked: texts.collect(), count: own.len() }
    }

    pub fn is_empty(&self) -> bool {
        self.ranked.is_empty()
    }

    /// Short prompts stay whole, and the long ones share the rest.
    pub fn request(&self, limits: Limits) -> Result<Prompt> {
        let chat = |text| Chat {
            messages: vec![
                ChatMessage::System { text: INSTRUCTIONS.to_owned() },
                ChatMessage::User { text, images: vec![] },
            ],
            tools: vec![],
        };
        let mut room = limits.budget.saturating_sub(chat("[]".to_owned()).tokens());
        let mut needed = 0;
        let fitting = self.ranked.iter().take_while(|(_, text)| {
            needed += tokens(text).min(LEAST_SHARE) + TOKENS_AROUND_A_PROMPT;
            needed <= room
        });
        let mut fitting: Vec<_> = fitting.collect();
        ensure!(!fitting.is_empty(), "No prompt fits this model's context. Give it a larger one.");
        fitting.sort_by_cached_key(|(_, text)| tokens(text));
        let (mut sent, mut shortened) = (vec![], 0);
        for (index, (number, text)) in fitting.iter().enumerate() {
            let share = (room / (fitting.len() - index)).saturating_sub(TOKENS_AROUND_A_PROMPT);
            let part = excerpt(text, share);
            shortened += usize::from(part != *text);
            let prompt = json!({ "prompt": number, "text": part });
            room = room.saturating_sub(tokens(&prompt.to_string()) + 1);
            sent.push(prompt);
        }
        sent.sort_by_key(|prompt| prompt["prompt"].as_u64());
        let unsent = self.count - sent.len();
        let left_out = [
            (unsent > 0).then(|| format!("{unsent} of {} prompts from the list", self.count)),
            (shortened > 0).then(|| format!("the middle of {}", counted(shortened, "prompt"))),
        ];
        let context = Value::from(sent).to_string();
        Ok(Prompt {
            chat: chat(context.clone()),
            context,
            left_out: left_out.into_iter().flatten().collect(),
        })
    }

    /// Those of the model's list that the prompts bear out, not yet judged.
    pub fn requirements(&self, list: &Value, remarks: &mut Vec<String>) -> Vec<Requirement> {
        let mut prompts: Vec<_> =
            self.ranked.iter().map(|(number, text)| (*number, comparable(text))).collect();
        prompts.sort_unstable();
        let listed = items(&list["requirements"]);
        let founded = listed.iter().take(MOST_REQUIREMENTS).filter_map(|item| {
            let (text, quote) = (sentence(&item["text"])?, sentence(&item["quote"])?);
            let words = comparable(&quote);
            let words = words.trim_matches(|c: char| !c.is_alphanumeric());
            let holds =
                |prompt: &&(u32, String)| words.len() >= SHORTEST_QUOTE && prompt.1.contains(words);
            let prompt = prompts.iter().find(holds)?.0;
            Some(Requirement { text, prompt, quote, status: Fulfilment::Unknown, claims: vec![] })
        });
        let founded: Vec<_> = founded.collect();
        let unfounded = listed.len().min(MOST_REQUIREMENTS) - founded.len();
        let surplus = listed.len().saturating_sub(MOST_REQUIREMENTS);
        for (count, cause) in [(unfounded, "that quoted no prompt"), (surplus, "past the limit")] {
            remarks.extend(
                (count > 0).then(|| format!("Dropped {} {cause}.", counted(count, "requirement"))),
            );
        }
        founded
    }
}

/// For the judge, a line each.
pub fn numbered(requirements: &[Requirement], most_tokens: usize) -> String {
    let share = most_tokens / requirements.len().max(1);
    let lines = requirements.iter().zip(1..).map(|(requirement, number)| {
        format!("{number}. {}\n", flattened(&excerpt(&requirement.text, share)))
    });
    lines.collect()
}

/// Models change a quotation's case and its marks, and leave its Markdown out.
fn comparable(text: &str) -> String {
    flattened(&text.to_lowercase().replace(['`', '*', '"', '“', '”', '\'', '‘', '’'], ""))
}
