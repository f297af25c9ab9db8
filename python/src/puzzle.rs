//! A puzzle of any game.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use statewise_puzzles::{Entry, Game};

use crate::errors::{bad_puzzle, bad_solution};
use crate::options::{Options, named};
use crate::picture::Picture;
use crate::resources::Allowance;

#[pyclass(frozen, module = "statewise._native")]
pub struct Puzzle(pub Arc<dyn statewise_puzzles::Puzzle>);

impl Puzzle {
    /// In its game's own type.
    pub fn own<P: statewise_puzzles::Puzzle>(&self) -> PyResult<&P> {
        self.0.downcast_ref().ok_or_else(|| PyTypeError::new_err("the puzzle is of another game"))
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(game: &str, text: &str) -> PyResult<Self> {
        Ok(Self(named::<Game>(game)?.parse(text).map_err(bad_puzzle)?.into()))
    }

    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn content(&self) -> String {
        self.0.content()
    }

    fn solve(&self, py: Python<'_>, options: &Options, allowance: Allowance) -> PyResult<String> {
        let answer = allowance.spend(py, |resources| self.0.solve(&options.0, resources))?;
        to_json(&answer.map_err(bad_puzzle)?)
    }

    fn verify(&self, solution: &str, options: &Options) -> PyResult<String> {
        to_json(&self.0.verify(solution, &options.0).map_err(bad_solution)?)
    }

    fn picture(&self, solution: Option<&str>, options: &Options) -> PyResult<Picture> {
        self.0.picture(solution, &options.0).map(Picture).map_err(bad_solution)
    }
}

/// Each puzzle of a file, or the exception that says what is wrong with it.
#[pyfunction]
pub fn read<'py>(py: Python<'py>, game: &str, bytes: &[u8]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (game, options) = (named::<Game>(game)?, statewise_puzzles::Options::default());
    let convert = |Entry { index, puzzle, .. }| match puzzle {
        Ok(puzzle) => Puzzle(puzzle.into()).into_bound_py_any(py),
        Err(mut error) => {
            error.message = format!("puzzle {index}: {error}");
            bad_puzzle(error).into_bound_py_any(py)
        }
    };
    py.detach(|| game.read(bytes, &options)).map_err(bad_puzzle)?.into_iter().map(convert).collect()
}

pub fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|cause| PyValueError::new_err(cause.to_string()))
}
