//! The messages of one opencode session, one after the other.

use jiff::Timestamp;
use serde::Deserialize;

use super::store::{Item, SessionRow, Store};
use super::tools::{self, State};
use crate::adapters::json::{self, Tally, Text, Varied};
use crate::adapters::snapshot::Snapshot;
use crate::adapters::tools::{Tool, ToolUse};
use crate::adapters::{Fault, Source};
use crate::log_path::LogPath;
use crate::recording::{MAIN, Position, Purpose, Recording, TitleRank};
use crate::trace::Tokens;

const MESSAGES_AT_ONCE: u32 = 64;
/// A prompt and its reply give a list the title and the model.
const MESSAGES_IN_A_GLANCE: u32 = 2;
/// Introduces the `!command` of a user, which is filed as a call of the model.
const USER_COMMAND: &str = "The following tool was executed by the user";

pub struct StoredSession(pub Source);

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Message<'a> {
    role: Text<'a>,
    #[serde(rename = "modelID")]
    model: Option<Text<'a>>,
    tokens: Option<Usage>,
    mode: Text<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Usage {
    input: Tally,
    output: Tally,
    reasoning: Tally,
    cache: Cache,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Cache {
    read: Tally,
    write: Tally,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Part<'a> {
    #[serde(rename = "type")]
    kind: Text<'a>,
    /// A command that goes straight to a subagent is a `subtask` with a prompt.
    #[serde(alias = "prompt")]
    text: Text<'a>,
    synthetic: bool,
    /// It is shown to the user, and never sent to the model.
    ignored: bool,
    tool: Text<'a>,
    #[serde(rename = "callID")]
    call_id: Text<'a>,
    state: Varied<'a, State<'a>>,
}

impl Snapshot for StoredSession {
    fn read(&self, only: Option<&[Position]>, recording: &mut Recording) -> Result<(), Fault> {
        let (store, wanted) = (Store::open(&self.0.path)?, self.0.session.as_deref());
        if !store.is_opencodes()? {
            return Err(Fault::NoLog);
        }
        let missing = || wanted.map_or(Fault::Empty, |id| Fault::NoSuchSession(id.to_owned()));
        let session = store.session(wanted)?.ok_or_else(missing)?;
        introduce(&session, recording);
        let mut fold = Fold { store: &store, recording, is_users_command: false };
        match only {
            Some(positions) => fold.messages_at(positions),
            None => fold.all_messages(&session),
        }
    }
}

fn introduce(session: &SessionRow, recording: &mut Recording) {
    let facts = &mut recording.facts;
    facts.id = Some(session.id.clone());
    facts.cwd = Some(LogPath::new(&session.directory));
    facts.is_subagent = session.is_subagent;
    session.times.iter().for_each(|ms| facts.include_time(Timestamp::from_millisecond(*ms).ok()));
    if !session.title.starts_with("New session - ") {
        facts.offer_title(TitleRank::Generated, &session.title);
    }
}

struct Fold<'a> {
    store: &'a Store,
    recording: &'a mut Recording,
    is_users_command: bool,
}

impl Fold<'_> {
    fn all_messages(&mut self, session: &SessionRow) -> Result<(), Fault> {
        let revert: Option<serde_json::Value> =
            session.revert.as_deref().and_then(|json| serde_json::from_str(json).ok());
        let reverted_from = revert.as_ref().and_then(|revert| revert["messageID"].as_str());
        let is_glance = self.recording.purpose() == Purpose::Listing;
        let count = if is_glance { MESSAGES_IN_A_GLANCE } else { MESSAGES_AT_ONCE };
        let (mut last, mut standing) = (None, usize::MAX);
        loop {
            let mut messages = self.store.messages(&session.id, last.as_ref(), count)?;
            for message in &messages {
                if Some(&*message.id) == reverted_from {
                    standing = self.recording.calls.len();
                }
                self.message(message)?;
            }
            self.recording.take_unsettled().settle();
            last = messages.pop();
            if last.is_none() || is_glance {
                self.recording.undo_calls_from(MAIN, standing);
                return Ok(());
            }
        }
    }

    fn messages_at(&mut self, positions: &[Position]) -> Result<(), Fault> {
        let mut done = foldhash::HashSet::default();
        for position in positions {
            let message = self.store.message_of_part(position.offset.cast_signed())?;
            if let Some(message) = message.filter(|message| done.insert(message.rowid)) {
                self.message(&message)?;
            }
        }
        Ok(())
    }

    fn message(&mut self, row: &Item) -> Result<(), Fault> {
        let rows = self.store.parts(&row.id)?;
        let parts: Vec<(&Item, Part)> =
            rows.iter().filter_map(|row| Some((row, self.parse(row)?))).collect();
        match self.parse::<Message>(row) {
            Some(message) if &*message.role == "user" => self.prompt(&parts),
            Some(message) if !self.is_users_command => self.reply(row, &message, &parts),
            Some(_) => parts.iter().filter_map(|(_, part)| part.state.object()).for_each(|state| {
                let asked = ToolUse::new("bash", Tool::Shell, json::raw(state.input));
                self.recording.user_ran(MAIN, asked.command_line(), self.recording.cwd());
            }),
            None => {}
        }
        Ok(())
    }

    fn prompt(&mut self, parts: &[(&Item, Part)]) {
        self.is_users_command =
            parts.iter().any(|(_, part)| part.synthetic && &*part.text == USER_COMMAND);
        if parts.iter().any(|(_, part)| &*part.kind == "compaction") {
            self.recording.compaction(MAIN);
        }
        let is_typed = |part: &Part| {
            matches!(&*part.kind, "text" | "subtask") && !part.synthetic && !part.ignored
        };
        let typed = || parts.iter().filter(|(_, part)| is_typed(part));
        if let Some((first, _)) = typed().next() {
            self.move_to(first);
            let texts: Vec<&str> = typed().map(|(_, part)| &*part.text).collect();
            self.recording.prompt(MAIN, &texts.join("\n"));
        }
    }

    fn reply(&mut self, row: &Item, message: &Message, parts: &[(&Item, Part)]) {
        if let Some(model) = &message.model {
            self.recording.facts.model = Some(model.to_string());
        }
        if let Some(Usage { input, output, reasoning, cache }) = &message.tokens {
            let tokens = Tokens::of(
                input.0,
                cache.write.0,
                cache.read.0,
                output.0.saturating_add(reasoning.0),
            );
            self.recording.count_tokens(MAIN, &row.id, tokens);
        }
        let cwd = self.recording.cwd();
        for (row, part) in parts {
            self.move_to(row);
            match (&*part.kind, part.state.object()) {
                ("text", _) if &*message.mode != "compaction" => {
                    self.recording.say(MAIN, &part.text)
                }
                ("tool", Some(state)) => {
                    let asked =
                        ToolUse::new(&part.tool, tools::tool(&part.tool), json::raw(state.input));
                    if let Some(mut call) = asked.begin(self.recording, MAIN, &part.call_id, &cwd) {
                        tools::conclude(&mut call, state);
                    }
                }
                _ => {}
            }
        }
    }

    fn move_to(&mut self, part: &Item) {
        self.recording.move_to(Position { offset: part.rowid.cast_unsigned(), length: 0 });
        self.recording.date(Timestamp::from_millisecond(part.created).ok());
    }

    fn parse<'r, T: Deserialize<'r>>(&mut self, row: &'r Item) -> Option<T> {
        let parsed = serde_json::from_str(&row.json).ok();
        if parsed.is_none() {
            self.recording.lose_record(None, format!("Skipped the row {}: unknown form.", row.id));
        }
        parsed
    }
}
