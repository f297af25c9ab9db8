//! The problem that Python's callables make.
//!
//! The core's traits cannot fail. So the first exception is kept, the search is cancelled, and nothing more is called.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::ptr;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyTuple};
use statewise_core::{Cancel, Goal, Successor, Visit};

use crate::number::Number;

/// Successors are unpacked so many at a time, a stage at a time, so that their cache misses overlap.
const CHUNK: usize = 32;

/// The first exception of a search.
#[derive(Default)]
pub struct Failure {
    exception: RefCell<Option<PyErr>>,
    pub cancel: Cancel,
}

impl Failure {
    #[inline]
    fn attempt<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.cancel.is_cancelled() {
            return None;
        }
        call().map_err(|exception| self.keep(exception)).ok()
    }

    #[cold]
    fn keep(&self, exception: PyErr) {
        self.exception.borrow_mut().get_or_insert(exception);
        self.cancel.cancel();
    }

    pub fn check(&self) -> PyResult<()> {
        self.exception.take().map_or(Ok(()), Err)
    }
}

/// An object that is hashed once, and compared as a `dict` compares its keys.
#[derive(Clone)]
pub struct State<'a, 'py> {
    pub object: Bound<'py, PyAny>,
    hash: isize,
    failure: &'a Failure,
}

impl Hash for State<'_, '_> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.hash);
    }
}

impl PartialEq for State<'_, '_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let is_equal = || self.failure.attempt(|| self.object.eq(&other.object)) == Some(true);
        self.hash == other.hash && (self.object.is(&other.object) || is_equal())
    }
}

impl Eq for State<'_, '_> {}

pub struct Callables<'a, 'py> {
    pub successors: Bound<'py, PyAny>,
    pub heuristic: Option<Bound<'py, PyAny>>,
    pub is_goal: Bound<'py, PyAny>,
    /// Whether successors come with their costs.
    pub is_weighted: bool,
    /// What the memory limit counts for each state.
    pub state_bytes: usize,
    /// Whether a cost has been a `float`.
    pub has_floats: Cell<bool>,
    pub failure: &'a Failure,
    /// Room for a chunk of successors and their costs.
    pub steps: Cell<Vec<(Bound<'py, PyAny>, f64)>>,
}

impl<'a, 'py> Callables<'a, 'py> {
    #[inline]
    pub fn state(&self, object: Bound<'py, PyAny>) -> PyResult<State<'a, 'py>> {
        Ok(State { hash: object.hash()?, object, failure: self.failure })
    }

    /// The successor and the cost in `item`.
    #[inline]
    fn unpack(&self, item: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, f64)> {
        if let Ok(pair) = item.cast_exact::<PyTuple>()
            && pair.len() == 2
        {
            return Ok((pair.get_item(0)?, self.cost(&*pair.get_borrowed_item(1)?)?));
        }
        let [next, cost] =
            item.extract::<[Bound<'py, PyAny>; 2]>().map_err(|_| not_a_pair(item))?;
        Ok((next, self.cost(&cost)?))
    }

    #[inline]
    fn cost(&self, cost: &Bound<'py, PyAny>) -> PyResult<f64> {
        let value = to_f64(cost)?;
        if value < 0.0 || value.is_nan() {
            return Err(PyValueError::new_err(format!("a cost is {value}, but must be 0 or more")));
        }
        if !self.has_floats.get() && !cost.is_exact_instance_of::<PyInt>() && value.is_finite() {
            self.has_floats.set(cost.is_instance_of::<PyFloat>() || value.fract() != 0.0);
        }
        Ok(value)
    }
}

/// `function(argument)`. Under the stable ABI, `call1` would make a tuple for it.
#[inline]
#[expect(unsafe_code)]
fn call<'py>(
    function: &Bound<'py, PyAny>,
    argument: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    // SAFETY: both objects are alive, a null ends the arguments, and the result is a new reference or null.
    unsafe {
        let end = ptr::null_mut::<ffi::PyObject>();
        let result = ffi::PyObject_CallFunctionObjArgs(function.as_ptr(), argument.as_ptr(), end);
        Bound::from_owned_ptr_or_err(function.py(), result)
    }
}

/// Python would make a `float` of an `int` first.
#[inline]
fn to_f64(number: &Bound<'_, PyAny>) -> PyResult<f64> {
    let whole = number.cast_exact::<PyInt>().ok().and_then(|it| it.extract::<i32>().ok());
    whole.map_or_else(|| number.extract(), |whole| Ok(whole.into()))
}

#[cold]
fn not_a_pair(item: &Bound<'_, PyAny>) -> PyErr {
    PyTypeError::new_err(format!("successors must give pairs of a state and a cost, not {item:?}"))
}

impl<'a, 'py> Successor for Callables<'a, 'py> {
    type State = State<'a, 'py>;
    type Move = ();
    type Cost = Number;
    const MOVE_AT: Option<fn(usize)> = Some(|_| ());
    const DISTINCT_MOVES: bool = false;

    #[inline]
    fn successors<B>(&self, from: &Self::State, mut visit: impl Visit<Self, B>) -> ControlFlow<B> {
        let flow = self.failure.attempt(|| {
            // A callable that is written in C runs no signal handler.
            from.object.py().check_signals()?;
            let mut items = call(&self.successors, &from.object)?.try_iter()?;
            let (mut steps, mut is_full) = (self.steps.take(), true);
            while is_full {
                for item in items.by_ref().take(CHUNK) {
                    steps.push((item?, 1.0));
                }
                is_full = steps.len() == CHUNK;
                for step in steps.iter_mut().filter(|_| self.is_weighted) {
                    *step = self.unpack(&step.0)?;
                }
                for (next, cost) in steps.drain(..).filter(|step| step.1.is_finite()) {
                    let flow = visit((), self.state(next)?, Number(cost));
                    if flow.is_break() || self.failure.cancel.is_cancelled() {
                        return Ok(flow);
                    }
                }
            }
            self.steps.set(steps);
            Ok(ControlFlow::Continue(()))
        });
        flow.unwrap_or(ControlFlow::Continue(()))
    }

    #[inline]
    fn heap_bytes(&self, _: &Self::State) -> usize {
        self.state_bytes
    }
}

impl Goal for Callables<'_, '_> {
    const ESTIMATES_LAZILY: bool = true;

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        self.failure.attempt(|| call(&self.is_goal, &state.object)?.is_truthy()) == Some(true)
    }

    #[inline]
    fn estimate(&self, state: &Self::State) -> Option<Number> {
        let Some(heuristic) = &self.heuristic else { return Some(Number(0.0)) };
        let estimate =
            self.failure.attempt(|| match to_f64(&call(heuristic, &state.object)?)? {
                value if value.is_nan() => Err(PyValueError::new_err("the heuristic gave NaN")),
                value => Ok(if value > 0.0 { value } else { 0.0 }),
            })?;
        estimate.is_finite().then_some(Number(estimate))
    }
}
