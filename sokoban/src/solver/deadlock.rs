//! Why a position cannot be solved.

use std::fmt;

use statewise_core::{Budget, Limits};

use super::bits::{Bits, with_width};
use super::corral::{CorralFinder, Corrals};
use super::layout::Layout;
use super::parked;
use super::tables::Tables;
use crate::{Cell, Position, Puzzle};

/// A proof that a position has no solution, with the squares that show it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Deadlock {
    /// A box that is not on a goal, or an empty goal, is walled off from the player.
    WalledOff(Cell),
    /// No goal can be reached from this box's square.
    DeadSquare(Cell),
    /// These boxes can never move again, and not all of them are on goals.
    Frozen(Vec<Cell>),
    /// The boxes can move, but cannot each reach a goal of their own.
    Trapped,
    /// These boxes fence off an area, and can never all be brought to goals.
    Corral(Vec<Cell>),
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list =
            |squares: &[Cell]| squares.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::WalledOff(square) => write!(f, "the player cannot get to {square}"),
            Self::DeadSquare(square) => write!(f, "the box at {square} cannot reach any goal"),
            Self::Frozen(boxes) => write!(f, "boxes are stuck for good at {}", list(boxes)),
            Self::Trapped => f.write_str("the boxes cannot each reach a goal of their own"),
            Self::Corral(boxes) => {
                write!(f, "the area behind {} can never be put right", list(boxes))
            }
        }
    }
}

impl Position {
    /// Why this position is lost, if a quick analysis shows it. `None` proves nothing; only
    /// [`Solver::solve_from`](crate::Solver::solve_from) settles every position.
    pub fn deadlock(&self) -> Option<Deadlock> {
        let puzzle = parked::as_walls(self.now());
        walled_off(&puzzle)
            .map(Deadlock::WalledOff)
            .or_else(|| with_width!(Layout::new(&puzzle).words(), W => analyse::<W>(&puzzle)))
    }
}

/// A square outside the floor that has a box or a goal but not both.
pub(super) fn walled_off(puzzle: &Puzzle) -> Option<Cell> {
    let mut outside: Vec<_> =
        puzzle.boxes().chain(puzzle.goals()).filter(|&square| !puzzle.is_floor(square)).collect();
    outside.sort_unstable();
    outside.chunk_by(Cell::eq).find(|same| same.len() == 1).map(|same| same[0])
}

fn analyse<const W: usize>(puzzle: &Puzzle) -> Option<Deadlock> {
    let tables = Tables::<W>::new(puzzle, &mut Budget::start(&Limits::new())).ok()?;
    let (grid, mut bound) = (&tables.grid, tables.bound());
    let squares = |cells: Bits<W>| cells.cells().map(|cell| grid.layout.square(cell)).collect();
    if let Some(cell) = (grid.boxes - grid.live).first() {
        return Some(Deadlock::DeadSquare(grid.layout.square(cell)));
    }
    let frozen = grid.frozen(grid.boxes);
    if !(frozen - grid.goals).is_empty() {
        return Some(Deadlock::Frozen(squares(grid.flood(frozen - grid.goals, frozen))));
    }
    tables.set_frozen(&mut bound, frozen);
    if bound.move_to(grid, grid.boxes, grid.player).is_none() {
        return Some(Deadlock::Trapped);
    }
    let finder =
        CorralFinder { grid, boxes: grid.boxes, reach: grid.reach(grid.player, grid.boxes) };
    match finder.corrals(&tables.verdicts) {
        Corrals::Dead(fence) => Some(Deadlock::Corral(squares(fence))),
        Corrals::Harmless | Corrals::Urgent(_) => None,
    }
}
