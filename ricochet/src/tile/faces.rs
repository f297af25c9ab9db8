//! What is printed on each face, as the tile lies in the top-left corner of the board.

use super::CENTRE;
use super::Shape::{self, Circle, Hexagon, Square, Triangle, Vortex};
use crate::Colour::{self, Blue, Green, Red, Yellow};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::Slant::{self, Backslash, Slash};
use crate::{Cell, Mirror};

pub(super) struct Face {
    /// The wall that juts from the top edge is to the right of this column.
    top_spur: u8,
    /// The wall that juts from the left edge is below this row.
    left_spur: u8,
    pub(super) goals: &'static [Goal],
    pub(super) mirrors: &'static [(Cell, Mirror)],
}

/// A printed target, in the corner of its two walls.
pub(super) struct Goal {
    pub(super) cell: Cell,
    corner: [Direction; 2],
    pub(super) colour: Option<Colour>,
    pub(super) shape: Shape,
}

impl Face {
    pub(super) fn walls(&self) -> impl Iterator<Item = (Cell, Direction)> {
        let spurs = [(at(self.top_spur, 0), Right), (at(0, self.left_spur), Down)];
        let centre = [(CENTRE, Up), (CENTRE, Left)];
        let corners = self.goals.iter().flat_map(|goal| goal.corner.map(|side| (goal.cell, side)));
        spurs.into_iter().chain(centre).chain(corners)
    }
}

const fn at(x: u8, y: u8) -> Cell {
    Cell::new(x, y).expect("a tile is smaller than the board")
}

const fn goal(colour: Colour, shape: Shape, cell: Cell, corner: [Direction; 2]) -> Goal {
    Goal { cell, corner, colour: Some(colour), shape }
}

const fn vortex(cell: Cell, corner: [Direction; 2]) -> Goal {
    Goal { cell, corner, colour: None, shape: Vortex }
}

const fn mirror(colour: Colour, slant: Slant, cell: Cell) -> (Cell, Mirror) {
    (cell, Mirror { slant, colour })
}

