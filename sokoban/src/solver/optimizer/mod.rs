//! The optimiser: a search of large neighbourhoods of a solution.
//!
//! Again and again it draws a [`Task`](task::Task), in which a few boxes are planned anew within a
//! window of the solution while the others are pushed as before, and gives that to A*.

mod distances;
mod incumbent;
mod local_search;
mod repeats;
mod replan;
mod route;
mod sampler;
mod task;
mod task_moves;

use std::sync::Mutex;

use statewise_core::{Budget, Limits, Metric, Outcome, Portfolio, Proof, Stop};

use self::incumbent::Incumbent;
use self::local_search::LocalSearch;
use self::replan::AnyGrid;
use self::route::Route;
use self::sampler::Detours;
use super::bits::with_width;
use super::grid::Grid;
use super::layout::Layout;
use super::potential::ReducedCosts;
use super::tables::Tables;
use super::{Objective, Solver, parked};
use crate::{Error, Puzzle, Solution, verify};

/// With more cells times boxes, the lower bound would take time that is better spent on shortening.
const MAX_BOUND_TABLE: usize = 1 << 22;
/// A worker holds the route that it began with, which may be out of date, and the one that it makes.
const ROUTES_PER_WORKER: usize = 2;
/// No more workers start than can each have this much memory for their searches.
const MIN_WORKER_BYTES: usize = 8 << 20;
/// A brief optimisation gets the pushes times those beyond the bound, divided by this, but only so many nodes for each
/// of the search, which are six times as dear. Fewer than the least would not repay the preparation.
const BRIEF_DIVISOR: u64 = 3;
const MAX_BRIEF_NODES_PER_NODE: u64 = 12;
const MIN_BRIEF_NODES: u64 = 500;

/// Shortens a solution. The result is never longer than what it was given.
///
/// It stops at a limit, when the solution is proved optimal, or when it has long found nothing.
///
/// ```
/// use statewise_sokoban::{Puzzle, Optimizer};
///
/// let puzzle: Puzzle = "7#|#5-#|#@$.--#|7#".parse()?;
/// let outcome = Optimizer::new().optimize(&puzzle, &"RRurrdL".parse()?)?;
/// assert!(outcome.is_optimal());
/// assert_eq!(outcome.solution.unwrap().to_string(), "R");
/// # Ok::<(), statewise_sokoban::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Optimizer(Solver);

impl Optimizer {
    /// For fewer pushes, on one thread, with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what is shortened, which is also the unit of the lower bound. The other count breaks
    /// ties.
    pub fn objective(self, objective: Objective) -> Self {
        Self(self.0.objective(objective))
    }

    /// Sets the limits of each run. They cover the analysis of the level too.
    pub fn limits(self, limits: Limits) -> Self {
        Self(self.0.limits(limits))
    }

    /// Seeds the choice of what to try.
    pub fn seed(self, seed: u64) -> Self {
        Self(self.0.seed(seed))
    }

    /// Works on `threads` threads, or on all cores if that is 0.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> Self {
        Self(self.0.threads(threads))
    }

    /// Shortens `solution`. The outcome always holds a solution: if a limit stopped the work, the
    /// best so far.
    ///
    /// # Errors
    /// As [`verify`], if `solution` does not solve `puzzle`.
    pub fn optimize(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
    ) -> Result<Outcome<Solution>, Error> {
        let mut budget = Budget::start(&self.0.limits);
        Ok(self.0.improve(&parked::as_walls(puzzle), verify(puzzle, solution)?, None, &mut budget))
    }
}

impl Solver {
    /// Shortens a verified solution within `budget`, given a lower bound if one is `proved`.
    pub(super) fn improve(
        &self,
        puzzle: &Puzzle,
        mut solution: Solution,
        mut proved: Option<usize>,
        budget: &mut Budget,
    ) -> Outcome<Solution> {
        let ending = self.shorten_in_place(puzzle, &mut solution, &mut proved, budget);
        let proof = proved.map_or(Proof::Nothing, |bound| {
            Proof::between(bound, Some(self.objective.length(&solution)))
        });
        Outcome::new(ending.err(), Some(solution), proof, self.objective.metric(), budget.stats())
    }

