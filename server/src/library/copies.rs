//! Links sessions that were copied or continued to where they came from.

use std::collections::HashMap;

use super::Found;

/// `found` is newest first, so of those that open with the same message the last is the original.
pub fn link(found: &mut [Found]) {
    let mut by_successor = HashMap::new();
    let mut by_first_message = HashMap::new();
    for Found { session, facts } in found.iter() {
        if let Some(successor) = &facts.continued_in {
            by_successor.insert(session.harness.key(successor), session.key.clone());
        }
        if let Some(message) = &facts.first_message {
            by_first_message.insert(message.clone(), session.key.clone());
        }
    }
    for Found { session, facts } in found {
        let unmarked = facts.first_message.as_ref().filter(|_| facts.continued_in.is_none());
        let original = unmarked
            .and_then(|message| by_first_message.get(message))
            .filter(|key| **key != session.key);
        let source = by_successor.get(&session.key).or(original);
        session.continues = session.continues.take().or_else(|| source.cloned());
    }
}
