//! Tokens on which brush-parser's grammar would run out of stack, backtrack for long, or panic.

use brush_parser::Token;

use super::MAX_NESTING;

/// Bounds the depth even where keywords stand in odd places, and so nesting is misjudged.
const MAX_OPENERS: usize = 500;
const MAX_TEST_WORDS: usize = 64;
/// How many tokens the grammar may go through, with those that it reads again.
const MAX_READINGS: usize = 200_000;

pub fn are_among(tokens: &[Token]) -> bool {
    nests_too_much(tokens) || has_long_test(tokens) || has_huge_descriptor(tokens)
}

/// Where a word stands, as far as the tokens before it tell.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Command,
    /// As after `function f`: a command may start here.
    Unsure,
    Argument,
}

fn nests_too_much(tokens: &[Token]) -> bool {
    let (mut closers, mut place) = (Vec::new(), Place::Command);
    let (mut openers, mut readings) = (0, 0);
    for token in tokens {
        let (text, is_operator) = (token.to_str(), matches!(token, Token::Operator(..)));
        let closer = match text {
            "(" => Some(")"),
            "{" => Some("}"),
            "if" => Some("fi"),
            "case" => Some("esac"),
            "for" | "while" | "until" => Some("done"),
            _ => None,
        };
        let closes = (is_operator || place == Place::Command) && closers.last() == Some(&text);
        if closes {
            closers.pop();
        } else if is_operator || place != Place::Argument {
            closers.extend(closer);
        }
        openers += usize::from(closer.is_some() || matches!(text, "!" | "[[" | "coproc"));
        // What is in these is read once for each of two rules.
        readings += 1 << closers.iter().filter(|closer| matches!(**closer, ")" | "esac")).count();
        if closers.len() > MAX_NESTING || openers > MAX_OPENERS || readings > MAX_READINGS {
            return true;
        }
        place = match text {
            _ if is_operator && text.contains(['<', '>']) => Place::Argument,
            _ if is_operator || closes => Place::Command,
            _ if place == Place::Argument => place,
            "{" | "!" | "if" | "then" | "else" | "elif" | "do" | "while" | "until" => {
                Place::Command
            }
            "function" | "coproc" | "time" => Place::Unsure,
            _ if place == Place::Unsure => place,
            _ => Place::Argument,
        };
    }
    false
}

/// Within `[[ … ]]` the grammar recurses at each operator, and `]]` may be an operand.
fn has_long_test(tokens: &[Token]) -> bool {
    tokens.split(|token| token.to_str() == "[[").skip(1).any(|rest| {
        rest.iter().rposition(|token| token.to_str() == "]]").unwrap_or(rest.len()) > MAX_TEST_WORDS
    })
}

/// As in `99999999999>a`.
fn has_huge_descriptor(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| match pair {
        [Token::Word(word, place), Token::Operator(operator, next)] => {
            operator.starts_with(['<', '>'])
                && place.end.index == next.start.index
                && word.bytes().all(|byte| byte.is_ascii_digit())
                && word.parse::<i32>().is_err()
        }
        _ => false,
    })
}
