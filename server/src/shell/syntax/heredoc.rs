//! Spares the tokenizer the body of a quoted here-document, which is most of many a command.

use std::ops::Range;

use brush_parser::Token;

const STAND_IN: &str = "\u{5}\n";
/// The tokenizer never ends if the text does on the line of `<<''`. A back slash may take one break.
const ENDING: &str = "\n\n";
/// It holds the rest of that line back, in a queue whose cost is the square of its length.
const MAX_HELD_BACK: usize = 16 << 10;

/// Only the tokenizer knows whether `<<'EOF'` is an operator. It is, if the stand-in for its body
/// comes back as a token of its own.
pub fn tokenize(script: &str, tokenize: impl Fn(&str) -> Option<Vec<Token>>) -> Option<Vec<Token>> {
    let Some(first) = memchr::memmem::find(script.as_bytes(), b"<<") else {
        return tokenize(script);
    };
    let tokenize = |parts: &[&str]| {
        let script = parts.concat() + ENDING;
        (held_back(&script[first..]) <= MAX_HELD_BACK).then(|| tokenize(&script))?
    };
    let shortcut = || {
        let body = first_body(script).filter(|_| !script.contains(STAND_IN))?;
        let mut tokens = tokenize(&[&script[..body.start], STAND_IN, &script[body.end..]])?;
        let Token::Word(text, _) = tokens.iter_mut().find(|token| token.to_str() == STAND_IN)?
        else {
            return None;
        };
        script[body].clone_into(text);
        Some(tokens)
    };
    shortcut().or_else(|| tokenize(&[script]))
}

/// The bytes that follow a `<<` on its line, on the line where they are most.
fn held_back(script: &str) -> usize {
    let joined = script.replace("\\\n", "");
    joined.lines().filter_map(|line| Some(line.split_once("<<")?.1.len())).max().unwrap_or(0)
}

fn first_body(script: &str) -> Option<Range<usize>> {
    let (line, rest) = script.split_once("<<")?.1.split_once('\n')?;
    let (delimiter, after) = line.trim_start().strip_prefix('\'')?.split_once('\'')?;
    if after.contains("<<") || !(after.is_empty() || after.starts_with(' ')) {
        return None;
    }
    let start = script.len() - rest.len();
    let is_body = |line: &&str| line.strip_suffix('\n').unwrap_or(line) != delimiter;
    let length: usize = rest.split_inclusive('\n').take_while(is_body).map(str::len).sum();
    (length < rest.len()).then_some(start..start + length)
}
