//! The libraries' errors as the package's exceptions.

use pyo3::{PyErr, import_exception};
use statewise_puzzles::Error;

import_exception!(statewise.errors, PuzzleError);
import_exception!(statewise.errors, SolutionError);

pub fn bad_puzzle(error: impl Into<Error>) -> PyErr {
    let Error { message, line, column, step, .. } = error.into();
    PuzzleError::new_err((message, line, column, step))
}

pub fn bad_solution(error: impl Into<Error>) -> PyErr {
    let Error { message, line, column, step, .. } = error.into();
    SolutionError::new_err((message, line, column, step))
}
