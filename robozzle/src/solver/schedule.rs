//! The lanes' turns, and when their findings are good enough.

use std::sync::{Mutex, MutexGuard, PoisonError};

use statewise_core::internal::{Rota, take_turns};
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

struct Ledger<'a, 'b> {
    budget: Budget<'b>,
    rota: Rota<Box<Lane<'a>>>,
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
        let ledger = Ledger {
            budget,
            rota: Rota::new(lanes.into_iter().map(|(lane, share)| (Box::new(lane), share))),
            last_gain: (None, 0),
            stop: None,
            retirement: Stop::Exhausted,
        };
        Self { quest, aim, lane_bytes, ledger: Mutex::new(ledger) }
    }

    /// Runs the lanes until there is a verdict or a limit is reached.
    pub fn run(self, threads: usize) -> (Status, Budget<'b>) {
        take_turns(threads, || self.ledger().rota.work() < SOLO_WORK, || self.take_turn());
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
            ledger.last_gain = (best, ledger.rota.work());
        }
        match (best, self.aim) {
            (Some(len), _) if len <= findings.lower_bound => Some(Status::Optimal),
            (Some(_), Aim::Any) => Some(Status::Solved),
            (Some(_), Aim::Shorter(patience)) => {
                (ledger.rota.work() - ledger.last_gain.1 > patience).then_some(Status::Solved)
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
        if ledger.stop.is_some() {
            return false;
        }
        let Some((seat, mut lane, _)) = ledger.rota.lend() else { return false };
        let limits = ledger.budget.slice(lane.turn_nodes()).memory(self.lane_bytes);
        drop(ledger);

        let Turn { mut stats, work, retirement } = lane.turn(&limits);
        let ledger = &mut *self.ledger();
        let (lane, bytes) =
            (retirement.is_none().then_some(lane), std::mem::take(&mut stats.peak_memory));
        ledger.rota.take_back(seat, lane, work, bytes);
        ledger.retirement = retirement.unwrap_or(ledger.retirement);
        ledger.budget.charge(&stats);
        let held = ledger.budget.hold(ledger.rota.bytes());
        ledger.stop = ledger.stop.or(held.err());
        true
    }
}
