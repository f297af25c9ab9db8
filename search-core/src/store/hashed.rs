//! A set of whole states, in one `hashbrown` table that can be prefetched.

use hashbrown::HashTable;

use super::prefetch::prefetch;
use super::shard::{bytes_for, grow};
use crate::hash::hash_of;
use crate::meter::Meter;
use crate::outcome::Stop;
use crate::problem::State;

/// The control bytes that `hashbrown` reads at once.
const GROUP_WIDTH: usize = 16;

/// About 1.6 times a state's size, plus 2 bytes.
#[derive(Debug)]
pub(crate) struct HashedSet<S> {
    table: HashTable<S>,
    /// Where the control bytes begin. `hashbrown` lays its buckets out downwards from there. That
    /// is not promised, but the address is only prefetched, so a wrong one would only be slower.
    controls: usize,
}

impl<S: State> HashedSet<S> {
    pub fn new() -> Self {
        Self { table: HashTable::new(), controls: 0 }
    }

    pub fn bytes(&self) -> usize {
        bytes_for::<S>(self.table.capacity())
    }

    pub fn iter(&self) -> impl Iterator<Item = &S> {
        self.table.iter()
    }

    #[inline]
    pub fn contains(&self, hash: u64, state: &S) -> bool {
        self.table.find(hash, |met| met == state).is_some()
    }

    /// Adds a state, and says whether it is new.
    #[expect(clippy::inline_always, reason = "a repeated state costs less than a call")]
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, state: &S, meter: &Meter) -> Result<bool, Stop> {
        if self.contains(hash, state) {
            return Ok(false);
        }
        if self.table.len() == self.table.capacity() {
            self.grow(meter)?;
        }
        self.table.insert_unique(hash, state.clone(), hash_of);
        Ok(true)
    }

    /// Asks for what a lookup of `hash` will read.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        let home = hash as usize & (self.table.num_buckets() - 1);
        let controls = std::ptr::without_provenance::<u8>(self.controls);
        prefetch(controls.wrapping_add(home));
        prefetch(controls.wrapping_add(home + GROUP_WIDTH - 1));
        prefetch(controls.cast::<S>().wrapping_sub(home + 1));
    }

    #[cold]
    fn grow(&mut self, meter: &Meter) -> Result<(), Stop> {
        grow(&mut self.table, meter, hash_of)?;
        let above =
            |index| Some(std::ptr::from_ref(self.table.get_bucket(index)?).wrapping_add(index + 1));
        self.controls = self.table.iter_buckets().find_map(above).map_or(0, <*const S>::addr);
        Ok(())
    }
}
