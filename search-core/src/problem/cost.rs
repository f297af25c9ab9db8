//! The numbers that paths are measured in.

use std::fmt::Debug;

/// The cost of a step or a path: an integer, `f32`, `f64`, a `Duration`, a tuple of up to six costs of which the later
/// ones break ties, or a type of your own, such as a [newtype](crate::newtype_cost). The `ordered-float` feature adds
/// `OrderedFloat` and `NotNan`.
///
/// A step that costs less than nothing could lie where a search has not looked. So with a type that has a sign,
/// nothing is proved about costs unless the search is told that they are [`nonnegative`](crate::AStar::nonnegative).
///
/// A search that meets a negative or NaN cost stops with [`Stop::InvalidCost`](crate::Stop). Sums never wrap: a path
/// that costs more than the type holds is set aside, and if no other is left the search stops with
/// [`Stop::CostOverflow`](crate::Stop).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "a cost is a number, a `Duration` or a tuple of costs; for a newtype, use `newtype_cost!`",
    note = "`OrderedFloat` and `NotNan` need the `ordered-float` feature of `statewise-core`"
)]
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The cost of doing nothing.
    const ZERO: Self;
    /// Whether no value is below zero.
    const IS_UNSIGNED: bool = false;
    /// Whether it is or holds a [`Gain`](crate::Gain), so that a step may make a path better.
    const IS_GAIN: bool = false;

    /// The sum, unless it overflows.
    fn plus(self, other: Self) -> Option<Self>;

    /// The cost as a whole number, if it is one. A* queues those in buckets, and the others in a heap.
    #[inline]
    fn to_integer(self) -> Option<u64> {
        None
    }

    /// An integer that orders costs of zero or more as they are ordered, which makes a heap faster.
    #[inline]
    fn to_ordinal(self) -> Option<u64> {
        self.to_integer()
    }

    /// The cost as a float, for progress reports.
    fn to_f64(self) -> Option<f64> {
        self.to_integer().map(|integer| integer as f64)
    }

    /// The cost times `factor`, rounded down. A type that does not override it ignores the weight of weighted A*.
    #[inline]
    #[must_use]
    fn scaled(self, factor: f64) -> Self {
        let _ = factor;
        self
    }

    /// The highest cost that differs from this one by no more than the rounding of a long sum: one part in 10^13
    /// for `f64`, and two units in the last place for `f32`. A* takes such costs for equal.
    #[inline]
    #[must_use]
    fn with_slack(self) -> Self {
        self
    }
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        #[allow(clippy::cast_sign_loss, clippy::cast_lossless)]
        impl Cost for $integer {
            const ZERO: Self = 0;
            const IS_UNSIGNED: bool = Self::MIN == 0;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn to_integer(self) -> Option<u64> {
                (Self::BITS <= u64::BITS).then_some(self as u64)
            }

            fn to_f64(self) -> Option<f64> {
                Some(self as f64)
            }

            #[inline]
            fn scaled(self, factor: f64) -> Self {
                (self as f64 * factor) as Self
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty: $slack:expr),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| *sum < Self::INFINITY)
            }

            #[inline]
            fn to_ordinal(self) -> Option<u64> {
                // Sums begin at zero, so none is minus zero.
                Some(self.to_bits().into())
            }

            fn to_f64(self) -> Option<f64> {
                Some(self.into())
            }

            #[inline]
            fn scaled(self, factor: f64) -> Self {
                (self * factor as Self).min(Self::MAX)
            }

            #[inline]
            fn with_slack(self) -> Self {
                self * (1.0 + $slack)
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
float_costs!(f32: 2.0 * f32::EPSILON, f64: 1e-13);

/// Not NaN, and unless it is a gain, not negative.
#[inline]
pub(crate) fn is_valid<C: Cost>(cost: C) -> bool {
    C::IS_UNSIGNED || cost >= C::ZERO || (C::IS_GAIN && cost < C::ZERO)
}

/// The lower bound that holds before any search.
#[inline]
pub(crate) fn least_possible<C: Cost>() -> Option<C> {
    (!C::IS_GAIN).then_some(C::ZERO)
}

/// The lesser of those that are there, and of equals the first.
#[inline]
pub(crate) fn least<T: PartialOrd>(a: Option<T>, b: Option<T>) -> Option<T> {
    if a.is_none() || (b.is_some() && b < a) { b } else { a }
}

#[inline]
pub(crate) fn greatest<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}
