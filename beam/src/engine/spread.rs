//! The total distance from any cell to a set of cells.

use super::cell::NUMBERS;
use super::{Cell, Cells};

const COLUMNS: usize = Cell::WIDTH as usize;
const LINES: usize = COLUMNS + Cell::HEIGHT as usize;

/// For each column and then each row, the sum of the steps from it to the cells of a set.
#[derive(Clone, Debug)]
pub(super) struct Spread([u16; LINES]);

/// Those of single cells, which add up in a few vector instructions.
static SINGLE: [[u16; LINES]; NUMBERS] = {
    let (mut table, mut index) = ([[0; LINES]; NUMBERS], 0);
    while index < NUMBERS * LINES {
        let (cell, line) = (Cell((index / LINES) as u8), index % LINES);
        let own = if line < COLUMNS { cell.x() } else { Cell::WIDTH + cell.y() };
        table[cell.index()][line] = own.abs_diff(line as u8) as u16;
        index += 1;
    }
    table
};

impl Spread {
    pub fn of(cells: Cells) -> Self {
        let mut sums = [0; LINES];
        for cell in cells.iter() {
            for (sum, steps) in sums.iter_mut().zip(SINGLE[cell.index()]) {
                *sum += steps;
            }
        }
        Self(sums)
    }

    #[inline]
    pub fn from(&self, cell: Cell) -> u16 {
        self.0[usize::from(cell.x())] + self.0[COLUMNS + usize::from(cell.y())]
    }
}
