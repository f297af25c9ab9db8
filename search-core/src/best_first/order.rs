//! The orders in which a best-first search can take its nodes.

use crate::cost::Cost;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    /// By cost plus estimate: A*.
    Total,
    /// By cost plus a multiple of the estimate.
    Weighted(f64),
    /// By the estimate alone.
    Greedy,
}

impl Order {
    /// The priority of a node whose cost and estimate have a sum.
    #[inline]
    pub fn priority<C: Cost>(self, cost: C, estimate: C) -> u64 {
        match self {
            Self::Total => cost.plus(estimate).map_or(u64::MAX, C::key),
            Self::Weighted(weight) => cost.weighted_key(estimate, weight),
            Self::Greedy => estimate.key(),
        }
    }

    /// The key of a cost that every solution through a node of this priority or more reaches.
    #[inline]
    pub fn lower_bound<C: Cost>(self, priority: u64) -> u64 {
        match self {
            Self::Total | Self::Greedy => priority,
            Self::Weighted(weight) => C::unweighted_key(priority, weight.max(1.0)),
        }
    }

    /// Whether a search in this order is meant to go on until its solution is proved optimal.
    pub fn is_exact(self) -> bool {
        match self {
            Self::Total => true,
            Self::Weighted(weight) => weight <= 1.0,
            Self::Greedy => false,
        }
    }

    pub fn is_valid(self) -> bool {
        !matches!(self, Self::Weighted(weight) if !(0.0..f64::INFINITY).contains(&weight))
    }
}
