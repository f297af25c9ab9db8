//! Moves seen from their end: where a robot can have come from, and what must have stopped it.

use smallvec::SmallVec;

use super::cell_set::CellSet;
use crate::cell::MAX_CELLS;
use crate::{Board, Cell, Colour, Direction};

/// The moves that end on one cell with one heading, if no robot is in their way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arrival {
    pub origins: CellSet,
    /// The cell on which a robot must stand, unless a wall ends the move.
    pub stopper: Option<u8>,
}

pub(super) struct Arrivals(Vec<[Arrival; 4]>);

impl Arrivals {
    /// The moves that any of `robots` can make.
    pub fn new(board: &Board, robots: impl Iterator<Item = Colour>) -> Self {
        let kinds = distinct_movers(board, robots);
        let mut table = vec![[Arrival::default(); 4]; MAX_CELLS];
        for end in board.cells().filter(|&cell| board.mirror(cell).is_none()) {
            for (arrival, heading) in table[usize::from(end.index())].iter_mut().zip(Direction::ALL)
            {
                let stopper = board.neighbour(end, heading);
                if stopper.is_none_or(|cell| board.mirror(cell).is_none()) {
                    arrival.stopper = stopper.map(Cell::index);
                    for &robot in &kinds {
                        trace(board, robot, end, heading.opposite(), &mut arrival.origins);
                    }
                }
            }
        }
        Self(table)
    }

    #[inline]
    pub fn at(&self, cell: u8) -> &[Arrival; 4] {
        &self.0[usize::from(cell)]
    }
}

/// Whether `robot` slides unlike the others.
pub(super) fn owns_mirror(board: &Board, robot: Colour) -> bool {
    board.mirrors().any(|(_, mirror)| mirror.colour == robot)
}

/// One of `robots` for each way of sliding.
fn distinct_movers(board: &Board, robots: impl Iterator<Item = Colour>) -> SmallVec<[Colour; 5]> {
    let mut has_plain = false;
    robots
        .filter(|&robot| owns_mirror(board, robot) || !std::mem::replace(&mut has_plain, true))
        .collect()
}

/// Adds the cells that `robot` crosses from `start`. Paths are reversible, so these are also the
/// cells from which it can come the other way.
fn trace(board: &Board, robot: Colour, start: Cell, direction: Direction, cells: &mut CellSet) {
    let (mut cell, mut heading) = (start, direction);
    while let Some(next) = board.neighbour(cell, heading) {
        cell = next;
        match board.mirror(cell) {
            Some(mirror) => heading = mirror.deflect(robot, heading),
            None if cell != start => cells.insert(cell.index()),
            None if heading == direction => break,
            None => {}
        }
    }
}
