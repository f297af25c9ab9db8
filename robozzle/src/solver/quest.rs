//! What the searches for one puzzle share: its tables, the best program, and how far the proof is.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::code::Code;
use super::exact::Share;
use super::prior::{Advice, Chain, Prior};
use super::survey::Survey;
use super::task::Task;
use super::trim::trim;

/// Shorter programs are too few to be worth dealing out.
const MIN_LEN_TO_DEAL: usize = 6;
const SHARES_PER_PROVER: u32 = 8;

pub(super) struct Quest<'a> {
    pub task: &'a Task,
    pub survey: Survey,
    pub chain: Chain,
    pub advice: Advice<'a>,
    pub outlook_weights: &'a [f32],
    /// How many searches take shares of the proof.
    provers: u32,
    findings: Mutex<Findings>,
}

pub(super) struct Findings {
    /// The shortest solution so far, as whole code.
    pub best: Option<Code>,
    /// A program that the player has tried, as whole code.
    pub attempt: Option<Code>,
    pub elite: Vec<(f32, Code)>,
    /// No solution is shorter.
    pub lower_bound: usize,
    next_share: Share,
    /// By length, the shares that have turned out to hold no solution.
    cleared: Vec<u32>,
}

impl<'a> Quest<'a> {
    pub fn new(task: &'a Task, prior: &'a Prior, provers: u32, attempt: Option<Code>) -> Self {
        let next_share = Share { max_len: 1, index: 0, count: 1 };
        let cleared = vec![0; task.total_slots() + 2];
        Self {
            task,
            survey: Survey::new(task),
            chain: prior.chain(task),
            advice: prior.advice(task),
            outlook_weights: prior.outlook_weights(),
            provers,
            findings: Mutex::new(Findings { best: None, attempt, elite: Vec::new(), lower_bound: 1, next_share, cleared }),
        }
    }

    pub fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The most instructions that a solution worth finding has.
    pub fn max_len(&self) -> usize {
        self.findings().best.map_or(usize::MAX, |best| best.len() - 1).min(self.task.total_slots())
    }

    /// Takes code that wins, whole or partial.
    pub fn offer(&self, code: &Code) {
        let code = trim(self.task, self.task.encode(&self.task.decode(code)));
        let best = &mut self.findings().best;
        if best.is_none_or(|best| code.len() < best.len()) {
            *best = Some(code);
        }
    }

    fn share_count(&self, max_len: usize) -> u32 {
        if self.provers > 1 && max_len >= MIN_LEN_TO_DEAL { SHARES_PER_PROVER * self.provers } else { 1 }
    }

    /// The next part of the proof, unless all that matter are dealt.
    pub fn deal(&self) -> Option<Share> {
        let max_len = self.max_len();
        let next = &mut self.findings().next_share;
        let share = Some(*next).filter(|share| share.max_len <= max_len)?;
        next.index += 1;
        if next.index == next.count {
            *next = Share { max_len: next.max_len + 1, index: 0, count: self.share_count(next.max_len + 1) };
        }
        Some(share)
    }

    /// Notes that a share holds no solution.
    pub fn clear(&self, share: Share) {
        let findings = &mut *self.findings();
        findings.cleared[share.max_len] += 1;
        if findings.cleared[share.max_len] == share.count {
            findings.lower_bound = findings.lower_bound.max(share.max_len + 1);
        }
    }
}
