//! The solver and its options.

mod arrivals;
mod bound;
mod cell_set;
mod history;
mod search;
mod slides;
mod space;
mod state_space;
mod survey;

use statewise_core::{Limits, Outcome, Stop};
use statewise_support::setters;

use self::search::{Search, Slot, Task};
pub use self::state_space::{Census, Explorer, Table};
pub use self::survey::{Optima, Preference, Survey};
use crate::{Error, Puzzle, Rules, Solution, verify};

/// A search this long takes about as much time as building the stronger bound.
const NODES_ON_ROOK_BOUND: u64 = 8000;

/// The search that a [`Solver`] runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// A*: optimal, and the fastest.
    #[default]
    AStar,
    /// Breadth-first search: optimal, with no use of a bound.
    Bfs,
    /// IDA* on one thread: optimal, and slower than A*, but it makes do with the memory it gets.
    IdaStar,
    /// Ever wider beam searches on one thread: a solution, often not the shortest.
    Beam,
}

/// Finds the shortest solution of a puzzle.
///
/// ```
/// use std::time::Duration;
/// use statewise_ricochet::{Limits, Puzzle, Rules, Solver};
///
/// let puzzle: Puzzle = "0361+52+2A21631CAF+D6".parse()?;
/// let solver = Solver::new()
///     .rules(Rules::new().must_ricochet(true))
///     .limits(Limits::new().time(Duration::from_secs(60)).memory(256 << 20));
/// assert_eq!(solver.solve(&puzzle).solution.unwrap().len(), 13);
/// # Ok::<(), statewise_ricochet::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    rules: Rules,
    algorithm: Algorithm,
    limits: Limits,
    #[cfg(feature = "threads")]
    threads: Option<usize>,
    stopped: Slot,
}

impl Solver {
    /// A* under the plain rules, on one thread, with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Sets the optional rules.
        rules: Rules,
        /// Sets the search.
        algorithm: Algorithm,
        /// Sets the limits of each call of [`solve`](Self::solve).
        limits: Limits,
        /// Searches on `threads` threads, or on all cores if that is 0. An easy puzzle starts none.
        #[cfg(feature = "threads")]
        threads: usize,
    }

    /// Solves `puzzle`. Lengths and the lower bound count moves.
    ///
    /// If the time limit, the node limit or cancelling stops it, the solver keeps the search, and the next call
    /// resumes it, with the statistics of both. That takes the same puzzle, and no change of options but for the
    /// limits. Any other call drops the search. A clone of the solver has none.
    ///
    /// # Panics
    /// If [`verify`] refuses the solution, which would be a bug in this crate.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome<Solution> {
        self.search(puzzle, &Solution::default(), puzzle.clone())
    }

    /// Solves on from the position after `moves`, which the optional rules remember. The solution and the lower bound
    /// count only the moves that are left.
    ///
    /// ```
    /// use statewise_ricochet::Solver;
    ///
    /// let rest = Solver::new().solve_from(&"8213+4F+A3A2667A+85".parse()?, &"G-left G-up".parse()?)?;
    /// assert_eq!(rest.solution.unwrap().to_string(), "R-left R-up R-right");
    /// # Ok::<(), statewise_ricochet::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first of the `moves` that is illegal.
    pub fn solve_from(
        &self,
        puzzle: &Puzzle,
        moves: &Solution,
    ) -> Result<Outcome<Solution>, Error> {
        Ok(self.search(puzzle, moves, puzzle.after(moves, self.rules)?))
    }

    fn search(&self, puzzle: &Puzzle, opening: &Solution, reached: Puzzle) -> Outcome<Solution> {
        let task = Task {
            puzzle: reached,
            opening: opening.clone(),
            rules: self.rules,
            algorithm: self.algorithm,
            #[cfg(feature = "threads")]
            threads: self.threads.unwrap_or(1),
        };
        let stopped = self.stopped.replace(None).filter(|search| search.task == task);
        let mut search = stopped.unwrap_or_else(|| Search::new(task));
        let outcome = search.run(&self.limits);
        if matches!(outcome.stop, Some(Stop::Time | Stop::Nodes | Stop::Cancelled)) {
            self.stopped.replace(Some(search));
        }
        if let Some(solution) = &outcome.solution {
            let whole = [opening.steps(), solution.steps()].concat().into();
            assert_eq!(verify(puzzle, &whole, self.rules), Ok(()), "the solver found {solution}");
        }
        outcome
    }
}
