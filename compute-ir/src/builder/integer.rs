//! The arithmetic methods of integers, and those that floats share with them.

use super::{Builder, Interval};
use crate::operation::BinaryOp;
use crate::{Function, Scalar, Site, Value};

impl Builder {
    /// `a.min(b)`.
    pub fn min(&mut self, a: Value, b: Value) -> Value {
        self.extreme(Function::Fmin, Self::le, i128::min, [a, b])
    }

    /// `a.max(b)`.
    pub fn max(&mut self, a: Value, b: Value) -> Value {
        self.extreme(Function::Fmax, Self::ge, i128::max, [a, b])
    }

    /// `a.clamp(low, high)`. It gives `high` where Rust panics because `low` is above it.
    pub fn clamp(&mut self, a: Value, low: Value, high: Value) -> Value {
        if !self.scalar(a).is_float() {
            let raised = self.max(a, low);
            return self.min(raised, high);
        }
        let below = self.lt(a, low);
        let raised = self.select(below, low, a);
        let above = self.gt(raised, high);
        self.select(above, high, raised)
    }

    /// `a.abs()`.
    pub fn abs(&mut self, a: Value) -> Value {
        if self.scalar(a).is_float() {
            return self.call(Function::Fabs, [a]);
        }
        let negative = self.is_negative(a);
        self.negate_if(negative, a)
    }

    /// `a.unsigned_abs()`.
    pub fn unsigned_abs(&mut self, a: Value) -> Value {
        let magnitude = self.abs(a);
        self.cast_unsigned(magnitude)
    }

    /// `a.abs_diff(b)`.
    pub fn abs_diff(&mut self, a: Value, b: Value) -> Value {
        let (high, low) = (self.max(a, b), self.min(a, b));
        let difference = self.sub(high, low);
        self.cast_unsigned(difference)
    }

    /// `a.signum()`.
    pub fn signum(&mut self, a: Value) -> Value {
        if self.scalar(a).is_float() {
            return self.float_signum(a);
        }
        let capped = self.with(Self::min, a, 1);
        if self.scalar(a).is_signed() { self.with(Self::max, capped, -1) } else { capped }
    }

    /// `a.is_negative()`.
    pub fn is_negative(&mut self, a: Value) -> Value {
        self.with(Self::lt, a, 0)
    }

    /// `a.is_positive()`.
    pub fn is_positive(&mut self, a: Value) -> Value {
        self.with(Self::gt, a, 0)
    }

    /// `base.pow(exponent)`, by repeated squaring.
    pub fn pow(&mut self, base: Value, exponent: Value) -> Value {
        let one = self.like(base, 1);
        let rounds = self.interval(exponent).map_or(32, |range| 128 - range.high.leading_zeros());
        let [power, _, _] = self.fold(rounds, [one, base, exponent], |b, [power, square, rest]| {
            let low_bit = b.with(Self::bitand, rest, 1);
            let (wanted, product) = (b.is_positive(low_bit), b.mul(power, square));
            let rest = b.with(Self::shr, rest, 1);
            ([b.select(wanted, product, power), b.mul(square, square), rest], Some(b.with(Self::eq, rest, 0)))
        });
        power
    }

    /// `a.rem_euclid(b)`.
    pub fn rem_euclid(&mut self, a: Value, b: Value, site: &'static Site) -> Value {
        let remainder = self.rem(a, b, site);
        let (negative, magnitude) = (self.is_negative(remainder), self.abs(b));
        let raised = self.add(remainder, magnitude);
        self.select(negative, raised, remainder)
    }

    /// `a.div_euclid(b)`.
    pub fn div_euclid(&mut self, a: Value, b: Value, site: &'static Site) -> Value {
        self.in_f32([a, b], |builder, [a, b]| {
            let mut quotient = builder.div(a, b, site);
            if builder.scalar(a).is_float() {
                quotient = builder.trunc(quotient);
            }
            let remainder = builder.rem(a, b, site);
            let (down, up) = (builder.with(Self::sub, quotient, 1), builder.with(Self::add, quotient, 1));
            let (overshot, positive) = (builder.is_negative(remainder), builder.is_positive(b));
            let corrected = builder.select(positive, down, up);
            builder.select(overshot, corrected, quotient)
        })
    }

    /// `a.div_ceil(b)`, of unsigned integers.
    pub fn div_ceil(&mut self, a: Value, b: Value, site: &'static Site) -> Value {
        let (quotient, remainder) = (self.div(a, b, site), self.rem(a, b, site));
        let extra = self.signum(remainder);
        self.add(quotient, extra)
    }

    /// `a.is_multiple_of(b)`, of unsigned integers.
    pub fn is_multiple_of(&mut self, a: Value, b: Value) -> Value {
        let (by_zero, divisor) = (self.with(Self::eq, b, 0), self.with(Self::max, b, 1));
        let remainder = self.binary(BinaryOp::Rem, a, divisor);
        let remainder = self.select(by_zero, a, remainder);
        self.with(Self::eq, remainder, 0)
    }

    /// `a.wrapping_add_signed(b)`.
    pub fn wrapping_add_signed(&mut self, a: Value, b: Value) -> Value {
        let b = self.cast_unsigned(b);
        self.add(a, b)
    }

    /// `a.saturating_add_signed(b)`.
    pub fn saturating_add_signed(&mut self, a: Value, b: Value) -> Value {
        let (negative, magnitude) = (self.is_negative(b), self.unsigned_abs(b));
        let (down, up) = (self.saturating_sub(a, magnitude), self.saturating_add(a, magnitude));
        self.select(negative, down, up)
    }

    /// The least and the greatest value of an integer type.
    pub(super) fn limits(&mut self, scalar: Scalar) -> [Value; 2] {
        let greatest = u128::MAX >> (128 - scalar.bits() + u32::from(scalar.is_signed()));
        [!greatest, greatest].map(|bits| self.literal(scalar, bits))
    }

    fn extreme(
        &mut self,
        function: Function,
        beats: fn(&mut Self, Value, Value) -> Value,
        pick: fn(i128, i128) -> i128,
        [a, b]: [Value; 2],
    ) -> Value {
        if self.scalar(a).is_float() {
            return self.call(function, [a, b]);
        }
        let a_wins = beats(self, a, b);
        let winner = self.select(a_wins, a, b);
        match self.interval(a).zip(self.interval(b)) {
            Some((a, b)) => {
                self.assume(winner, Interval { low: pick(a.low, b.low), high: pick(a.high, b.high) })
            }
            None => winner,
        }
    }
}
