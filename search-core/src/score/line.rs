//! What a search for a high score returns.

use super::problem::Scored;
use crate::budget::Budget;
use crate::outcome::{Outcome, Stats, Status, Stop};

/// Moves from the start, and the score that they reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Line<M, S> {
    /// One move or more.
    pub moves: Vec<M>,
    /// The score of the last of them.
    pub score: S,
    /// Whether the last was offered as [finishing](crate::Candidate::finishing).
    pub is_final: bool,
}

/// The [`Line`] of a problem.
pub type LineOf<P> = Line<<P as Scored>::Move, <P as Scored>::Score>;

/// Adds a run's work to `total` and gives its outcome. `end` is `Ok` if nothing was left to do.
///
/// Keys may collide, so no line is ever called optimal.
pub(super) fn conclude<M, S>(
    end: Result<(), Stop>,
    best: Option<Line<M, S>>,
    depth: usize,
    total: &mut Stats,
    budget: &Budget<'_>,
) -> Outcome<Line<M, S>> {
    let is_whole = best.as_ref().is_some_and(|line| line.is_final || line.moves.len() == depth);
    let status = match end {
        Ok(()) if is_whole => Status::Solved,
        Ok(()) => Status::Stopped(Stop::Exhausted),
        Err(stop) => Status::Stopped(stop),
    };
    total.add(&budget.stats(), 0);
    Outcome::new(status, best, None, *total)
}
