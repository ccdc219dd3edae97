//! The prompts, words and commands of a whole log, by where they stand.

use std::hash::Hash;

use foldhash::HashMap;

use super::{Call, Position, Recording};

pub struct Spoken<'a> {
    prompts: HashMap<Position, Vec<&'a str>>,
    words: HashMap<Position, Vec<&'a str>>,
    commands: HashMap<(u64, Position, u32), Vec<&'a str>>,
}

impl Recording {
    /// Empty unless its purpose is a search.
    pub fn spoken(&self) -> Spoken<'_> {
        let commands = self.texts.commands.iter();
        Spoken {
            prompts: grouped(self.texts.prompts.iter().map(|(at, text)| (*at, text))),
            words: grouped(self.texts.words.iter().map(|(at, text)| (*at, text))),
            commands: grouped(commands.map(|(call, text)| (self.calls[call.0].identity(), text))),
        }
    }
}

impl Spoken<'_> {
    pub fn prompt(&self, position: &Position) -> impl Iterator<Item = &str> {
        self.prompts.get(position).into_iter().flatten().copied()
    }

    pub fn words(&self, positions: &[Position]) -> impl Iterator<Item = &str> {
        positions.iter().filter_map(|position| self.words.get(position)).flatten().copied()
    }

    pub fn commands(&self, call: &Call) -> impl Iterator<Item = &str> {
        self.commands.get(&call.identity()).into_iter().flatten().copied()
    }
}

fn grouped<'a, Key: Hash + Eq>(
    texts: impl Iterator<Item = (Key, &'a String)>,
) -> HashMap<Key, Vec<&'a str>> {
    let mut groups = HashMap::<_, Vec<_>>::default();
    texts.for_each(|(key, text)| groups.entry(key).or_default().push(text.as_str()));
    groups
}
