//! The fields of Codex's records that a trace needs.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::adapters::json::{Content, Text, Varied};

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Record<'a> {
    #[serde(rename = "type", default)]
    pub kind: Text<'a>,
    pub timestamp: Option<Text<'a>>,
    pub ordinal: Option<u64>,
    pub payload: Option<Box<Payload<'a>>>,
}

/// The payloads of all records, and the items inside them, share their field names.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct Payload<'a> {
    #[serde(rename = "type")]
    pub kind: Text<'a>,
    pub id: Option<Text<'a>>,
    pub turn_id: Option<Text<'a>>,
    pub cwd: Option<Text<'a>>,
    pub model: Option<Text<'a>>,
    pub status: Varied<'a, serde::de::IgnoredAny>,
    /// Of a thread: a string, or an object for a subagent. Of a command: who ran it.
    pub source: Varied<'a, ThreadSource<'a>>,

    pub git: Option<Git<'a>>,
    pub history_mode: Option<Text<'a>>,
    pub forked_from_id: Option<Text<'a>>,
    pub history_base: Option<HistoryBase>,
    pub subagent_history_start_ordinal: Option<u64>,
    pub agent_nickname: Option<Text<'a>>,

    pub role: Option<Text<'a>>,
    pub content: Content<'a>,
    pub message: Option<&'a RawValue>,
    pub thread_name: Option<Text<'a>>,
    pub num_turns: Option<usize>,

    pub name: Option<Text<'a>>,
    pub call_id: Option<Text<'a>>,
    pub arguments: Varied<'a, serde_json::Value>,
    pub input: Option<Text<'a>>,
    pub action: Option<&'a RawValue>,
    #[serde(deserialize_with = "output")]
    pub output: Content<'a>,

    pub item: Option<Box<Payload<'a>>>,
    pub started_at_ms: Option<i64>,
    pub command: Option<&'a RawValue>,
    pub aggregated_output: Option<Text<'a>>,
    pub exit_code: Option<i32>,
    pub changes: Option<BTreeMap<Text<'a>, FileChange<'a>>>,
    pub success: Option<bool>,
    #[serde(alias = "new_thread_id")]
    pub agent_thread_id: Option<Text<'a>>,
    pub tool: Option<Text<'a>>,
    pub receiver_thread_ids: Vec<Text<'a>>,

    pub response_id: Option<Text<'a>>,
    pub usage: Option<Usage>,
    pub info: Option<UsageInfo>,
}

impl Payload<'_> {
    pub fn status(&self) -> &str {
        if let Varied::Text(status) = &self.status { status } else { "" }
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct ThreadSource<'a> {
    pub subagent: Option<&'a RawValue>,
}

#[derive(Deserialize)]
pub struct HistoryBase {
    /// In truth the id of a rollout, which is the thread's only for its first.
    pub thread_id: String,
    pub end_byte_offset: u64,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Git<'a> {
    pub commit_hash: Option<Text<'a>>,
    pub branch: Option<Text<'a>>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct FileChange<'a> {
    #[serde(rename = "type")]
    pub kind: Text<'a>,
    pub content: Option<Text<'a>>,
    pub unified_diff: Option<Text<'a>>,
    pub move_path: Option<Text<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Usage {
    pub input_tokens: u64,
    pub cached_input_tokens: u64,
    pub output_tokens: u64,
}

#[derive(Deserialize)]
pub struct UsageInfo {
    pub total_token_usage: Option<Usage>,
    pub last_token_usage: Option<Usage>,
}

/// The first versions wrapped an output as `{content, success}`.
fn output<'de: 'a, 'a, D: Deserializer<'de>>(deserializer: D) -> Result<Content<'a>, D::Error> {
    #[derive(Deserialize)]
    struct Wrapped<'a> {
        #[serde(borrow)]
        content: Option<Text<'a>>,
    }

    Ok(match Varied::deserialize(deserializer)? {
        Varied::Text(text) | Varied::Object(Wrapped { content: Some(text) }) => Varied::Text(text),
        Varied::List(parts) => Varied::List(parts),
        _ => Varied::Other,
    })
}
