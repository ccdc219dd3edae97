//! What one log says, in terms that every agent shares. Adapters write it; nothing here knows a
//! format or a repository.

mod call;
mod command;
mod facts;
mod problems;
mod request;
mod spoken;
mod testimony;
mod texts;
mod writer;

pub use call::{Call, Finding};
pub use command::{CommandRun, Unsettled};
pub use facts::{Facts, TitleRank};
pub use problems::Problems;
pub use request::{Request, one_line};
pub use testimony::{Aside, Testimonies, Testimony};
pub use texts::Texts;
pub use writer::CallWriter;

use std::hash::{BuildHasher, Hash};
use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;

use crate::log_path::LogPath;
use crate::shell::CommandLine;
use crate::trace::{MarkKind, Tokens};

#[derive(Debug, Default)]
pub struct Recording {
    pub facts: Facts,
    /// The log's own thread, then any subagents that it holds inline.
    pub threads: Vec<Thread>,
    #[expect(clippy::vec_box, reason = "growing a list of whole calls would hold them twice")]
    pub calls: Vec<Box<Call>>,
    /// The record without which the others cannot be read, if the format has one.
    pub header: Option<Position>,
    pub problems: Problems,
    purpose: Purpose,
    texts: Texts,
    testimonies: Testimonies,
    calls_by_id: HashMap<u64, CallId>,
    /// The id and time of each call whose id a later one has taken.
    displaced: HashSet<u64>,
    /// So that calls share their tools' names.
    tools: HashSet<Arc<str>>,
    unsettled: Unsettled,
    writes: u32,
    here: Position,
    now: Option<Timestamp>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Trace,
    /// Only the facts are wanted, so calls are passed over.
    Listing,
    /// Texts are kept, which a trace leaves in the log.
    Detail,
    /// Clues to files' texts are kept.
    History,
    /// A trace, with the prompts, the agent's words and the commands kept.
    Search,
}

