//! Codex's records, one after the other.

use std::path::Path;

use foldhash::HashMap;
use jiff::{SignedDuration, Timestamp};

use super::code_mode::Scripts;
use super::inheritance::Inheritance;
use super::output::CommandOutput;
use super::record::{Payload, Record, Usage};
use super::runs::{self, Poll, Runs};
use super::tools::{Arguments, input_of};
use super::work::file_names;
use crate::adapters::json::{self, Text, Varied};
use crate::adapters::jsonl::Fold;
use crate::adapters::markup::between;
use crate::adapters::recognise::Shape;
use crate::log_path::LogPath;
use crate::recording::{CallId, MAIN, Position, Recording, TitleRank, fingerprint};
use crate::trace::Tokens;

pub struct CodexFold {
    inheritance: Inheritance,
    cwd: LogPath,
    paginated: bool,
    /// Prompts are events. Until one is seen, user messages stand in, as in the oldest logs.
    has_prompt_events: bool,
    /// Its fingerprint, its time and the number of calls before it.
    last_prompt: Option<(u64, Option<Timestamp>, usize)>,
    /// These are exact, where `token_count` misses compactions.
    has_usage_records: bool,
    runs: Runs,
    scripts: Scripts,
    follow_ups: HashMap<CallId, FollowUp>,
}

/// A call whose output is news of an earlier one.
enum FollowUp {
    Poll(Poll),
    Wait { cell: u32, asked_at: Position },
}

impl Fold for CodexFold {
    type Record<'a> = Record<'a>;

    fn parse(line: &str) -> serde_json::Result<Record<'_>> {
        let mut record: Record = serde_json::from_str(line)?;
        if record.payload.is_none() {
            // Until September 2025 there was no envelope: a header, then bare items.
            let bare: Box<Payload> = serde_json::from_str(line)?;
            let is_header = record.kind.is_empty() && bare.id.is_some();
            record.kind = Text(if is_header { "session_meta" } else { "response_item" }.into());
            record.payload = Some(bare);
        }
        Ok(record)
    }

    fn needs(shape: &Shape) -> bool {
        matches!(&*shape.kind, "session_meta" | "response_item" | "turn_context")
    }

    fn is_header(record: &Record) -> Option<bool> {
        Some(&*record.kind == "session_meta")
    }

    fn feed(&mut self, record: Record, recording: &mut Recording) {
        let Some(payload) = record.payload.as_deref() else { return };
        let time = json::time(record.timestamp.as_deref());
        if !self.inheritance.is_own(&record.kind, record.ordinal, payload, time) {
            return;
        }
        recording.date(time);
        match &*record.kind {
            "session_meta" if recording.header.is_none() => self.introduce(payload, recording),
            "turn_context" => {
                self.move_to(payload.cwd.as_deref(), recording);
                if let Some(model) = &payload.model {
                    recording.facts.model = Some(model.to_string());
                }
            }
            "response_item" => self.response_item(payload, recording),
            "event_msg" => self.event(payload, recording),
            "compacted" => recording.compaction(MAIN),
            "token_usage_record" => {
                if let (Some(id), Some(usage)) = (&payload.response_id, &payload.usage) {
                    self.has_usage_records = true;
                    recording.count_tokens(MAIN, &**id, tokens(usage));
                }
            }
            _ => {}
        }
    }
}

impl CodexFold {
    pub fn new(path: &Path) -> Self {
        Self {
            inheritance: Inheritance::new(path),
            cwd: LogPath::default(),
            paginated: false,
            has_prompt_events: false,
            last_prompt: None,
            has_usage_records: false,
            runs: Runs::default(),
            scripts: Scripts::default(),
            follow_ups: HashMap::default(),
        }
    }

    fn introduce(&mut self, meta: &Payload, recording: &mut Recording) {
        let owned = |text: &Option<Text>| text.as_deref().map(str::to_owned);
        recording.header = Some(recording.here());
        recording.thread(MAIN).label = owned(&meta.agent_nickname);
        self.inheritance.start(meta);
        self.paginated = meta.history_mode.as_deref() == Some("paginated");
        self.move_to(meta.cwd.as_deref(), recording);
        let facts = &mut recording.facts;
        facts.id = owned(&meta.id);
        facts.continues = owned(&meta.forked_from_id);
        facts.base =
            meta.history_base.as_ref().map(|base| (base.thread_id.clone(), base.end_byte_offset));
        facts.is_subagent = meta.source.object().is_some_and(|source| source.subagent.is_some());
        if let Some(git) = &meta.git {
            (facts.commit, facts.branch) = (owned(&git.commit_hash), owned(&git.branch));
        }
    }

