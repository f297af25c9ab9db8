//! Gives the lanes their turns: always the idle one that is furthest behind its share of the work.

use std::sync::{Mutex, MutexGuard, PoisonError};

use statewise_core::{Budget, Status, Stop};

use super::lane::{Lane, Turn};
use super::quest::Quest;

/// A puzzle that takes less work than this, a few milliseconds, starts no thread.
const SOLO_WORK: u64 = 500_000;

/// When a solution is good enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Any,
    /// Once this much work has found none shorter.
    Shorter(u64),
    Shortest,
}

struct Seat<'a> {
    /// `None` during its turn, and once it has retired.
    lane: Option<Box<Lane<'a>>>,
    share: u64,
    work: u64,
    bytes: usize,
}

struct Ledger<'a, 'b> {
    budget: Budget<'b>,
    seats: Vec<Seat<'a>>,
    work: u64,
    /// The best length, and the work done when it was reached.
    last_gain: (Option<usize>, u64),
    stop: Option<Stop>,
    /// Why the last lane retired.
    retirement: Stop,
}

pub(super) struct Schedule<'a, 'b> {
    quest: &'a Quest<'a>,
    aim: Aim,
    lane_bytes: usize,
    ledger: Mutex<Ledger<'a, 'b>>,
}

impl<'a, 'b> Schedule<'a, 'b> {
    /// Each lane comes with its share of the work.
    pub fn new(
        quest: &'a Quest<'a>,
        aim: Aim,
        lanes: Vec<(Lane<'a>, u64)>,
        budget: Budget<'b>,
    ) -> Self {
        let lane_bytes = budget.memory_left() / lanes.len().max(1);
        let seat = |(lane, share)| Seat { lane: Some(Box::new(lane)), share, work: 0, bytes: 0 };
        let seats = lanes.into_iter().map(seat).collect();
        let ledger = Ledger {
            budget,
            seats,
            work: 0,
            last_gain: (None, 0),
            stop: None,
            retirement: Stop::Exhausted,
        };
        Self { quest, aim, lane_bytes, ledger: Mutex::new(ledger) }
    }

    /// Runs the lanes until there is a verdict or a limit is reached.
    pub fn run(self, threads: usize) -> (Status, Budget<'b>) {
        let mut goes_on = true;
        while goes_on && (threads == 1 || self.ledger().work < SOLO_WORK) {
            goes_on = self.take_turn();
        }
        if goes_on {
            let take_turns = || while self.take_turn() {};
            std::thread::scope(|scope| {
                for _ in 1..threads {
                    // If the system has no more threads, fewer will do.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, take_turns);
                }
                take_turns();
            });
        }
        let verdict = self.verdict(&mut self.ledger());
        let ledger = self.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        (
            verdict.unwrap_or(Status::Stopped(ledger.stop.unwrap_or(ledger.retirement))),
            ledger.budget,
        )
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger<'a, 'b>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn verdict(&self, ledger: &mut Ledger<'a, 'b>) -> Option<Status> {
        let findings = self.quest.findings();
        let best = findings.best.map(|best| best.len());
        ledger.budget.prove(findings.lower_bound as f64);
        if best != ledger.last_gain.0 {
            ledger.last_gain = (best, ledger.work);
        }
        match (best, self.aim) {
            (Some(len), _) if len <= findings.lower_bound => Some(Status::Optimal),
            (Some(_), Aim::Any) => Some(Status::Solved),
            (Some(_), Aim::Shorter(patience)) => {
                (ledger.work - ledger.last_gain.1 > patience).then_some(Status::Solved)
            }
            (Some(_), Aim::Shortest) => None,
            (None, _) => {
                (findings.lower_bound > self.quest.task.total_slots()).then_some(Status::Unsolvable)
            }
        }
    }

    /// Runs one lane for a while, and returns whether to go on.
    fn take_turn(&self) -> bool {
        let mut ledger = self.ledger();
        if self.verdict(&mut ledger).is_some() {
            return false;
        }
        ledger.stop = ledger.stop.or(ledger.budget.check().err());
        let idle = ledger.seats.iter().enumerate().filter(|(_, seat)| seat.lane.is_some());
        let next = idle
            .min_by_key(|(_, seat)| {
                u128::from(seat.work) * u128::from(u16::MAX) / u128::from(seat.share.max(1))
            })
            .map(|(index, _)| index);
        let Some(index) = next.filter(|_| ledger.stop.is_none()) else { return false };
        let Some(mut lane) = ledger.seats[index].lane.take() else { return false };
        let limits = ledger.budget.slice(lane.turn_nodes()).memory(self.lane_bytes);
        drop(ledger);

        let Turn { mut stats, work, retirement } = lane.turn(&limits);
        let ledger = &mut *self.ledger();
        let seat = &mut ledger.seats[index];
        (seat.lane, seat.bytes) =
            (retirement.is_none().then_some(lane), std::mem::take(&mut stats.peak_memory));
        seat.work += work + 1;
        ledger.work += work + 1;
        ledger.retirement = retirement.unwrap_or(ledger.retirement);
        ledger.budget.charge(&stats);
        let held = ledger.budget.hold(ledger.seats.iter().map(|seat| seat.bytes).sum());
        ledger.stop = ledger.stop.or(held.err());
        true
    }
}
