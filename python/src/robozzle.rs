//! What only a Robozzle puzzle can do.

use pyo3::prelude::*;
use serde_json::json;
use statewise_puzzles::advise;
use statewise_robozzle::{Cell, Ending};

use crate::errors::bad_solution;
use crate::options::{Options, named};
use crate::puzzle::{Puzzle, to_json};
use crate::resources::Allowance;

/// A program at work.
#[pyclass(module = "statewise._native")]
pub struct Run(statewise_robozzle::Run);

#[pymethods]
impl Run {
    #[new]
    fn new(puzzle: &Puzzle, program: &str, options: &Options) -> PyResult<Self> {
        let (puzzle, program) = (puzzle.own()?, program.parse().map_err(bad_solution)?);
        statewise_robozzle::Run::new(puzzle, &program, options.0.robozzle.rules)
            .map(Self)
            .map_err(bad_solution)
    }

    /// Runs through the next move, turn or paint, and names it, unless the run ends first.
    fn advance(&mut self) -> Option<String> {
        self.0.find(|event| event.is_step()).map(|event| event.instruction.action.to_string())
    }

    fn state(&self) -> PyResult<String> {
        let (run, square) = (&self.0, |it: Cell| [it.x(), it.y()]);
        let stars = Cell::all().filter(|&cell| run.board().has_star(cell));
        let ending = run.ending().map(|ending| match ending {
            Ending::Solved => "solved",
            Ending::Fell => "fell",
            Ending::OutOfSteps => "out of steps",
            Ending::EndlessCalls => "endless calls",
            _ => "ended",
        });
        to_json(&json!({
            "steps": run.steps(), "robot": square(run.robot()), "heading": run.heading().to_string(),
            "colour": run.board().colour(run.robot()).map(|colour| colour.to_string()),
            "stars": stars.map(square).collect::<Vec<_>>(), "ending": ending,
        }))
    }
}

#[pyfunction]
pub fn robozzle_advice(
    py: Python<'_>,
    puzzle: &Puzzle,
    program: &str,
    help: &str,
    options: &Options,
    allowance: Allowance,
) -> PyResult<String> {
    let (puzzle, help) = (puzzle.own()?, named(help)?);
    let advice =
        allowance.spend(py, |resources| advise(puzzle, program, help, &options.0, resources))?;
    to_json(&advice.map_err(bad_solution)?)
}
