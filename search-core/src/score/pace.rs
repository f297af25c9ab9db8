//! Fitting a search to its deadline, when a node may cost nanoseconds or milliseconds.

use std::time::Duration;

use crate::budget::Budget;
use crate::outcome::Stop;

/// How many nodes to expand between checks of the limits. It has no effect on the result.
pub(super) struct Stride {
    nodes: usize,
    max_nodes: usize,
    period: Duration,
    checked_at: Duration,
}

impl Stride {
    /// Long enough that reading the clock costs nothing.
    pub fn alone() -> Self {
        Self::new(256, Duration::from_micros(25))
    }

    /// Long enough that waking the threads costs little.
    #[cfg(feature = "threads")]
    pub fn shared() -> Self {
        Self::new(4096, Duration::from_micros(500))
    }

    fn new(max_nodes: usize, period: Duration) -> Self {
        Self { nodes: 1, max_nodes, period, checked_at: Duration::ZERO }
    }

    /// Checks the limits, and gives the size of the next batch, at most `wanted`.
    #[inline]
    pub fn next(&mut self, budget: &mut Budget<'_>, wanted: usize) -> Result<usize, Stop> {
        budget.check()?;
        let last = std::mem::replace(&mut self.checked_at, budget.checked_at());
        let taken = self.checked_at.saturating_sub(last);
        if taken > 2 * self.period {
            self.nodes = self.nodes.div_ceil(2);
        } else if taken < self.period && self.nodes < wanted {
            self.nodes = (self.nodes * 2).min(self.max_nodes);
        }
        Ok(budget.batch(self.nodes.min(wanted)))
    }
}

/// The recent cost of a node, from which follows the width that the rest of a run can afford.
pub(super) struct Rate {
    min_width: usize,
    seconds: f64,
    nodes: f64,
    /// The time and the nodes of the run when the last layer began.
    mark: (Duration, u64),
}

impl Rate {
    /// The weight of a layer against that of the next.
    const MEMORY: f64 = 0.7;
    /// The share of the time left that is planned for. Later layers make up the difference.
    const CAUTION: f64 = 0.9;
    /// The share of the whole time that is never planned for. The last layers are too short to
    /// absorb a hiccup, and a beam that is one layer short may have no solution at all.
    const RESERVE: f64 = 0.03;

    pub fn new(min_width: usize) -> Self {
        Self { min_width: min_width.max(1), seconds: 0.0, nodes: 0.0, mark: (Duration::ZERO, 0) }
    }

    pub fn begin_run(&mut self) {
        self.mark = (Duration::ZERO, 0);
    }

    /// The width of each of so many `layers`, which follow a layer of `due` nodes.
    pub fn width(&mut self, budget: &Budget<'_>, due: usize, layers: usize) -> usize {
        let now = (budget.checked_at(), budget.stats.nodes);
        let (time, nodes) = std::mem::replace(&mut self.mark, now);
        self.seconds = self.seconds * Self::MEMORY + now.0.saturating_sub(time).as_secs_f64();
        self.nodes = self.nodes * Self::MEMORY + (now.1 - nodes) as f64;

        let mut affordable = budget.nodes_left();
        if let Some(left) = budget.time_left().filter(|_| self.seconds > 0.0 && self.nodes > 0.0) {
            let (used, left) = (now.0.as_secs_f64(), left.as_secs_f64());
            let planned = Self::CAUTION * (left - Self::RESERVE * (used + left)).max(0.0);
            #[allow(clippy::cast_sign_loss)]
            let in_time = (planned * self.nodes / self.seconds) as u64;
            affordable = affordable.min(in_time);
        }
        let each = affordable.saturating_sub(due as u64) / layers.max(1) as u64;
        usize::try_from(each).unwrap_or(usize::MAX).max(self.min_width)
    }
}
