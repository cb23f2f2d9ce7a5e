//! Rust's `as`, between any two scalar types.

use super::Builder;
use crate::kernel::Expression;
use crate::operation::UnaryOp;
use crate::{Scalar, Value};

impl Builder {
    /// `a as to`. A cast to or from a 16-bit float goes through `f32`.
    pub fn cast(&mut self, a: Value, to: Scalar) -> Value {
        let from = self.scalar(a);
        if from == to {
            a
        } else if let (Scalar::F64, Expression::Literal(bits)) = (from, &self.kernel.values[a.0].0)
            && to.is_float()
        {
            self.float(to, f64::from_bits(*bits))
        } else if from.is_half() {
            let single = self.widen_half(a);
            self.cast(single, to)
        } else if to.is_half() {
            let single = self.cast(a, Scalar::F32);
            self.round_to_half(single, to)
        } else if from.is_float() && !to.is_float() {
            self.saturate(a, to)
        } else {
            self.convert(a, to)
        }
    }

    /// `a.to_bits()`.
    pub fn to_bits(&mut self, a: Value) -> Value {
        self.reinterpret(a, self.scalar(a).unsigned())
    }

    /// `to_bits` or `from_bits`: between a float and the unsigned integer of its width.
    pub fn reinterpret(&mut self, a: Value, to: Scalar) -> Value {
        // A 16-bit float is held as its bits already.
        self.unary(if to.bits() == 16 { UnaryOp::Convert } else { UnaryOp::Bitcast }, a, to)
    }

    /// `a.cast_signed()`.
    pub fn cast_signed(&mut self, a: Value) -> Value {
        self.cast(a, Scalar::integer(self.scalar(a).bits(), true))
    }

    /// `a.cast_unsigned()`.
    pub fn cast_unsigned(&mut self, a: Value) -> Value {
        self.cast(a, self.scalar(a).unsigned())
    }

    /// Runs `operation` on 16-bit floats as `f32`, and rounds a float result back once.
    pub(super) fn in_f32<const N: usize>(
        &mut self,
        operands: [Value; N],
        operation: impl FnOnce(&mut Self, [Value; N]) -> Value,
    ) -> Value {
        let scalar = self.scalar(operands[0]);
        if !scalar.is_half() {
            return operation(self, operands);
        }
        let operands = operands.map(|operand| self.widen_half(operand));
        let result = operation(self, operands);
        if self.scalar(result).is_float() { self.round_to_half(result, scalar) } else { result }
    }

    /// A conversion that is exact or rounds to nearest, of a value that `to` has room for.
    pub(super) fn convert(&mut self, a: Value, to: Scalar) -> Value {
        if self.scalar(a).is_wide() || to.is_wide() {
            return self.wide_convert(a, to);
        }
        let exact = self.interval(a).filter(|_| !to.is_float());
        self.emit_within(Expression::Unary(UnaryOp::Convert, a), to, exact)
    }

    /// C leaves NaN and values out of range undefined, and devices differ on them.
    fn saturate(&mut self, a: Value, to: Scalar) -> Value {
        let from = self.scalar(a);
        let magnitude = 2f64.powi(to.bits() as i32 - i32::from(to.is_signed()));
        let upper = self.float(from, magnitude);
        let lower = self.float(from, if to.is_signed() { -magnitude } else { 0.0 });
        let [least, greatest] = self.limits(to);

        let (too_high, above_lower) = (self.ge(a, upper), self.gt(a, lower));
        let converted = self.convert(a, to);
        let capped = self.select(too_high, greatest, converted);
        let floored = self.select(above_lower, capped, least);
        if !to.is_signed() {
            return floored;
        }
        let (nan, zero) = (self.is_nan(a), self.integer(to, 0));
        self.select(nan, zero, floored)
    }

    fn widen_half(&mut self, a: Value) -> Value {
        if self.scalar(a) == Scalar::F16 {
            return self.unary(UnaryOp::HalfToFloat, a, Scalar::F32);
        }
        let bits = self.unary(UnaryOp::Convert, a, Scalar::U32);
        let bits = self.with(Self::shl, bits, 16);
        self.reinterpret(bits, Scalar::F32)
    }

    fn round_to_half(&mut self, a: Value, to: Scalar) -> Value {
        if to == Scalar::F16 {
            return self.unary(UnaryOp::FloatToHalf, a, to);
        }
        let bits = self.to_bits(a);
        let truncated = self.with(Self::shr, bits, 16);
        let odd = self.with(Self::bitand, truncated, 1);
        let bias = self.with(Self::add, odd, 0x7fff);
        let biased = self.add(bits, bias);
        let rounded = self.with(Self::shr, biased, 16);
        // Rounding could carry a NaN's payload into infinity or the sign.
        let (nan, quiet) = (self.is_nan(a), self.with(Self::bitor, truncated, 0x40));
        let bits = self.select(nan, quiet, rounded);
        self.unary(UnaryOp::Convert, bits, to)
    }
}
