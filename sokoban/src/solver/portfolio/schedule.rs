//! Gives the lanes their turns: always the idle one that has done the least work.

use std::sync::{Mutex, MutexGuard, PoisonError};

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

struct Seat<'a, const W: usize> {
    /// `None` during its turn.
    lane: Option<Lane<'a, W>>,
    work: u64,
    tree_bytes: usize,
}

struct Ledger<'a, const W: usize> {
    seats: Vec<Seat<'a, W>>,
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
        let seats = lanes.map(|lane| Seat { lane: Some(lane), work: 0, tree_bytes: 0 }).collect();
        let ledger = Ledger {
            seats,
            pruned: Pruned::default(),
            is_unsolvable: false,
            trails_at_overflow: 0,
        };
        Self { board, budget, ledger: Mutex::new(ledger) }
    }

    /// Runs the lanes until the board has an ending, or the level is proved unsolvable. Returns
    /// whether it is, and what was pruned.
    pub fn run(self, threads: usize) -> (bool, Pruned) {
        let work = || lock(&self.ledger).seats.iter().map(|seat| seat.work).sum::<u64>();
        let mut goes_on = true;
        while goes_on && (threads == 1 || work() < SOLO_WORK) {
            goes_on = self.take_turn();
        }
        if goes_on {
            let take_turns = || while self.take_turn() {};
            std::thread::scope(|scope| {
                for _ in 1..threads.min(self.board.allowance.lanes) {
                    // If the system has no more threads, fewer will do.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, take_turns);
                }
                take_turns();
            });
        }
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
        let idle = ledger.seats.iter_mut().enumerate().filter(|(_, seat)| seat.lane.is_some());
        let (index, seat) = idle.min_by_key(|(_, seat)| seat.work)?;
        Some((index, seat.lane.take()?, seat.work))
    }

    fn enter(&self, seat: usize, lane: Lane<'a, W>, Turn { status, mut stats, effort }: Turn) {
        let trails =
            [Sense::Push, Sense::Pull].map(|sense| self.board.front(sense).trail().bytes());
        let (trails, mut ledger) = (trails.iter().sum(), lock(&self.ledger));
        let work = ledger.seats[seat].work + effort.work + 1;
        let tree_bytes = std::mem::take(&mut stats.peak_memory);
        ledger.seats[seat] = Seat { lane: Some(lane), work, tree_bytes };
        ledger.pruned += effort.pruned;
        // Once the searches are over, their tests may fail for that reason alone.
        ledger.is_unsolvable |= status == Status::Unsolvable && self.board.ending().is_none();
        // A full tree makes way for another, for as long as that leads to anything new.
        if status == Status::Stopped(Stop::Memory)
            && std::mem::replace(&mut ledger.trails_at_overflow, trails) == trails
        {
            self.board.end(Err(Stop::Memory));
        }
        let trees: usize = ledger.seats.iter().map(|seat| seat.tree_bytes).sum();
        let mut budget = lock(self.budget);
        budget.charge(&stats);
        let held = budget.hold(self.board.allowance.fixed + trails + trees);
        held.unwrap_or_else(|stop| self.board.end(Err(stop)));
    }
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
