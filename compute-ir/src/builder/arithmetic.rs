//! Rust's operators, for every scalar type.

use super::{Builder, Interval};
use crate::kernel::Expression;
use crate::operation::{BinaryOp, UnaryOp};
use crate::{FaultKind, Function, Scalar, Site, Value};

macro_rules! operators {
    ($($name:ident $symbol:literal $op:ident),*) => {$(
        #[doc = concat!("`a ", $symbol, " b`.")]
        pub fn $name(&mut self, a: Value, b: Value) -> Value {
            self.binary(BinaryOp::$op, a, b)
        }
    )*};
}

impl Builder {
    operators!(add "+" Add, sub "-" Sub, mul "*" Mul, bitand "&" And, bitor "|" Or, bitxor "^" Xor);
    operators!(eq "==" Eq, ne "!=" Ne, lt "<" Lt, le "<=" Le);

    /// `a > b`.
    pub fn gt(&mut self, a: Value, b: Value) -> Value {
        self.lt(b, a)
    }

    /// `a >= b`.
    pub fn ge(&mut self, a: Value, b: Value) -> Value {
        self.le(b, a)
    }

    /// `a / b`. An integer division by zero is a fault at `site`.
    pub fn div(&mut self, a: Value, b: Value, site: &'static Site) -> Value {
        self.divide(BinaryOp::Div, a, b, site)
    }

    /// `a % b`. An integer division by zero is a fault at `site`.
    pub fn rem(&mut self, a: Value, b: Value, site: &'static Site) -> Value {
        self.divide(BinaryOp::Rem, a, b, site)
    }

    /// `a << count`.
    pub fn shl(&mut self, a: Value, count: Value) -> Value {
        let count = self.masked_count(a, count);
        self.binary(BinaryOp::Shl, a, count)
    }

    /// `a >> count`.
    pub fn shr(&mut self, a: Value, count: Value) -> Value {
        let count = self.masked_count(a, count);
        self.binary(BinaryOp::Shr, a, count)
    }

    /// `-a`.
    pub fn neg(&mut self, a: Value) -> Value {
        if self.scalar(a).is_float() {
            return self.in_f32([a], |b, [a]| b.unary(UnaryOp::Negate, a, b.scalar(a)));
        }
        let zero = self.like(a, 0);
        self.sub(zero, a)
    }

    /// `!a`.
    pub fn not(&mut self, a: Value) -> Value {
        if self.scalar(a) == Scalar::Bool {
            let flipped = self.interval(a).map(|a| Interval { low: 1 - a.high, high: 1 - a.low });
            return self.emit_within(Expression::Unary(UnaryOp::Not, a), Scalar::Bool, flipped);
        }
        self.with(Self::bitxor, a, -1)
    }

    /// `if condition { a } else { b }`, of two scalars that are both computed.
    pub fn select(&mut self, condition: Value, a: Value, b: Value) -> Value {
        if let Some(known) = self.known(condition) {
            return if known != 0 { a } else { b };
        }
        let either = self.interval(a).zip(self.interval(b)).map(|(a, b)| a.union(b));
        self.emit_within(Expression::Select(condition, a, b), self.scalar(a), either)
    }

    /// `op(a, number)`, with the number in the type of `a`.
    pub(crate) fn with(&mut self, op: fn(&mut Self, Value, Value) -> Value, a: Value, number: i128) -> Value {
        let number = self.like(a, number);
        op(self, a, number)
    }

    /// The value of an integer or `bool` that is a constant.
    pub(crate) fn known(&self, value: Value) -> Option<i128> {
        self.interval(value)?.as_point()
    }

    pub(super) fn unary(&mut self, op: UnaryOp, a: Value, result: Scalar) -> Value {
        self.emit(Expression::Unary(op, a), result.into())
    }

