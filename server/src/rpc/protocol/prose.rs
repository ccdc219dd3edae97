//! A reply as a tree. Only the sidecar parses Markdown, so what it checked is what is shown.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::trace::LineRange;

/// HTML arrives as text, and an image as its description.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "ProseNode")]
pub enum Node {
    Text {
        text: String,
    },
    /// Inline.
    Code {
        text: String,
    },
    CodeBlock {
        language: String,
        text: String,
    },
    Element {
        tag: Element,
        children: Vec<Node>,
    },
    /// Of `li` elements.
    List {
        /// Absent for bullets.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        start: Option<u32>,
        children: Vec<Node>,
    },
    /// Rows of cells; the first row is the head.
    Table {
        align: Vec<Alignment>,
        rows: Vec<Vec<Vec<Node>>>,
    },
    /// Only to `http:` and `https:`.
    Link {
        url: String,
        children: Vec<Node>,
    },
    Button {
        label: String,
        action: Button,
    },
}

/// Named as in HTML. `br` and `hr` have no children.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ProseTag")]
pub enum Element {
    P,
    H1,
    H2,
    H3,
    Blockquote,
    Li,
    Em,
    Strong,
    Del,
    Br,
    Hr,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Alignment {
    Left,
    Center,
    Right,
}

/// Paths are from the root, and every target has been checked.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(rename = "ButtonAction")]
pub enum Button {
    /// The file may be off the map, as when git ignores it.
    Jump {
        path: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        lines: Option<LineRange>,
    },
    /// A jump to a folder.
    Folder {
        path: String,
    },
    Step {
        agent: u32,
        seq: u32,
    },
    Create {
        path: String,
    },
}
