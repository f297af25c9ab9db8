//! Where the player can walk without pushing, and by which shortest way.

use crate::tile::Grid;
use crate::{Cell, Direction, Puzzle};

/// A breadth-first flood from the player. It is reused, and each costs only the squares it reaches.
#[derive(Clone, Debug)]
pub(crate) struct Walks {
    /// The last step of a shortest walk to each square reached. The player's own is arbitrary.
    arrivals: Grid<Option<Direction>>,
    /// The squares reached, nearest first.
    reached: Vec<Cell>,
}

impl Walks {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        Self { arrivals: Grid::new(puzzle.width(), puzzle.height(), None), reached: Vec::new() }
    }

    /// Floods until `target` is reached, or as far as the player can go.
    pub(crate) fn flood(&mut self, puzzle: &Puzzle, target: Option<Cell>) {
        for cell in self.reached.drain(..) {
            self.arrivals[cell] = None;
        }
        self.reach(puzzle.player(), Direction::Up);
        let mut expanded = 0;
        while let Some(&cell) = self.reached.get(expanded)
            && !target.is_some_and(|target| self.reaches(target))
        {
            expanded += 1;
            for direction in Direction::ALL {
                let next = cell.step(direction);
                if puzzle.tiles()[next].is_free() && !self.reaches(next) {
                    self.reach(next, direction);
                }
            }
        }
    }

    pub(crate) fn reaches(&self, cell: Cell) -> bool {
        self.arrivals[cell].is_some()
    }

    /// The steps of a shortest walk to `cell`, last first.
    pub(crate) fn back_from(&self, mut cell: Cell) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let direction = self.arrivals[cell].filter(|_| cell != self.reached[0])?;
            cell = cell.step(direction.opposite());
            Some(direction)
        })
    }

    fn reach(&mut self, cell: Cell, direction: Direction) {
        self.arrivals[cell] = Some(direction);
        self.reached.push(cell);
    }
}
