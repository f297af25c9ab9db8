//! How squares are numbered: row by row within the floor's bounding box, with a spare column so
//! that no step wraps from one row into the next.

use super::bits::Cell;
use crate::{Direction, Level, Square};

/// A packed state keeps the player's cell in this many bits above the boxes.
pub(super) const PLAYER_BITS: u32 = Cell::BITS;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    corner: Square,
    pub stride: Cell,
    rows: Cell,
}

impl Layout {
    pub fn new(level: &Level) -> Self {
        let player = level.player();
        let (mut low, mut high) = ((player.x(), player.y()), (player.x(), player.y()));
        for square in floor_of(level) {
            low = (low.0.min(square.x()), low.1.min(square.y()));
            high = (high.0.max(square.x()), high.1.max(square.y()));
        }
        Self {
            corner: Square::new(low.0, low.1),
            stride: high.0 - low.0 + 2,
            rows: high.1 - low.1 + 1,
        }
    }

    pub fn cell_count(self) -> usize {
        usize::from(self.stride * self.rows)
    }

    /// The words that a packed state needs.
    pub fn words(self) -> usize {
        (self.cell_count() + PLAYER_BITS as usize).div_ceil(64)
    }

    /// The cell of a floor square.
    pub fn cell(self, square: Square) -> Cell {
        (square.y() - self.corner.y()) * self.stride + square.x() - self.corner.x()
    }

    pub fn square(self, cell: Cell) -> Square {
        Square::new(self.corner.x() + cell % self.stride, self.corner.y() + cell / self.stride)
    }

    #[inline]
    pub fn step(self, cell: Cell, direction: Direction) -> Cell {
        let offsets = [self.stride.wrapping_neg(), 1, self.stride, Cell::MAX];
        cell.wrapping_add(offsets[direction as usize])
    }
}

pub(super) fn floor_of(level: &Level) -> impl Iterator<Item = Square> {
    let squares =
        (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| Square::new(x, y)));
    squares.filter(|&square| level.is_floor(square))
}
