//! Where the player can walk without pushing, and by which shortest way.

use crate::tile::Grid;
use crate::{Direction, Level, Square};

/// A breadth-first flood from the player. It is reused, and each costs only the squares it reaches.
#[derive(Clone, Debug)]
pub(crate) struct Walks {
    /// The last step of a shortest walk to each square reached. The player's own is arbitrary.
    arrivals: Grid<Option<Direction>>,
    /// The squares reached, nearest first.
    reached: Vec<Square>,
}

impl Walks {
    pub(crate) fn new(level: &Level) -> Self {
        Self { arrivals: Grid::new(level.width(), level.height(), None), reached: Vec::new() }
    }

    /// Floods until `target` is reached, or as far as the player can go.
    pub(crate) fn flood(&mut self, level: &Level, target: Option<Square>) {
        for square in self.reached.drain(..) {
            self.arrivals[square] = None;
        }
        self.reach(level.player(), Direction::Up);
        let mut expanded = 0;
        while let Some(&square) = self.reached.get(expanded)
            && !target.is_some_and(|target| self.reaches(target))
        {
            expanded += 1;
            for direction in Direction::ALL {
                let next = square.step(direction);
                if level.tiles()[next].is_free() && !self.reaches(next) {
                    self.reach(next, direction);
                }
            }
        }
    }

    pub(crate) fn reaches(&self, square: Square) -> bool {
        self.arrivals[square].is_some()
    }

    /// The steps of a shortest walk to `square`, last first.
    pub(crate) fn back_from(&self, mut square: Square) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let direction = self.arrivals[square].filter(|_| square != self.reached[0])?;
            square = square.step(direction.opposite());
            Some(direction)
        })
    }

    fn reach(&mut self, square: Square, direction: Direction) {
        self.arrivals[square] = Some(direction);
        self.reached.push(square);
    }
}
