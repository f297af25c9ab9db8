//! Counts of what a search has ruled out.

use std::ops::AddAssign;

/// How many positions each kind of reasoning kept out of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pruned {
    /// Pushes on to a square from which no goal can be reached.
    pub dead_square: u64,
    /// Pushes that froze a box off its goal.
    pub freeze: u64,
    /// Positions whose boxes could not each reach a goal of their own.
    pub matching: u64,
    /// Positions with a fenced-off area that could never be put right.
    pub corral: u64,
    /// Positions that held a deadlock which the search had proved before.
    pub pattern: u64,
    /// Pushes that were put off because a PI-corral had to be dealt with anyway.
    pub pi_corral: u64,
}

impl AddAssign for Pruned {
    fn add_assign(&mut self, other: Self) {
        self.dead_square += other.dead_square;
        self.freeze += other.freeze;
        self.matching += other.matching;
        self.corral += other.corral;
        self.pattern += other.pattern;
        self.pi_corral += other.pi_corral;
    }
}
