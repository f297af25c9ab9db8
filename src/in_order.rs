//! Putting what threads finish back in the order in which it was begun.

use std::collections::BTreeMap;

/// Items numbered from 0, which come in any order and leave in order.
pub struct InOrder<T> {
    next: usize,
    waiting: BTreeMap<usize, T>,
}

impl<T> InOrder<T> {
    pub fn new() -> Self {
        Self { next: 0, waiting: BTreeMap::new() }
    }

    pub fn push(&mut self, number: usize, item: T) {
        self.waiting.insert(number, item);
    }

    /// The next item and its number, if it has come.
    pub fn pop(&mut self) -> Option<(usize, T)> {
        self.waiting.contains_key(&self.next).then(|| self.pop_across_gap())?
    }

    /// The first item that has come, for when those before it never will.
    pub fn pop_across_gap(&mut self) -> Option<(usize, T)> {
        self.waiting.pop_first().inspect(|(number, _)| self.next = number + 1)
    }
}
