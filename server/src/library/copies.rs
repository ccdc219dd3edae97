//! Links sessions that were copied or continued to where they came from.

use std::collections::HashMap;

use super::Row;
use super::card::Card;

/// `found` is newest first, so of those that open with the same message the last is the original.
pub fn link(found: &mut [(Row, &Card)]) {
    let mut by_successor = HashMap::new();
    let mut by_first_message = HashMap::new();
    for Card { session, continued_in, first_message, .. } in found.iter().map(|(_, card)| *card) {
        if let Some(successor) = continued_in {
            by_successor.insert(session.harness.key(successor), &session.key);
        }
        if let Some(message) = first_message {
            by_first_message.insert(message, &session.key);
        }
    }
    for (row, Card { session, continued_in, first_message, .. }) in found {
        let unmarked = first_message.as_ref().filter(|_| continued_in.is_none());
        let original = unmarked
            .and_then(|message| by_first_message.get(message))
            .filter(|key| ***key != session.key);
        let source = by_successor.get(&session.key).or(original);
        row.listed.session.continues = session.continues.as_ref().or(source.copied()).cloned();
    }
}