    /// An operation whose operands already meet the conditions of `op`.
    pub(crate) fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let scalar = self.scalar(a);
        if scalar.is_wide() {
            return self.wide_binary(op, a, b);
        }
        if scalar.is_half() {
            return self.in_f32([a, b], |builder, [a, b]| builder.binary(op, a, b));
        }
        if scalar.is_float() && op == BinaryOp::Rem {
            return self.call(Function::Fmod, [a, b]);
        }
        let result = if op.is_comparison() { Scalar::Bool } else { scalar };
        let operands = self.interval(a).zip(self.interval(b));
        let exact = operands.and_then(|(a, b)| Interval::apply(op, a, b));
        if scalar == Scalar::U64 && self.fits_32_bits(op, a, b, exact) {
            let (a, b) = (self.cast(a, Scalar::U32), self.cast(b, Scalar::U32));
            let narrow = self.binary(op, a, b);
            return self.cast(narrow, result);
        }
        let value = self.emit_within(Expression::Binary(op, a, b), result, exact);
        if scalar == Scalar::U64 && matches!(op, BinaryOp::Add | BinaryOp::Sub) {
            let unwrapped =
                self.unwrapped(a).zip(self.unwrapped(b)).and_then(|(a, b)| Interval::apply(op, a, b));
            self.unwrapped
                .extend(unwrapped.filter(|range| range.fits(Scalar::I64)).map(|range| (value.0, range)));
        }
        value
    }

    /// `major * extent + minor`, where the result is known to be below `total`.
    pub(crate) fn flatten(&mut self, major: Value, extent: Value, minor: Value, total: Value) -> Value {
        let (scalar, positions) =
            (self.scalar(total), self.interval(total).map(|total| Interval::up_to(total.high)));
        let word = if positions.is_some_and(|all| all.fits(Scalar::U32)) { Scalar::U32 } else { scalar };
        let [major, extent, minor] = [major, extent, minor].map(|part| self.cast(part, word));
        let start = self.mul(major, extent);
        let flat = self.add(start, minor);
        let flat = positions.map_or(flat, |positions| self.assume(flat, positions));
        self.cast(flat, scalar)
    }

    fn fits_32_bits(&self, op: BinaryOp, a: Value, b: Value, exact: Option<Interval>) -> bool {
        let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr);
        let count_fits = !is_shift || self.interval(b).is_some_and(|count| count.high < 32);
        let fits = |interval: Option<Interval>| interval.is_some_and(|i| i.fits(Scalar::U32));
        count_fits && [self.interval(a), self.interval(b), exact].into_iter().all(fits)
    }

    fn masked_count(&mut self, shifted: Value, count: Value) -> Value {
        let largest = i128::from(self.scalar(shifted).bits()) - 1;
        let count = self.cast(count, Scalar::U32);
        self.with(Self::bitand, count, largest)
    }

    fn divide(&mut self, op: BinaryOp, a: Value, b: Value, site: &'static Site) -> Value {
        let scalar = self.scalar(a);
        if scalar.is_float() {
            return self.binary(op, a, b);
        }
        let by_zero = self.with(Self::eq, b, 0);
        self.fault_if(by_zero, FaultKind::DivisionByZero, site, None);
        let one = self.like(b, 1);
        // A deferred check goes on with any divisor, and a compiler may reject a literal zero.
        let b = self.select(by_zero, one, b);
        if !scalar.is_signed() {
            return self.binary(op, a, b);
        }
        // `MIN / -1` wraps here, and traps or is undefined in C.
        let by_minus_one = self.with(Self::eq, b, -1);
        let divisor = self.select(by_minus_one, one, b);
        let result = self.binary(op, a, divisor);
        if op == BinaryOp::Div { self.negate_if(by_minus_one, result) } else { result }
    }

    pub(super) fn negate_if(&mut self, condition: Value, a: Value) -> Value {
        if self.known(condition) == Some(0) {
            return a;
        }
        let negated = self.neg(a);
        self.select(condition, negated, a)
    }
}
