//! What the user clipped to a question.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::steps;
use crate::assistant::Sight;
use crate::assistant::text::excerpt;
use crate::pattern::pattern;
use crate::rpc::protocol::Attachment;
use crate::secrets::{is_secret_file, mask};
use crate::trace::{AgentStep, StepId};

const MOST_ATTACHMENTS: usize = 12;
const MAX_PICTURE_BYTES: usize = 4 << 20;
const MAX_SELECTION_BYTES: usize = 1 << 20;

pub fn check(attachments: &[Attachment]) -> Result<()> {
    ensure!(attachments.len() <= MOST_ATTACHMENTS, "Attach at most {MOST_ATTACHMENTS} things.");
    for attachment in attachments {
        match attachment {
            Attachment::Picture { url } => {
                ensure!(url.len() <= MAX_PICTURE_BYTES, "The picture is larger than 4 MB.");
                // Any other address would have the endpoint fetch it.
                let inline = pattern!("^data:image/(?:png|jpeg|webp);base64,[A-Za-z0-9+/]+=*$");
                ensure!(inline.is_match(url), "The picture is not a PNG, JPEG or WebP.");
            }
            Attachment::Selection { text, .. } => {
                ensure!(text.len() <= MAX_SELECTION_BYTES, "The selection is larger than 1 MB.");
            }
            Attachment::File { .. } | Attachment::Step { .. } => {}
        }
    }
    Ok(())
}

/// All but pictures, in equal shares of `most_tokens`.
pub fn of(
    sight: &Sight,
    attachments: &[Attachment],
    most_tokens: usize,
    left_out: &mut Vec<String>,
) -> Vec<Value> {
    let is_text = |attachment: &&Attachment| !matches!(attachment, Attachment::Picture { .. });
    let share = most_tokens / attachments.iter().filter(is_text).count().max(1);
    let mut fitted = |name: &str, text: Result<String>| match text {
        Ok(text) => {
            let part = excerpt(&text, share);
            left_out.extend((part != mask(&text)).then(|| format!("the middle of {}", mask(name))));
            part
        }
        Err(refusal) => {
            left_out.push(format!("the text of {}", mask(name)));
            refusal.to_string()
        }
    };
    let attached = attachments.iter().filter_map(|attachment| {
        Some(match attachment {
            Attachment::Picture { .. } => return None,
            Attachment::Selection { path, lines, text } => {
                let text = (!is_secret_file(path)).then(|| numbered(text, lines.0));
                let text = fitted(path, text.context("The file may hold secrets."));
                json!({ "selected_code": path, "text": text })
            }
            Attachment::File { path } => {
                let text = fitted(path, sight.shareable_text(path).map(|text| numbered(&text, 1)));
                json!({ "current_file": path, "text": text })
            }
            &Attachment::Step { agent, seq } => {
                let id = StepId { agent, seq };
                let step = AgentStep { id, event: sight.replay.trace()?.event(id)? };
                let detailed = steps::detailed(sight, step, share);
                json!({ "current_step": detailed.unwrap_or_else(|_| steps::digest(step)) })
            }
        })
    });
    attached.collect()
}

/// So that a model can cite lines.
pub fn numbered(text: &str, first: u32) -> String {
    let lines = text.lines().zip(u64::from(first)..);
    lines.map(|(line, number)| format!("{number}| {line}\n")).collect()
}
