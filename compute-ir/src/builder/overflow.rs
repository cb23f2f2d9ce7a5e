//! Integer arithmetic that notices overflow: carries, wide products and saturation.

use super::Builder;
use crate::operation::BinaryOp;
use crate::{Scalar, Value};

/// A wrapped result, and whether it wrapped.
type Wrapped = [Value; 2];

macro_rules! as_tuples {
    ($($name:ident $parts:ident),*) => {$(
        #[doc = concat!("`a.", stringify!($name), "(b)`.")]
        pub fn $name(&mut self, a: Value, b: Value) -> Value {
            let parts = self.$parts(a, b);
            self.tuple(&parts)
        }
    )*};
}

impl Builder {
    as_tuples!(overflowing_add sum, overflowing_sub difference, overflowing_mul product);
    as_tuples!(widening_mul full_product);

    /// `a.carrying_add(b, carry)`, of unsigned integers.
    pub fn carrying_add(&mut self, a: Value, b: Value, carry: Value) -> Value {
        self.chain(Self::sum, a, b, carry)
    }

    /// `a.borrowing_sub(b, borrow)`, of unsigned integers.
    pub fn borrowing_sub(&mut self, a: Value, b: Value, borrow: Value) -> Value {
        self.chain(Self::difference, a, b, borrow)
    }

    /// `a.carrying_mul(b, carry)`, of unsigned integers.
    pub fn carrying_mul(&mut self, a: Value, b: Value, carry: Value) -> Value {
        let product = self.full_product(a, b);
        let total = self.add_to_pair(product, carry);
        self.tuple(&total)
    }

    /// `a.carrying_mul_add(b, carry, addend)`, of unsigned integers.
    pub fn carrying_mul_add(&mut self, a: Value, b: Value, carry: Value, addend: Value) -> Value {
        let product = self.full_product(a, b);
        let partial = self.add_to_pair(product, carry);
        let total = self.add_to_pair(partial, addend);
        self.tuple(&total)
    }

    /// `a.saturating_add(b)`.
    pub fn saturating_add(&mut self, a: Value, b: Value) -> Value {
        let (sum, downward) = (self.sum(a, b), self.is_negative(b));
        self.saturated(sum, downward)
    }

    /// `a.saturating_sub(b)`.
    pub fn saturating_sub(&mut self, a: Value, b: Value) -> Value {
        let (difference, downward) = (self.difference(a, b), self.with(Self::ge, b, 0));
        self.saturated(difference, downward)
    }

    /// `a.saturating_mul(b)`.
    pub fn saturating_mul(&mut self, a: Value, b: Value) -> Value {
        let (product, downward) = (self.product(a, b), self.signs_differ(a, b));
        self.saturated(product, downward)
    }

    pub(super) fn sum(&mut self, a: Value, b: Value) -> Wrapped {
        let sum = self.add(a, b);
        let (fell, should_fall) = (self.lt(sum, a), self.is_negative(b));
        [sum, self.ne(fell, should_fall)]
    }

    pub(super) fn difference(&mut self, a: Value, b: Value) -> Wrapped {
        let difference = self.sub(a, b);
        let (rose, should_rise) = (self.gt(difference, a), self.is_negative(b));
        [difference, self.ne(rose, should_rise)]
    }

    pub(super) fn signs_differ(&mut self, a: Value, b: Value) -> Value {
        let mixed = self.bitxor(a, b);
        self.is_negative(mixed)
    }

    /// The low and the high half of the product of two unsigned integers.
    pub(super) fn full_product(&mut self, a: Value, b: Value) -> [Value; 2] {
        let scalar = self.scalar(a);
        if scalar.bits() >= 64 {
            return [self.mul(a, b), self.binary(BinaryOp::MulHigh, a, b)];
        }
        let [a, b] = [a, b].map(|factor| self.cast(factor, Scalar::U64));
        let product = self.mul(a, b);
        let high = self.with(Self::shr, product, scalar.bits().into());
        [product, high].map(|half| self.cast(half, scalar))
    }

    pub(super) fn add_to_pair(&mut self, [low, high]: [Value; 2], addend: Value) -> [Value; 2] {
        let [low, carry] = self.sum(low, addend);
        let carry = self.cast(carry, self.scalar(high));
        [low, self.add(high, carry)]
    }

    fn product(&mut self, a: Value, b: Value) -> Wrapped {
        let scalar = self.scalar(a);
        let [x, y] = [a, b].map(|factor| self.unsigned_abs(factor));
        let [low, high] = self.full_product(x, y);
        // A negative product has room for one more.
        let (negative, [_, greatest]) = (self.signs_differ(a, b), self.limits(scalar));
        let [greatest, extra] = [greatest, negative].map(|part| self.cast(part, scalar.unsigned()));
        let room = self.add(greatest, extra);
        let (spilled, too_large) = (self.is_positive(high), self.gt(low, room));
        [self.mul(a, b), self.bitor(spilled, too_large)]
    }

    fn chain(
        &mut self,
        op: fn(&mut Self, Value, Value) -> Wrapped,
        a: Value,
        b: Value,
        carry: Value,
    ) -> Value {
        let carry = self.cast(carry, self.scalar(a));
        let [partial, first] = op(self, a, b);
        let [result, second] = op(self, partial, carry);
        let carry = self.bitor(first, second);
        self.tuple(&[result, carry])
    }

    fn saturated(&mut self, [result, wrapped]: Wrapped, downward: Value) -> Value {
        let [least, greatest] = self.limits(self.scalar(result));
        let limit = self.select(downward, least, greatest);
        self.select(wrapped, limit, result)
    }
}
