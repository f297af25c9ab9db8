//! Where a robot comes to rest, from two tables of two kilobytes each.

use crate::cell::{MAX_CELLS, MAX_SIDE};
use crate::{Board, Cell, Colour, Direction, Mirror};

/// A field of 16 bits for each direction, in which bit `n` says that something ends a slide after
/// `n` steps. Obstacles combine by `|`, and the lowest bit is the nearest.
type Stops = u64;

const ROW: u8 = MAX_SIDE;
const FIELD_BITS: usize = MAX_SIDE as usize;
/// What a step in each direction adds to a cell's index.
const STRIDES: [u8; 4] = [ROW.wrapping_neg(), 1, ROW, u8::MAX];

/// The stops that another robot causes, by how much higher its index is.
///
/// An index that is in line only by wrapping round the board lies past the border, so the walls
/// always end the slide first.
const STOPS_BY_ROBOT: [Stops; MAX_CELLS] = {
    let mut table = [0; MAX_CELLS];
    let mut bit = 0;
    while bit < Stops::BITS as usize {
        let (direction, steps) = (bit / FIELD_BITS, (bit % FIELD_BITS) as u8);
        if steps + 1 < MAX_SIDE {
            table[STRIDES[direction].wrapping_mul(steps + 1) as usize] |= 1 << bit;
        }
        bit += 1;
    }
    table
};

pub(super) struct Slides {
    /// The stop at the next wall, or on the next mirror.
    open: [Stops; MAX_CELLS],
    mirrors: [Option<Mirror>; MAX_CELLS],
    has_mirrors: bool,
}

impl Slides {
    pub fn new(board: &Board) -> Self {
        let mut slides =
            Self { open: [0; MAX_CELLS], mirrors: [None; MAX_CELLS], has_mirrors: false };
        for cell in board.cells() {
            let index = usize::from(cell.index());
            for direction in Direction::ALL {
                slides.open[index] |=
                    1 << (direction as usize * FIELD_BITS + open_steps(board, cell, direction));
            }
            slides.mirrors[index] = board.mirror(cell);
            slides.has_mirrors |= board.mirror(cell).is_some();
        }
        slides
    }

    /// Where `robot`, standing on `from` among `robots`, ends for each direction. That is `from`
    /// itself if the move is illegal.
    #[inline]
    pub fn ends<const N: usize>(&self, robot: Colour, from: u8, robots: [u8; N]) -> [u8; 4] {
        if self.has_mirrors {
            self.ends_with_mirrors(robot, from, &robots)
        } else {
            self.straight_ends(from, robots.into_iter())
        }
    }

    #[inline(never)]
    fn ends_with_mirrors(&self, robot: Colour, from: u8, robots: &[u8]) -> [u8; 4] {
        let ends = self.straight_ends(from, robots.iter().copied());
        Direction::ALL
            .map(|heading| self.past_mirrors(robot, from, ends[heading as usize], heading, robots))
    }

    #[inline]
    fn straight_ends(&self, from: u8, robots: impl Iterator<Item = u8>) -> [u8; 4] {
        let stops = robots.fold(self.open[usize::from(from)], |stops, robot| {
            stops | STOPS_BY_ROBOT[usize::from(robot.wrapping_sub(from))]
        });
        std::array::from_fn(|direction| {
            let steps = (stops >> (direction * FIELD_BITS)).trailing_zeros() as u8;
            from.wrapping_add(steps.wrapping_mul(STRIDES[direction]))
        })
    }

    /// Follows a slide that began on `from` and has come straight to `cell`.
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

fn open_steps(board: &Board, mut cell: Cell, direction: Direction) -> usize {
    let mut steps = 0;
    while let Some(next) = board.neighbour(cell, direction) {
        (cell, steps) = (next, steps + 1);
        if board.mirror(cell).is_some() {
            break;
        }
    }
    steps
}
