//! A cost that Python gives as an `int` or a `float`.

use statewise_core::Cost;

/// Below this, sums of whole numbers are exact.
pub const MAX_EXACT: f64 = 9_007_199_254_740_992.0;

/// Finite, and not negative.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Number(pub f64);

impl Cost for Number {
    const ZERO: Self = Self(0.0);
    const IS_UNSIGNED: bool = true;

    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        self.0.plus(other.0).map(Self)
    }

    #[inline]
    #[expect(clippy::float_cmp, clippy::cast_possible_truncation, clippy::cast_sign_loss)]
    fn to_integer(self) -> Option<u64> {
        let whole = self.0 as u32;
        (f64::from(whole) == self.0).then_some(whole.into())
    }

    #[inline]
    fn to_ordinal(self) -> Option<u64> {
        self.0.to_ordinal()
    }

    fn to_f64(self) -> Option<f64> {
        Some(self.0)
    }

    /// A whole number has not been rounded.
    #[inline]
    #[expect(clippy::float_cmp, clippy::cast_possible_truncation, clippy::cast_precision_loss)]
    fn with_slack(self) -> Self {
        if self.0 as i64 as f64 == self.0 { self } else { Self(self.0.with_slack()) }
    }
}
