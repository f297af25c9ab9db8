//! The search for any solution: feature-space searches in both senses, which take turns.
//!
//! A `Schedule` runs `Lane`s. Each follows a `Recipe`, as a series of searches of a `Course` under
//! a `Guide`. Its `Scout` lists macro moves and has a `Judge` test for deadlocks. The lanes share a
//! `Board`, whose two `Front`s hold the positions reached and the deadlocks learnt. The level is
//! solved when a move leads from one front's `Trail` into the other's.

mod advisors;
mod allowance;
mod assignment;
mod atlas;
mod board;
mod course;
mod effort;
mod front;
mod guides;
mod judge;
mod lane;
mod mix;
mod obstacles;
mod patterns;
mod plan;
mod planner;
mod prover;
mod recipe;
mod ring;
mod router;
mod schedule;
mod score;
mod scout;
#[cfg(test)]
mod tests;
mod tolls;
mod trail;

use std::sync::Mutex;

use statewise_core::{Budget, Limits, Outcome, Status, Stop};

use self::allowance::Allowance;
use self::assignment::Assignment;
use self::board::Board;
use self::lane::Lane;
use self::mix::mix;
use self::recipe::{Member, members};
use self::schedule::{Schedule, lock};
use super::bits::Bits;
use super::grid::Grid;
use super::pruned::Pruned;
use super::sense::Sense;
use crate::Push;

/// Which searches run, and on what.
pub(super) struct Portfolio {
    members: Vec<Member>,
    threads: usize,
    seed: u64,
}

/// How a run ended, with the pushes of a solution.
type Verdict = Result<(Status, Option<Vec<Push>>), Stop>;

impl Portfolio {
    /// All members, on this many threads.
    pub fn whole(threads: usize, seed: u64) -> Self {
        Self { members: members(threads).collect(), threads, seed }
    }

    /// Only the forward search that follows a packing plan.
    pub fn plan_alone(seed: u64) -> Self {
        Self { members: vec![Member::Plan(Sense::Push)], threads: 1, seed }
    }

    /// A solution's pushes and a lower bound on them, and what was pruned on the way.
    pub fn solve<const W: usize>(
        &self,
        grid: Grid<W>,
        limits: &Limits,
    ) -> (Outcome<Vec<Push>>, Pruned) {
        let budget = Mutex::new(Budget::start(limits));
        let (mut lower_bound, mut pruned) = (None, Pruned::default());
        let verdict = self.search(grid, &budget, &mut lower_bound, &mut pruned);
        let (status, pushes) = verdict.unwrap_or_else(|stop| (Status::Stopped(stop), None));
        let lower_bound =
            lower_bound.filter(|_| status != Status::Unsolvable).map(|it| it as usize);
        let is_shortest = pushes.as_ref().is_some_and(|pushes| Some(pushes.len()) == lower_bound);
        let status = if is_shortest { Status::Optimal } else { status };
        (Outcome::new(status, pushes, lower_bound, lock(&budget).stats()), pruned)
    }

    fn search<const W: usize>(
        &self,
        grid: Grid<W>,
        budget: &Mutex<Budget<'_>>,
        lower_bound: &mut Option<u32>,
        pruned: &mut Pruned,
    ) -> Verdict {
        if grid.boxes == grid.goals {
            *lower_bound = Some(0);
            return Ok((Status::Optimal, Some(Vec::new())));
        }
        let allowance = Allowance::new(&grid, self.members.len(), lock(budget).memory_left())?;
        let watch = || lock(budget).check();
        let board = Board::new(grid, allowance, &watch)?;
        let (grid, distances) = (&board.grid, &board.front(Sense::Push).distances);
        *lower_bound =
            Assignment::new(&board).move_to(distances, grid.boxes, Bits::EMPTY, grid.player);
        if let Some(pushes) = *lower_bound {
            lock(budget).prove(pushes.into());
            let members = self.members.iter().take(allowance.lanes).zip(0..);
            let lanes =
                members.map(|(&member, index)| Lane::new(&board, member, mix(self.seed) ^ index));
            let is_unsolvable;
            (is_unsolvable, *pruned) = Schedule::new(&board, budget, lanes).run(self.threads);
            if is_unsolvable {
                return Ok((Status::Unsolvable, None));
            }
        }
        match board.ending() {
            Some(Ok(way)) => Ok((Status::Solved, Some(board.pushes_along(way)))),
            Some(&Err(stop)) => Err(stop),
            None => Ok((Status::Unsolvable, None)),
        }
    }
}
