//! A set of cells in `W` words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

/// A square's index in a [`Grid`](super::grid::Grid). A step off the grid wraps to an index that no
/// set contains.
pub(super) type Cell = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.get(usize::from(cell / 64)).is_some_and(|word| word >> (cell % 64) & 1 != 0)
    }

    #[inline]
    pub fn with(mut self, cell: Cell) -> Self {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
        self
    }

    #[inline]
    pub fn without(mut self, cell: Cell) -> Self {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
        self
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<Cell> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index as Cell + self.0[index].trailing_zeros() as Cell)
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let cell = 64 * index as Cell + word.trailing_zeros() as Cell;
            word &= word - 1;
            Some(cell)
        })
    }

    /// Each cell's index raised by `count`, from 1 to 127.
    #[inline]
    pub fn raised(self, count: u32) -> Self {
        let below = |words: &[u64; W], index: usize| if index == 0 { 0 } else { words[index - 1] };
        let words = if count < 64 { self.0 } else { from_fn(|index| below(&self.0, index)) };
        let bits = count % 64;
        Self(from_fn(|index| words[index] << bits | below(&words, index) >> 1 >> (63 - bits)))
    }

    /// Each cell's index lowered by `count`, from 1 to 127.
    #[inline]
    pub fn lowered(self, count: u32) -> Self {
        let above = |words: &[u64; W], index: usize| words.get(index + 1).copied().unwrap_or(0);
        let words = if count < 64 { self.0 } else { from_fn(|index| above(&self.0, index)) };
        let bits = count % 64;
        Self(from_fn(|index| words[index] >> bits | above(&words, index) << 1 << (63 - bits)))
    }
}

impl<const W: usize> FromIterator<Cell> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut words = [0; W];
        cells.into_iter().for_each(|cell| words[usize::from(cell / 64)] |= 1 << (cell % 64));
        Self(words)
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, $combine:expr) => {
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine: fn(u64, u64) -> u64 = $combine;
                Self(from_fn(|index| combine(self.0[index], other.0[index])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, |a, b| a & b);
word_by_word!(BitOr, bitor, |a, b| a | b);
word_by_word!(Sub, sub, |a, b| a & !b);

/// Evaluates `$body` with the constant `$width` set to the narrowest width of at least `$words`.
macro_rules! with_width {
    ($words:expr, $width:ident => $body:expr) => {
        with_width!(@pick $words, $width, $body, 2 4 6 32)
    };
    (@pick $words:expr, $width:ident, $body:expr, $($narrow:literal)*) => {
        match $words {
            $(words if words <= $narrow => {
                const $width: usize = $narrow;
                $body
            })*
            _ => {
                const $width: usize = 256;
                $body
            }
        }
    };
}
pub(super) use with_width;
