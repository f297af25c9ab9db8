//! The options of all games.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use statewise_puzzles::Named;

/// A run's stack may take ten bytes for each step.
const MAX_STEP_LIMIT: i64 = 10_000_000;

#[pyclass(frozen, module = "statewise._native")]
pub struct Options(pub statewise_puzzles::Options);

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (
        *, optimal=None, tie_break=true, shorten=true, must_ricochet=false, no_rebound=false, shortest=false,
        max_steps=1000
    ))]
    #[expect(clippy::fn_params_excessive_bools, reason = "they are keywords")]
    fn new(
        optimal: Option<&str>,
        tie_break: bool,
        shorten: bool,
        must_ricochet: bool,
        no_rebound: bool,
        shortest: bool,
        max_steps: i64,
    ) -> PyResult<Self> {
        let steps =
            u32::try_from(max_steps).ok().filter(|_| (1..=MAX_STEP_LIMIT).contains(&max_steps));
        let steps = steps.ok_or_else(|| {
            PyValueError::new_err(format!(
                "max_steps is from 1 to {MAX_STEP_LIMIT}, not {max_steps}"
            ))
        })?;
        let mut options = statewise_puzzles::Options::default();
        let statewise_puzzles::Options { ricochet, robozzle, sokoban, .. } = &mut options;
        ricochet.rules = ricochet.rules.must_ricochet(must_ricochet).no_rebound(no_rebound);
        (robozzle.rules, robozzle.shortest) = (robozzle.rules.max_steps(steps), shortest);
        sokoban.optimal = optimal.map(named).transpose()?;
        (sokoban.no_tie_break, sokoban.no_shorten) = (!tie_break, !shorten);
        Ok(Self(options))
    }
}

pub fn named<T: Named>(name: &str) -> PyResult<T> {
    T::named(name).ok_or_else(|| {
        let names: Vec<_> = T::ALL.iter().map(|row| row.1).collect();
        PyValueError::new_err(format!("{name:?} is not one of {names:?}"))
    })
}
