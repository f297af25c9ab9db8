//! What became of each puzzle, in terms that fit every game.

pub mod human;
pub mod json;

use std::fmt;
use std::time::Duration;

use statewise_core::Stop;

use crate::console::Escaped;
use crate::exit::Exit;
use crate::game::Metric;

/// The result for one puzzle. `D` is what its game adds.
pub struct Report<'a, D> {
    pub title: Title<'a>,
    pub verdict: Verdict,
    pub metric: Metric,
    pub effort: Effort,
    pub details: D,
}

/// A puzzle's position, counted from 1, and its name.
#[derive(Clone, Copy)]
pub struct Title<'a> {
    pub index: usize,
    pub name: Option<&'a str>,
}

impl fmt::Display for Title<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "puzzle {}", self.index)?;
        self.name.map_or(Ok(()), |name| write!(f, " ({})", Escaped(name)))
    }
}

pub enum Verdict {
    Optimal(Answer),
    /// A shorter solution may exist. `reason` is what cut the search for it short, if anything.
    Solved {
        answer: Answer,
        lower_bound: Option<usize>,
        reason: Option<Stop>,
    },
    Unsolvable,
    Stopped {
        reason: Stop,
        lower_bound: Option<usize>,
    },
    Invalid {
        error: String,
    },
}

/// A solution, in its game's notation.
pub struct Answer {
    pub text: String,
    pub length: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub elapsed: Duration,
    pub nodes: u64,
}

/// The verdicts of a run so far.
#[derive(Default)]
pub struct Tally {
    total: usize,
    solved: usize,
    /// A part of `solved`.
    optimal: usize,
    unsolvable: usize,
    stopped: usize,
    invalid: usize,
}

impl Tally {
    pub fn new(total: usize) -> Self {
        Self { total, ..Self::default() }
    }

    pub fn add(&mut self, verdict: &Verdict) {
        match verdict {
            Verdict::Optimal(_) => {
                self.solved += 1;
                self.optimal += 1;
            }
            Verdict::Solved { .. } => self.solved += 1,
            Verdict::Unsolvable => self.unsolvable += 1,
            Verdict::Stopped { .. } => self.stopped += 1,
            Verdict::Invalid { .. } => self.invalid += 1,
        }
    }

    /// The exit status of a run that has ended, in which an untried puzzle is an unsolved one.
    pub fn exit(&self) -> Exit {
        if self.untried() > 0 { self.exit_so_far().max(Exit::Unsolved) } else { self.exit_so_far() }
    }

    /// The exit status by the verdicts alone, for when the reader has asked for no more.
    pub fn exit_so_far(&self) -> Exit {
        if self.invalid > 0 {
            Exit::Error
        } else if self.unsolvable + self.stopped > 0 {
            Exit::Unsolved
        } else {
            Exit::Solved
        }
    }

    fn untried(&self) -> usize {
        self.total - (self.solved + self.unsolvable + self.stopped + self.invalid)
    }
}
