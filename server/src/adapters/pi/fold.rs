//! pi's entries, one after the other.

use std::borrow::Cow;

use foldhash::HashMap;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::{session_id, tools};
use crate::adapters::json::{self, Content, Tally, Text};
use crate::adapters::jsonl::Fold;
use crate::adapters::recognise::Shape;
use crate::adapters::tools::ToolUse;
use crate::log_path::LogPath;
use crate::recording::{MAIN, Recording, TitleRank, fingerprint};
use crate::shell::CommandLine;
use crate::trace::{Outcome, Tokens};

#[derive(Default)]
pub struct PiFold {
    /// For each entry, the number of calls up to its end.
    calls_through: HashMap<u64, usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Entry<'a> {
    #[serde(rename = "type")]
    kind: Text<'a>,
    id: Option<Text<'a>>,
    /// Null starts the tree anew. Absent, it says nothing.
    #[serde(default, deserialize_with = "present")]
    parent_id: Option<Option<Text<'a>>>,
    timestamp: Option<Text<'a>>,
    cwd: Option<Text<'a>>,
    #[serde(alias = "branchedFrom")]
    parent_session: Option<Text<'a>>,
    name: Option<Text<'a>>,
    message: Option<Message<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Message<'a> {
    role: Text<'a>,
    content: Content<'a, Block<'a>>,
    model: Option<Text<'a>>,
    usage: Option<Usage>,
    stop_reason: Text<'a>,
    tool_call_id: Text<'a>,
    details: Option<&'a RawValue>,
    is_error: bool,
    command: Text<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Block<'a> {
    #[serde(rename = "type")]
    kind: Text<'a>,
    text: Option<Text<'a>>,
    id: Text<'a>,
    name: Text<'a>,
    arguments: Option<&'a RawValue>,
}

impl json::Block for Block<'_> {
    fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Usage {
    input: Tally,
    output: Tally,
    cache_read: Tally,
    cache_write: Tally,
}

fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

impl Fold for PiFold {
    type Record<'a> = Entry<'a>;

    fn needs(shape: &Shape) -> bool {
        matches!(&*shape.kind, "session" | "message")
    }

    fn is_header(entry: &Entry) -> Option<bool> {
        Some(&*entry.kind == "session")
    }

    fn feed(&mut self, entry: Entry, recording: &mut Recording) {
        let key = |id: &Option<Text>| id.as_deref().map(fingerprint);
        if key(&entry.id).is_some_and(|id| self.calls_through.contains_key(&id)) {
            return;
        }
        recording.date(json::time(entry.timestamp.as_deref()));
        // An entry that hangs from an earlier one leaves the branch since then behind.
        let kept = entry.parent_id.as_ref().and_then(|parent| match key(parent) {
            Some(parent) => self.calls_through.get(&parent).copied(),
            None => Some(0),
        });
        if let Some(kept) = kept {
            recording.undo_calls_from(MAIN, kept);
        }
        match (&*entry.kind, &entry.message) {
            ("session", _) => {
                let facts = &mut recording.facts;
                facts.id = entry.id.as_deref().map(str::to_owned);
                facts.cwd = entry.cwd.as_deref().map(LogPath::new);
                let parent = entry.parent_session.as_deref().and_then(session_id);
                facts.continues = parent.map(str::to_owned);
            }
            ("session_info", _) => {
                let name = entry.name.as_deref().unwrap_or_default();
                recording.facts.offer_title(TitleRank::GivenByUser, name);
            }
            ("compaction", _) => recording.compaction(MAIN),
            ("message", Some(message)) => match &*message.role {
                "user" => recording.prompt(MAIN, &typed(message.content.text())),
                "assistant" => reply(message, recording),
                "toolResult" => result(message, recording),
                "bashExecution" => recording.user_ran(
                    MAIN,
                    CommandLine::Script(message.command.to_string()),
                    recording.cwd(),
                ),
                _ => {}
            },
            _ => {}
        }
        self.calls_through.extend(key(&entry.id).map(|id| (id, recording.calls.len())));
    }
}

/// pi logs `/skill:name words` with the skill's whole text in place of its name.
fn typed(prompt: Cow<str>) -> Cow<str> {
    let command = || {
        let (name, rest) = prompt.strip_prefix("<skill name=\"")?.split_once('"')?;
        let (_, words) = rest.split_once("\n</skill>")?;
        Some(format!("/skill:{name} {}", words.trim()))
    };
    command().map_or(prompt, Cow::Owned)
}

fn reply(message: &Message, recording: &mut Recording) {
    if let Some(model) = &message.model {
        recording.facts.model = Some(model.to_string());
    }
    if let Some(usage) = &message.usage {
        let tokens =
            Tokens::of(usage.input.0, usage.cache_write.0, usage.cache_read.0, usage.output.0);
        recording.count_tokens(MAIN, recording.here().offset, tokens);
    }
    recording.say(MAIN, &message.content.text());
    let cwd = recording.cwd();
    for block in message.content.list().iter().filter(|block| &*block.kind == "toolCall") {
        let mut asked =
            ToolUse::new(&block.name, tools::tool(&block.name), json::raw(block.arguments));
        // Models copy the `@` with which users mention a file, and pi drops it.
        if let Some(path) = asked.arguments.path.as_mut().filter(|path| path.starts_with('@')) {
            path.0.to_mut().remove(0);
        }
        // The calls of a reply that broke off are never run.
        if let Some(mut call) = asked.begin(recording, MAIN, &block.id, &cwd)
            && matches!(&*message.stop_reason, "aborted" | "error")
            && let Some(request) = call.take_request()
        {
            call.never_started(request, Outcome::Interrupted);
        }
    }
}

fn result(message: &Message, recording: &mut Recording) {
    if let Some((mut call, request)) = recording.answer(&message.tool_call_id) {
        let output = message.content.text();
        tools::conclude(&mut call, request, &output, message.is_error, message.details);
    }
}
