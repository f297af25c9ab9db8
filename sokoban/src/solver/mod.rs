//! The solver: its options, and which search it runs.

mod bits;
mod blame;
mod bound;
mod cache;
mod corral;
mod deadlock;
mod distances;
mod exact;
mod excess;
mod flood;
mod generator;
mod grid;
mod hint;
mod layout;
mod matching;
mod optimizer;
mod packed;
mod parked;
mod patterns;
mod portfolio;
mod potential;
mod pruned;
mod review;
mod search_direction;
mod sides;
mod tables;
mod tunnels;
mod unpacked;
mod verdict;

use std::sync::{Mutex, PoisonError};

use statewise_core::{Budget, Limits, Metric, Outcome, Portfolio, Proof, Stats, Stop};
use statewise_support::setters;

use self::bits::with_width;
pub use self::deadlock::Deadlock;
pub use self::generator::{Difficulty, Generated, Generator};
pub use self::hint::{Hint, WayOn};
use self::layout::Layout;
pub use self::optimizer::Optimizer;
pub use self::pruned::Pruned;
pub use self::review::Review;
use crate::{Position, Push, Puzzle, Solution, verify};

/// What a solution should have the fewest of. The other count breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// Steps that move a box.
    #[default]
    Pushes,
    /// All steps, pushes included.
    Moves,
}

impl Objective {
    /// What an outcome calls it.
    pub fn metric(self) -> Metric {
        match self {
            Self::Pushes => Metric("pushes"),
            Self::Moves => Metric::MOVES,
        }
    }

    fn length(self, solution: &Solution) -> usize {
        self.lengths(solution).0
    }

    /// Its own count, and the other.
    fn lengths(self, solution: &Solution) -> (usize, usize) {
        match self {
            Self::Pushes => (solution.pushes(), solution.moves()),
            Self::Moves => (solution.moves(), solution.pushes()),
        }
    }
}

/// The search that a [`Solver`] runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Any solution, soon: several feature-space searches, forwards and backwards, which take
    /// turns and share what they find.
    #[default]
    Portfolio,
    /// Any solution, by one forward feature-space search that follows a packing plan.
    Fess,
    /// A shortest solution by the [`Objective`]: A*, with a matching of boxes to goals as its bound. On a larger
    /// level, the optimiser and searches of groups of boxes close the gap from both sides.
    AStar,
    /// Breadth-first search over pushes. It proves nothing about moves.
    Bfs,
    /// Pushes from the start and pulls from the goals, on one thread. It proves nothing about moves.
    Bidirectional,
}

/// Finds a solution: any one by default, and one with the fewest pushes or moves by
/// [`Algorithm::AStar`].
///
/// ```
/// use std::time::Duration;
/// use statewise_sokoban::{Algorithm, Puzzle, Limits, Objective, Solver};
///
/// let puzzle: Puzzle = "######\n#@ $.#\n######".parse()?;
/// let solver = Solver::new()
///     .algorithm(Algorithm::AStar)
///     .objective(Objective::Moves)
///     .limits(Limits::new().time(Duration::from_secs(10)));
/// assert_eq!(solver.solve(&puzzle).solution.unwrap().to_string(), "rR");
/// # Ok::<(), statewise_sokoban::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    objective: Objective,
    algorithm: Algorithm,
    limits: Limits,
    optimize: bool,
    shorten: bool,
    break_ties: bool,
    seed: u64,
    threads: Option<usize>,
}

/// An outcome, and what else a [`Solver`] has found out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The solution, and what is proved about the [`Objective`].
    pub outcome: Outcome<Solution>,
    /// Whether the solution is optimal, and no other optimal one is shorter in the other count.
    pub is_tie_break_optimal: bool,
    /// How many positions each kind of deadlock ruled out.
    pub pruned: Pruned,
}

impl Default for Solver {
    fn default() -> Self {
        let (objective, algorithm, limits, optimize, seed, threads) = Default::default();
        Self {
            objective,
            algorithm,
            limits,
            optimize,
            shorten: true,
            break_ties: true,
            seed,
            threads,
        }
    }
}

