//! The JSON of OpenAI's chat completions.

use serde_json::{Value, json};

use super::presets::Quirk;
use super::{Chat, Finish, Piece, Take, Trouble};
use crate::rpc::protocol::{ChatMessage, ToolCall};

/// Far more than are ever run.
const MOST_CALLS: usize = 256;

/// Only what every preset accepts. They disagree on `temperature`, and on the name of `max_tokens`.
pub fn body(model: &str, chat: &Chat, quirk: Quirk) -> Value {
    let messages: Vec<_> = chat.messages.iter().map(|one| message(one, quirk)).collect();
    let mut body = json!({ "model": model, "stream": true, "messages": messages });
    if !chat.tools.is_empty() {
        let tools = chat.tools.iter().map(|tool| json!({ "type": "function", "function": tool }));
        body["tools"] = tools.collect();
    }
    body
}

fn message(message: &ChatMessage, quirk: Quirk) -> Value {
    let mut value = json!({ "role": message.role(), "content": message.text() });
    match message {
        ChatMessage::User { text, images } if !images.is_empty() => {
            let images = images
                .iter()
                .map(|url| json!({ "type": "image_url", "image_url": { "url": url } }));
            value["content"] =
                [json!({ "type": "text", "text": text })].into_iter().chain(images).collect();
        }
        ChatMessage::Assistant { text, calls, echo } => {
            if quirk == Quirk::DeepSeek {
                value["reasoning_content"] = "".into();
            }
            echo.iter().for_each(|(name, field)| value[name] = field.clone());
            if !calls.is_empty() {
                value["content"] = json!((!text.is_empty()).then_some(text));
                value["tool_calls"] = calls.iter().map(call).collect();
            }
        }
        ChatMessage::Tool { call, .. } => value["tool_call_id"] = json!(call),
        ChatMessage::System { .. } | ChatMessage::User { .. } => {}
    }
    value
}

fn call(call: &ToolCall) -> Value {
    // llama.cpp refuses a whole request for one call whose arguments are no JSON.
    let arguments = if is_whole(&call.arguments) { &call.arguments } else { "{}" };
    let function = json!({ "name": call.name, "arguments": arguments });
    let mut value = json!({ "id": call.id, "type": "function", "function": function });
    if let Some(extra) = &call.extra_content {
        value["extra_content"] = extra.clone();
    }
    value
}

fn is_whole(arguments: &str) -> bool {
    serde_json::from_str::<Value>(arguments).is_ok_and(|arguments| arguments.is_object())
}

/// Puts a reply together from its chunks.
#[derive(Default)]
pub struct Assembler {
    calls: Vec<(Option<u64>, ToolCall)>,
    reasoning_content: String,
    reasoning_details: Vec<Value>,
    reason: Option<String>,
}

impl Assembler {
    pub fn add(&mut self, chunk: &Value, take: Take) -> Result<(), Trouble> {
        let choice = &chunk["choices"][0];
        let delta = choice.get("delta").unwrap_or(&choice["message"]);
        let text = |name: &str| delta[name].as_str().filter(|text| !text.is_empty());
        self.reasoning_content += text("reasoning_content").unwrap_or_default();
        let parts = |name: &str| delta[name].as_array().into_iter().flatten();
        parts("reasoning_details").for_each(|part| self.add_to_details(part));
        parts("tool_calls").for_each(|part| self.add_to_call(part));
        if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
            self.reason = Some(reason.to_owned());
        }
        let reasoning = text("reasoning_content")
            .or(text("reasoning"))
            .map(|text| Piece::Reasoning(text.into()));
        let said = text("content").or(text("refusal")).map(|text| Piece::Text(text.into()));
        reasoning.into_iter().chain(said).try_for_each(take)?;
        match self.reason.as_deref() {
            Some("error" | "aborted" | "insufficient_system_resource") => Err(Trouble::Abandoned),
            _ => Ok(()),
        }
    }

    /// Some servers close without `[DONE]`.
    pub fn has_ended(&self) -> bool {
        self.reason.is_some()
    }

    pub fn finish(self) -> Finish {
        let remark = match self.reason.as_deref() {
            Some("length") => Some("The answer reached the model's length limit. Ask it to go on."),
            Some("content_filter") => Some("The endpoint's content filter ended the answer."),
            _ => None,
        };
        let calls =
            self.calls.into_iter().zip(1..).map(|((_, call), number)| match call.id.is_empty() {
                true => ToolCall { id: format!("call_{number}"), ..call },
                false => call,
            });
        let mut finish = Finish { calls: calls.collect(), remark, ..Finish::default() };
        if !self.reasoning_content.is_empty() {
            finish.echo.insert("reasoning_content".into(), self.reasoning_content.into());
        }
        if !self.reasoning_details.is_empty() {
            finish.echo.insert("reasoning_details".into(), self.reasoning_details.into());
        }
        finish
    }

    /// OpenRouter sends a thought in parts, and its signature holds only for the whole.
    fn add_to_details(&mut self, part: &Value) {
        let is_same = |last: &&mut Value| {
            matches!(part["type"].as_str(), Some("reasoning.text" | "reasoning.summary"))
                && ["type", "index"].iter().all(|field| last[field] == part[field])
        };
        let Some(whole) = self.reasoning_details.last_mut().filter(is_same) else {
            return self.reasoning_details.push(part.clone());
        };
        for (name, field) in part.as_object().into_iter().flatten() {
            match (name.as_str(), &mut whole[name], field.as_str()) {
                ("text" | "summary", Value::String(text), Some(more)) => *text += more,
                (_, held, _) if held.is_null() || *held == "" => *held = field.clone(),
                _ => {}
            }
        }
    }

    /// OpenAI numbers its calls and sends each in parts. Gemini sends each whole, with no number or
    /// with the same for all.
    fn add_to_call(&mut self, part: &Value) {
        let (index, function) = (part["index"].as_u64(), &part["function"]);
        let text = |value: &Value| match value {
            // As some releases of llama.cpp give the arguments.
            Value::Object(_) => value.to_string(),
            _ => value.as_str().unwrap_or_default().to_owned(),
        };
        let (id, name, arguments) =
            (text(&part["id"]), text(&function["name"]), text(&function["arguments"]));
        let is_whole_call = !name.is_empty() && is_whole(&arguments);
        let continues = |(own, call): &(_, ToolCall)| {
            *own == index
                && if id.is_empty() { index.is_some() || name.is_empty() } else { call.id == id }
                && !(is_whole_call && is_whole(&call.arguments))
        };
        let place = self.calls.iter().rposition(continues);
        if place.is_none() && self.calls.len() == MOST_CALLS {
            return;
        }
        let place = place.unwrap_or_else(|| {
            self.calls.push((index, ToolCall { id, ..ToolCall::default() }));
            self.calls.len() - 1
        });
        let call = &mut self.calls[place].1;
        if !name.is_empty() {
            call.name = name;
        }
        call.arguments += &arguments;
        call.extra_content = part.get("extra_content").cloned().or(call.extra_content.take());
    }
}
