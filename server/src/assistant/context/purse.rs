//! Spends a budget of tokens. Everything in the context passes through here, and is masked.

use std::collections::BTreeMap;
use std::iter::Peekable;

use serde_json::Value;

use super::cost;
use crate::assistant::text::tidy;

pub struct Purse(usize);

impl Purse {
    pub fn new(tokens: usize) -> Self {
        Self(tokens)
    }

    pub fn left(&self) -> usize {
        self.0
    }

    pub fn share(&self, percent: usize) -> usize {
        self.0 * percent / 100
    }

    /// For what is sent in any case.
    pub fn pay(&mut self, mut value: Value) -> Value {
        tidy(&mut value);
        self.0 = self.0.saturating_sub(cost(&value));
        value
    }
}

type Items<'a> = Box<dyn Iterator<Item = (usize, Value)> + 'a>;

/// A list whose items are made only when there may be room for them.
pub struct Section<'a> {
    /// The most useful first, each with its place in the list.
    waiting: Peekable<Items<'a>>,
    taken: BTreeMap<usize, Value>,
}

impl<'a> Section<'a> {
    pub fn new(items: impl Iterator<Item = (usize, Value)> + 'a) -> Self {
        let items: Items = Box::new(items.map(|(place, mut item)| {
            tidy(&mut item);
            (place, item)
        }));
        Self { waiting: items.peekable(), taken: BTreeMap::new() }
    }

    pub fn fill(&mut self, purse: &mut Purse, allowance: usize) {
        let floor = purse.0.saturating_sub(allowance);
        while let Some(price) = self.waiting.peek().map(|(_, item)| cost(item))
            && purse.0 >= floor + price
        {
            purse.0 -= price;
            self.taken.extend(self.waiting.next());
        }
    }

    pub fn len(&self) -> usize {
        self.taken.len()
    }

    pub fn keys(&self) -> impl Iterator<Item = usize> {
        self.taken.keys().copied()
    }

    pub fn into_map(self) -> BTreeMap<usize, Value> {
        self.taken
    }
}
