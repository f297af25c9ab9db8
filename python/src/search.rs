//! The core's searches over Python's callables.

use std::cell::Cell;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyOverflowError, PyRuntimeError};
use pyo3::prelude::*;
use statewise_core::{AStar, Beam, Bfs, Outcome, PathOf, Status, Stop};
use statewise_puzzles::Reason;

use crate::callables::{Callables, Failure};
use crate::number::{MAX_EXACT, Number};
use crate::resources::Limits;

/// The start, the successors, the heuristic, the goal test, the bytes of a state, and the limits.
#[derive(FromPyObject)]
pub struct Problem<'py>(
    Bound<'py, PyAny>,
    Bound<'py, PyAny>,
    Option<Bound<'py, PyAny>>,
    Bound<'py, PyAny>,
    usize,
    Limits,
);

/// The fields of a `statewise.Outcome`.
#[derive(IntoPyObject)]
pub struct Found<'py> {
    status: &'static str,
    path: Option<Vec<Bound<'py, PyAny>>>,
    cost: Option<Bound<'py, PyAny>>,
    optimal: bool,
    lower_bound: Option<Bound<'py, PyAny>>,
    reason: Option<String>,
    nodes: u64,
    seconds: f64,
}

#[pyfunction]
pub fn bfs(problem: Problem<'_>) -> PyResult<Found<'_>> {
    problem.search(Search::Bfs)
}

#[pyfunction]
pub fn astar(problem: Problem<'_>) -> PyResult<Found<'_>> {
    problem.search(Search::AStar)
}

#[pyfunction]
pub fn beam(problem: Problem<'_>, width: usize, is_admissible: bool) -> PyResult<Found<'_>> {
    problem.search(Search::Beam { width, is_admissible })
}

#[derive(Clone, Copy, PartialEq)]
enum Search {
    Bfs,
    AStar,
    Beam { width: usize, is_admissible: bool },
}

impl<'py> Problem<'py> {
    fn search(self, search: Search) -> PyResult<Found<'py>> {
        let Self(start, successors, heuristic, is_goal, state_bytes, limits) = self;
        let (py, failure, has_floats) = (start.py(), &Failure::default(), Cell::new(false));
        let is_weighted = search != Search::Bfs;
        let problem = &Callables {
            successors,
            heuristic,
            is_goal,
            is_weighted,
            state_bytes,
            has_floats,
            failure,
            steps: Cell::default(),
        };
        let (start, limits) = (problem.state(start)?, &limits.share(1).cancel(&failure.cancel));
        let outcome = match search {
            Search::Bfs => {
                let outcome = Bfs::new(problem, start).run(limits);
                let metric = outcome.metric;
                #[expect(clippy::cast_precision_loss, reason = "no path is that long")]
                outcome.measured_in(metric, |moves| Number(moves as f64))
            }
            Search::AStar => AStar::new(problem, start).run(limits),
            Search::Beam { width, is_admissible } => {
                let beam = Beam::new(problem, start, width).widening();
                if is_admissible { beam.admissible() } else { beam }.run(limits)
            }
        };
        failure.check()?;
        Found::of(py, outcome, problem.has_floats.get())
    }
}

impl<'py> Found<'py> {
    fn of(
        py: Python<'py>,
        outcome: Outcome<PathOf<Callables<'_, 'py>>, Number>,
        has_floats: bool,
    ) -> PyResult<Self> {
        let reason = match outcome.stop {
            Some(Stop::CostOverflow) => {
                return Err(PyOverflowError::new_err("the costs add up to infinity"));
            }
            Some(Stop::SuccessorsChanged) => {
                return Err(PyRuntimeError::new_err(
                    "a state's successors changed during the search",
                ));
            }
            stop => stop.map(|stop| Reason::from(stop).to_string()),
        };
        #[expect(
            clippy::cast_possible_truncation,
            reason = "a bound on whole numbers may be rounded down"
        )]
        let number = |Number(value)| match value {
            _ if has_floats => value.into_bound_py_any(py),
            ..MAX_EXACT => (value as i64).into_bound_py_any(py),
            _ => Err(PyOverflowError::new_err(
                "the costs add up to 2**53 or more: give them as floats",
            )),
        };
        let status = match outcome.status {
            _ if outcome.solution.is_some() => "solved",
            Status::Unsolvable => "unsolvable",
            _ => "stopped",
        };
        Ok(Self {
            status,
            cost: outcome.solution.as_ref().map(|path| number(path.cost)).transpose()?,
            optimal: outcome.is_optimal(),
            lower_bound: outcome.lower_bound.map(number).transpose()?,
            reason,
            nodes: outcome.stats.nodes,
            seconds: outcome.stats.elapsed.as_secs_f64(),
            path: outcome
                .solution
                .map(|path| path.states.into_iter().map(|state| state.object).collect()),
        })
    }
}