    fn move_to(&mut self, cwd: Option<&str>, recording: &mut Recording) {
        if let Some(cwd) = cwd {
            self.cwd = LogPath::new(cwd);
            recording.facts.cwd.get_or_insert_with(|| self.cwd.clone());
        } else if self.cwd.as_str().is_empty() {
            self.cwd = recording.facts.cwd.clone().unwrap_or_default();
        }
    }

    fn response_item(&mut self, item: &Payload, recording: &mut Recording) {
        match (&*item.kind, item.role.as_deref()) {
            ("message", Some("assistant")) => recording.say(MAIN, &item.content.text()),
            ("message", Some("user")) if !self.has_prompt_events => {
                let text = item.content.text();
                if text.starts_with("<environment_context>") && recording.facts.cwd.is_none() {
                    let prose = || text.split_once("Current working directory: ")?.1.lines().next();
                    self.move_to(between(&text, "cwd").or_else(prose), recording);
                }
                if !self.paginated && !text.starts_with('<') && !text.starts_with("# AGENTS.md") {
                    recording.prompt(MAIN, &text);
                }
            }
            (kind, _) if kind.ends_with("_call") => self.call(item, recording),
            (kind, _) if kind.ends_with("_output") => self.output(item, recording),
            _ => {}
        }
    }

    fn call(&mut self, item: &Payload, recording: &mut Recording) {
        let (asked_at, now) = (recording.here(), recording.now());
        let tool = item.name.as_deref().unwrap_or(item.kind.trim_end_matches("_call"));
        let input = input_of(item);
        let arguments: Arguments = if input.starts_with('{') {
            serde_json::from_str(&input).unwrap_or_default()
        } else {
            Arguments::default()
        };
        let id = item.call_id.as_deref().or(item.id.as_deref()).unwrap_or_default();
        let Some(mut call) =
            recording.begin(MAIN, id, tool, arguments.request(tool, &input, &self.cwd))
        else {
            return;
        };
        call.input(|| arguments.shown(&input));
        match (tool, json::count(arguments.session_id), json::count(arguments.cell_id)) {
            ("exec", ..) => self.scripts.begin(call.id(), &input, &self.cwd, self.paginated, now),
            ("write_stdin", Some(session), _) => {
                call.name_after(self.runs.starter(session));
                let sends_ctrl_c =
                    arguments.chars.as_deref().is_some_and(|chars| chars.contains('\u{3}'));
                self.follow_ups
                    .insert(call.id(), FollowUp::Poll(Poll { session, sends_ctrl_c, asked_at }));
            }
            ("wait", _, Some(cell)) => {
                call.name_after(self.scripts.of_cell(cell).map(|script| script.call));
                self.follow_ups.insert(call.id(), FollowUp::Wait { cell, asked_at });
            }
            _ if item.call_id.is_none() => call.ended(runs::outcome_of(item)),
            _ => {
                let (folder, patches) =
                    (arguments.folder(&self.cwd), || arguments.patches(tool, &input));
                call.diff(&folder, patches);
                call.clues(|clues| {
                    clues.extend(patches().iter().flat_map(|patch| patch.clues(&folder)))
                });
            }
        }
    }

    fn output(&mut self, item: &Payload, recording: &mut Recording) {
        let Some(id) = item.call_id.as_deref().and_then(|id| recording.find(id)) else { return };
        let text = item.output.text();
        let is_launch = recording.calls[id.0].is_launch;
        let mut call = recording.write(id);
        let Some(request) = call.take_request() else { return };
        call.output(&text);
        if let Some(script) = self.scripts.of_call(id) {
            return script.hear(&item.output, &mut self.runs, recording);
        }
        if is_launch && let Ok(launch) = serde_json::from_str::<serde_json::Value>(&text) {
            launch["agent_id"].as_str().map(|agent| call.launched(agent));
        }
        self.runs.conclude(&mut call, request, &text);
        match self.follow_ups.remove(&id) {
            Some(FollowUp::Poll(poll)) => {
                self.runs.polled(&poll, &CommandOutput::parse(&text), recording)
            }
            Some(FollowUp::Wait { cell, asked_at }) => {
                if let Some(script) = self.scripts.of_cell(cell) {
                    recording.write(script.call).include(asked_at);
                    script.hear(&item.output, &mut self.runs, recording);
                }
            }
            None => {}
        }
    }

