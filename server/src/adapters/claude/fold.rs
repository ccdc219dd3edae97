//! Claude Code's records, one after the other.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::bash::{CommandResult, Commands};
use super::hooks::Hooks;
use super::identity::Identity;
use super::pages::Pages;
use super::prompts::Prompts;
use super::record::{Block, Message, Record, ResultDetail};
use super::threads::Threads;
use super::{SubagentMeta, results, tools};
use crate::adapters::json::{self, Text, Varied};
use crate::adapters::jsonl::Fold;
use crate::adapters::markup::between;
use crate::adapters::recognise::Shape;
use crate::adapters::tools::{Tool, ToolUse};
use crate::log_path::LogPath;
use crate::recording::{CallId, CommandRun, MAIN, Recording, Request, ThreadId, fingerprint};
use crate::shell::{CommandLine, Exit};

pub struct ClaudeFold {
    identity: Identity,
    meta: Option<SubagentMeta>,
    threads: Threads,
    commands: Commands,
    prompts: Prompts,
    pages: Pages,
    /// A resumed session appends some of its old records again.
    seen: HashSet<u64>,
    /// Bash keeps its folder, so a command moves those that were asked for with it and still wait.
    moves: HashMap<ThreadId, Move>,
}

struct Move {
    to: LogPath,
    /// Calls from this one on were asked for after the move, and state the folder themselves.
    until: CallId,
}

impl Fold for ClaudeFold {
    type Record<'a> = Record<'a>;

    fn needs(shape: &Shape) -> bool {
        matches!(&*shape.kind, "user" | "assistant")
    }

    fn feed(&mut self, mut record: Record, recording: &mut Recording) {
        if record.uuid.as_deref().is_some_and(|uuid| !self.seen.insert(fingerprint(uuid))) {
            return;
        }
        if let Some(meta) = self.meta.take() {
            recording.thread(MAIN).label = meta.description;
            recording.thread(MAIN).launched_by = meta.tool_use_id;
        }
        self.identity.note(&record, recording);
        if let Some(hooks) = Hooks::of(&record) {
            let thread = self.threads.of(&record, recording);
            if hooks.follow_edit() {
                self.pages.forget(thread);
            }
            hooks.record(thread, &cwd_of(&record, recording), recording);
        }
        match &*record.kind {
            "user" | "assistant" | "attachment" | "system" => {
                let thread = self.threads.of(&record, recording);
                if thread == MAIN {
                    Identity::note_message(&record, &mut recording.facts);
                }
                self.converse(&record, thread, recording);
            }
            "progress" => {
                let Some(progress) = record.data.take() else { return };
                let (Some(agent), Varied::Object(mut nested)) =
                    (progress.agent_id, progress.message)
                else {
                    return;
                };
                let thread = self.threads.of_agent(&agent, recording);
                recording.thread(thread).launched_by =
                    record.parent_tool_use_id.as_deref().map(str::to_owned);
                (nested.cwd, nested.version) = (record.cwd, record.version);
                self.converse(&nested, thread, recording);
            }
            _ => {}
        }
    }
}

impl ClaudeFold {
    pub fn new(path: &Path, meta: Option<SubagentMeta>) -> Self {
        Self {
            identity: Identity::new(path),
            meta,
            threads: Threads::default(),
            commands: Commands::default(),
            prompts: Prompts::default(),
            pages: Pages::default(),
            seen: HashSet::default(),
            moves: HashMap::default(),
        }
    }

    fn converse(&mut self, record: &Record, thread: ThreadId, recording: &mut Recording) {
        recording.date(json::time(record.timestamp.as_deref()));
        match (&*record.kind, &record.message, &record.attachment) {
            ("assistant", Some(message), _) => self.reply(record, message, thread, recording),
            ("user", Some(message), _) => self.user_line(record, message, thread, recording),
            ("attachment", _, Some(queued)) if &*queued.kind == "queued_command" => {
                let text = queued.prompt.text();
                if text.starts_with("<task-notification>") {
                    self.commands.hear_of_task(&text, &ResultDetail::default(), recording);
                } else if queued.command_mode.as_deref().is_none_or(|mode| mode == "prompt") {
                    recording.prompt(thread, &text);
                }
            }
            ("attachment", _, Some(notice)) if &*notice.kind == "edited_text_file" => {
                self.pages.forget(thread);
                if let Some(file) = json::field::<Text>(notice.filename) {
                    recording.noticed_change(thread, LogPath::new(&file));
                }
            }
            ("system", ..) if record.subtype.as_deref() == Some("compact_boundary") => {
                recording.compaction(thread)
            }
            _ => {}
        }
    }

