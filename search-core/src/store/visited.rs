//! The set of states that a breadth-first search has met.

use super::bitmap::Bitmap;
use super::hashed::HashedSet;
use super::shard::shard_of;
use crate::hash::hash_of;
use crate::meter::Meter;
use crate::outcome::Stop;
use crate::problem::{State, Successor};

const SHARDS: usize = 256;

/// [`Rank::rank`](crate::Rank::rank), for a driver that does not require that trait.
pub(crate) type Ranker<P> = fn(&P, &<P as Successor>::State) -> u64;

/// Whole states in hash tables, or ranks in bitmaps. A state's *key* is its hash in the first case
/// and its rank in the second.
#[derive(Debug)]
pub(crate) enum Visited<S> {
    /// Until [`split`](Self::split), so that a small search sets up nothing.
    Lone(HashedSet<S>),
    Hashed(Vec<HashedSet<S>>),
    Ranked(Vec<Bitmap>),
}

/// One part of a [`Visited`] set, which one thread fills.
#[cfg(feature = "threads")]
pub(crate) enum VisitedShard<'a, S> {
    Hashed(&'a mut HashedSet<S>),
    Ranked(&'a mut Bitmap),
}

impl<S: State> Visited<S> {
    pub fn new(is_ranked: bool) -> Self {
        if is_ranked {
            Self::Ranked((0..SHARDS).map(|_| Bitmap::default()).collect())
        } else {
            Self::Lone(HashedSet::new())
        }
    }

    #[cfg(feature = "threads")]
    pub fn shard_count(&self) -> usize {
        if matches!(self, Self::Lone(_)) { 1 } else { SHARDS }
    }

    #[cfg(feature = "threads")]
    pub fn shards_mut(&mut self) -> Vec<VisitedShard<'_, S>> {
        match self {
            Self::Lone(set) => vec![VisitedShard::Hashed(set)],
            Self::Hashed(sets) => sets.iter_mut().map(VisitedShard::Hashed).collect(),
            Self::Ranked(bitmaps) => bitmaps.iter_mut().map(VisitedShard::Ranked).collect(),
        }
    }

    /// The hash that picks the shard of `key`.
    #[inline]
    pub fn route(&self, key: u64) -> u64 {
        if matches!(self, Self::Ranked(_)) { Bitmap::page_hash(key) } else { key }
    }

    /// Adds a state, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, key: u64, state: &S, meter: &Meter) -> Result<bool, Stop> {
        let shard = shard_of(self.route(key), SHARDS);
        let set = match self {
            Self::Lone(set) => set,
            Self::Hashed(sets) => &mut sets[shard],
            Self::Ranked(bitmaps) => return bitmaps[shard].insert(key, meter),
        };
        set.insert(key, state, meter)
    }

    /// Asks for what inserting `key` will read.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        if let Self::Hashed(sets) = self {
            sets[shard_of(key, SHARDS)].prefetch(key);
        }
    }

    /// Whether a hashed set holds `state`.
    #[inline]
    pub fn contains(&self, state: &S) -> bool {
        let hash = hash_of(state);
        match self {
            Self::Lone(set) => set.contains(hash, state),
            Self::Hashed(sets) => sets[shard_of(hash, SHARDS)].contains(hash, state),
            Self::Ranked(_) => unreachable!("only hashed sets are asked"),
        }
    }

    /// Spreads a lone set over the shards.
    pub fn split(&mut self, meter: &Meter) -> Result<(), Stop> {
        let Self::Lone(lone) = self else { return Ok(()) };
        let mut sets: Vec<_> = (0..SHARDS).map(|_| HashedSet::new()).collect();
        let spread = |state| {
            let hash = hash_of(state);
            sets[shard_of(hash, SHARDS)].insert(hash, state, meter).map(drop)
        };
        let moved = lone.iter().try_for_each(spread);
        moved.inspect_err(|_| meter.release(sets.iter().map(HashedSet::bytes).sum()))?;
        meter.release(lone.bytes());
        *self = Self::Hashed(sets);
        Ok(())
    }
}

#[cfg(feature = "threads")]
impl<S: State> VisitedShard<'_, S> {
    #[inline]
    pub fn insert(&mut self, key: u64, state: &S, meter: &Meter) -> Result<bool, Stop> {
        match self {
            Self::Hashed(set) => set.insert(key, state, meter),
            Self::Ranked(bitmap) => bitmap.insert(key, meter),
        }
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        if let Self::Hashed(set) = self {
            set.prefetch(key);
        }
    }
}
