//! Where a robot comes to rest, from two tables of a kilobyte each.

use crate::cell::{MAX_CELLS, MAX_SIDE};
use crate::{Board, Cell, Colour, Direction, Mirror};

/// A number of steps for each direction.
type Steps = [u8; 4];

const ROW: u8 = MAX_SIDE;
/// What a step in each direction adds to a cell's index.
const STRIDES: Steps = [ROW.wrapping_neg(), 1, ROW, u8::MAX];

/// The steps that a robot can take before it meets another whose index is this much higher.
///
/// Where the two are not in line, the arithmetic wraps to a count that reaches past the border, so
/// the walls always stop the robot first.
const STEPS_TO_ROBOT: [Steps; MAX_CELLS] = {
    let mut table = [[0; 4]; MAX_CELLS];
    let mut index = 0;
    while index < MAX_CELLS {
        let (ahead, behind) = (index as u8, (index as u8).wrapping_neg());
        table[index] = [
            behind.wrapping_sub(ROW).rotate_right(ROW.ilog2()),
            ahead.wrapping_sub(1),
            ahead.wrapping_sub(ROW).rotate_right(ROW.ilog2()),
            behind.wrapping_sub(1),
        ];
        index += 1;
    }
    table
};

pub(super) struct Slides {
    /// The steps to the next wall, or on to the next mirror.
    open: [Steps; MAX_CELLS],
    mirrors: [Option<Mirror>; MAX_CELLS],
    has_mirrors: bool,
}

impl Slides {
    pub fn new(board: &Board) -> Self {
        let mut slides =
            Self { open: [[0; 4]; MAX_CELLS], mirrors: [None; MAX_CELLS], has_mirrors: false };
        for cell in board.cells() {
            let index = usize::from(cell.index());
            slides.open[index] = Direction::ALL.map(|direction| open_steps(board, cell, direction));
            slides.mirrors[index] = board.mirror(cell);
            slides.has_mirrors |= board.mirror(cell).is_some();
        }
        slides
    }

    /// Where `robot`, standing on `from` among `robots`, ends for each direction. That is `from`
    /// itself if the move is illegal.
    #[inline]
    pub fn ends(&self, robot: Colour, from: u8, robots: &[u8]) -> [u8; 4] {
        let mut ends = self.straight_ends(from, robots.iter().copied());
        if self.has_mirrors {
            for (end, heading) in ends.iter_mut().zip(Direction::ALL) {
                if self.mirrors[usize::from(*end)].is_some() {
                    *end = self.past_mirrors(robot, from, *end, heading, robots);
                }
            }
        }
        ends
    }

    #[inline]
    fn straight_ends(&self, from: u8, robots: impl Iterator<Item = u8>) -> [u8; 4] {
        let mut steps = self.open[usize::from(from)];
        for robot in robots {
            let until = STEPS_TO_ROBOT[usize::from(robot.wrapping_sub(from))];
            steps = std::array::from_fn(|direction| steps[direction].min(until[direction]));
        }
        std::array::from_fn(|direction| {
            from.wrapping_add(steps[direction].wrapping_mul(STRIDES[direction]))
        })
    }

    /// Follows a slide that began on `from` and has reached the mirror on `cell`.
    fn past_mirrors(
        &self,
        robot: Colour,
        from: u8,
        mut cell: u8,
        mut heading: Direction,
        robots: &[u8],
    ) -> u8 {
        let first_mirror = (cell, heading);
        while let Some(mirror) = self.mirrors[usize::from(cell)] {
            heading = mirror.deflect(robot, heading);
            let others = robots.iter().copied().filter(|&other| other != from);
            let next = self.straight_ends(cell, others)[heading as usize];
            if next == cell || (next, heading) == first_mirror {
                return from;
            }
            cell = next;
        }
        cell
    }
}

fn open_steps(board: &Board, mut cell: Cell, direction: Direction) -> u8 {
    let mut steps = 0;
    while let Some(next) = board.neighbour(cell, direction) {
        (cell, steps) = (next, steps + 1);
        if board.mirror(cell).is_some() {
            break;
        }
    }
    steps
}
