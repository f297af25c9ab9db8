//! What only a Sokoban level can do.

use std::sync::Arc;

use pyo3::prelude::*;
use statewise_sokoban::{Cell, Position};

use crate::errors::bad_solution;
use crate::puzzle::{Puzzle, to_json};
use crate::resources::Allowance;

type Square = (u16, u16);

#[pyfunction]
pub fn sokoban_step(level: &Puzzle, moves: &str) -> PyResult<Puzzle> {
    let mut position = Position::new(level.own()?);
    moves.parse().and_then(|moves| position.play(&moves)).map_err(bad_solution)?;
    Ok(Puzzle(Arc::new(position.to_puzzle())))
}

/// The player, the boxes and the goals.
#[pyfunction]
pub fn sokoban_position(level: &Puzzle) -> PyResult<(Square, Vec<Square>, Vec<Square>)> {
    let (level, square) = (level.own::<statewise_sokoban::Puzzle>()?, |it: Cell| (it.x(), it.y()));
    Ok((
        square(level.player()),
        level.boxes().map(square).collect(),
        level.goals().map(square).collect(),
    ))
}

#[pyfunction]
pub fn sokoban_deadlock(py: Python<'_>, level: &Puzzle) -> PyResult<Option<String>> {
    let position = Position::new(level.own()?);
    Ok(py.detach(|| position.deadlock()).map(|deadlock| deadlock.to_string()))
}

#[pyfunction]
pub fn sokoban_hint(
    py: Python<'_>,
    level: &Puzzle,
    moves: &str,
    allowance: Allowance,
) -> PyResult<String> {
    let level = level.own()?;
    let hint = allowance.spend(py, |resources| statewise_puzzles::hint(level, moves, resources))?;
    to_json(&hint.map_err(bad_solution)?)
}
