//! Numbers of twice the precision, for the few steps that need it.

use super::float::Float;

/// The unevaluated sum `high + low`, where `low` is much the smaller.
#[derive(Clone, Copy)]
pub(super) struct Wide<F> {
    pub high: F,
    pub low: F,
}

impl<F: Float> Wide<F> {
    #[inline(always)]
    pub const fn new(high: F, low: F) -> Self {
        Self { high, low }
    }

    /// Exact if `large` is a multiple of the last place of `small`, as it is when it is larger.
    #[inline(always)]
    pub fn sum(large: F, small: F) -> Self {
        let high = large + small;
        Self::new(high, (large - high) + small)
    }

    /// Exact unless it underflows.
    #[inline(always)]
    pub fn product(left: F, right: F) -> Self {
        let high = left * right;
        Self::new(high, left.mul_add(right, -high))
    }

    /// `left * right + addend`, where the product is less than half of the addend.
    #[inline(always)]
    pub fn fused(left: F, right: F, addend: F) -> Self {
        let high = left.mul_add(right, addend);
        Self::new(high, left.mul_add(right, addend - high))
    }

    /// Adds a number under the condition of [`Wide::sum`].
    #[inline(always)]
    pub fn plus(self, small: Self) -> Self {
        let sum = Self::sum(self.high, small.high);
        Self::new(sum.high, sum.low + (self.low + small.low))
    }

    #[inline(always)]
    pub fn scaled(self, factor: F) -> Self {
        let product = Self::product(self.high, factor);
        Self::new(product.high, self.low.mul_add(factor, product.low))
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let product = self.scaled(other.high);
        Self::new(product.high, self.high.mul_add(other.low, product.low))
    }

    /// `self * factor + addend`, in ordinary precision.
    #[inline(always)]
    pub fn mul_add(self, factor: F, addend: F) -> F {
        self.high.mul_add(factor, self.low.mul_add(factor, addend))
    }
}
