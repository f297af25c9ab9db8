//! Fixed hashes, so that searches repeat exactly.

use std::hash::{BuildHasherDefault, Hasher};

use crate::solver::bits::{Bits, CellId};

/// 2^64 divided by the golden ratio.
const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

pub(super) type Map<K, V> = hashbrown::HashMap<K, V, BuildHasherDefault<Mixer>>;

#[inline]
pub(super) fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ MULTIPLIER.rotate_left(32)) * u128::from(MULTIPLIER);
    product as u64 ^ (product >> 64) as u64
}

/// What a box on `cell` adds to a [`fingerprint`].
#[inline]
pub(super) fn key(cell: CellId) -> u32 {
    mix(mix(cell.into())) as u32
}

/// A hash of `boxes` that a move changes by the keys of its two ends.
#[inline]
pub(super) fn fingerprint<const W: usize>(boxes: Bits<W>) -> u32 {
    boxes.cells().fold(0, |hash, cell| hash ^ key(cell))
}

#[derive(Default)]
pub(super) struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        let words = words.iter().map(|&word| u64::from_le_bytes(word));
        let rest = rest.iter().map(|&byte| u64::from(byte));
        self.0 = words.chain(rest).fold(self.0, |hash, word| mix(hash ^ word));
    }
}
