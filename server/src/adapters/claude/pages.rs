//! A subagent's log has no patches, so its edits are placed in the text that it last read or wrote.

use foldhash::HashMap;

use crate::adapters::numbered::numbered_run;
use crate::adapters::tools::{Tool, ToolUse};
use crate::clue::Replacement;
use crate::effect::Effect;
use crate::log_path::LogPath;
use crate::patch::{self, FilePatch};
use crate::recording::{CallId, Request, ThreadId};

/// Past either, the pages that were used longest ago are forgotten.
const MOST_PAGES: usize = 64;
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Pages {
    known: Vec<Page>,
    asked: HashMap<CallId, Asked>,
}

pub enum Asked {
    Text(String),
    Replacement(Replacement),
}

/// Lines of a file, as one agent knows them.
struct Page {
    thread: ThreadId,
    file: LogPath,
    first: u32,
    text: String,
}

impl Pages {
    pub fn note_call(&mut self, call: CallId, asked: &ToolUse) {
        let arguments = &asked.arguments;
        let change = match (asked.tool, &arguments.command) {
            // Claude Code takes `cat` for a read, and then no longer says that a file has changed.
            (Tool::Shell | Tool::PowerShell, Some(command)) => {
                return self.known.retain(|page| !command.contains(page.file.file_name()));
            }
            (Tool::Write, _) => arguments.content.as_deref().map(|text| Asked::Text(text.into())),
            (Tool::Edit, _) => arguments.replacement().map(Asked::Replacement),
            _ => None,
        };
        self.asked.extend(change.map(|change| (call, change)));
    }

    pub fn take_asked(&mut self, call: CallId) -> Option<Asked> {
        self.asked.remove(&call)
    }

    /// Of a call that worked. For an edit that can be placed, gives its effect.
    pub fn note_result(
        &mut self,
        thread: ThreadId,
        request: &Request,
        asked: Option<Asked>,
        output: &str,
    ) -> Option<Effect> {
        let (Request::Read { file, .. } | Request::Write { file, .. } | Request::Edit { file }) =
            request
        else {
            return None;
        };
        let is_own = |page: &mut Page| page.thread == thread && page.file == *file;
        let earlier = self.known.extract_if(.., is_own).next();
        let page = |first, text| Page { thread, file: file.clone(), first, text };
        match (request, asked) {
            (Request::Read { .. }, _) => {
                let (first, lines, _) = numbered_run(output)?;
                self.keep(page(first, lines.join("\n") + "\n"));
            }
            (_, Some(Asked::Text(text))) => self.keep(page(1, text)),
            (_, Some(Asked::Replacement(replacement))) if was_as_known(output) => {
                let mut page = earlier?;
                let effect = page.replace(&replacement)?;
                self.keep(page);
                return Some(effect);
            }
            _ => {}
        }
        None
    }

    /// The agent is done, or files have changed behind its back.
    pub fn forget(&mut self, thread: ThreadId) {
        self.known.retain(|page| page.thread != thread);
    }

    fn keep(&mut self, page: Page) {
        self.known.push(page);
        let bytes = |pages: &[Page]| pages.iter().map(|page| page.text.len()).sum::<usize>();
        while self.known.len() > MOST_PAGES || bytes(&self.known) > MOST_BYTES {
            self.known.remove(0);
        }
    }
}

impl Page {
    /// Edit refuses a text that the file holds twice, so a match on this page is the one.
    fn replace(&mut self, Replacement { old, new, is_everywhere }: &Replacement) -> Option<Effect> {
        let text = &self.text;
        let at = text.find(old).filter(|_| !is_everywhere && !old.is_empty())?;
        // Lines that are replaced by nothing take their line break along.
        let takes_break =
            new.is_empty() && !old.ends_with('\n') && text[at + old.len()..].starts_with('\n');
        let end = at + old.len() + usize::from(takes_break);
        let above = text[..at].rfind('\n').map_or(0, |found| found + 1);
        let below = text[end..].find('\n').map_or(text.len(), |found| end + found + 1);
        let written = [&text[above..at], new, &text[end..below]].concat();

        let first = u64::from(self.first) + text[..above].lines().count() as u64;
        let hunks = FilePatch::replacing("", &text[above..below], &written).hunks;
        let hunks = hunks.replacen("@@", &format!("@@ -{first} +{first} @@"), 1);
        self.text.replace_range(above..below, &written);
        Some(patch::modification(self.file.clone(), patch::unified::splices(&hunks)))
    }
}

/// An edit of a file that has changed since it was read fails, or comes with a note that says so.
fn was_as_known(output: &str) -> bool {
    let note = output.rsplit_once("has been updated successfully.").map(|(_, note)| note);
    note.is_some_and(|note| note.is_empty() || note.starts_with(" (file state is current"))
}