    /// Spends a little on the solution that a search has just found. Being cut short is no news, so it gives no stop.
    pub(super) fn improve_briefly(
        &self,
        puzzle: &Puzzle,
        found: Outcome<Solution>,
        budget: &mut Budget,
    ) -> Outcome<Solution> {
        let Some((solution, bound)) = found.solution.as_ref().zip(found.lower_bound) else {
            return found;
        };
        let (pushes, searched) = (solution.pushes() as u64, found.stats.nodes);
        let for_size = pushes.saturating_mul(pushes.saturating_sub(bound as u64)) / BRIEF_DIVISOR;
        let nodes = for_size.min(MAX_BRIEF_NODES_PER_NODE * searched) + searched / 2;
        if nodes < MIN_BRIEF_NODES {
            return found;
        }
        let mut lease = budget.lease(nodes);
        let shorter = self.improve(puzzle, solution.clone(), Some(bound), &mut lease);
        budget.settle(lease);
        Outcome::new(None, shorter.solution, shorter.proof, shorter.metric, budget.stats())
    }

    /// Leaves the best solution and bound in place, however it ends.
    pub(super) fn shorten_in_place(
        &self,
        puzzle: &Puzzle,
        solution: &mut Solution,
        proved: &mut Option<usize>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let local_search = self.local_search(puzzle, solution, proved, budget)?;
        // Unlike the caller's own measure, this lets the workers go on to the other count.
        let portfolio =
            Portfolio::minimising(Metric::SCORE, |_| 0_usize).threads(self.thread_count());
        let stop = budget.run(&mut local_search.join(portfolio)).stop;
        let incumbent = local_search.incumbent();
        solution.clone_from(&incumbent.best().solution);
        *proved = Some(incumbent.lower_bound);
        stop.map_or(Ok(()), Err)
    }

    /// Cuts the loops out of `solution`, raises the bound that is `proved`, and prepares to shorten the rest.
    pub(super) fn local_search<'a>(
        &self,
        puzzle: &'a Puzzle,
        solution: &mut Solution,
        proved: &mut Option<usize>,
        budget: &mut Budget,
    ) -> Result<LocalSearch<'a>, Stop> {
        let layout = Layout::new(puzzle);
        budget.hold(ROUTES_PER_WORKER * Route::bytes(layout, solution))?;
        let given = Route::new(puzzle, layout, solution.clone());
        let route = repeats::remove_loops(puzzle, &given, budget)?.unwrap_or(given);
        solution.clone_from(&route.solution);

        let (grid, bound, detours) =
            with_width!(layout.words(), W => analyse::<W>(puzzle, budget))?;
        let bound = proved.unwrap_or(0).max(bound as usize);
        budget.prove(bound as f64);
        *proved = Some(bound);

        let workers = self.worker_count(Route::bytes(layout, solution), budget)?;
        let incumbent = Mutex::new(Incumbent::new(route, self.objective, bound));
        let Self { objective, seed, .. } = *self;
        Ok(LocalSearch { puzzle, grid, detours, objective, seed, workers, incumbent })
    }

    /// How many workers the memory allows. Has `budget` hold their routes, and the shared ones.
    fn worker_count(&self, route_bytes: usize, budget: &mut Budget) -> Result<usize, Stop> {
        let bytes = ROUTES_PER_WORKER * route_bytes;
        budget.hold(bytes)?;
        let workers =
            (budget.memory_left() / (bytes + MIN_WORKER_BYTES)).clamp(1, self.thread_count());
        budget.hold((workers + 1) * bytes).map(|()| workers)
    }
}

/// The level's grid, a lower bound on its pushes, and its detours. If the solver's tables are too large, the
/// grid does without dead squares and the bound is the boxes that are off the goals.
fn analyse<const W: usize>(
    puzzle: &Puzzle,
    budget: &mut Budget,
) -> Result<(Box<dyn AnyGrid>, u32, Detours), Stop> {
    let mut grid = Grid::<W>::new(puzzle);
    let (mut bound, mut reduced) = ((grid.boxes - grid.goals).len(), None);
    if grid.layout.cell_count() * grid.boxes.len() as usize <= MAX_BOUND_TABLE {
        let limits = budget.slice(u64::MAX);
        let mut own = Budget::start(&limits);
        if let Ok(tables) = Tables::<W>::new(puzzle, &mut own) {
            let mut matching = tables.bound();
            tables.set_frozen(&mut matching, tables.grid.frozen(grid.boxes));
            matching.prepare(&grid, &mut own)?;
            bound = matching.move_to(&grid, grid.boxes, grid.player).unwrap_or(bound);
            reduced = ReducedCosts::new(&grid, tables.distances());
            grid = tables.grid;
        }
        budget.charge(&own.stats());
    }
    let detours = Detours::new(grid.layout, reduced);
    Ok((Box::new(grid), bound, detours))
}
