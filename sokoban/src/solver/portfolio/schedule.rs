//! The lanes' turns, and what each one means for the whole search.

use std::sync::{Mutex, MutexGuard, PoisonError};

use statewise_core::internal::{Rota, take_turns};
use statewise_core::{Budget, Status, Stop};

use super::board::Board;
use super::lane::{Lane, Turn};
use crate::solver::pruned::Pruned;
use crate::solver::sense::Sense;

/// Turns are counted in nodes. They begin short, and grow as a lane works.
const FIRST_TURN: u64 = 32;
const LONGEST_TURN: u64 = 512;
const WORK_PER_EXTRA_NODE: u64 = 4000;
/// A level that takes less work than this, about a millisecond, starts no thread.
const SOLO_WORK: u64 = 4000;

struct Ledger<'a, const W: usize> {
    rota: Rota<Lane<'a, W>>,
    pruned: Pruned,
    is_unsolvable: bool,
    /// The size of the trails when a tree last outgrew its memory.
    trails_at_overflow: usize,
}

pub(super) struct Schedule<'a, 'b, const W: usize> {
    board: &'a Board<'a, W>,
    budget: &'a Mutex<Budget<'b>>,
    ledger: Mutex<Ledger<'a, W>>,
}

impl<'a, 'b, const W: usize> Schedule<'a, 'b, W> {
    pub fn new(
        board: &'a Board<'a, W>,
        budget: &'a Mutex<Budget<'b>>,
        lanes: impl Iterator<Item = Lane<'a, W>>,
    ) -> Self {
        let ledger = Ledger {
            rota: Rota::new(lanes.map(|lane| (lane, 1))),
            pruned: Pruned::default(),
            is_unsolvable: false,
            trails_at_overflow: 0,
        };
        Self { board, budget, ledger: Mutex::new(ledger) }
    }

    /// Runs the lanes until the board has an ending, or the level is proved unsolvable. Returns
    /// whether it is, and what was pruned.
    pub fn run(self, threads: usize) -> (bool, Pruned) {
        let is_small = || lock(&self.ledger).rota.work() < SOLO_WORK;
        take_turns(threads.min(self.board.allowance.lanes), is_small, || self.take_turn());
        let ledger = lock(&self.ledger);
        (ledger.is_unsolvable, ledger.pruned)
    }

    /// Runs one lane for a while, and returns whether to go on.
    fn take_turn(&self) -> bool {
        let Some((seat, mut lane, work)) = self.next_lane() else { return false };
        let nodes = (FIRST_TURN + work / WORK_PER_EXTRA_NODE).min(LONGEST_TURN);
        let limits = lock(self.budget).slice(nodes).memory(self.board.allowance.tree);
        let turn = lane.turn(&limits);
        self.enter(seat, lane, turn);
        true
    }

    fn next_lane(&self) -> Option<(usize, Lane<'a, W>, u64)> {
        let checked = lock(self.budget).check();
        checked.unwrap_or_else(|stop| self.board.end(Err(stop)));
        let mut ledger = lock(&self.ledger);
        if ledger.is_unsolvable || self.board.ending().is_some() {
            return None;
        }
        ledger.rota.lend()
    }

    fn enter(&self, seat: usize, lane: Lane<'a, W>, Turn { status, mut stats, effort }: Turn) {
        let trails =
            [Sense::Push, Sense::Pull].map(|sense| self.board.front(sense).trail().bytes());
        let (trails, mut ledger) = (trails.iter().sum(), lock(&self.ledger));
        ledger.rota.take_back(
            seat,
            Some(lane),
            effort.work,
            std::mem::take(&mut stats.peak_memory),
        );
        ledger.pruned += effort.pruned;
        // Once the searches are over, their tests may fail for that reason alone.
        ledger.is_unsolvable |= status == Status::Unsolvable && self.board.ending().is_none();
        // A full tree makes way for another, for as long as that leads to anything new.
        if status == Status::Stopped(Stop::Memory)
            && std::mem::replace(&mut ledger.trails_at_overflow, trails) == trails
        {
            self.board.end(Err(Stop::Memory));
        }
        let mut budget = lock(self.budget);
        budget.charge(&stats);
        let held = budget.hold(self.board.allowance.fixed + trails + ledger.rota.bytes());
        held.unwrap_or_else(|stop| self.board.end(Err(stop)));
    }
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
