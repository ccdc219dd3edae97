//! The standard hover and code lens: who wrote a line, and which sessions edited a file.

use std::path::Path;

use parking_lot::Mutex;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use tower_lsp::lsp_types::{
    ClientCapabilities, CodeLens, CodeLensOptions, Command, ExecuteCommandOptions, Hover,
    HoverContents, MarkupContent, MarkupKind, ServerCapabilities, TextDocumentSyncKind,
};

use super::connection::Connection;
use super::documents::Documents;
use super::protocol::*;
use crate::blame::{Author, Blame, Located, Note, escaped};
use crate::confine::text_inside;
use crate::library::Editor;
use crate::recording::one_line;
use crate::text::{agent_name, counted, turns_text};
use crate::trace::{LineRange, Session, StepId};

/// The server's own command, which the lens runs in a client that has none of ours.
pub const LIST_SESSIONS: &str = "nightwalk.listFileSessions";

#[derive(Default)]
pub struct Authors {
    pub documents: Documents,
    blame: Blame,
    wishes: Mutex<Wishes>,
}

#[derive(Clone, Copy, Default)]
pub struct Wishes {
    no_hover: bool,
    no_lens: bool,
    has_replay_commands: bool,
    plain_text_only: bool,
    pub refreshes_lenses: bool,
}

impl Authors {
    /// Both are offered even while they are off, so that they can be turned on.
    pub fn meet(&self, client: &ClientCapabilities, options: Option<Value>) -> ServerCapabilities {
        let formats = client
            .text_document
            .as_ref()
            .and_then(|text| text.hover.as_ref()?.content_format.as_ref());
        let refreshes = client
            .workspace
            .as_ref()
            .and_then(|workspace| workspace.code_lens.as_ref()?.refresh_support);
        *self.wishes.lock() = Wishes {
            plain_text_only: formats
                .is_some_and(|formats| !formats.contains(&MarkupKind::Markdown)),
            refreshes_lenses: refreshes == Some(true),
            ..Wishes::default()
        };
        let own_commands = ExecuteCommandOptions {
            commands: vec![LIST_SESSIONS.to_owned()],
            ..Default::default()
        };
        let wishes = self.configure(options.unwrap_or_default());
        ServerCapabilities {
            text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
            hover_provider: Some(true.into()),
            code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
            execute_command_provider: (!wishes.has_replay_commands).then_some(own_commands),
            ..Default::default()
        }
    }

    pub fn configure(&self, options: Value) -> Wishes {
        let ClientOptions { hover, code_lens, replay_commands } =
            serde_json::from_value(options).unwrap_or_default();
        let mut wishes = self.wishes.lock();
        wishes.no_hover = hover.map_or(wishes.no_hover, |on| !on);
        wishes.no_lens = code_lens.map_or(wishes.no_lens, |on| !on);
        wishes.has_replay_commands = replay_commands.unwrap_or(wishes.has_replay_commands);
        *wishes
    }
}

impl Connection {
    /// `line` counts from 0.
    pub fn hover(&self, file: &Path, line: u32) -> Option<Hover> {
        let wishes = Some(*self.authors.wishes.lock()).filter(|wishes| !wishes.no_hover)?;
        let (located, editors) = self.editors(file)?;
        let author = self.author(file, &located, &editors, line as usize..line as usize + 1)?;
        let note = Note::of(&author);
        let link = wishes.has_replay_commands.then(|| {
            let moment = moment(&author.session.trace.session, author.writing.step, &located);
            let arguments = json!([moment]).to_string();
            let arguments = utf8_percent_encode(&arguments, NON_ALPHANUMERIC);
            format!(" · [Open this moment in the replay](command:{OPEN_MOMENT}?{arguments})")
        });
        let (kind, value) = match wishes.plain_text_only {
            true => (MarkupKind::PlainText, note.written(str::to_owned, "", "")),
            false => (MarkupKind::Markdown, note.written(escaped, "**", &link.unwrap_or_default())),
        };
        Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value }), range: None })
    }

    pub fn lens(&self, file: &Path) -> Option<CodeLens> {
        let wishes = Some(*self.authors.wishes.lock()).filter(|wishes| !wishes.no_lens)?;
        let listed = self.file_sessions(file, None);
        let title = match listed.sessions.len() {
            0 => return None,
            count => format!("Edited in {}", counted(count, "agent session")),
        };
        let (command, argument) = match wishes.has_replay_commands {
            true => (PICK_FILE_SESSION, json!(listed)),
            false => (LIST_SESSIONS, json!(file.to_string_lossy())),
        };
        let command =
            Command { title, command: command.to_owned(), arguments: Some(vec![argument]) };
        Some(CodeLens { range: Default::default(), command: Some(command), data: None })
    }

    /// One line for each.
    pub fn told_sessions(&self, file: &Path) -> String {
        let told = self.file_sessions(file, None).sessions.into_iter().map(
            |FileSession { session, edits, .. }| {
                let day = session
                    .ended_at
                    .map(|time| time.strftime("%-d %b %Y, ").to_string())
                    .unwrap_or_default();
                let (agent, edits) = (agent_name(session.harness), counted(edits as usize, "edit"));
                let title = one_line(&session.title.unwrap_or(session.id));
                // Some clients make links of a message's brackets.
                let title =
                    title.replace('[', "(").replace(']', ")").replace(turns_text, "\u{fffd}");
                format!("{day}{agent}, {edits}: {title}")
            },
        );
        told.collect::<Vec<_>>().join("\n")
    }

    /// The session that last wrote any of these lines comes first.
    pub fn file_sessions(&self, file: &Path, lines: Option<LineRange>) -> FileSessions {
        let Some((located, editors)) = self.editors(file) else {
            return FileSessions { sessions: Vec::new() };
        };
        let lines =
            lines.map(|LineRange(first, last)| first.saturating_sub(1) as usize..last as usize);
        let author = lines.and_then(|lines| self.author(file, &located, &editors, lines));
        let wrote = |session: &Session| {
            author.as_ref().filter(|author| author.session.trace.session.key == session.key)
        };
        let listed = editors.into_iter().map(|Editor { session, edits, .. }| {
            let moment = moment(
                &session,
                wrote(&session).map_or(edits.last, |author| author.writing.step),
                &located,
            );
            FileSession { session, edits: edits.count, moment }
        });
        let mut sessions: Vec<_> = listed.collect();
        sessions.sort_by_key(|listed| wrote(&listed.session).is_none());
        FileSessions { sessions }
    }

    fn editors(&self, file: &Path) -> Option<(Located, Vec<Editor>)> {
        let trust = self.trust();
        Located::find(file, &trust.workspace, trust.library)
    }

    fn author(
        &self,
        file: &Path,
        located: &Located,
        editors: &[Editor],
        lines: std::ops::Range<usize>,
    ) -> Option<Author> {
        let text = self
            .authors
            .documents
            .text(file)
            .or_else(|| text_inside(&located.root, &located.path).ok())?;
        self.authors.blame.author(located, editors, &text, lines)
    }
}

fn moment(session: &Session, StepId { agent, seq }: StepId, file: &Located) -> Moment {
    let source = ReplaySource::Log {
        path: session.path.clone(),
        session: Some(session.id.clone()),
        repo: None,
    };
    Moment { source, agent, seq, path: file.path.clone() }
}
