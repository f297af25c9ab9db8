//! The set of states that a breadth-first search has met.

use hashbrown::HashTable;

use super::bitmap::Bitmap;
use super::prefetch::prefetch;
use super::shard::{bytes_for, grow, shard_of};
use crate::hash::hash_of;
use crate::meter::Meter;
use crate::outcome::Stop;
use crate::problem::{State, Successor};

const SHARDS: usize = 256;
/// The control bytes that `hashbrown` reads at once.
const GROUP_WIDTH: usize = 16;

/// [`Rank::rank`](crate::Rank::rank), for a driver that does not require that trait.
pub(crate) type Ranker<P> = fn(&P, &<P as Successor>::State) -> u64;

/// Whole states in hash tables (about 1.6 times their size, plus 2 bytes), or ranks in bitmaps.
/// A state's *key* is its hash in the first case and its rank in the second.
#[derive(Debug)]
pub(crate) struct Visited<S> {
    /// One shard until [`split`](Self::split), so that a small search sets up nothing.
    shards: Vec<VisitedShard<S>>,
    is_ranked: bool,
}

#[derive(Debug)]
pub(crate) enum VisitedShard<S> {
    Hashed { table: HashTable<S>, controls: usize },
    Ranked(Bitmap),
}

impl<S: State> Visited<S> {
    pub fn new(is_ranked: bool) -> Self {
        let shards = if is_ranked {
            (0..SHARDS).map(|_| VisitedShard::Ranked(Bitmap::default())).collect()
        } else {
            vec![VisitedShard::hashed()]
        };
        Self { shards, is_ranked }
    }

    #[inline]
    pub fn shard_count(&self) -> usize {
        self.shards.len()
    }

    #[cfg(feature = "threads")]
    pub fn shards_mut(&mut self) -> &mut [VisitedShard<S>] {
        &mut self.shards
    }

    /// The hash that picks the shard of `key`.
    #[inline]
    pub fn route(&self, key: u64) -> u64 {
        if self.is_ranked { Bitmap::page_hash(key) } else { key }
    }

    /// Adds a state, and says whether it is new.
    #[expect(clippy::inline_always, reason = "a repeated state costs less than a call")]
    #[inline(always)]
    pub fn insert(&mut self, key: u64, state: &S, meter: &Meter) -> Result<bool, Stop> {
        let shard = if self.shards.len() == 1 { 0 } else { shard_of(self.route(key), SHARDS) };
        self.shards[shard].insert(key, state, meter)
    }

    /// Asks for what inserting `key` will read.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        if self.shards.len() > 1 {
            self.shards[shard_of(key, SHARDS)].prefetch(key);
        }
    }

    /// Whether a hashed set holds `state`.
    #[inline]
    pub fn contains(&self, state: &S) -> bool {
        let hash = hash_of(state);
        match &self.shards[shard_of(hash, self.shards.len())] {
            VisitedShard::Hashed { table, .. } => table.find(hash, |met| met == state).is_some(),
            VisitedShard::Ranked(_) => unreachable!("only hashed sets are asked"),
        }
    }

    /// Spreads a lone shard over all of them.
    pub fn split(&mut self, meter: &Meter) -> Result<(), Stop> {
        let [VisitedShard::Hashed { table, .. }] = self.shards.as_slice() else { return Ok(()) };
        let shards = (0..SHARDS).map(|_| VisitedShard::hashed()).collect();
        let mut spread = Self { shards, is_ranked: false };
        let moved = table
            .iter()
            .try_for_each(|state| spread.insert(hash_of(state), state, meter).map(drop));
        if moved.is_ok() {
            std::mem::swap(self, &mut spread);
        }
        meter.release(spread.hashed_bytes());
        moved
    }

    fn hashed_bytes(&self) -> usize {
        let bytes = |shard: &VisitedShard<S>| match shard {
            VisitedShard::Hashed { table, .. } => bytes_for::<S>(table.capacity()),
            VisitedShard::Ranked(_) => 0,
        };
        self.shards.iter().map(bytes).sum()
    }
}

impl<S: State> VisitedShard<S> {
    fn hashed() -> Self {
        Self::Hashed { table: HashTable::new(), controls: 0 }
    }

    /// Adds a state, and says whether it is new.
    #[expect(clippy::inline_always, reason = "a repeated state costs less than a call")]
    #[inline(always)]
    pub fn insert(&mut self, key: u64, state: &S, meter: &Meter) -> Result<bool, Stop> {
        let (table, controls) = match self {
            Self::Hashed { table, controls } => (table, controls),
            Self::Ranked(bitmap) => return bitmap.insert(key, meter),
        };
        if table.find(key, |met| met == state).is_some() {
            return Ok(false);
        }
        if table.len() == table.capacity() {
            grow(table, meter, hash_of)?;
            *controls = controls_address(table);
        }
        table.insert_unique(key, state.clone(), hash_of);
        Ok(true)
    }

    /// Asks for what inserting `key` will read.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        if let Self::Hashed { table, controls } = self {
            let home = key as usize & (table.num_buckets() - 1);
            let control = std::ptr::without_provenance::<u8>(*controls);
            prefetch(control.wrapping_add(home));
            prefetch(control.wrapping_add(home + GROUP_WIDTH - 1));
            prefetch(control.cast::<S>().wrapping_sub(home + 1));
        }
    }
}

/// Where the control bytes of `table` begin. `hashbrown` lays its buckets out downwards from there.
/// That is not promised, but the address is only prefetched, so a wrong one would only be slower.
fn controls_address<S>(table: &HashTable<S>) -> usize {
    let Some(index) = table.iter_buckets().next() else { return 0 };
    table
        .get_bucket(index)
        .map_or(0, |state| std::ptr::from_ref(state).wrapping_add(index + 1).addr())
}
