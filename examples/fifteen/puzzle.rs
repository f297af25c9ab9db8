//! The 15-puzzle in one word, with the Manhattan distance as its estimate.

use std::ops::ControlFlow;
use std::str::FromStr;

use statewise_core::{Goal, Successor};

const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;

/// The tile on each cell in four bits, the top left cell lowest. Tile 0 is the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(u64);

impl Board {
    /// Each tile on the cell of its own number.
    pub const SOLVED: Self = Self(0xFEDC_BA98_7654_3210);

    pub fn tile(self, cell: usize) -> usize {
        (self.0 >> (4 * cell) & 0xF) as usize
    }

    fn blank(self) -> usize {
        // Subtracting one from each tile borrows first at the blank.
        const ONES: u64 = 0x1111_1111_1111_1111;
        let borrows = self.0.wrapping_sub(ONES) & !self.0 & (ONES << 3);
        borrows.trailing_zeros() as usize / 4 % CELLS
    }

    /// For each slide: the tile, the cell it leaves, the cell it enters, and the board after it.
    #[inline]
    pub fn slides(self) -> impl Iterator<Item = (usize, usize, usize, Self)> {
        let blank = self.blank();
        NEIGHBOURS[blank].iter().map(move |&cell| {
            let (cell, tile) = (usize::from(cell) % CELLS, self.tile(cell.into()));
            (
                tile,
                cell,
                blank,
                Self(self.0 ^ (tile as u64) << (4 * cell) ^ (tile as u64) << (4 * blank)),
            )
        })
    }

    #[inline]
    pub fn manhattan(self) -> u8 {
        (0..CELLS).map(|cell| DISTANCES[self.tile(cell)][cell]).sum()
    }
}

#[rustfmt::skip]
const NEIGHBOURS: [&[u8]; CELLS] = [
    &[1, 4],     &[0, 2, 5],      &[1, 3, 6],      &[2, 7],
    &[0, 5, 8],  &[1, 4, 6, 9],   &[2, 5, 7, 10],  &[3, 6, 11],
    &[4, 9, 12], &[5, 8, 10, 13], &[6, 9, 11, 14], &[7, 10, 15],
    &[8, 13],    &[9, 12, 14],    &[10, 13, 15],   &[11, 14],
];

/// How far each tile is from home on each cell. The blank counts nothing.
const DISTANCES: [[u8; CELLS]; CELLS] = {
    let mut table = [[0; CELLS]; CELLS];
    let mut entry = CELLS;
    while entry < CELLS * CELLS {
        let (tile, cell) = (entry / CELLS, entry % CELLS);
        table[tile][cell] =
            ((tile / SIDE).abs_diff(cell / SIDE) + (tile % SIDE).abs_diff(cell % SIDE)) as u8;
        entry += 1;
    }
    table
};

/// Sixteen numbers, row by row.
impl FromStr for Board {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let tiles: Vec<u64> =
            text.split_whitespace().map(|tile| tile.parse().unwrap_or(u64::MAX)).collect();
        if tiles.len() != CELLS || !(0..CELLS as u64).all(|tile| tiles.contains(&tile)) {
            return Err("a board is the numbers 0 to 15, each once");
        }
        let board = Self(tiles.iter().rev().fold(0, |board, tile| board << 4 | tile));
        let inversions: usize = (0..CELLS)
            .map(|cell| tiles[..cell].iter().filter(|&&tile| tile > tiles[cell]).count())
            .sum();
        // A slide is one swap, and moves the blank to a cell of the other colour.
        let is_solvable =
            (inversions + board.blank() / SIDE + board.blank() % SIDE).is_multiple_of(2);
        is_solvable.then_some(board).ok_or("no slides solve this board; swap two tiles")
    }
}

#[derive(Clone, Copy)]
pub struct Fifteen;

impl Successor for Fifteen {
    type State = Board;
    /// The tile that slides.
    type Move = usize;
    type Cost = u8;

    #[inline]
    fn successors<B>(
        &self,
        from: &Board,
        mut visit: impl FnMut(usize, Board, u8) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        from.slides().try_for_each(|(tile, _, _, next)| visit(tile, next, 1))
    }
}

impl Goal for Fifteen {
    #[inline]
    fn is_goal(&self, board: &Board) -> bool {
        *board == Board::SOLVED
    }

    fn estimate(&self, board: &Board) -> Option<u8> {
        Some(board.manhattan())
    }

    /// Optional, for speed: a slide changes the distance of one tile only.
    #[inline]
    fn expand(&self, from: &Board, estimate: u8, mut visit: impl FnMut(Board, u8, u8)) {
        for (tile, left, entered, next) in from.slides() {
            visit(next, 1, estimate + DISTANCES[tile][entered] - DISTANCES[tile][left]);
        }
    }
}
