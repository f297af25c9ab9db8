//! What the threads of an optimiser share: the best route, the limits, and when to stop.

use std::sync::Arc;

use statewise_core::{Budget, Limits, Stats, Status, Stop};

use super::replan::{MAX_NODES, Measure};
use super::route::Route;
use super::task::Task;
use crate::solver::Objective;

/// A search gets this many nodes, and one more for each `IDLE_PER_NODE` of fruitless effort: small
/// searches find most savings, so large ones wait until those have run dry.
const MIN_NODES: u64 = 2000;
const IDLE_PER_NODE: u64 = 200;
/// The fruitless effort, for each push of the route, after which a phase ends.
const SHORTENING_PATIENCE: u64 = 20_000;
const POLISHING_PATIENCE: u64 = 1000;
/// Patience stops growing with the route here.
const MAX_PATIENT_PUSHES: usize = 1000;
/// Nodes are slower on a larger board, so patience is divided among its blocks of this many cells.
const CELLS_PER_BLOCK: usize = 512;
/// A level with few boxes is searched whole each time that the fruitless effort has grown so much.
const WHOLE_SEARCH_GROWTH: u64 = 4;
/// After this many searches in a row that ran out of memory, no task is likely to fit.
const MAX_CRAMPED: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// Lowering the objective's count.
    Shortening,
    /// Lowering the moves, once there is no hope of fewer pushes.
    Polishing,
    Done,
}

/// Leave to make one search.
pub(super) struct Turn {
    pub route: Arc<Route>,
    pub phase: Phase,
    /// Whether to search the whole level, which may prove a route optimal.
    pub is_whole: bool,
    pub limits: Limits,
    nodes: u64,
}

/// What came of a [`Turn`].
pub(super) struct Attempt {
    pub shorter: Option<Route>,
    /// By what measure that route, or else the turn's own, is proved optimal.
    pub proof: Option<Measure>,
    pub stop: Option<Stop>,
    pub work: Stats,
    /// The nodes, and what their preparation cost in the same unit.
    pub effort: u64,
}

pub(super) struct Record<'a, 'b> {
    budget: &'a mut Budget<'b>,
    objective: Objective,
    workers: usize,
    best: Arc<Route>,
    lower_bound: usize,
    phase: Phase,
    stop: Option<Stop>,
    /// The effort since this phase last gained anything.
    idle: u64,
    /// The `idle` effort from which the next whole search is due.
    whole_due: u64,
    /// The latest searches, in a row, that ran out of memory.
    cramped: u32,
    /// The nodes that running searches may still charge.
    lent: u64,
}

impl<'a, 'b> Record<'a, 'b> {
    pub fn new(
        route: Route,
        objective: Objective,
        lower_bound: usize,
        workers: usize,
        budget: &'a mut Budget<'b>,
    ) -> Self {
        let (best, phase) = (Arc::new(route), Phase::Shortening);
        Self {
            budget,
            objective,
            workers,
            best,
            lower_bound,
            phase,
            stop: None,
            idle: 0,
            whole_due: MIN_NODES,
            cramped: 0,
            lent: 0,
        }
    }

    pub fn best(&self) -> Arc<Route> {
        Arc::clone(&self.best)
    }

    /// The next turn, unless the work is over or the other threads hold all the nodes left.
    pub fn lend(&mut self) -> Option<Turn> {
        self.advance();
        if self.phase == Phase::Done {
            return None;
        }
        self.stop = self.stop.or(self.budget.check().err());
        let is_whole = self.idle >= self.whole_due && Task::can_be_whole(&self.best);
        let wanted = if is_whole { self.idle } else { MIN_NODES + self.idle / IDLE_PER_NODE };
        let nodes = wanted.min(MAX_NODES);
        let limits = self.unlent(nodes).filter(|_| self.stop.is_none())?;
        self.lent += nodes;
        if is_whole {
            self.whole_due = WHOLE_SEARCH_GROWTH * self.idle;
        }
        Some(Turn { route: self.best(), phase: self.phase, is_whole, limits, nodes })
    }

    /// One worker's share of the memory, and up to `nodes` of those that are not lent.
    fn unlent(&self, nodes: u64) -> Option<Limits> {
        let (left, mut lent) = (self.budget.slice(u64::MAX), Stats::default());
        let mut rest = Budget::start(&left);
        lent.nodes = self.lent;
        rest.charge(&lent);
        let share = self.budget.memory_left() / self.workers;
        (rest.check() != Err(Stop::Nodes)).then(|| rest.slice(nodes).memory(share))
    }

    pub fn settle(&mut self, turn: &Turn, attempt: Attempt) {
        let Attempt { shorter, proof, stop, mut work, effort } = attempt;
        self.lent -= turn.nodes;
        // The other workers may have been at their peaks too.
        work.peak_memory *= self.workers;
        self.budget.charge(&work);
        self.idle += effort;
        self.cramped = if stop == Some(Stop::Memory) { self.cramped + 1 } else { 0 };
        if self.cramped == MAX_CRAMPED {
            self.stop = stop;
        }
        let proved = shorter.as_ref().unwrap_or(&turn.route).lengths(self.objective).0;
        if let Some(route) = shorter {
            self.offer(route);
        }
        if let Some(measure) = proof {
            self.prove(measure, proved);
        }
    }

    /// Takes note that a route of this `length` in the objective is the best by `measure`.
    fn prove(&mut self, measure: Measure, length: usize) {
        match (measure, self.objective) {
            (Measure::Pushes, Objective::Pushes) => self.lower_bound = length,
            (Measure::PushesThenMoves, Objective::Pushes)
            | (Measure::MovesThenPushes, Objective::Moves) => {
                (self.lower_bound, self.phase) = (length, Phase::Done);
            }
            _ => {}
        }
    }

    /// Another thread may have done better meanwhile, and then `route` is dropped.
    fn offer(&mut self, route: Route) {
        let (new, old) = (route.lengths(self.objective), self.best.lengths(self.objective));
        if new < old {
            self.best = Arc::new(route);
            if new.0 < old.0 || self.phase == Phase::Polishing {
                self.idle = 0;
            }
        }
    }

    fn advance(&mut self) {
        let pushes = self.best.shoves.len().min(MAX_PATIENT_PUSHES) as u64;
        let blocks = self.best.layout.cell_count().div_ceil(CELLS_PER_BLOCK) as u64;
        let is_spent = |patience| self.idle * blocks > pushes * patience;
        let next = match self.phase {
            _ if pushes == 0 => Phase::Done,
            Phase::Shortening if self.is_optimal() || is_spent(SHORTENING_PATIENCE) => {
                match self.objective {
                    Objective::Pushes => Phase::Polishing,
                    Objective::Moves => Phase::Done,
                }
            }
            Phase::Polishing if is_spent(POLISHING_PATIENCE) => Phase::Done,
            _ => return,
        };
        (self.phase, self.idle, self.whole_due) = (next, 0, MIN_NODES);
    }

    fn is_optimal(&self) -> bool {
        self.best.lengths(self.objective).0 <= self.lower_bound
    }

    /// The best route, the lower bound, and how the work ended.
    pub fn finish(self) -> (Arc<Route>, usize, Status) {
        let unproved = self.stop.map_or(Status::Solved, Status::Stopped);
        let status = if self.is_optimal() { Status::Optimal } else { unproved };
        (self.best, self.lower_bound, status)
    }
}
