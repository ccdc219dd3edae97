//! A model of the editor's own. Only the extension can run one, so each chat goes there and back.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::time::timeout;

use super::trouble::Refusal;
use super::{Chat, Finish, Piece, Take, Trouble};
use crate::rpc::protocol::{EditorChat, EditorChatEnded, EditorEvent, EditorSaid};

/// The editor may first ask the user for consent.
const PATIENCE: Duration = Duration::from_secs(300);

pub enum EditorCall {
    Start(EditorChat),
    End(EditorChatEnded),
}

pub struct EditorLine {
    call: Box<dyn Fn(EditorCall) + Send + Sync>,
    chats: Mutex<HashMap<u32, UnboundedSender<EditorEvent>>>,
    next_chat: AtomicU32,
}

impl EditorLine {
    pub fn new(call: impl Fn(EditorCall) + Send + Sync + 'static) -> Self {
        Self { call: Box::new(call), chats: Mutex::default(), next_chat: AtomicU32::new(1) }
    }

    /// What is said to a chat that has ended is dropped.
    pub fn hear(&self, EditorSaid { chat, event }: EditorSaid) {
        if let Some(listener) = self.chats.lock().get(&chat) {
            listener.send(event).ok();
        }
    }

    pub(super) async fn stream(&self, chat: &Chat, take: Take<'_>) -> Result<Finish, Trouble> {
        let (listener, mut events) = unbounded_channel();
        let open = Open { line: self, chat: self.next_chat.fetch_add(1, Ordering::Relaxed) };
        self.chats.lock().insert(open.chat, listener);
        let Chat { messages, tools } = chat.clone();
        (self.call)(EditorCall::Start(EditorChat { chat: open.chat, messages, tools }));
        let mut finish = Finish::default();
        loop {
            let event =
                timeout(PATIENCE, events.recv()).await.map_err(|_| Trouble::Stalled(PATIENCE))?;
            match event.ok_or(Trouble::CutShort)? {
                EditorEvent::Text { text } => take(Piece::Text(text))?,
                EditorEvent::Call { call } => finish.calls.push(call),
                EditorEvent::End => return Ok(finish),
                EditorEvent::Failure { message } => {
                    return Err(Refusal::read(None, &message).into());
                }
            }
        }
    }
}

/// Tells the extension when nobody listens any more, however that came about.
struct Open<'a> {
    line: &'a EditorLine,
    chat: u32,
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        self.line.chats.lock().remove(&self.chat);
        (self.line.call)(EditorCall::End(EditorChatEnded { chat: self.chat }));
    }
}
