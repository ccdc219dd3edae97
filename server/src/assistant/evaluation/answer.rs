//! JSON as models write it: in a fence, after a few words, with its values in any case.

use serde::de::DeserializeOwned;
use serde_json::{Deserializer, Value};

use crate::secrets::mask;
use crate::text::{flattened, shortened};

/// Each try may read to the end of the reply.
const MOST_TRIES: usize = 64;
const LONGEST_SENTENCE: usize = 600;

/// The last, since a model may first repeat the form or draft its answer.
pub fn object_with(field: &str, reply: &str) -> Option<Value> {
    let (mut found, mut rest) = (None, reply);
    for _ in 0..MOST_TRIES {
        let Some(start) = rest.find('{') else { break };
        let mut values = Deserializer::from_str(&rest[start..]).into_iter::<Value>();
        let object = values.next().and_then(Result::ok).filter(|value| value[field].is_array());
        rest = &rest[start + if object.is_some() { values.byte_offset() } else { 1 }..];
        found = object.or(found);
    }
    found
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// One of an enum's names.
pub fn choice<T: DeserializeOwned>(word: &Value) -> Option<T> {
    serde_json::from_value(word.as_str()?.trim().to_lowercase().into()).ok()
}

/// On one line, masked, and never empty.
pub fn sentence(text: &Value) -> Option<String> {
    let line = flattened(&mask(text.as_str()?));
    (!line.is_empty()).then(|| shortened(line, LONGEST_SENTENCE))
}
