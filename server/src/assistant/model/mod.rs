//! The model that answers: an OpenAI-compatible endpoint, or one of the editor's own.

mod chat;
mod editor;
mod endpoint;
mod events;
mod presets;
mod route;
mod trouble;
mod wire;

pub use chat::{Chat, Finish, Piece, Take};
pub use editor::{EditorCall, EditorLine};
pub use endpoint::EndpointClient;
pub use presets::presets;
pub use trouble::Trouble;

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::rpc::protocol::{ChatMessage, Endpoint, ModelLabel};
use crate::secrets::MASK;

const BUDGETS: std::ops::RangeInclusive<u32> = 1_000..=2_000_000;
/// With less, the tools' descriptions and results would crowd out the context.
const LEAST_FOR_TOOLS: usize = 6_000;
/// A shorter key is a placeholder such as `ollama`, and may be any word of the text.
const SHORTEST_KEY: usize = 8;

pub struct Model {
    name: String,
    transport: Transport,
    given: Limits,
    /// They narrow as the model's refusals tell more.
    limits: Mutex<Limits>,
}

enum Transport {
    Endpoint(EndpointClient),
    Editor(Arc<EditorLine>),
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// The most tokens to send.
    pub budget: usize,
    pub images: bool,
    tools: bool,
}

impl Limits {
    pub fn offers_tools(self) -> bool {
        self.tools && self.budget >= LEAST_FOR_TOOLS
    }
}

impl Model {
    pub const NO_IMAGES: &str = "This model takes no images, so the picture was left out.";

    pub fn at(endpoint: &Endpoint, name: &str, budget: Option<u32>) -> Result<Self> {
        let client = EndpointClient::new(endpoint)?;
        let budget = budget.unwrap_or(client.usual_budget());
        Self::new(name, Transport::Endpoint(client), budget)
    }

    pub fn of_editor(line: Arc<EditorLine>, name: &str, budget: u32) -> Result<Self> {
        Self::new(name, Transport::Editor(line), budget)
    }

    fn new(name: &str, transport: Transport, budget: u32) -> Result<Self> {
        ensure!(!name.trim().is_empty(), "The model has no name.");
        ensure!(BUDGETS.contains(&budget), "The budget must be from 1,000 to 2,000,000 tokens.");
        let given = Limits { budget: budget as usize, images: true, tools: true };
        Ok(Self { name: name.trim().to_owned(), transport, given, limits: Mutex::new(given) })
    }

    pub fn limits(&self) -> Limits {
        *self.limits.lock()
    }

    pub fn forget_limits(&self) {
        *self.limits.lock() = self.given;
    }

    pub fn label(&self) -> ModelLabel {
        let (url, local) = match &self.transport {
            Transport::Endpoint(client) => (Some(client.address()), client.is_local()),
            Transport::Editor(_) => (None, false),
        };
        ModelLabel { name: self.name.clone(), url, local }
    }

    pub fn body(&self, chat: &Chat) -> Value {
        match &self.transport {
            Transport::Endpoint(client) => client.body(&self.name, chat),
            Transport::Editor(_) => json!({ "messages": chat.messages, "tools": chat.tools }),
        }
    }

    /// The user's own key is a secret whatever its shape.
    pub fn without_key(&self, mut chat: Chat) -> Chat {
        if let Transport::Endpoint(client) = &self.transport
            && let Some(key) = client.key().filter(|key| key.len() >= SHORTEST_KEY)
        {
            for text in chat.messages.iter_mut().map(ChatMessage::text_mut) {
                *text = text.replace(key, MASK);
            }
        }
        chat
    }

    /// Dropping the future closes the request.
    pub async fn stream(&self, chat: &Chat, take: Take<'_>) -> Result<Finish, Trouble> {
        match &self.transport {
            Transport::Endpoint(client) => client.stream(&self.body(chat), take).await,
            Transport::Editor(line) => line.stream(chat, take).await,
        }
    }

    /// Learns from a refusal of `chat`. If another request might now work, says what changes.
    pub fn adapt(&self, trouble: &Trouble, chat: &Chat) -> Option<&'static str> {
        let Trouble::Refused(refusal) = trouble else { return None };
        // One that says when to come back has nothing against the request itself.
        if refusal.retry_after.is_some() && refusal.status != Some(413) {
            return None;
        }
        let mut limits = self.limits.lock();
        if let Some(share) = refusal.share_that_fits() {
            limits.budget = limits.budget.min((chat.tokens() as f64 * share) as usize);
            Some("The model's context was too small, so less was sent.")
        } else if chat.has_images() && refusal.blames_images(&self.name) {
            limits.images = false;
            Some(Self::NO_IMAGES)
        } else if !chat.tools.is_empty() && refusal.blames_tools(&self.name) {
            limits.tools = false;
            Some("This model takes no tools, so it could not look further.")
        } else {
            None
        }
    }

    /// Sends nothing of the user's.
    pub async fn test(&self) -> Result<String> {
        let text = "Reply with the word OK.".to_owned();
        let chat =
            Chat { messages: vec![ChatMessage::User { text, images: vec![] }], tools: vec![] };
        let mut has_spoken = false;
        // The first word is proof enough.
        let mut take = |_| {
            has_spoken = true;
            Err(Trouble::CutShort)
        };
        match self.stream(&chat, &mut take).await {
            _ if has_spoken => Ok(format!("{} answers.", self.name)),
            Ok(_) => Err(anyhow!("{} was reached, but gave an empty answer.", self.name)),
            Err(trouble) => Err(anyhow!(trouble.advice())),
        }
    }
}
