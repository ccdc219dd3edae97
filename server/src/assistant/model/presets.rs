//! Endpoints that many use, and where each departs from OpenAI's ways.

use reqwest::Url;

use crate::rpc::protocol::Preset;

#[derive(Clone, Copy, PartialEq)]
pub enum Quirk {
    None,
    /// `/models` is its own API, with its own headers and twenty models to a page.
    Anthropic,
    /// With tools, every assistant message must have a `reasoning_content`.
    DeepSeek,
    /// It may have only 4,096 tokens of context, and cuts a longer prompt without a word.
    Ollama,
}

const TABLE: [(&str, &str, Quirk); 8] = [
    ("OpenAI", "https://api.openai.com/v1", Quirk::None),
    ("Anthropic", "https://api.anthropic.com/v1", Quirk::Anthropic),
    ("Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", Quirk::None),
    ("DeepSeek", "https://api.deepseek.com", Quirk::DeepSeek),
    ("OpenRouter", "https://openrouter.ai/api/v1", Quirk::None),
    ("Ollama", "http://localhost:11434/v1", Quirk::Ollama),
    ("LM Studio", "http://localhost:1234/v1", Quirk::None),
    ("llama.cpp", "http://localhost:8080/v1", Quirk::None),
];

pub fn presets() -> Vec<Preset> {
    let preset = |(name, base_url, _): (_, &'static str, _)| Preset {
        name,
        base_url,
        needs_key: base_url.starts_with("https:"),
    };
    TABLE.map(preset).into()
}

/// A service is known by its host, and a program on any host by its usual port.
pub fn quirk_of(base: &Url) -> Quirk {
    let is_same = |known: Url| match known.port() {
        Some(port) => base.port() == Some(port),
        None => known.host() == base.host(),
    };
    let known = TABLE.iter().find(|(_, url, _)| Url::parse(url).is_ok_and(is_same));
    known.map_or(Quirk::None, |(.., quirk)| *quirk)
}
