//! The fields of Claude Code's records that a trace needs.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::adapters::json::{self, Content, Tally, Text, Varied};
use crate::trace::Tokens;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Record<'a> {
    #[serde(rename = "type")]
    pub kind: Text<'a>,
    pub subtype: Option<Text<'a>>,
    pub uuid: Option<Text<'a>>,
    pub parent_uuid: Option<Text<'a>>,
    pub logical_parent_uuid: Option<Text<'a>>,
    pub timestamp: Option<Text<'a>>,
    pub cwd: Option<Text<'a>>,
    pub session_id: Option<Text<'a>>,
    pub version: Option<Text<'a>>,
    pub git_branch: Option<Text<'a>>,
    pub is_sidechain: Option<bool>,
    pub agent_id: Option<Text<'a>>,
    pub message: Option<Message<'a>>,

    pub is_meta: Option<bool>,
    pub is_compact_summary: Option<bool>,
    pub prompt_source: Option<Text<'a>>,
    pub attachment: Option<Attachment<'a>>,

    /// A string on failure, and absent in a subagent's log.
    #[serde(default)]
    pub tool_use_result: Varied<'a, ResultDetail<'a>>,
    pub tool_denial_kind: Option<Text<'a>>,
    pub tool_call_ended: Option<Text<'a>>,

    pub data: Option<Progress<'a>>,
    #[serde(rename = "parentToolUseID")]
    pub parent_tool_use_id: Option<Text<'a>>,

    /// What tells of hooks.
    pub content: Option<&'a RawValue>,
    pub hook_infos: Option<&'a RawValue>,
    #[serde(rename = "toolUseID")]
    pub tool_use_id: Option<&'a RawValue>,

    pub ai_title: Option<Text<'a>>,
    pub custom_title: Option<Text<'a>>,
    pub summary: Option<Text<'a>>,
    pub leaf_uuid: Option<Text<'a>>,
    pub continued_in_session_id: Option<Text<'a>>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Message<'a> {
    pub id: Option<Text<'a>>,
    pub model: Option<Text<'a>>,
    #[serde(default)]
    pub content: Content<'a, Block<'a>>,
    pub usage: Option<Usage>,
    pub stop_reason: Option<Text<'a>>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Block<'a> {
    #[serde(rename = "type")]
    pub kind: Text<'a>,
    pub text: Option<Text<'a>>,

    pub id: Option<Text<'a>>,
    pub name: Option<Text<'a>>,
    pub input: Option<&'a RawValue>,

    pub tool_use_id: Option<Text<'a>>,
    #[serde(default)]
    pub content: Content<'a>,
    pub is_error: Option<bool>,
}

impl json::Block for Block<'_> {
    fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Usage {
    input_tokens: Tally,
    cache_creation_input_tokens: Tally,
    cache_read_input_tokens: Tally,
    output_tokens: Tally,
}

impl Usage {
    pub fn tokens(&self) -> Tokens {
        Tokens::of(
            self.input_tokens.0,
            self.cache_creation_input_tokens.0,
            self.cache_read_input_tokens.0,
            self.output_tokens.0,
        )
    }
}

/// Any tool may use these names for anything, so each is read only for the tool that it belongs to.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct ResultDetail<'a> {
    #[serde(default)]
    pub file: Varied<'a, ShownFile<'a>>,
    pub structured_patch: Option<&'a RawValue>,
    #[serde(alias = "originalFileContents")]
    pub original_file: Option<&'a RawValue>,
    pub content: Option<&'a RawValue>,
    pub old_string: Option<&'a RawValue>,
    pub new_string: Option<&'a RawValue>,
    pub user_modified: Option<&'a RawValue>,
    pub agent_id: Option<&'a RawValue>,
    pub background_task_id: Option<&'a RawValue>,
    pub shell_id: Option<&'a RawValue>,
    pub interrupted: Option<&'a RawValue>,
    pub return_code_interpretation: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct ShownFile<'a> {
    pub content: Option<&'a RawValue>,
    pub start_line: Option<&'a RawValue>,
    pub num_lines: Option<&'a RawValue>,
    pub total_lines: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Attachment<'a> {
    #[serde(rename = "type")]
    pub kind: Text<'a>,
    pub filename: Option<&'a RawValue>,
    pub command_mode: Option<Text<'a>>,
    #[serde(default)]
    pub prompt: Content<'a>,
    pub hook_name: Option<&'a RawValue>,
    pub command: Option<&'a RawValue>,
    #[serde(rename = "toolUseID")]
    pub tool_use_id: Option<&'a RawValue>,
}

/// In 2.1's first months: a subagent's record, repeated inside its parent's, or the start of a hook.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub struct Progress<'a> {
    pub agent_id: Option<Text<'a>>,
    #[serde(default)]
    pub message: Varied<'a, Box<Record<'a>>>,
    pub hook_name: Option<&'a RawValue>,
    pub command: Option<&'a RawValue>,
}
