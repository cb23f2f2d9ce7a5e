//! 128-bit integers as pairs of 64-bit words, since OpenCL C has no such type.

use super::Builder;
use crate::operation::BinaryOp;
use crate::{Scalar, Value};

const WORD: f64 = 18_446_744_073_709_551_616.0;

impl Builder {
    /// The low and the high word.
    pub(super) fn split(&mut self, a: Value) -> [Value; 2] {
        [0, 1].map(|half| self.part(a, half))
    }

    pub(super) fn join(&mut self, scalar: Scalar, halves: [Value; 2]) -> Value {
        self.compose(scalar.into(), &halves)
    }

    pub(super) fn wide_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let scalar = self.scalar(a);
        match op {
            BinaryOp::Div | BinaryOp::Rem => return self.wide_divide(op, a, b),
            BinaryOp::Shl | BinaryOp::Shr => return self.wide_shift(op, a, b),
            _ => {}
        }
        let ([a0, a1], [b0, b1]) = (self.split(a), self.split(b));
        let halves = match op {
            BinaryOp::Add => {
                let high = self.add(a1, b1);
                self.add_to_pair([a0, high], b0)
            }
            BinaryOp::Sub => {
                let ([low, borrow], high) = (self.difference(a0, b0), self.sub(a1, b1));
                let borrow = self.cast(borrow, Scalar::U64);
                [low, self.sub(high, borrow)]
            }
            BinaryOp::Mul => {
                let ([low, high], left, right) =
                    (self.full_product(a0, b0), self.mul(a0, b1), self.mul(a1, b0));
                let crossed = self.add(left, right);
                [low, self.add(high, crossed)]
            }
            BinaryOp::MulHigh => {
                let [_, carry] = self.full_product(a0, b0);
                let [middle, first_carry] = self.multiply_add(a0, b1, carry);
                let [_, second_carry] = self.multiply_add(a1, b0, middle);
                let top = self.multiply_add(a1, b1, first_carry);
                self.add_to_pair(top, second_carry)
            }
            _ if op.is_comparison() => {
                let [a1, b1] = [a1, b1].map(|high| self.cast(high, Scalar::integer(64, scalar.is_signed())));
                let (tied, by_low, by_high) =
                    (self.eq(a1, b1), self.binary(op, a0, b0), self.binary(op, a1, b1));
                return self.select(tied, by_low, by_high);
            }
            _ => [self.binary(op, a0, b0), self.binary(op, a1, b1)],
        };
        self.join(scalar, halves)
    }

    pub(super) fn wide_convert(&mut self, a: Value, to: Scalar) -> Value {
        let from = self.scalar(a);
        if to.is_float() {
            self.wide_to_float(a, to)
        } else if from.is_float() {
            self.float_to_wide(a, to)
        } else if from.is_wide() {
            let halves = self.split(a);
            if to.is_wide() { self.join(to, halves) } else { self.cast(halves[0], to) }
        } else {
            let negative = self.is_negative(a);
            let [low, sign] = [a, negative].map(|part| self.cast(part, Scalar::U64));
            let high = self.neg(sign);
            self.join(to, [low, high])
        }
    }

    fn multiply_add(&mut self, a: Value, b: Value, addend: Value) -> [Value; 2] {
        let product = self.full_product(a, b);
        self.add_to_pair(product, addend)
    }

    fn wide_shift(&mut self, op: BinaryOp, a: Value, count: Value) -> Value {
        type Shift = fn(&mut Builder, Value, Value) -> Value;
        let (scalar, [low, high]) = (self.scalar(a), self.split(a));
        let left = op == BinaryOp::Shl;
        let (forward, backward): (Shift, Shift) =
            if left { (Self::shl, Self::shr) } else { (Self::shr, Self::shl) };
        // Bits flow from `source` into `target`.
        let (source, target) = if left { (low, high) } else { (high, low) };
        let extends_sign = !left && scalar.is_signed();
        let typed_source = self.cast(source, Scalar::integer(64, extends_sign));
        let fill = if extends_sign { self.with(Self::shr, typed_source, 63) } else { self.like(source, 0) };
        let moved = forward(self, typed_source, count);
        let [fill, moved] = [fill, moved].map(|word| self.cast(word, Scalar::U64));

        // Two steps, as a count of zero needs a shift by 64.
        let (first_step, remaining) = (self.with(backward, source, 1), self.not(count));
        let (crossing, kept) = (backward(self, first_step, remaining), forward(self, target, count));
        let (merged, far) = (self.bitor(kept, crossing), self.with(Self::ge, count, 64));
        let (source, target) = (self.select(far, fill, moved), self.select(far, moved, merged));
        self.join(scalar, if left { [source, target] } else { [target, source] })
    }

    /// Long division, a bit at a time.
    fn wide_divide(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let [dividend, divisor] = [a, b].map(|operand| self.unsigned_abs(operand));
        let zero = self.like(dividend, 0);
        let [quotient, remainder] = self.fold(128, [dividend, zero], |b, [bits, remainder]| {
            let (next_bit, doubled) = (b.with(Self::shr, bits, 127), b.add(remainder, remainder));
            let remainder = b.bitor(doubled, next_bit);
            let (fits, reduced) = (b.ge(remainder, divisor), b.sub(remainder, divisor));
            let (digit, bits) = (b.cast(fits, Scalar::U128), b.add(bits, bits));
            ([b.bitor(bits, digit), b.select(fits, reduced, remainder)], None)
        });
        let (magnitude, negative) = match op {
            BinaryOp::Div => (quotient, self.signs_differ(a, b)),
            _ => (remainder, self.is_negative(a)),
        };
        let result = self.negate_if(negative, magnitude);
        self.cast(result, self.scalar(a))
    }

    /// Keeps the top 64 bits and a sticky bit for the rest, so that there is one rounding.
    fn wide_to_float(&mut self, a: Value, to: Scalar) -> Value {
        let (negative, magnitude) = (self.is_negative(a), self.unsigned_abs(a));
        let [low, high] = self.split(magnitude);
        let zeros = self.leading_zeros(high);
        let normalised = self.shl(magnitude, zeros);
        let [rest, top] = self.split(normalised);
        let sticky = self.signum(rest);
        let (rounded, one, exponent) = (self.bitor(top, sticky), self.like(top, 1), self.not(zeros));
        let half_scale = self.shl(one, exponent);
        let [small, rounded, half_scale] = [low, rounded, half_scale].map(|word| self.cast(word, to));
        let half = self.mul(rounded, half_scale);
        let (is_large, large) = (self.is_positive(high), self.add(half, half));
        let result = self.select(is_large, large, small);
        self.negate_if(negative, result)
    }

    fn float_to_wide(&mut self, a: Value, to: Scalar) -> Value {
        let [word, inverse] = [WORD, WORD.recip()].map(|scale| self.float(self.scalar(a), scale));
        let (negative, magnitude) = (self.is_negative(a), self.abs(a));
        let words = self.mul(magnitude, inverse);
        let high = self.trunc(words);
        let covered = self.mul(high, word);
        let low = self.sub(magnitude, covered);
        let halves = [low, high].map(|half| self.cast(half, Scalar::U64));
        let result = self.join(to, halves);
        self.negate_if(negative, result)
    }
}