/// Where a record lies: bytes in a log of lines, or whatever else finds it again in its store.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub offset: u64,
    pub length: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallId(pub usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ThreadId(usize);

pub const MAIN: ThreadId = ThreadId(0);

#[derive(Debug, Default)]
pub struct Thread {
    /// Empty for the log's own thread, whose id is among the facts.
    pub id: String,
    pub label: Option<String>,
    /// The id of the call that launched it, or else a name that the call gives as `launched`.
    pub launched_by: Option<String>,
    pub calls: Vec<CallId>,
    pub marks: Vec<ThreadMark>,
    pub asides: Vec<Aside>,
    tokens: HashMap<u64, Tokens>,
    /// The runs of calls that are undone, so that no rewind goes through them again.
    undone: Vec<Range<usize>>,
    /// The agent's words since its last call.
    pub trailing_words: Vec<Position>,
}

#[derive(Debug)]
pub struct ThreadMark {
    /// How many of the thread's calls came before it.
    pub seq: usize,
    pub kind: MarkKind,
    pub note: Option<String>,
    pub position: Position,
    /// The agent's answer to a prompt that led to no call, once the next prompt has come.
    pub reply: Vec<Position>,
    undone: bool,
}

impl Recording {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, threads: vec![Thread::default()], ..Self::default() }
    }

    /// An empty one to take its place, whose calls no one can take for this one's.
    pub fn successor(&self) -> Self {
        Self { writes: self.writes, ..Self::new(self.purpose) }
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// What is written next comes from the record at `position`.
    pub fn move_to(&mut self, position: Position) {
        self.here = position;
        self.now = None;
    }

    pub fn here(&self) -> Position {
        self.here
    }

    /// Dates the current record.
    pub fn date(&mut self, time: Option<Timestamp>) {
        self.now = time;
        self.facts.include_time(time);
    }

    pub fn now(&self) -> Option<Timestamp> {
        self.now
    }

    /// A subagent whose records lie among its parent's.
    pub fn add_thread(&mut self, id: &str) -> ThreadId {
        self.threads.push(Thread { id: id.to_owned(), ..Thread::default() });
        ThreadId(self.threads.len() - 1)
    }

    /// Such a subagent, known only by the id of the call that launched it.
    pub fn add_launched(&mut self, launch: &str) -> ThreadId {
        let thread = self.add_thread(launch);
        self.thread(thread).launched_by = Some(launch.to_owned());
        thread
    }

    /// The folder that the session started in; empty where the log does not say.
    pub fn cwd(&self) -> LogPath {
        self.facts.cwd.clone().unwrap_or_default()
    }

    pub fn thread(&mut self, thread: ThreadId) -> &mut Thread {
        &mut self.threads[thread.0]
    }

    pub fn prompt(&mut self, thread: ThreadId, text: &str) {
        if thread == MAIN {
            let is_command =
                text.starts_with('/') && !text.trim_end().contains(char::is_whitespace);
            self.facts
                .offer_title(if is_command { TitleRank::Command } else { TitleRank::Prompt }, text);
        }
        if matches!(self.purpose, Purpose::Detail | Purpose::Search) {
            self.texts.prompts.push((self.here, text.to_owned()));
        }
        let ended_turn = &mut self.threads[thread.0];
        let closing_words = std::mem::take(&mut ended_turn.trailing_words);
        match (ended_turn.prompt_without_calls(), ended_turn.calls.last()) {
            (Some(prompt), _) => ended_turn.marks[prompt].reply = closing_words,
            (None, Some(last)) => self.calls[last.0].said_after = closing_words.into(),
            (None, None) => {}
        }
        self.mark(thread, MarkKind::UserMessage, Some(one_line(text)));
    }

    /// Takes back the prompts so far, when the log turns out to have a better record of them.
    pub fn forget_prompts(&mut self) {
        self.thread(MAIN).marks.retain(|mark| mark.kind != MarkKind::UserMessage);
        self.facts.forget_prompt_title();
    }

    /// Takes back a prompt that nothing has followed, when it turns out to be none.
    pub fn forget_last_prompt(&mut self) {
        let Thread { marks, calls, .. } = self.thread(MAIN);
        marks.pop_if(|mark| mark.kind == MarkKind::UserMessage && mark.seq == calls.len());
    }

    /// The user rewound the conversation by this many turns.
    pub fn undo_turns(&mut self, thread: ThreadId, turns: usize) {
        let Thread { marks, calls, .. } = &mut self.threads[thread.0];
        let standing = marks
            .iter_mut()
            .rev()
            .filter(|mark| mark.kind == MarkKind::UserMessage && !mark.undone);
        let mut first_undone = calls.len();
        for prompt in standing.take(turns) {
            prompt.undone = true;
            first_undone = prompt.seq;
        }
        self.undo_calls_from(thread, first_undone);
    }

    /// The user rewound the conversation to before this call. The calls stay, marked as undone.
    pub fn undo_calls_from(&mut self, thread: ThreadId, seq: usize) {
        let Thread { calls, undone, .. } = &mut self.threads[thread.0];
        let mut mark = |standing: Range<usize>| {
            let standing = calls.get(standing).unwrap_or_default();
            standing.iter().for_each(|call| self.calls[call.0].undone = true);
        };
        let mut end = calls.len();
        while let Some(earlier) = undone.pop_if(|earlier| earlier.end >= seq) {
            mark(earlier.end..end);
            end = earlier.start;
        }
        mark(seq..end);
        undone.extend((seq.min(end) < calls.len()).then(|| seq.min(end)..calls.len()));
    }

    pub fn compaction(&mut self, thread: ThreadId) {
        self.mark(thread, MarkKind::Compaction, None);
    }

    /// The agent's own words.
    pub fn say(&mut self, thread: ThreadId, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        if matches!(self.purpose, Purpose::Detail | Purpose::Search) {
            self.texts.words.push((self.here, text.to_owned()));
        }
        self.threads[thread.0].trailing_words.push(self.here);
    }

    /// Logs repeat the usage of a reply as it grows, so the last report for each `reply` counts.
    pub fn count_tokens(&mut self, thread: ThreadId, reply: impl Hash, tokens: Tokens) {
        self.thread(thread).tokens.insert(fingerprint(reply), tokens);
    }

    /// Gives nothing for a call that is already known by this id and time, or in a listing.
    /// `id` is empty where the log has none.
    pub fn begin(
        &mut self,
        thread: ThreadId,
        id: &str,
        tool: &str,
        request: Request,
    ) -> Option<CallWriter<'_>> {
        if self.purpose == Purpose::Listing {
            return None;
        }
        if let Some(namesake) = self.find(id).filter(|_| !id.is_empty()) {
            let its_time = self.calls[namesake.0].time;
            if its_time == self.now || self.displaced.contains(&fingerprint((id, self.now))) {
                return None;
            }
            self.displaced.insert(fingerprint((id, its_time)));
        }
        let call = CallId(self.calls.len());
        if let Request::Command { command, .. } = &request {
            self.keep_command(call, command);
        }
        let said_before = std::mem::take(&mut self.thread(thread).trailing_words);
        let sibling = self.calls.last().filter(|last| last.records.first() == Some(&self.here));
        let place_in_record =
            sibling.map_or(0, |sibling| sibling.place_in_record + u32::from(id.is_empty()));
        let tool = self.tools.get(tool).cloned().unwrap_or_else(|| tool.into());
        self.tools.insert(Arc::clone(&tool));
        self.calls.push(Box::new(Call {
            place_in_record,
            ..Call::new(fingerprint(id), tool, self.now, request, said_before)
        }));
        self.thread(thread).calls.push(call);
        self.calls_by_id.insert(fingerprint(id), call);
        Some(self.write(call))
    }

    /// The latest call with this id: some models use an id again.
    pub fn find(&self, id: &str) -> Option<CallId> {
        self.calls_by_id.get(&fingerprint(id)).copied()
    }

    /// The call with this id and what it asked for, if the current record is its first result.
    pub fn answer(&mut self, id: &str) -> Option<(CallWriter<'_>, Request)> {
        self.answer_call(self.find(id)?)
    }

    pub fn answer_call(&mut self, call: CallId) -> Option<(CallWriter<'_>, Request)> {
        let request = self.calls[call.0].request.take()?;
        Some((self.write(call), *request))
    }

    /// Counts the current record among the call's own.
    pub fn write(&mut self, call: CallId) -> CallWriter<'_> {
        CallWriter::new(self, call)
    }

    /// The commands that were recorded since the last time.
    pub fn take_unsettled(&mut self) -> Unsettled {
        std::mem::take(&mut self.unsettled)
    }

    pub fn into_texts(self) -> Texts {
        self.texts
    }

    pub fn into_testimonies(self) -> Testimonies {
        self.testimonies
    }

    fn keep_command(&mut self, call: CallId, command: &CommandLine) {
        if self.purpose == Purpose::Search {
            self.texts.commands.push((call, command.text().into_owned()));
        }
    }

    fn mark(&mut self, thread: ThreadId, kind: MarkKind, note: Option<String>) {
        let position = self.here;
        let thread = self.thread(thread);
        thread.marks.push(ThreadMark {
            seq: thread.calls.len(),
            kind,
            note,
            position,
            reply: Vec::new(),
            undone: false,
        });
    }
}

impl Thread {
    pub fn tokens(&self) -> Option<Tokens> {
        self.tokens.values().copied().reduce(|sum, reply| sum + reply)
    }

    /// Among the marks, the last prompt, if no call has followed it.
    pub fn prompt_without_calls(&self) -> Option<usize> {
        let last = self.marks.iter().rposition(|mark| mark.kind == MarkKind::UserMessage);
        last.filter(|last| self.marks[*last].seq == self.calls.len())
    }
}

/// Stands for an id in a table, at a tenth of the memory.
pub fn fingerprint(id: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(id)
}
