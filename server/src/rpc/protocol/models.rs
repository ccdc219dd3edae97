//! Which model answers. Only the extension sends these: a page never sees a key.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct NoParams {}

/// An OpenAI-compatible endpoint. It has no `Debug`, so that the key cannot reach a log.
#[derive(Clone, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Endpoint {
    pub base_url: String,
    pub key: Option<String>,
    /// In place of the system's.
    pub proxy: Option<String>,
    /// Hosts that go round any proxy, besides those in `NO_PROXY`.
    pub no_proxy: Option<String>,
    /// The seconds of silence after which a request is given up.
    pub timeout: Option<u32>,
}

#[derive(Clone, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum ModelSettings {
    Endpoint {
        endpoint: Endpoint,
        name: String,
        /// The most tokens to send. Without it, a default that suits the endpoint.
        #[ts(optional)]
        budget: Option<u32>,
    },
    /// One of the editor's own, which the extension runs when it gets an `editorChat`.
    Editor { name: String, budget: u32 },
}

#[derive(Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct ModelParams {
    /// For `useModel`, absent means none. For `testModel`, it means the one in use.
    pub model: Option<ModelSettings>,
}

#[derive(Debug, Clone, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct ModelLabel {
    pub name: String,
    /// Where questions go; absent for a model of the editor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The endpoint is on this computer.
    pub local: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub struct Preset {
    pub name: &'static str,
    pub base_url: &'static str,
    pub needs_key: bool,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Presets {
    pub presets: Vec<Preset>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ModelList {
    pub names: Vec<String>,
}

/// A test that fails is an error, with the sentence that says what to do.
#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct ModelTest {
    pub message: String,
}

/// Asks the extension to run the editor's model, and to report with `editorSaid`.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct EditorChat {
    pub chat: u32,
    pub messages: Vec<ChatMessage>,
    pub tools: Vec<ChatTool>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "role", rename_all = "lowercase")]
pub enum ChatMessage {
    System {
        text: String,
    },
    User {
        text: String,
        /// Base64 `data:` URLs.
        images: Vec<String>,
    },
    Assistant {
        text: String,
        calls: Vec<ToolCall>,
        /// The reasoning that led to the calls, which some endpoints want back as they gave it.
        #[serde(skip)]
        echo: Map<String, Value>,
    },
    Tool {
        call: String,
        text: String,
    },
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema, TS)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// JSON.
    pub arguments: String,
    /// Gemini's signature of its thoughts, which it wants back.
    #[serde(skip)]
    pub extra_content: Option<Value>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, TS)]
pub struct ChatTool {
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    #[ts(type = "object")]
    pub parameters: Value,
}

/// Nobody waits for this chat any more.
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct EditorChatEnded {
    pub chat: u32,
}

/// Each is awaited before the next is sent, which keeps them in order.
#[derive(Debug, Deserialize, JsonSchema, TS)]
pub struct EditorSaid {
    pub chat: u32,
    pub event: EditorEvent,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum EditorEvent {
    Text {
        text: String,
    },
    Call {
        call: ToolCall,
    },
    End,
    /// The sidecar tries again if `message` tells of an overflow, or of images or tools that are
    /// not supported. Otherwise the user reads it.
    Failure {
        message: String,
    },
}
