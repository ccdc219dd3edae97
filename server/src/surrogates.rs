//! Makes JSON that JavaScript wrote fit for serde_json.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memmem::Finder;

/// JavaScript cuts strings between the halves of a character, and serde_json rejects the half.
pub fn mend_surrogates(mut json: Cow<'_, str>) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Finder> = LazyLock::new(|| Finder::new(b"\\u"));
    let unit = |json: &str, at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let mut from = 0;
    while let Some(found) = ESCAPE.find(&json.as_bytes()[from..]) {
        let at = from + found;
        from = at + 2;
        let Some(half @ 0xD800..=0xDFFF) = unit(&json, at) else { continue };
        if json[..at].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1 {
            continue;
        }
        if half < 0xDC00 && matches!(unit(&json, at + 6), Some(0xDC00..=0xDFFF)) {
            from = at + 12;
        } else {
            json.to_mut().replace_range(at..at + 6, "\\ufffd");
        }
    }
    json
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lone_surrogates_are_replaced() {
        let json = mend_surrogates(r#""x\ud83d \uDCB2 \ud83d\ud83d\udcb2 \\ud83d""#.into());
        let text: String = serde_json::from_str(&json).unwrap();
        assert_eq!(text, "x\u{fffd} \u{fffd} \u{fffd}💲 \\ud83d");
    }
}
