//! Copilot CLI's events, one after the other. Those of subagents lie among their parent's.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::tools::{self, Completion};
use crate::adapters::json::{self, Text};
use crate::adapters::jsonl::Fold;
use crate::adapters::recognise::Shape;
use crate::log_path::LogPath;
use crate::recording::{CallId, MAIN, Recording, ThreadId, TitleRank, fingerprint};
use crate::trace::Tokens;

#[derive(Default)]
pub struct CopilotFold {
    seen: HashSet<u64>,
    /// By their own ids, and by those of the calls that launched them.
    threads: HashMap<String, ThreadId>,
    cwd: Option<LogPath>,
    /// The calls of this turn, which an `abort` stops if they still run.
    started: Vec<CallId>,
    /// The id of the user's last `!command`, which goes on to run like a call of the model.
    users_call: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Event<'a> {
    #[serde(rename = "type")]
    kind: Text<'a>,
    id: Option<Text<'a>>,
    timestamp: Option<Text<'a>>,
    agent_id: Option<Text<'a>>,
    data: &'a RawValue,
}

/// The fields of all the events that matter but `tool.execution_complete`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Data<'a> {
    session_id: Option<Text<'a>>,
    context: Option<Box<Data<'a>>>,
    cwd: Option<Text<'a>>,
    branch: Option<Text<'a>>,
    head_commit: Option<Text<'a>>,
    title: Text<'a>,

    content: Text<'a>,
    /// Set on a `user.message` that the CLI wrote itself.
    source: Option<Text<'a>>,
    is_autopilot_continuation: Option<bool>,
    model: Option<Text<'a>>,
    output_tokens: Option<u64>,
    success: Option<bool>,

    tool_call_id: Text<'a>,
    tool_name: Text<'a>,
    arguments: Option<&'a RawValue>,
    parent_tool_call_id: Option<Text<'a>>,

    session_start_time: Option<u64>,
    model_metrics: BTreeMap<Text<'a>, Metrics>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metrics {
    usage: Usage,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Usage {
    input_tokens: u64,
    cache_read_tokens: u64,
}

impl Fold for CopilotFold {
    type Record<'a> = Event<'a>;

    fn needs(shape: &Shape) -> bool {
        shape.kind.ends_with(".message") || shape.kind.starts_with("tool.execution")
    }

    fn is_header(event: &Event) -> Option<bool> {
        Some(&*event.kind == "session.start")
    }

    fn feed(&mut self, event: Event, recording: &mut Recording) {
        if event.id.as_deref().is_some_and(|id| !self.seen.insert(fingerprint(id))) {
            return;
        }
        recording.date(json::time(event.timestamp.as_deref()));
        if &*event.kind == "tool.execution_complete" {
            let done: Completion = json::field(Some(event.data)).unwrap_or_default();
            if let Some((mut call, request)) = recording.answer(&done.tool_call_id) {
                tools::conclude(&mut call, request, &done);
            }
        } else if let Some(data) = json::field::<Data>(Some(event.data)) {
            self.session_event(&event.kind, &data, recording);
            let thread = self.thread(&event, &data, recording);
            self.conversation_event(&event.kind, &data, thread, recording);
        }
    }
}

impl CopilotFold {
    fn session_event(&mut self, kind: &str, data: &Data, recording: &mut Recording) {
        let owned = |text: &Option<Text>| text.as_deref().map(str::to_owned);
        let facts = &mut recording.facts;
        match kind {
            "session.start" | "session.resume" | "session.context_changed" => {
                let context = data.context.as_deref().unwrap_or(data);
                self.cwd = context.cwd.as_deref().map(LogPath::new).or(self.cwd.take());
                facts.id = facts.id.take().or(owned(&data.session_id));
                facts.cwd = facts.cwd.take().or(self.cwd.clone());
                facts.commit = facts.commit.take().or(owned(&context.head_commit));
                facts.branch = owned(&context.branch).or(facts.branch.take());
            }
            "session.title_changed" => facts.offer_title(TitleRank::Generated, &data.title),
            // Input is counted only here, for the session as a whole.
            "session.shutdown" => {
                for (model, Metrics { usage }) in &data.model_metrics {
                    let (input, cached) = (usage.input_tokens, usage.cache_read_tokens);
                    let run = (&**model, data.session_start_time);
                    recording.count_tokens(MAIN, run, Tokens { input, cached, output: 0 });
                }
            }
            _ => {}
        }
    }

    fn conversation_event(
        &mut self,
        kind: &str,
        data: &Data,
        thread: ThreadId,
        recording: &mut Recording,
    ) {
        let cwd = |recording: &Recording| self.cwd.clone().unwrap_or_else(|| recording.cwd());
        let asked = || tools::tool_use(&data.tool_name, json::raw(data.arguments));
        match kind {
            "session.compaction_complete" if data.success != Some(false) => {
                recording.compaction(thread)
            }
            "user.message" if data.is_autopilot_continuation == Some(true) => {}
            "user.message" if data.source.as_deref().is_none_or(|source| source == "user") => {
                recording.prompt(thread, &data.content)
            }
            "assistant.message" => {
                if let Some(model) = data.model.as_deref().filter(|_| thread == MAIN) {
                    recording.facts.model = Some(model.to_owned());
                }
                if let Some(output) = data.output_tokens {
                    let tokens = Tokens { output, ..Tokens::default() };
                    recording.count_tokens(thread, recording.here().offset, tokens);
                }
                recording.say(thread, &data.content);
            }
            "tool.user_requested" => {
                recording.user_ran(thread, asked().command_line(), cwd(recording));
                self.users_call = Some(data.tool_call_id.to_string());
            }
            "tool.execution_start" if self.users_call.as_deref() != Some(&data.tool_call_id) => {
                let cwd = cwd(recording);
                let call = asked().begin(recording, thread, &data.tool_call_id, &cwd);
                self.started.extend(call.map(|call| call.id()));
            }
            "abort" => {
                for id in self.started.drain(..) {
                    if let Some((mut call, request)) = recording.answer_call(id) {
                        call.interrupted(request);
                    }
                }
            }
            _ => {}
        }
    }

    /// A subagent's events name their agent, and in older versions its launch.
    fn thread(&mut self, event: &Event, data: &Data, recording: &mut Recording) -> ThreadId {
        let agent = event.agent_id.as_deref();
        let started = (&*event.kind == "subagent.started").then_some(&*data.tool_call_id);
        let Some(name) = started.or(data.parent_tool_call_id.as_deref()).or(agent) else {
            return MAIN;
        };
        let thread =
            *self.threads.entry(name.to_owned()).or_insert_with(|| recording.add_launched(name));
        self.threads.extend(agent.map(|agent| (agent.to_owned(), thread)));
        thread
    }
}
