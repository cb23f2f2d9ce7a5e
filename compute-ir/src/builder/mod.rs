//! Builds a [`Kernel`], one operation at a time.

mod arithmetic;
mod atomic;
mod cast;
mod check;
mod float;
mod flow;
mod integer;
mod integer_bits;
mod interval;
mod memory;
mod overflow;
mod wide;

use std::collections::HashMap;

use crate::kernel::{Block, Expression, Statement};
use crate::operation::{Coordinate, UnaryOp};
use crate::{Kernel, Scalar, Type, Value};
pub(crate) use flow::OpenLoop;
pub(crate) use interval::Interval;

/// Builds a [`Kernel`].
///
/// A method named after a Rust operator or method means what that means in a kernel: integers
/// wrap, shift counts are masked, casts saturate. Operand types are not checked beyond what is
/// needed to choose an operation; rustc has checked them in a `#[kernel]`, and a method given
/// types that it has no meaning for may panic.
#[derive(Debug)]
pub struct Builder {
    kernel: Kernel,
    /// For each value, the range that it is known to lie in.
    intervals: Vec<Option<Interval>>,
    /// For `u64` values that may have wrapped, the range that they would lie in if they had not.
    unwrapped: HashMap<usize, Interval>,
    /// The blocks that are open around `kernel.body`, outermost first.
    enclosing: Vec<Block>,
    labels: usize,
    /// Which fault record a failed check writes.
    record: Option<Value>,
    deferral: Option<check::Deferral>,
    /// How often the current block is guessed to run.
    repeats: u64,
    cost: u64,
}

impl Builder {
    /// Starts an empty kernel.
    pub fn new(name: &str) -> Self {
        Self {
            kernel: Kernel { name: name.to_owned(), ..Kernel::default() },
            intervals: Vec::new(),
            unwrapped: HashMap::new(),
            enclosing: Vec::new(),
            labels: 0,
            record: None,
            deferral: None,
            repeats: 1,
            cost: 0,
        }
    }

    /// Lets the compiler fuse, flush and approximate floating-point operations.
    pub fn set_fast_math(&mut self, allowed: bool) {
        self.kernel.fast_math = allowed;
    }

    /// Gives the finished kernel.
    pub fn finish(mut self) -> Kernel {
        crate::prune::prune(&mut self.kernel);
        self.kernel
    }

    /// An integer or `bool` of the given type, wrapped to its width.
    pub fn integer(&mut self, scalar: Scalar, value: i128) -> Value {
        self.literal(scalar, value as u128)
    }

    /// A float of the given type.
    pub fn float(&mut self, scalar: Scalar, value: f64) -> Value {
        if scalar == Scalar::F64 {
            return self.literal(scalar, value.to_bits().into());
        }
        let single = self.literal(Scalar::F32, (value as f32).to_bits().into());
        self.cast(single, scalar)
    }

    /// The scalar whose representation is the low end of `bits`.
    pub fn literal(&mut self, scalar: Scalar, bits: u128) -> Value {
        if scalar.is_wide() {
            let halves = [bits, bits >> 64].map(|half| self.literal(Scalar::U64, half));
            return self.join(scalar, halves);
        }
        let unused = 128 - scalar.bits();
        let unsigned = bits << unused >> unused;
        let signed = (bits << unused) as i128 >> unused;
        let value = if scalar.is_signed() { signed } else { unsigned as i128 };
        let interval = (!scalar.is_float()).then_some(Interval::point(value));
        self.declare(Expression::Literal(unsigned as u64), scalar.into(), interval)
    }

    /// A rough count of the instructions that one thread runs.
    pub(crate) fn cost(&self) -> u64 {
        self.cost
    }

    pub(crate) fn ty(&self, value: Value) -> &Type {
        self.kernel.ty(value)
    }

    pub(crate) fn scalar(&self, value: Value) -> Scalar {
        self.kernel.scalar(value)
    }

    pub(crate) fn coordinate(&mut self, coordinate: Coordinate, axis: usize) -> Value {
        self.emit(Expression::Coordinate(coordinate, axis), Scalar::U32.into())
    }

    /// The range of an integer of at most 64 bits.
    pub(crate) fn interval(&self, value: Value) -> Option<Interval> {
        self.intervals[value.0]
    }

    /// The range of a `u64`, where it counts as negative if it has wrapped below zero.
    fn unwrapped(&self, value: Value) -> Option<Interval> {
        self.unwrapped.get(&value.0).copied().or(self.interval(value))
    }

    /// A copy of `value` that lies in `promised` wherever its result matters.
    pub(crate) fn assume(&mut self, value: Value, promised: Interval) -> Value {
        match self.interval(value).and_then(|known| known.intersect(promised)) {
            Some(narrower) if Some(narrower) != self.interval(value) => {
                let copy = Expression::Unary(UnaryOp::Convert, value);
                self.emit_within(copy, self.scalar(value), Some(narrower))
            }
            _ => value,
        }
    }

    /// A number of the same type as `like`.
    fn like(&mut self, like: Value, number: i128) -> Value {
        match self.scalar(like) {
            scalar if scalar.is_float() => self.float(scalar, number as f64),
            scalar => self.integer(scalar, number),
        }
    }

    fn declare(&mut self, expression: Expression, ty: Type, interval: Option<Interval>) -> Value {
        let whole_range = if let Type::Scalar(scalar) = ty { Interval::of(scalar) } else { None };
        self.intervals.push(interval.or(whole_range));
        self.kernel.values.push((expression, ty));
        Value(self.kernel.values.len() - 1)
    }

    fn emit(&mut self, expression: Expression, ty: Type) -> Value {
        let value = self.declare(expression, ty, None);
        self.push(Statement::Let(value));
        value
    }

    /// Emits an expression whose result before wrapping lies in `exact`, or folds it to a literal.
    fn emit_within(&mut self, expression: Expression, scalar: Scalar, exact: Option<Interval>) -> Value {
        if let Some(only) = exact.and_then(Interval::as_point) {
            return self.integer(scalar, only);
        }
        let value = self.emit(expression, scalar.into());
        if exact.is_some_and(|exact| exact.fits(scalar)) {
            self.intervals[value.0] = exact;
        }
        value
    }

    pub(crate) fn push(&mut self, statement: Statement) {
        self.charge(1);
        self.kernel.body.push(statement);
    }

    fn charge(&mut self, instructions: u64) {
        self.cost = self.cost.saturating_add(self.repeats.saturating_mul(instructions));
    }
}
