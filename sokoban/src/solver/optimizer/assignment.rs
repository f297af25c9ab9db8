//! A cheapest assignment of a task's free boxes to its targets.
//!
//! Unlike the solver's matching it is a few words long, so a successor copies it and mends the copy.

use super::forecast::{FAR, Row};
use super::task::MAX_FREE;

const NOBODY: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    count: usize,
    /// By box.
    rows: [Row; MAX_FREE],
    /// By target. Each box holds a target that is its cheapest at these prices.
    holders: [u8; MAX_FREE],
    prices: [i32; MAX_FREE],
}

impl Assignment {
    pub fn new(rows: impl ExactSizeIterator<Item = Row>) -> Self {
        let mut assignment = Self {
            count: rows.len(),
            rows: [[FAR; MAX_FREE]; MAX_FREE],
            holders: [NOBODY; MAX_FREE],
            prices: [0; MAX_FREE],
        };
        rows.enumerate().for_each(|(index, row)| assignment.assign(index, row));
        assignment
    }

    /// The assignment after one box has moved.
    pub fn with(mut self, index: usize, row: Row) -> Self {
        for holder in self.holders.iter_mut().filter(|holder| usize::from(**holder) == index) {
            *holder = NOBODY;
        }
        self.assign(index, row);
        self
    }

    /// The pushes in all, or `None` if the boxes cannot each reach a target of their own.
    pub fn total(&self) -> Option<u32> {
        let pushes = |target: usize| self.rows[usize::from(self.holders[target])][target];
        let total = (0..self.count).map(|target| u32::from(pushes(target))).sum();
        (total < FAR.into()).then_some(total)
    }

    /// Finds a box a target by the shortest chain of boxes that give way.
    fn assign(&mut self, index: usize, row: Row) {
        self.rows[index] = row;
        let (mut lengths, mut settled) = ([i32::MAX; MAX_FREE], [false; MAX_FREE]);
        // For each target, the one that its new holder leaves.
        let mut vacated = [None; MAX_FREE];
        let (mut mover, mut left, mut offset) = (index, None, 0);
        let mut end = loop {
            let (mut nearest, mut least) = (0, (i32::MAX, true));
            for target in (0..self.count).filter(|&target| !settled[target]) {
                let length = offset + self.priced(mover, target);
                if length < lengths[target] {
                    (lengths[target], vacated[target]) = (length, left);
                }
                let key = (lengths[target], self.holders[target] != NOBODY);
                if key < least {
                    (nearest, least) = (target, key);
                }
            }
            if self.holders[nearest] == NOBODY {
                break nearest;
            }
            settled[nearest] = true;
            (mover, left) = (self.holders[nearest].into(), Some(nearest));
            offset = lengths[nearest] - self.priced(mover, nearest);
        };
        for target in (0..self.count).filter(|&target| settled[target]) {
            self.prices[target] += lengths[end] - lengths[target];
        }
        while let Some(previous) = vacated[end] {
            self.holders[end] = self.holders[previous];
            end = previous;
        }
        self.holders[end] = index as u8;
    }

    fn priced(&self, index: usize, target: usize) -> i32 {
        i32::from(self.rows[index][target]) + self.prices[target]
    }
}
