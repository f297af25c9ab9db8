//! The few boxes that make a lost position so.

use statewise_core::{Budget, Limits};

use super::bits::{Bits, with_width};
use super::deadlock::Deadlock;
use super::distances::{Distances, UNREACHABLE};
use super::grid::Grid;
use super::layout::Layout;
use super::parked;
use super::portfolio::dead_boxes;
use super::tables::Tables;
use crate::{Cell, Position, Puzzle};

impl Position {
    /// For a position that is lost, and its quick `deadlock` if it has one. It may find none.
    pub(super) fn boxes_to_blame(&self, deadlock: Option<&Deadlock>, budget: &Budget) -> Vec<Cell> {
        match deadlock {
            Some(Deadlock::Frozen(boxes) | Deadlock::Corral(boxes)) => boxes.clone(),
            Some(&(Deadlock::DeadSquare(cell) | Deadlock::WalledOff(cell))) => {
                self.boxes().filter(|&it| it == cell).collect()
            }
            _ => {
                let puzzle = parked::as_walls(self.now());
                with_width!(Layout::new(&puzzle).words(), W => search::<W>(&puzzle, budget))
                    .unwrap_or_default()
            }
        }
    }
}

fn search<const W: usize>(puzzle: &Puzzle, budget: &Budget) -> Option<Vec<Cell>> {
    let tables =
        Tables::<W>::new(puzzle, &mut Budget::start(&Limits::new().memory(budget.memory_left())))
            .ok()?;
    let (grid, mut bound) = (&tables.grid, tables.bound());
    let frozen = grid.frozen(grid.boxes);
    tables.set_frozen(&mut bound, frozen);
    let others = grid.boxes - bound.table.frozen;
    // If the frozen boxes keep all the others from a goal, they alone are to blame.
    let with_frozen = |rivals| if rivals == others { frozen } else { frozen | rivals };
    let boxes = rivals(grid, tables.distances(), grid.boxes)
        .or_else(|| rivals(grid, &bound.table.distances, others).map(with_frozen))
        .or_else(|| dead_boxes(Grid::new(puzzle), budget))?;
    Some(boxes.cells().map(|cell| grid.layout.square(cell)).collect())
}

/// The fewest of `boxes` that outnumber the goals of one of them, and can reach no others.
fn rivals<const W: usize>(
    grid: &Grid<W>,
    distances: &Distances,
    boxes: Bits<W>,
) -> Option<Bits<W>> {
    let goals_of = |cell| -> Bits<W> {
        let row = distances.row(distances.graph.sides.stance(cell, grid.player));
        row.iter().zip(&distances.goals).filter(|it| *it.0 != UNREACHABLE).map(|it| *it.1).collect()
    };
    let reached: Vec<_> = boxes.cells().map(|cell| (cell, goals_of(cell))).collect();
    let crowd = |(_, goals): &(_, Bits<W>)| {
        let within: Bits<W> =
            reached.iter().filter(|it| it.1.is_subset(goals)).map(|it| it.0).collect();
        (within.len() > goals.len()).then_some(within)
    };
    reached.iter().filter_map(crowd).min_by_key(Bits::len)
}
