//! Changes one value in JSON lines, since nearly any change to their bytes only breaks a line.

use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

use crate::recording::fingerprint;

/// `None` leaves the input to libFuzzer's own mutations.
pub fn mutated(input: &[u8], seed: u32) -> Option<String> {
    let mut draws = 0;
    let mut below = |bound: usize| {
        draws += 1;
        fingerprint((seed, draws)) as usize % bound.max(1)
    };
    let text = str::from_utf8(input).ok().filter(|text| text.starts_with('{') && below(16) > 0)?;
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let (line, other) = (below(lines.len()), below(lines.len()));
    match below(24) {
        0 => lines.swap(line, other),
        1 => lines.insert(other, lines[line].clone()),
        2 => drop(lines.remove(line)),
        _ => {
            let mut record: Value = serde_json::from_str(&lines[line]).ok()?;
            let mut leaves = leaves(&mut record);
            let chosen = below(leaves.len());
            let leaf = leaves.get_mut(chosen)?;
            let odd = json!([null, true, "", [], {}, 0, 1, 2, -1, u32::MAX, u64::MAX, i64::MIN]);
            **leaf = match leaf.as_str().filter(|_| below(8) > 0) {
                Some(text) => mutated_text(text).into(),
                None => odd[below(odd.as_array()?.len())].clone(),
            };
            lines[line] = record.to_string();
        }
    }
    Some(lines.join("\n") + "\n")
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

fn mutated_text(text: &str) -> String {
    let room = text.len() + 64;
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(room, 0);
    let size = fuzzer_mutate(&mut bytes, text.len(), room);
    String::from_utf8_lossy(&bytes[..size]).into_owned()
}
