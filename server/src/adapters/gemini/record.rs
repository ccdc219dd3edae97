//! The fields of Gemini CLI's records that a trace needs.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::adapters::json::{Content, Tally, Text, Varied};

/// The header, a message, or a change to what came before.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Record<'a> {
    pub session_id: Option<Text<'a>>,
    pub start_time: Option<Text<'a>>,
    #[serde(rename = "kind")]
    pub session_kind: Option<Text<'a>>,
    pub summary: Option<Text<'a>>,

    pub id: Option<Text<'a>>,
    #[serde(rename = "type")]
    pub kind: Text<'a>,
    pub timestamp: Option<Text<'a>>,
    pub content: Content<'a>,
    /// What the user typed, where `@file` has put more into `content`.
    pub display_content: Content<'a>,
    pub model: Option<Text<'a>>,
    pub tokens: Option<Usage>,
    pub tool_calls: Vec<ToolCall<'a>>,

    #[serde(rename = "$set")]
    pub set: Option<Update<'a>>,
    #[serde(rename = "$patch")]
    pub patch: Option<IgnoredAny>,
    #[serde(rename = "$rewindTo")]
    pub rewind_to: Option<Text<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub struct Update<'a> {
    pub summary: Option<Text<'a>>,
    /// The whole conversation anew, as after a compaction in the versions that have no `$patch`.
    pub messages: Vec<Record<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Usage {
    pub input: Tally,
    pub cached: Tally,
    pub output: Tally,
    pub thoughts: Tally,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct ToolCall<'a> {
    pub id: Text<'a>,
    pub name: Text<'a>,
    pub args: Option<&'a RawValue>,
    pub status: Text<'a>,
    pub agent_id: Option<Text<'a>>,
    pub result: Varied<'a, IgnoredAny, ResultPart<'a>>,
    pub result_display: Varied<'a, Display<'a>>,
}

impl ToolCall<'_> {
    /// The result as the model saw it.
    pub fn output(&self) -> &str {
        let mut responses = self.result.list().iter().flat_map(|part| &part.function_response);
        let text = responses.find_map(|FunctionResponse { response }| {
            [&response.output, &response.error].into_iter().find_map(|text| text.texts().next())
        });
        text.unwrap_or_default()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct ResultPart<'a> {
    function_response: Option<FunctionResponse<'a>>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct FunctionResponse<'a> {
    response: Response<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Response<'a> {
    output: Content<'a>,
    error: Content<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Display<'a> {
    pub file_diff: Text<'a>,
    pub file_path: Option<Text<'a>>,
    pub original_content: Option<&'a RawValue>,
    pub new_content: Option<&'a RawValue>,
    pub is_new_file: Option<bool>,
    pub matches: Option<Vec<Match<'a>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Match<'a> {
    pub absolute_path: Text<'a>,
    pub line_number: u32,
}
