//! What only a Ricochet Robots puzzle can do.

use std::sync::Arc;

use pyo3::prelude::*;
use statewise_puzzles::next_move;
use statewise_ricochet::{Cell, Rules, Target};
use statewise_support::text::Named;

use crate::errors::bad_solution;
use crate::options::Options;
use crate::puzzle::{Puzzle, to_json};
use crate::resources::Allowance;

type Square = (u8, u8);
type Robot = (&'static str, Square);

#[pyfunction]
pub fn ricochet_step(puzzle: &Puzzle, moves: &str) -> PyResult<Puzzle> {
    let puzzle = puzzle.own::<statewise_ricochet::Puzzle>()?;
    let reached = moves.parse().and_then(|moves| puzzle.after(&moves, Rules::new()));
    Ok(Puzzle(Arc::new(reached.map_err(bad_solution)?)))
}

/// The robots, the target's cell and its colour.
#[pyfunction]
pub fn ricochet_position(puzzle: &Puzzle) -> PyResult<(Vec<Robot>, Square, Option<&'static str>)> {
    let (puzzle, square) =
        (puzzle.own::<statewise_ricochet::Puzzle>()?, |it: Cell| (it.x(), it.y()));
    let robots = puzzle.robots().map(|(colour, cell)| (colour.name(), square(cell)));
    let Target { cell, colour } = puzzle.target();
    Ok((robots.collect(), square(cell), colour.map(Named::name)))
}

#[pyfunction]
pub fn ricochet_hint(
    py: Python<'_>,
    puzzle: &Puzzle,
    moves: &str,
    options: &Options,
    allowance: Allowance,
) -> PyResult<String> {
    let puzzle = puzzle.own()?;
    let hint = allowance.spend(py, |resources| next_move(puzzle, moves, &options.0, resources))?;
    to_json(&hint.map_err(bad_solution)?)
}