    fn event(&mut self, event: &Payload, recording: &mut Recording) {
        let item =
            event.item.as_deref().filter(|_| &*event.kind == "item_completed").unwrap_or(event);
        let started = event.started_at_ms.and_then(|ms| Timestamp::from_millisecond(ms).ok());
        match &*item.kind {
            "UserMessage" => self.prompt(&item.content.text(), recording),
            "user_message" => {
                self.prompt(&json::field::<Text>(item.message).unwrap_or_default(), recording)
            }
            "CommandExecution" | "exec_command_end" => {
                self.command_record(item, started, recording)
            }
            "FileChange" | "patch_apply_end" => self.patch_record(item, started, recording),
            "SubAgentActivity" | "collab_agent_spawn_end" | "CollabAgentToolCall" => {
                self.launch_record(item, started, recording)
            }
            "McpToolCall" | "DynamicToolCall" if item.status() == "failed" => {
                if let Some(call) = direct_call(item, recording) {
                    self.runs.record_failure(&mut recording.write(call));
                }
            }
            "task_started" => self.scripts.abandon_running(recording.now()),
            "thread_rolled_back" => recording.undo_turns(MAIN, item.num_turns.unwrap_or(0)),
            "thread_name_updated" => {
                recording.facts.offer_title(
                    TitleRank::GivenByUser,
                    item.thread_name.as_deref().unwrap_or_default(),
                );
            }
            "token_count" if !self.has_usage_records => {
                let Some(info) = &item.info else { return };
                // It is sent again with news of rate limits, and then has the same total.
                let total = info.total_token_usage.as_ref().map(tokens);
                if let Some(usage) = info.last_token_usage.as_ref() {
                    let reply = total
                        .map_or((0, recording.here().offset), |total| (total.input, total.output));
                    recording.count_tokens(MAIN, reply, tokens(usage));
                }
            }
            _ => {}
        }
    }

    fn prompt(&mut self, text: &str, recording: &mut Recording) {
        if !std::mem::replace(&mut self.has_prompt_events, true) {
            recording.forget_prompts();
        }
        // A review logs its request twice, within milliseconds.
        let (words, now) = (fingerprint(text), recording.now());
        let before = self.last_prompt.replace((words, now, recording.calls.len()));
        if let (Some((same, Some(then), calls)), Some(now)) = (before, now)
            && (same, calls) == (words, recording.calls.len())
            && now.duration_since(then) < SignedDuration::from_secs(1)
        {
            return;
        }
        // The editor's extension puts its own context before what was typed.
        let typed = text
            .rsplit_once("## My request for Codex:")
            .map_or(text, |(_, typed)| typed.trim_start());
        recording.prompt(MAIN, typed);
    }

    fn command_record(
        &mut self,
        item: &Payload,
        started: Option<Timestamp>,
        recording: &mut Recording,
    ) {
        let command = runs::command_of(item);
        match if let Varied::Text(source) = &item.source { &**source } else { "" } {
            "unified_exec_interaction" => return,
            "user_shell" => {
                return recording.user_ran(
                    MAIN,
                    command,
                    self.cwd.join(item.cwd.as_deref().unwrap_or_default()),
                );
            }
            _ => {}
        }
        if let Some(call) = direct_call(item, recording) {
            self.runs.record_command(&mut recording.write(call), item, command, &self.cwd);
        } else if let Some(script) = self.scripts.owner(&command.text(), started) {
            let mut call = script.work.add_command(&command.text(), item.exit_code, recording);
            self.runs.record_command(&mut call, item, command, &self.cwd);
        }
    }

    fn patch_record(
        &mut self,
        item: &Payload,
        started: Option<Timestamp>,
        recording: &mut Recording,
    ) {
        let files = file_names(item.changes.iter().flatten().map(|(path, _)| &**path));
        let first_file = files.split(", ").next().unwrap_or_default();
        if let Some(call) = direct_call(item, recording) {
            self.runs.record_patch(&mut recording.write(call), item, &self.cwd);
        } else if let Some(script) = self.scripts.owner(first_file, started) {
            self.runs.record_patch(&mut script.work.add_patch(&files, recording), item, &self.cwd);
        }
    }

    fn launch_record(
        &mut self,
        item: &Payload,
        started: Option<Timestamp>,
        recording: &mut Recording,
    ) {
        let in_script = item
            .id
            .as_deref()
            .or(item.call_id.as_deref())
            .is_some_and(|id| id.starts_with("exec-"));
        let call = match direct_call(item, recording) {
            Some(call) => recording.calls[call.0].is_launch.then_some(call),
            None if in_script && item.tool.as_deref().is_none_or(|tool| tool == "spawn_agent") => {
                self.scripts.owner("spawn_agent", started).map(|script| script.call)
            }
            None => None,
        };
        for (call, agent) in
            call.iter().cycle().zip(item.agent_thread_id.iter().chain(&item.receiver_thread_ids))
        {
            recording.write(*call).launched(agent);
        }
    }
}

fn direct_call(item: &Payload, recording: &Recording) -> Option<CallId> {
    recording.find(item.call_id.as_deref().or(item.id.as_deref())?)
}

fn tokens(usage: &Usage) -> Tokens {
    Tokens {
        input: usage.input_tokens,
        cached: usage.cached_input_tokens,
        output: usage.output_tokens,
    }
}