    fn reply(
        &mut self,
        record: &Record,
        message: &Message,
        thread: ThreadId,
        recording: &mut Recording,
    ) {
        if let (Some(id), Some(usage)) =
            (message.id.as_deref().or(record.uuid.as_deref()), &message.usage)
        {
            recording.count_tokens(thread, id, usage.tokens());
        }
        self.prompts.note_reply();
        recording.say(thread, &message.content.text());
        for block in message.content.list().iter().filter(|block| &*block.kind == "tool_use") {
            let (id, tool) = (
                block.id.as_deref().unwrap_or_default(),
                block.name.as_deref().unwrap_or_default(),
            );
            let asked = ToolUse::new(tool, tools::tool(tool), json::raw(block.input));
            if let (Tool::Launch, Some(prompt)) = (asked.tool, &asked.arguments.prompt) {
                self.threads.note_launch(id, prompt);
            }
            let cwd = cwd_of(record, recording);
            let call = asked.begin(recording, thread, id, &cwd).map(|call| call.id());
            if let Some(call) = call.filter(|_| is_subagent(thread, recording)) {
                self.pages.note_call(call, &asked);
            }
        }
        if message.stop_reason.as_deref() == Some("end_turn") {
            self.pages.forget(thread);
        }
    }

    fn user_line(
        &mut self,
        record: &Record,
        message: &Message,
        thread: ThreadId,
        recording: &mut Recording,
    ) {
        let mut results =
            message.content.list().iter().filter(|block| &*block.kind == "tool_result").peekable();
        if results.peek().is_some() {
            return results.for_each(|block| self.result(record, block, thread, recording));
        }
        let text = message.content.text();
        self.commands.hear_of_task(&text, &ResultDetail::default(), recording);
        if let Some(command) =
            text.starts_with("<bash-input>").then(|| between(&text, "bash-input")).flatten()
        {
            let cwd = cwd_of(record, recording);
            recording.user_ran(thread, CommandLine::Script(command.to_owned()), cwd);
        }
        self.prompts.user_line(record, message, thread, recording);
    }

    fn result(
        &mut self,
        record: &Record,
        block: &Block,
        thread: ThreadId,
        recording: &mut Recording,
    ) {
        let text = block.content.text();
        let no_detail = ResultDetail::default();
        let detail = record.tool_use_result.object().unwrap_or(&no_detail);
        self.commands.hear_of_task(&text, detail, recording);

        let next_call = CallId(recording.calls.len());
        let lacks_patches =
            is_subagent(thread, recording) && record.tool_use_result.object().is_none();
        let answered = block.tool_use_id.as_deref().and_then(|id| recording.answer(id));
        let Some((mut call, request)) = answered else { return };
        let id = call.id();
        let asked = self.pages.take_asked(id);
        call.output(&text);
        let result = CommandResult { text: &text, is_error: block.is_error == Some(true), detail };
        let was_stopped = record.tool_call_ended.as_deref() == Some("stopped_during_run")
            || (result.is_error && text.starts_with("[Request interrupted by user"));
        let was_refused = || {
            record.tool_denial_kind.is_some()
                || result.is_refusal(record.version.as_deref().unwrap_or_default())
        };
        match request {
            request if was_stopped => call.interrupted(request),
            Request::Command { command, mut cwd } if !was_refused() => {
                if let Some(moved) = self.moves.get(&thread).filter(|moved| id < moved.until) {
                    cwd = moved.to.clone();
                }
                if let Some(to) = record.cwd.as_deref().filter(|to| *to != cwd.as_str()) {
                    self.moves.insert(thread, Move { to: LogPath::new(to), until: next_call });
                }
                self.commands.conclude(
                    &mut call,
                    CommandRun::new(command, cwd, Exit::Unknown),
                    &result,
                );
            }
            request if result.is_error || record.tool_denial_kind.is_some() => {
                results::failed(&mut call, request, &text)
            }
            request => {
                let place = || self.pages.note_result(thread, &request, asked, &text);
                let placed = lacks_patches.then(place).flatten();
                results::succeeded(&mut call, request, &text, detail);
                if let Some(effect) = placed {
                    call.did(vec![effect]);
                }
            }
        }
    }
}

fn is_subagent(thread: ThreadId, recording: &Recording) -> bool {
    thread != MAIN || recording.facts.is_subagent
}

fn cwd_of(record: &Record, recording: &Recording) -> LogPath {
    record.cwd.as_deref().map_or_else(|| recording.cwd(), LogPath::new)
}
