//! Solutions, and how they are rebuilt from the states that a driver kept.

use std::borrow::Borrow;

use crate::cost::{Arithmetic, Cost};
use crate::outcome::{Outcome, Stats, Status, Stop};
use crate::problem::{Successor, each_successor};

/// A way from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Path<S, M, C> {
    /// Every state on the way, the start and the last included.
    pub states: Vec<S>,
    /// The moves between them: one fewer than the states.
    pub moves: Vec<M>,
    /// The sum of the moves' costs.
    pub cost: C,
}

/// The [`Path`] of a problem.
pub type PathOf<P> = Path<<P as Successor>::State, <P as Successor>::Move, <P as Successor>::Cost>;

impl<S, M, C: Cost> Path<S, M, C> {
    pub(crate) fn new(start: S, moves: usize) -> Self {
        let mut states = Vec::with_capacity(moves + 1);
        states.push(start);
        Self { states, moves: Vec::with_capacity(moves), cost: C::ZERO }
    }

    /// The state that the path ends in.
    pub(crate) fn end(&self) -> &S {
        &self.states[self.moves.len()]
    }

    pub(crate) fn push(&mut self, step: M, state: S, cost: C) -> Result<(), Stop> {
        if !cost.is_valid() {
            return Err(Stop::InvalidCost);
        }
        self.cost = self.cost.plus(cost).ok_or(Stop::CostOverflow)?;
        self.moves.push(step);
        self.states.push(state);
        Ok(())
    }
}

/// The real path from one of `starts` whose states have the canonical forms `keys`.
///
/// Symmetry would invalidate stored moves, so each step is found again among the successors.
pub(crate) fn replay<P: Successor>(
    problem: &P,
    starts: &[P::State],
    mut keys: impl ExactSizeIterator<Item = impl Borrow<P::State>>,
) -> Result<PathOf<P>, Stop> {
    let stands_for = |state: &P::State, key: &P::State| problem.canonical(state.clone()) == *key;
    let first = keys.next().expect("a path has a start");
    let start = starts.iter().find(|start| stands_for(start, first.borrow()));
    let mut path = Path::new(start.expect("`canonical` must be deterministic").clone(), keys.len());
    for key in keys {
        let mut cheapest: Option<(P::Move, P::State, P::Cost)> = None;
        each_successor(problem, path.end(), |step, next, cost| {
            let cheaper = cheapest.as_ref().is_none_or(|best| cost < best.2 || !cost.is_valid());
            if cheaper && stands_for(&next, key.borrow()) {
                cheapest = Some((step, next, cost));
            }
        });
        let (step, next, cost) = cheapest.expect(concat!(
            "a step of the path is not among its state's successors: `successors` must be ",
            "deterministic, and agree with `expand`, `canonical` and `predecessors`",
        ));
        path.push(step, next, cost)?;
    }
    Ok(path)
}

/// The outcome of a run that ended with `status`, unless the costs on its path were unusable.
pub(crate) fn conclude<S, C>(
    status: Status,
    path: Option<Result<S, Stop>>,
    lower_bound: Option<C>,
    work: Stats,
) -> Outcome<S, C> {
    let (status, path) = match path.transpose() {
        Ok(path) => (status, path),
        Err(stop) => (Status::Stopped(stop), None),
    };
    let is_meaningful = !matches!(status, Status::Unsolvable | Status::Stopped(Stop::InvalidCost));
    Outcome::new(status, path, lower_bound.filter(|_| is_meaningful), work)
}
