//! The optimiser's loop: draw a task, search it, keep what is shorter.

use std::sync::{Mutex, MutexGuard, PoisonError};

use statewise_core::Budget;
use statewise_core::internal::on_threads;

use super::picker::Picker;
use super::random::{Random, scramble};
use super::record::{Attempt, Phase, Record, Turn};
use super::replan::{Measure, replan};
use super::route::Route;
use super::stage::Board;
use super::task::Task;
use crate::solver::Objective;
use crate::{Push, Puzzle};

/// The objective's own measure gets this many times the effort of its companion. That one keeps the
/// other count in check, and its regrouped pushes offer new tasks.
const MAIN_SHARE: u64 = 4;
/// Preparing for one leg takes about as long as searching this many nodes.
const EFFORT_PER_LEG: u64 = 10;

/// The searches that one thread makes by one measure.
struct Line {
    measure: Measure,
    picker: Picker,
    effort: u64,
}

pub(super) struct Descent<'a, 'b> {
    pub puzzle: &'a Puzzle,
    pub board: &'a dyn Board,
    pub objective: Objective,
    pub seed: u64,
    pub record: Mutex<Record<'a, 'b>>,
}

impl<'a, 'b> Descent<'a, 'b> {
    /// Works on `workers` threads, this one included, until the record ends the work.
    pub fn run(&self, workers: usize) {
        on_threads(workers, |worker| self.work(worker));
    }

    fn work(&self, worker: usize) {
        let mut seeds = Random::new(self.seed ^ scramble(worker as u64));
        let mut line = |measure| Line { measure, picker: Picker::new(seeds.fork()), effort: 0 };
        let mut companion = line(Measure::PushesThenMoves);
        let mut main = line(match self.objective {
            Objective::Pushes => Measure::Pushes,
            Objective::Moves => Measure::MovesThenPushes,
        });
        loop {
            let Some(turn) = self.record().lend() else { return };
            let is_due = !turn.is_whole && companion.effort * MAIN_SHARE < main.effort;
            let line =
                if is_due || turn.phase == Phase::Polishing { &mut companion } else { &mut main };
            let attempt = self.attempt(&turn, line);
            line.effort += attempt.effort;
            self.record().settle(&turn, attempt);
        }
    }

    fn attempt(&self, turn: &Turn, line: &mut Line) -> Attempt {
        let mut budget = Budget::start(&turn.limits);
        let is_promising = |task: &Task<'_>| line.measure != Measure::Pushes || task.has_detour();
        let task = if turn.is_whole {
            Task::whole(&turn.route)
        } else {
            line.picker.pick(&turn.route, budget.memory_left(), is_promising)
        };
        let searched = replan(self.board, &task, line.measure, &mut budget);
        let (stop, is_unbeaten) = (searched.as_ref().err().copied(), searched == Ok(None));
        if !turn.is_whole {
            line.picker.learn(stop.is_none());
        }
        let pushes = searched.ok().flatten();
        let shorter = pushes.and_then(|pushes| self.apply(&task, &pushes));
        let is_proved = task.is_whole() && (is_unbeaten || shorter.is_some());
        let work = budget.stats();
        let effort = work.nodes + EFFORT_PER_LEG * (task.legs.len() as u64 + 1);
        Attempt { shorter, proof: is_proved.then_some(line.measure), stop, work, effort }
    }

    /// The route with `pushes` in the window of `task`. If another thread has meanwhile shortened
    /// a different part, both savings are kept.
    fn apply(&self, task: &Task<'_>, pushes: &[Push]) -> Option<Route> {
        let latest = self.record().best();
        let window = latest.find(task.route, &task.window);
        let merged = window.and_then(|window| latest.splice(self.puzzle, &window, pushes));
        merged.or_else(|| task.route.splice(self.puzzle, &task.window, pushes))
    }

    fn record(&self) -> MutexGuard<'_, Record<'a, 'b>> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
