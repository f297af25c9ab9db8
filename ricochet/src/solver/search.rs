//! The search of one puzzle: which of the core's drivers runs with which bound.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use statewise_core::{
    AStar, Beam, Bfs, Budget, Driver, IdaStar, Limits, Metric, Outcome, PathOf, Portfolio, Stats,
};

use super::bound::Bound;
use super::space::Space;
use super::{Algorithm, NODES_ON_ROOK_BOUND};
use crate::{Puzzle, Rules, Solution};

/// The most that IDA* spends on its transposition cache.
const CACHE_BYTES: usize = 1 << 30;
const FIRST_BEAM_WIDTH: usize = 256;
/// A beam that has lost the way would otherwise wander through the whole space.
const FIRST_BEAM_DEPTH: usize = 32;
/// With more robots, too few of a bitmap page's positions are met.
const MAX_BITMAP_ROBOTS: usize = 4;

/// All that a search depends on.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Task {
    pub puzzle: Puzzle,
    /// The moves that have led to its position.
    pub opening: Solution,
    pub rules: Rules,
    pub algorithm: Algorithm,
    #[cfg(feature = "threads")]
    pub threads: usize,
}

/// A driver of any type, which goes on at each call.
type Resume = Box<dyn FnMut(&mut Budget) -> Outcome<Solution> + Send>;

/// A search that can be resumed.
pub(super) struct Search {
    pub task: Task,
    /// None until there has been room for the bound.
    driver: Option<Resume>,
    stats: Stats,
}

impl Search {
    pub fn new(task: Task) -> Self {
        Self { task, driver: None, stats: Stats::default() }
    }

    pub fn run(&mut self, limits: &Limits) -> Outcome<Solution> {
        let mut budget = Budget::start(limits);
        let mut outcome = match budget.hold(Bound::BYTES) {
            Ok(()) => self.driver.get_or_insert_with(|| self.task.driver())(&mut budget),
            Err(stop) => Outcome::stopped(stop, Metric::MOVES, self.stats),
        };
        self.stats += budget.stats();
        outcome.stats = self.stats;
        outcome
    }
}

impl Task {
    fn driver(&self) -> Resume {
        match self.algorithm {
            Algorithm::AStar => {
                #[cfg(feature = "threads")]
                let threads = self.threads;
                #[cfg_attr(not(feature = "threads"), allow(unused_variables))]
                self.in_two_stages(move |space, is_long| {
                    let start = space.start;
                    let search = AStar::new(space, start).partial_expansion();
                    #[cfg(feature = "threads")]
                    let search = search.threads(if is_long { threads } else { 1 });
                    search
                })
            }
            Algorithm::IdaStar => self.in_two_stages(|space, _| {
                let start = space.start;
                IdaStar::new(space, start).cache(CACHE_BYTES)
            }),
            Algorithm::Beam => {
                let space = self.with_blocker();
                let beam = Beam::new(space.clone(), space.start, FIRST_BEAM_WIDTH).admissible();
                in_moves(beam.retrying(FIRST_BEAM_DEPTH))
            }
            Algorithm::Bfs => {
                let space = self.with_rook();
                let search = Bfs::new(space.clone(), space.start);
                let is_dense = self.puzzle.robots().count() <= MAX_BITMAP_ROBOTS;
                let search = if is_dense { search.bitmap() } else { search };
                #[cfg(feature = "threads")]
                let search = search.threads(self.threads);
                in_moves(search.without_links())
            }
        }
    }

    fn with_rook(&self) -> Arc<Space> {
        Arc::new(Space::new(&self.puzzle, self.rules).remembering(&self.opening))
    }

    fn with_blocker(&self) -> Arc<Space> {
        let mut space = Space::new(&self.puzzle, self.rules).remembering(&self.opening);
        space.bound = Bound::with_blocker(&self.puzzle);
        Arc::new(space)
    }

    /// Most puzzles end in a first, short search, without paying for the stronger bound or for threads. `driver`
    /// hears whether its search is the long one.
    fn in_two_stages<D>(&self, driver: impl Fn(Arc<Space>, bool) -> D + Send + 'static) -> Resume
    where
        D: Driver<Solution = PathOf<Space>> + Send + 'static,
    {
        let task = self.clone();
        in_moves(Portfolio::new().restarting(move |round| match round {
            0 => Some((driver(task.with_rook(), false), NODES_ON_ROOK_BOUND)),
            1 => Some((driver(task.with_blocker(), true), u64::MAX)),
            _ => None,
        }))
    }
}

fn in_moves<D>(mut driver: D) -> Resume
where
    D: Driver<Solution = PathOf<Space>, Cost: Into<usize>> + Send + 'static,
{
    Box::new(move |budget| {
        budget.run(&mut driver).map(|path| path.moves.into()).measured_in(Metric::MOVES, Into::into)
    })
}

/// Where a solver keeps a search between calls. The lock is not held while that runs, so threads can share a solver.
#[derive(Default)]
pub(super) struct Slot(Mutex<Option<Search>>);

impl Slot {
    pub fn replace(&self, search: Option<Search>) -> Option<Search> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), search)
    }
}

/// A clone is empty.
impl Clone for Slot {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slot").finish_non_exhaustive()
    }
}
