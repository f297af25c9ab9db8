//! A table from hashes to places in a list.
//!
//! A lookup in `hashbrown` reads two cache lines. Here it reads one, and takes no branch until the
//! place is known.

use super::prefetch::prefetch;
use crate::outcome::Stop;

const EMPTY: u32 = u32::MAX;
const FIRST_SLOTS: usize = 64;
/// How many slots [`Index::guess`] looks at. It is right for all but a few entries in a hundred.
const WINDOW: usize = 4;

/// Linear probing over 4-byte slots, at most 5/8 full. A slot's low bits hold a place, and those
/// that the table's size leaves free hold a tag from the hash.
#[derive(Debug, Default)]
pub(crate) struct Index {
    slots: Vec<u32>,
    place_mask: u32,
}

impl Index {
    /// How many places fit.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.slots.len() / 8 * 5
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.slots.as_slice())
    }

    /// The bytes of the table that [`doubled`](Self::doubled) makes.
    pub fn doubled_bytes(&self) -> usize {
        (2 * self.bytes()).max(FIRST_SLOTS * size_of::<u32>())
    }

    /// A table of twice the size for the places that have these `hashes`, in order.
    pub fn doubled(&self, hashes: impl Iterator<Item = u64>) -> Result<Self, Stop> {
        let len = self.doubled_bytes() / size_of::<u32>();
        let mut slots = Vec::new();
        slots.try_reserve_exact(len).map_err(|_| Stop::Memory)?;
        slots.resize(len, EMPTY);
        let mut index = Self { slots, place_mask: len as u32 - 1 };
        hashes
            .enumerate()
            .for_each(|(place, hash)| index.fill(index.free_position(hash), hash, place));
        Ok(index)
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash as u32 & self.place_mask) as usize
    }

    /// The tag, with the place's bits clear.
    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        (hash as u32 ^ (hash >> 32) as u32) & !self.place_mask
    }

    /// The first place under `hash` for which `matching` gives a value, or else the free position
    /// at which the search ended.
    #[expect(clippy::inline_always, reason = "the loop is shorter than a call")]
    #[inline(always)]
    pub fn find<T>(
        &self,
        hash: u64,
        matching: impl Fn(usize) -> Option<T>,
    ) -> Result<(usize, T), usize> {
        let (mut position, tag) = (self.home(hash), self.tag(hash));
        while let Some(&slot) = self.slots.get(position).filter(|&&slot| slot != EMPTY) {
            let place = (slot ^ tag) as usize;
            if place <= self.place_mask as usize
                && let Some(value) = matching(place)
            {
                return Ok((place, value));
            }
            position = (position + 1) & self.place_mask as usize;
        }
        Err(position)
    }

    #[inline]
    pub fn free_position(&self, hash: u64) -> usize {
        let mut position = self.home(hash);
        while self.slots[position] != EMPTY {
            position = (position + 1) & self.place_mask as usize;
        }
        position
    }

    /// Puts a place, which must be below the capacity, at the free position for `hash`.
    #[inline]
    pub fn fill(&mut self, position: usize, hash: u64, place: usize) {
        self.slots[position] = self.tag(hash) | place as u32;
    }

    /// Asks for the slots that [`guess`](Self::guess) reads.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        let home = self.slots.as_ptr().wrapping_add(self.home(hash));
        prefetch(home);
        prefetch(home.wrapping_add(WINDOW - 1));
    }

    /// Without a branch to mispredict: the likely place of `hash`, or a number past every place.
    #[inline]
    pub fn guess(&self, hash: u64) -> usize {
        let window = self.slots.get(self.home(hash)..).and_then(<[u32]>::first_chunk::<WINDOW>);
        let tag = self.tag(hash);
        window
            .map_or(EMPTY, |window| window.iter().fold(EMPTY, |least, slot| least.min(slot ^ tag)))
            as usize
    }
}
