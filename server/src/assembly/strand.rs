//! One agent's run, gathered from wherever its records lie.

use foldhash::HashSet;

use super::LogFile;
use crate::clue::Clue;
use crate::recording::{Call, CallId, Position, Thread};
use crate::trace::{Mark, MarkKind, Tokens};

pub struct Strand<'a> {
    pub id: String,
    /// Its latest, where it has several logs.
    pub thread: &'a Thread,
    pub steps: Vec<Step<'a>>,
    pub marks: Vec<PlacedMark<'a>>,
    /// Each with the `seq` of the next step.
    pub asides: Vec<(usize, &'a [Clue])>,
    pub tokens: Option<Tokens>,
    pub label: String,
    /// An index into the strands, less than this one's own; the main agent has its own, 0.
    pub parent: usize,
    /// The parent's step.
    pub launch: Option<usize>,
    pub forked: bool,
    /// Launches that worked, but whose subagents left no log here.
    pub missing_children: usize,
}

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub file: usize,
    pub id: CallId,
    pub call: &'a Call,
    pub said_after: &'a [Position],
    pub undone: bool,
    pub is_running: bool,
}

pub struct PlacedMark<'a> {
    pub mark: Mark,
    pub prompt: Option<PlacedPrompt<'a>>,
}

#[derive(Clone, Copy)]
pub struct PlacedPrompt<'a> {
    pub file: usize,
    pub position: Position,
    /// The agent's answer, where the prompt led to no step.
    pub reply: &'a [Position],
}

/// The main agent comes first.
pub fn gather<'a>(files: &[LogFile<'a>]) -> Vec<Strand<'a>> {
    let ids: Vec<_> = files.iter().map(|log| log.recording.facts.id_or_name(log.path)).collect();
    let mut main = Strand::new(ids[0].clone(), &files[0].recording.threads[0]);
    let earlier: Vec<_> = (1..files.len()).filter(|file| ids[*file] == ids[0]).collect();
    let kept = kept_lengths(files, &earlier);
    for file in earlier.into_iter().chain([0]) {
        main.append(files, file, &files[file].recording.threads[0], kept[file]);
    }

    // A parent's log may repeat a child's records; the child's own log comes first, and wins.
    let own =
        files.iter().enumerate().map(|(file, log)| (file, &log.recording.threads[0], &ids[file]));
    let inline = files.iter().enumerate().flat_map(|(file, log)| {
        log.recording.threads[1..].iter().map(move |thread| (file, thread, &thread.id))
    });
    let mut seen = HashSet::from_iter([&ids[0]]);
    let children =
        own.chain(inline).filter(|(_, _, id)| seen.insert(id)).map(|(file, thread, id)| {
            let mut child = Strand::new(id.clone(), thread);
            child.append(files, file, thread, u64::MAX);
            child.forked = file > 0 && files[file].recording.facts.continues.is_some();
            // A subagent's prompts come from its parent, so they are no user's turns.
            child.marks.retain(|placed| placed.prompt.is_none());
            child
        });
    [main].into_iter().chain(children).collect()
}

/// A reverted thread goes on in a new log, from some point of an earlier one: for each log, the
/// bytes that still stand.
fn kept_lengths(files: &[LogFile], earlier: &[usize]) -> Vec<u64> {
    let mut kept = vec![0; files.len()];
    kept[0] = u64::MAX;
    let mut base = &files[0].recording.facts.base;
    for &file in earlier.iter().rev() {
        let name = files[file].path.file_prefix().unwrap_or_default().to_string_lossy();
        if let Some((_, length)) = base.as_ref().filter(|(log, _)| name.ends_with(log)) {
            kept[file] = *length;
            base = &files[file].recording.facts.base;
        }
    }
    kept
}

impl<'a> Strand<'a> {
    fn new(id: String, thread: &'a Thread) -> Self {
        Self {
            id,
            thread,
            steps: Vec::with_capacity(thread.calls.len()),
            marks: Vec::new(),
            asides: Vec::new(),
            tokens: None,
            label: String::new(),
            parent: 0,
            launch: None,
            forked: false,
            missing_children: 0,
        }
    }

    fn append(&mut self, files: &[LogFile<'a>], file: usize, thread: &'a Thread, kept_length: u64) {
        let open_prompt = thread.prompt_without_calls();
        self.marks.extend(thread.marks.iter().enumerate().map(|(index, mark)| PlacedMark {
            mark: Mark {
                seq: (self.steps.len() + mark.seq) as u32,
                kind: mark.kind,
                note: mark.note.clone(),
            },
            prompt: (mark.kind == MarkKind::UserMessage).then_some(PlacedPrompt {
                file,
                position: mark.position,
                reply: if open_prompt == Some(index) {
                    &thread.trailing_words
                } else {
                    &mark.reply
                },
            }),
        }));
        self.asides.extend(
            thread.asides.iter().map(|aside| (self.steps.len() + aside.seq, &aside.clues[..])),
        );
        self.steps.extend(thread.calls.iter().enumerate().map(|(seq, &id)| {
            let call = &files[file].recording.calls[id.0];
            let ends_log = open_prompt.is_none() && seq + 1 == thread.calls.len();
            let said_after = if ends_log { &thread.trailing_words[..] } else { &call.said_after };
            let reverted = call.records.first().is_some_and(|record| record.offset >= kept_length);
            Step { file, id, call, said_after, undone: call.undone || reverted, is_running: false }
        }));
        self.tokens = self.tokens.into_iter().chain(thread.tokens()).reduce(|sum, more| sum + more);
    }
}
