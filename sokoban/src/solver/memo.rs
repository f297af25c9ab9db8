//! Results that the threads of a search share, within a bound on memory.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

/// Allows for a table's spare room, and for its double while it grows.
const TABLE_OVERHEAD: usize = 4;

/// Forgets everything when it is full, so it must only hold what can be worked out again.
pub(super) struct Memo<K, V> {
    entries: Mutex<HashMap<K, V>>,
    capacity: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// A memo of at most `bytes`, for values that own `heap_bytes` each.
    pub fn new(bytes: usize, heap_bytes: usize) -> Self {
        Self {
            entries: Mutex::default(),
            capacity: bytes / (TABLE_OVERHEAD * size_of::<(K, V)>() + heap_bytes),
        }
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn get_or(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let lock = || self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = lock().get(&key) {
            return value.clone();
        }
        let value = compute();
        let mut entries = lock();
        if entries.len() >= self.capacity {
            entries.clear();
        }
        entries.insert(key, value.clone());
        value
    }
}