/// Indexed by the face's digit in a game ID.
pub(super) const FACES: [Face; 16] = [
    // 1A
    Face {
        top_spur: 1,
        left_spur: 5,
        goals: &[
            goal(Red, Circle, at(4, 1), [Up, Left]),
            goal(Green, Triangle, at(1, 2), [Up, Right]),
            goal(Blue, Square, at(3, 6), [Down, Left]),
            goal(Yellow, Hexagon, at(6, 3), [Down, Right]),
        ],
        mirrors: &[],
    },
    // 2A
    Face {
        top_spur: 3,
        left_spur: 3,
        goals: &[
            goal(Red, Square, at(1, 2), [Down, Left]),
            goal(Green, Hexagon, at(5, 1), [Down, Right]),
            goal(Blue, Triangle, at(2, 6), [Up, Right]),
            goal(Yellow, Circle, at(6, 4), [Up, Left]),
        ],
        mirrors: &[],
    },
    // 3A
    Face {
        top_spur: 3,
        left_spur: 4,
        goals: &[
            goal(Red, Triangle, at(7, 5), [Down, Left]),
            goal(Green, Circle, at(2, 4), [Up, Right]),
            goal(Blue, Hexagon, at(5, 2), [Down, Right]),
            goal(Yellow, Square, at(1, 6), [Up, Left]),
        ],
        mirrors: &[],
    },
    // 4A
    Face {
        top_spur: 3,
        left_spur: 6,
        goals: &[
            goal(Red, Hexagon, at(2, 5), [Down, Right]),
            goal(Green, Square, at(5, 4), [Up, Left]),
            goal(Blue, Circle, at(6, 1), [Down, Left]),
            goal(Yellow, Triangle, at(1, 3), [Up, Right]),
            vortex(at(7, 5), [Down, Right]),
        ],
        mirrors: &[],
    },
    // 1B
    Face {
        top_spur: 4,
        left_spur: 5,
        goals: &[
            goal(Red, Circle, at(3, 6), [Down, Left]),
            goal(Green, Triangle, at(1, 2), [Up, Left]),
            goal(Blue, Square, at(6, 5), [Up, Right]),
            goal(Yellow, Hexagon, at(6, 1), [Down, Right]),
        ],
        mirrors: &[],
    },
    // 2B
    Face {
        top_spur: 4,
        left_spur: 4,
        goals: &[
            goal(Red, Square, at(4, 5), [Up, Right]),
            goal(Green, Hexagon, at(1, 6), [Down, Right]),
            goal(Blue, Triangle, at(6, 3), [Down, Left]),
            goal(Yellow, Circle, at(2, 1), [Up, Left]),
        ],
        mirrors: &[],
    },
    // 3B
    Face {
        top_spur: 3,
        left_spur: 5,
        goals: &[
            goal(Red, Triangle, at(1, 1), [Down, Left]),
            goal(Green, Circle, at(6, 2), [Up, Right]),
            goal(Blue, Hexagon, at(2, 4), [Down, Right]),
            goal(Yellow, Square, at(7, 5), [Up, Left]),
        ],
        mirrors: &[],
    },
    // 4B
    Face {
        top_spur: 4,
        left_spur: 4,
        goals: &[
            goal(Red, Hexagon, at(2, 1), [Down, Right]),
            goal(Green, Square, at(1, 3), [Down, Left]),
            goal(Blue, Circle, at(5, 6), [Up, Right]),
            goal(Yellow, Triangle, at(6, 4), [Up, Left]),
            vortex(at(3, 7), [Down, Right]),
        ],
        mirrors: &[],
    },
    // 1C
    Face {
        top_spur: 1,
        left_spur: 6,
        goals: &[
            goal(Red, Circle, at(1, 4), [Down, Left]),
            goal(Green, Triangle, at(3, 1), [Up, Left]),
            goal(Blue, Square, at(4, 6), [Up, Right]),
            goal(Yellow, Hexagon, at(6, 3), [Down, Right]),
        ],
        mirrors: &[],
    },
    // 2C
    Face {
        top_spur: 5,
        left_spur: 3,
        goals: &[
            goal(Red, Square, at(2, 4), [Up, Right]),
            goal(Green, Hexagon, at(4, 5), [Down, Right]),
            goal(Blue, Triangle, at(5, 3), [Down, Left]),
            goal(Yellow, Circle, at(3, 2), [Up, Left]),
        ],
        mirrors: &[],
    },
    // 3C
    Face {
        top_spur: 1,
        left_spur: 5,
        goals: &[
            goal(Red, Triangle, at(1, 3), [Down, Left]),
            goal(Green, Circle, at(4, 1), [Up, Right]),
            goal(Blue, Hexagon, at(3, 6), [Down, Right]),
            goal(Yellow, Square, at(5, 5), [Up, Left]),
        ],
        mirrors: &[],
    },
    // 4C
    Face {
        top_spur: 2,
        left_spur: 3,
        goals: &[
            goal(Red, Hexagon, at(3, 4), [Down, Right]),
            goal(Green, Square, at(6, 5), [Up, Left]),
            goal(Blue, Circle, at(5, 1), [Down, Left]),
            goal(Yellow, Triangle, at(1, 6), [Up, Right]),
            vortex(at(7, 2), [Down, Right]),
        ],
        mirrors: &[],
    },
    // 1D
    Face {
        top_spur: 5,
        left_spur: 5,
        goals: &[
            goal(Red, Circle, at(1, 3), [Up, Left]),
            goal(Green, Triangle, at(2, 6), [Up, Right]),
            goal(Blue, Square, at(3, 6), [Down, Left]),
            goal(Yellow, Hexagon, at(6, 4), [Down, Right]),
        ],
        mirrors: &[mirror(Green, Slash, at(4, 1)), mirror(Yellow, Backslash, at(5, 7))],
    },
    // 2D
    Face {
        top_spur: 2,
        left_spur: 6,
        goals: &[
            goal(Red, Square, at(1, 5), [Down, Left]),
            goal(Green, Hexagon, at(5, 2), [Down, Right]),
            goal(Blue, Triangle, at(4, 7), [Up, Right]),
            goal(Yellow, Circle, at(6, 2), [Up, Left]),
        ],
        mirrors: &[mirror(Blue, Slash, at(2, 1)), mirror(Red, Backslash, at(7, 4))],
    },
    // 3D
    Face {
        top_spur: 4,
        left_spur: 2,
        goals: &[
            goal(Red, Triangle, at(3, 4), [Down, Left]),
            goal(Green, Circle, at(2, 4), [Up, Right]),
            goal(Blue, Hexagon, at(6, 2), [Down, Right]),
            goal(Yellow, Square, at(5, 6), [Up, Left]),
        ],
        mirrors: &[mirror(Blue, Backslash, at(4, 1)), mirror(Yellow, Backslash, at(6, 3))],
    },
    // 4D
    Face {
        top_spur: 4,
        left_spur: 6,
        goals: &[
            goal(Red, Hexagon, at(1, 5), [Down, Right]),
            goal(Green, Square, at(3, 3), [Down, Left]),
            goal(Blue, Circle, at(2, 3), [Up, Right]),
            goal(Yellow, Triangle, at(6, 2), [Up, Left]),
            vortex(at(5, 7), [Down, Right]),
        ],
        mirrors: &[mirror(Red, Backslash, at(2, 1)), mirror(Green, Backslash, at(3, 6))],
    },
];
