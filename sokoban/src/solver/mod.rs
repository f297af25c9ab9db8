//! The solver: its options, and which of the core's drivers it runs.

mod bits;
mod bound;
mod corral;
mod deadlock;
mod distances;
mod grid;
mod layout;
mod matching;
mod memo;
mod optimizer;
mod pruned;
mod sides;
mod space;
mod tables;

use std::sync::{Mutex, PoisonError};

use statewise_core::{
    AStar, Bfs, Bidirectional, Budget, Goal, Limits, Outcome, Path, Stats, Status, Stop,
};

use self::bits::with_width;
pub use self::deadlock::Deadlock;
use self::layout::Layout;
pub use self::optimizer::Optimizer;
pub use self::pruned::Pruned;
use self::space::{Mode, Space};
use self::tables::Tables;
use crate::{Level, Position, Push, Solution, verify};

/// What a solution should have the fewest of. The other count is left to chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// Steps that move a box.
    #[default]
    Pushes,
    /// All steps, pushes included.
    Moves,
}

/// The search that a [`Solver`] runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// A*, with a matching of boxes to goals as its bound.
    #[default]
    AStar,
    /// Breadth-first search over pushes. It proves nothing about moves.
    Bfs,
    /// Pushes from the start and pulls from the goals, on one thread. It proves nothing about moves.
    Bidirectional,
}

/// Finds a solution with the fewest pushes or moves.
///
/// ```
/// use std::time::Duration;
/// use statewise_sokoban::{Level, Limits, Objective, Solver};
///
/// let level: Level = "######\n#@ $.#\n######".parse()?;
/// let solver = Solver::new()
///     .objective(Objective::Moves)
///     .limits(Limits::new().time(Duration::from_secs(10)));
/// assert_eq!(solver.solve(&level).solution.unwrap().to_string(), "rR");
/// # Ok::<(), statewise_sokoban::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    objective: Objective,
    algorithm: Algorithm,
    limits: Limits,
    optimize: bool,
    seed: u64,
    #[cfg(feature = "threads")]
    threads: usize,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A* for the fewest pushes, on one thread, with no limits.
    pub fn new() -> Self {
        Self {
            objective: Objective::default(),
            algorithm: Algorithm::default(),
            limits: Limits::new(),
            optimize: false,
            seed: 0,
            #[cfg(feature = "threads")]
            threads: 1,
        }
    }

    /// Sets what is minimised, which is also the unit of the lower bound.
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Sets the search.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets the limits of each solve. They cover the analysis of the level too.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Has an [`Optimizer`] spend what is left of the limits on a solution that is not proved
    /// optimal.
    pub fn optimize(self, optimize: bool) -> Self {
        Self { optimize, ..self }
    }

    /// Seeds whatever is drawn at random.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Searches on `threads` threads, or on all cores if that is 0. An easy level starts none.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Solves `level`.
    pub fn solve(&self, level: &Level) -> Outcome<Solution> {
        self.solve_counting(level).0
    }

    /// Solves on from `position`. The solution holds only the moves that are left.
    pub fn solve_from(&self, position: &Position) -> Outcome<Solution> {
        self.solve(&position.to_level())
    }

    /// Solves `level`, and says how many positions each kind of deadlock ruled out.
    pub fn solve_counting(&self, level: &Level) -> (Outcome<Solution>, Pruned) {
        let (mut budget, pruned, layout) =
            (Budget::start(&self.limits), Mutex::default(), Layout::new(level));
        let searched = match deadlock::walled_off(level) {
            Some(_) => Ok(unsolvable()),
            None => {
                with_width!(layout.words(), W => self.search::<W>(level, layout, &mut budget, &pruned))
            }
        };
        let found = searched.unwrap_or_else(|stop| {
            Outcome::new(Status::Stopped(stop), None, None, Stats::default())
        });
        budget.charge(&found.stats);
        let mut outcome = found.map(|pushes| walk_between(level, &pushes));
        outcome.stats = budget.stats();
        if outcome.is_optimal()
            && self.objective == Objective::Moves
            && self.algorithm != Algorithm::AStar
        {
            outcome.status = Status::Solved;
        }
        if self.optimize
            && !outcome.is_optimal()
            && let Some(solution) = outcome.solution.take()
        {
            outcome = self.optimizer().improve(level, solution, outcome.lower_bound, &mut budget);
        }
        (outcome, pruned.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    fn optimizer(&self) -> Optimizer {
        let optimizer = Optimizer::new().objective(self.objective).seed(self.seed);
        #[cfg(feature = "threads")]
        let optimizer = optimizer.threads(self.threads);
        optimizer
    }

    fn search<const W: usize>(
        &self,
        level: &Level,
        layout: Layout,
        budget: &mut Budget<'_>,
        pruned: &Mutex<Pruned>,
    ) -> Result<Outcome<Vec<Push>>, Stop> {
        let tables = Tables::<W>::new(level, layout, budget)?;
        let mut bound = tables.bound();
        bound.prepare(tables.grid.boxes, tables.grid.player, || budget.check())?;
        let mode = match (self.algorithm, self.objective) {
            (Algorithm::Bidirectional, _) => Mode::BothWays,
            (Algorithm::AStar, Objective::Moves) => Mode::Moves,
            _ => Mode::Pushes,
        };
        let space = Space::new(&tables, mode, bound, pruned);
        let start = space.start();
        let Some(estimate) = space.estimate(&start) else { return Ok(unsolvable()) };
        budget.prove(estimate.into());
        let limits = budget.slice(u64::MAX);
        Ok(match self.algorithm {
            Algorithm::AStar => {
                let search = AStar::new(space, start);
                #[cfg(feature = "threads")]
                let search = search.threads(self.threads);
                { search }.run(&limits).map(|path| path.moves)
            }
            Algorithm::Bfs => {
                let search = Bfs::new(space, start);
                #[cfg(feature = "threads")]
                let search = search.threads(self.threads);
                in_pushes({ search }.run(&limits), estimate)
            }
            Algorithm::Bidirectional => {
                let ends = space.ends();
                in_pushes(Bidirectional::new(space, start, ends).run(&limits), estimate)
            }
        })
    }
}

fn unsolvable() -> Outcome<Vec<Push>> {
    Outcome::new(Status::Unsolvable, None, None, Stats::default())
}

/// The outcome of a blind search, whose bound may still be below the start's `estimate`.
fn in_pushes<S>(outcome: Outcome<Path<S, Push, u32>, usize>, estimate: u32) -> Outcome<Vec<Push>> {
    let lower_bound = outcome.lower_bound.map(|pushes| estimate.max(pushes as u32));
    Outcome::new(
        outcome.status,
        outcome.solution.map(|path| path.moves),
        lower_bound,
        outcome.stats,
    )
}

/// Plays `pushes` by the plain rules, with the shortest walks between them.
fn walk_between(level: &Level, pushes: &[Push]) -> Solution {
    let mut position = Position::new(level);
    let played = pushes.iter().try_for_each(|&push| position.push(push));
    played
        .and_then(|()| verify(level, &position.history()))
        .expect("the solver's pushes solve the level")
}
