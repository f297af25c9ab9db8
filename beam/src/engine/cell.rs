//! The 113 cells that are not walls, numbered to fit 128 bits.
//!
//! Corridors meet at 7 x 6 crossings. Each crossing takes three bits: itself, the cell to its right
//! and the cell below it. Steps are thus shifts, and numbers rise rightwards and downwards.

use std::fmt;

pub(super) const BITS_PER_CROSSING: u8 = 3;
pub(super) const BITS_PER_ROW: u8 = BITS_PER_CROSSING * Cell::WIDTH.div_ceil(2);
/// The length of a table with an entry for each cell.
pub(super) const NUMBERS: usize = 128;
/// Left, right, up, down: the order in which the referee tries them.
pub(super) const STEPS: [(i8, i8); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// A cell of the board that is not a wall.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) u8);

impl Cell {
    /// The columns of the board.
    pub const WIDTH: u8 = 13;
    /// The rows of the board.
    pub const HEIGHT: u8 = 11;

    /// The cell in column `x` and row `y`, both from 0, unless that is a wall or off the board.
    pub const fn new(x: u8, y: u8) -> Option<Self> {
        if x >= Self::WIDTH || y >= Self::HEIGHT || (x % 2 == 1 && y % 2 == 1) {
            return None;
        }
        Some(Self(y / 2 * BITS_PER_ROW + x / 2 * BITS_PER_CROSSING + x % 2 + y % 2 * 2))
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn x(self) -> u8 {
        PLACES[self.index()].0
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn y(self) -> u8 {
        PLACES[self.index()].1
    }

    /// The Manhattan distance.
    #[inline]
    pub const fn distance(self, other: Self) -> u8 {
        self.x().abs_diff(other.x()) + self.y().abs_diff(other.y())
    }

    /// A number below 128 that no other cell has, for tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % NUMBERS
    }

    pub(super) const fn step(self, (dx, dy): (i8, i8)) -> Option<Self> {
        Self::new(self.x().wrapping_add_signed(dx), self.y().wrapping_add_signed(dy))
    }
}

const PLACES: [(u8, u8); NUMBERS] = {
    let mut places = [(0, 0); NUMBERS];
    let mut place = 0;
    while place < Cell::WIDTH * Cell::HEIGHT {
        let (x, y) = (place % Cell::WIDTH, place / Cell::WIDTH);
        if let Some(cell) = Cell::new(x, y) {
            places[cell.index()] = (x, y);
        }
        place += 1;
    }
    places
};

/// `x y`, as the protocol has it.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x(), self.y())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}
