//! Text measured and cut for a model.

use serde_json::Value;

use crate::secrets::mask;

/// What the note in the middle of an excerpt costs.
const GAP_TOKENS: usize = 14;

/// An estimate that errs high for prose, and is about right for code and JSON.
pub fn tokens(text: &str) -> usize {
    let ascii = text.bytes().filter(u8::is_ascii).count();
    (ascii * 5).div_ceil(16) + (text.chars().count() - ascii)
}

/// Masked first, since half a secret is no longer known for one. The middle goes: a command's
/// output says most at its two ends.
pub fn excerpt(text: &str, most_tokens: usize) -> String {
    let text = mask(text);
    if start_within(text.chars(), most_tokens) == text.len() {
        return text.into_owned();
    }
    let half = most_tokens.saturating_sub(GAP_TOKENS) / 2;
    let (head, tail) = (start_within(text.chars(), half), start_within(text.chars().rev(), half));
    let left_out = text[head..text.len() - tail].chars().count();
    format!(
        "{}\n[… {left_out} characters left out …]\n{}",
        &text[..head],
        &text[text.len() - tail..]
    )
}

/// The bytes of as many characters as fit, once JSON has escaped them.
fn start_within(characters: impl Iterator<Item = char>, most_tokens: usize) -> usize {
    let mut sixteenths = 0;
    let fitting = characters.take_while(|character| {
        sixteenths += match character {
            '"' | '\\' | '\n' | '\r' | '\t' => 10,
            ..' ' => 30,
            ' '..='\x7f' => 5,
            _ => 16,
        };
        sixteenths <= most_tokens * 16
    });
    fitting.map(char::len_utf8).sum()
}

/// Masks every text in it, and drops the fields that say nothing.
pub fn tidy(value: &mut Value) {
    match value {
        Value::String(text) => *text = mask(text).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(tidy);
        }
        _ => {}
    }
}
