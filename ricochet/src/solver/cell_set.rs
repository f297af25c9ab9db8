//! A set of cells in four words.

use std::ops::{BitAnd, BitOrAssign, Not};

const WORDS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellSet([u64; WORDS]);

impl CellSet {
    #[inline]
    pub fn insert(&mut self, cell: u8) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline]
    pub fn contains(&self, cell: u8) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(u8)) {
        for (base, mut word) in (0..=u8::MAX).step_by(64).zip(self.0) {
            while word != 0 {
                visit(base + word.trailing_zeros() as u8);
                word &= word - 1;
            }
        }
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOrAssign for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|word| self.0[word] | other.0[word]);
    }
}

impl Not for CellSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