impl Solver {
    /// The portfolio, on one thread, with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Sets what A* and the optimiser minimise, which is also the unit of the lower bound.
        objective: Objective,
        /// Sets the search.
        algorithm: Algorithm,
        /// Sets the limits of each solve. They cover the analysis of the level too.
        limits: Limits,
        /// Has an [`Optimizer`] spend what is left of the limits on a solution that is not proved
        /// optimal.
        optimize: bool,
        /// Has the portfolio spend a little more time on shortening its solution, as it does by default.
        shorten: bool,
        /// Has A* go on to lower the other count of an optimal solution, as it does by default.
        break_ties: bool,
        /// Seeds whatever is drawn at random.
        seed: u64,
    }

    /// Searches on `threads` threads, or on all cores if that is 0. An easy level starts none.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(statewise_core::thread_count(threads)), ..self }
    }

    /// Solves `puzzle`.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome<Solution> {
        self.report(puzzle).outcome
    }

    /// Solves on from `position`. The solution holds only the moves that are left.
    pub fn solve_from(&self, position: &Position) -> Outcome<Solution> {
        self.solve(&position.to_puzzle())
    }

    /// Solves `puzzle`, and says more than the outcome does.
    pub fn report(&self, puzzle: &Puzzle) -> Report {
        let (mut budget, pruned) = (Budget::start(&self.limits), Mutex::default());
        let puzzle = &*parked::as_walls(puzzle);
        let stopped =
            |stop| (Outcome::stopped(stop, self.objective.metric(), Stats::default()), false);
        let (found, is_tie_break_optimal) =
            self.search(puzzle, &mut budget, &pruned).unwrap_or_else(stopped);
        // Every push is a move, so a bound on pushes is one on moves too.
        let length = found.solution.as_ref().map(|solution| self.objective.length(solution));
        let proof = found.lower_bound.map_or(found.proof, |bound| Proof::between(bound, length));
        let mut outcome = Outcome::new(
            found.stop,
            found.solution,
            proof,
            self.objective.metric(),
            budget.stats(),
        );
        if self.optimize
            && !outcome.is_optimal()
            && let Some(solution) = outcome.solution.take()
        {
            outcome = self.improve(puzzle, solution, outcome.lower_bound, &mut budget);
        } else if self.shorten
            && matches!(self.algorithm, Algorithm::Portfolio | Algorithm::Fess)
            && !outcome.is_optimal()
        {
            outcome = self.improve_briefly(puzzle, outcome, &mut budget);
        }
        let pruned = pruned.into_inner().unwrap_or_else(PoisonError::into_inner);
        Report { outcome, is_tie_break_optimal, pruned }
    }

    fn thread_count(&self) -> usize {
        self.threads.unwrap_or(1)
    }

    /// A portfolio that looks for the shortest solution.
    fn minimising<'a>(&self) -> Portfolio<'a, Solution> {
        let objective = self.objective;
        Portfolio::minimising(objective.metric(), move |solution| objective.length(solution))
            .threads(self.thread_count())
    }

    /// The outcome, and whether its tie-break is proved.
    fn search(
        &self,
        puzzle: &Puzzle,
        budget: &mut Budget,
        pruned: &Mutex<Pruned>,
    ) -> Result<(Outcome<Solution>, bool), Stop> {
        let found = with_width!(Layout::new(puzzle).words(), W => match self.algorithm {
            _ if deadlock::walled_off(puzzle).is_some() => unsolvable(),
            Algorithm::AStar => return self.search_optimally::<W>(puzzle, budget, pruned),
            Algorithm::Portfolio | Algorithm::Fess => self.search_any::<W>(puzzle, budget, pruned)?,
            Algorithm::Bfs | Algorithm::Bidirectional => self.search_blindly::<W>(puzzle, budget, pruned)?,
        });
        Ok((found.map(|pushes| walk_between(puzzle, &pushes)), false))
    }
}

/// What a search found, in pushes, or the limit that kept it from starting.
type Found = Result<Outcome<Vec<Push>>, Stop>;

fn unsolvable() -> Outcome<Vec<Push>> {
    Outcome::new(None, None, Proof::Unsolvable, Objective::Pushes.metric(), Stats::default())
}

/// Plays `pushes` by the plain rules, with the shortest walks between them.
fn walk_between(puzzle: &Puzzle, pushes: &[Push]) -> Solution {
    let mut position = Position::new(puzzle);
    let played = pushes.iter().try_for_each(|&push| position.push(push));
    played
        .and_then(|()| verify(puzzle, &position.history()))
        .expect("the solver's pushes solve the level")
}
