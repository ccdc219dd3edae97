//! What goes to a model and what comes back, whichever way it travels.

use serde_json::{Map, Value};

use super::Trouble;
use crate::assistant::text::tokens;
use crate::rpc::protocol::{ChatMessage, ChatTool, ToolCall};

/// About what providers count for a picture of the map's size.
const PICTURE_TOKENS: usize = 800;
const TOKENS_AROUND_A_MESSAGE: usize = 8;

#[derive(Clone)]
pub struct Chat {
    pub messages: Vec<ChatMessage>,
    pub tools: Vec<ChatTool>,
}

pub enum Piece {
    Text(String),
    Reasoning(String),
}

/// Takes each piece as it comes. An error ends the request.
pub type Take<'a> = &'a mut dyn FnMut(Piece) -> Result<(), Trouble>;

#[derive(Default)]
pub struct Finish {
    pub calls: Vec<ToolCall>,
    pub echo: Map<String, Value>,
    /// Why the reply ended early, although the stream was whole.
    pub remark: Option<&'static str>,
}

impl Chat {
    pub fn tokens(&self) -> usize {
        let tools = serde_json::to_string(&self.tools).unwrap_or_default();
        self.messages.iter().map(ChatMessage::tokens).sum::<usize>() + tokens(&tools)
    }

    pub fn has_images(&self) -> bool {
        self.messages.iter().any(
            |message| matches!(message, ChatMessage::User { images, .. } if !images.is_empty()),
        )
    }
}

impl ChatMessage {
    pub fn role(&self) -> &'static str {
        match self {
            Self::System { .. } => "system",
            Self::User { .. } => "user",
            Self::Assistant { .. } => "assistant",
            Self::Tool { .. } => "tool",
        }
    }

    pub fn text(&self) -> &str {
        let (Self::System { text }
        | Self::User { text, .. }
        | Self::Assistant { text, .. }
        | Self::Tool { text, .. }) = self;
        text
    }

    pub fn text_mut(&mut self) -> &mut String {
        let (Self::System { text }
        | Self::User { text, .. }
        | Self::Assistant { text, .. }
        | Self::Tool { text, .. }) = self;
        text
    }

    pub fn tokens(&self) -> usize {
        let besides = match self {
            Self::User { images, .. } => images.len() * PICTURE_TOKENS,
            Self::Assistant { calls, .. } => calls.iter().map(|call| tokens(&call.arguments)).sum(),
            Self::System { .. } | Self::Tool { .. } => 0,
        };
        tokens(self.text()) + besides + TOKENS_AROUND_A_MESSAGE
    }
}
