//! The bound on cost that a search keeps within, and what it has turned away.

use crate::cost::Cost;
use crate::outcome::{Status, Stop};

/// Stands for "no cost" among [keys](crate::cost::Arithmetic::key), above every real one.
pub(crate) const NO_COST: u64 = u64::MAX;

/// Admits paths whose estimated total is at most a ceiling. It remembers the rest, since a search
/// may say "unsolvable" only if there were none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fence {
    pub ceiling: u64,
    pub least_refused: u64,
    pub overflowed: bool,
    pub invalid: bool,
}

impl Fence {
    pub fn new(ceiling: u64) -> Self {
        Self { ceiling, least_refused: NO_COST, overflowed: false, invalid: false }
    }

    /// A fence at the caller's bound on cost, if there is one.
    pub fn at<C: Cost>(max_cost: Option<C>) -> Self {
        let invalid = max_cost.is_some_and(|cost| !cost.is_valid());
        Self { invalid, ..Self::new(max_cost.map_or(NO_COST, C::key)) }
    }

    /// The cost after one more step and the key of the estimated total, if the path may go on.
    #[inline]
    pub fn admit<C: Cost>(&mut self, cost: C, step: C, estimate: C) -> Option<(C, u64)> {
        let cost = self.sum(cost, step)?;
        let total = self.sum(cost, estimate)?.key();
        if total <= self.ceiling {
            return Some((cost, total));
        }
        if total < self.least_refused {
            rare();
            self.least_refused = total;
        }
        None
    }

    /// `cost + more`, if `more` is valid and the sum fits.
    #[inline]
    pub fn sum<C: Cost>(&mut self, cost: C, more: C) -> Option<C> {
        if !more.is_valid() {
            self.invalid = true;
            return None;
        }
        let sum = cost.plus(more);
        if sum.is_none() {
            rare();
            self.overflowed = true;
        }
        sum
    }

    /// Takes over what a copy of this fence has seen.
    #[inline]
    pub fn merge(&mut self, copy: &Self) {
        self.least_refused = self.least_refused.min(copy.least_refused);
        self.overflowed |= copy.overflowed;
        self.invalid |= copy.invalid;
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.invalid { Err(Stop::InvalidCost) } else { Ok(()) }
    }

    /// The status of a search that has tried all that was admitted and found no goal.
    pub fn verdict(&self) -> Status {
        if self.least_refused != NO_COST {
            Status::Stopped(Stop::Exhausted)
        } else if self.overflowed {
            Status::Stopped(Stop::CostOverflow)
        } else {
            Status::Unsolvable
        }
    }
}

/// Marks the branch that calls it as unlikely.
#[cold]
fn rare() {}
