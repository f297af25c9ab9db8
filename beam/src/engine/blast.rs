//! The cells that one bomb hits, without a loop.

use super::cell::{Cell, NUMBERS, STEPS};
use super::cells::Cells;

/// A blast of this range crosses the board.
const FULL_RANGE: usize = Cell::WIDTH as usize;

/// The first `length` cells from `from` in one direction, up to a wall.
const fn ray(from: Cell, step: (i8, i8), length: usize) -> u128 {
    match from.step(step) {
        Some(next) if length > 0 => 1 << next.0 | ray(next, step, length - 1),
        _ => 0,
    }
}

struct Lines {
    /// Left, right, up and down, to the edge.
    rays: [u128; STEPS.len()],
    /// By range: the blast on an empty board.
    crosses: [u128; FULL_RANGE + 1],
}

static LINES: [Lines; NUMBERS] = {
    let mut table =
        [const { Lines { rays: [0; STEPS.len()], crosses: [0; FULL_RANGE + 1] } }; NUMBERS];
    let mut index = 0;
    while index < NUMBERS * STEPS.len() {
        let (cell, direction) = (Cell((index % NUMBERS) as u8), index / NUMBERS);
        let lines = &mut table[cell.index()];
        lines.rays[direction] = ray(cell, STEPS[direction], FULL_RANGE);
        let mut range = 1;
        while range <= FULL_RANGE {
            lines.crosses[range] |= 1 << cell.0 | ray(cell, STEPS[direction], range - 1);
            range += 1;
        }
        index += 1;
    }
    table
};

/// What a bomb on `cell` would hit on an empty board.
#[inline]
pub(super) fn cross(cell: Cell, range: u8) -> Cells {
    Cells(LINES[cell.index()].crosses[usize::from(range).min(FULL_RANGE)])
}

/// What a bomb on `cell` hits: each arm ends on its first obstacle.
#[inline]
pub(super) fn blast(cell: Cell, range: u8, obstacles: Cells) -> Cells {
    let [left, right, up, down] = LINES[cell.index()].rays;
    let rising = |ray: u128| {
        let stops = ray & obstacles.0;
        ray & !(stops ^ stops.wrapping_sub(1))
    };
    let falling = |ray: u128| ray & ((1 << ((ray & obstacles.0) | 1).ilog2()) - 1);
    cross(cell, range) - Cells(falling(left) | rising(right) | falling(up) | rising(down))
}
