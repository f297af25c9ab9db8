//! What the searches for one puzzle share: its tables, the best program, and how far the proof is.

use std::sync::{Mutex, MutexGuard, PoisonError};

use statewise_core::Random;

use super::code::Code;
use super::elite::{Elite, merit};
use super::exact::Share;
use super::machine::Machine;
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
    attempt: Option<Code>,
    elite: Elite,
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
            findings: Mutex::new(Findings {
                best: None,
                attempt,
                elite: Elite::default(),
                lower_bound: 1,
                next_share,
                cleared,
            }),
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
        let code = trim(self.task, self.task.complete(code));
        let best = &mut self.findings().best;
        if best.is_none_or(|best| code.len() < best.len()) {
            *best = Some(code);
        }
    }

    /// Takes code that got far, whole or partial.
    pub fn nominate(&self, code: &Code) {
        let code = self.task.complete(code);
        let merit = merit(self.task, &code, &Machine::after(self.task, &code));
        self.findings().elite.nominate(code, merit);
    }

    pub fn draw_elite(&self, random: &mut Random) -> Option<Code> {
        self.findings().elite.draw(random)
    }

    /// The best solution, or else the player's attempt.
    pub fn lead(&self) -> Option<Code> {
        let findings = self.findings();
        findings.best.or(findings.attempt)
    }

    fn share_count(&self, max_len: usize) -> u32 {
        if self.provers > 1 && max_len >= MIN_LEN_TO_DEAL {
            SHARES_PER_PROVER * self.provers
        } else {
            1
        }
    }

    /// The next part of the proof, unless all that matter are dealt.
    pub fn deal(&self) -> Option<Share> {
        let max_len = self.max_len();
        let next = &mut self.findings().next_share;
        let share = Some(*next).filter(|share| share.max_len <= max_len)?;
        next.index += 1;
        if next.index == next.count {
            *next = Share {
                max_len: next.max_len + 1,
                index: 0,
                count: self.share_count(next.max_len + 1),
            };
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
