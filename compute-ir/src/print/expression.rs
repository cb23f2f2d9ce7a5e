//! Expressions and places as C.

use super::Printer;
use crate::kernel::{Expression, Root, Step};
use crate::operation::{BinaryOp, UnaryOp};
use crate::{Dialect, Function, Place, Scalar, Value};

impl Printer<'_> {
    /// How a value is referred to.
    pub(super) fn value(&mut self, value: Value) -> String {
        if let Some(original) = self.kernel.original(value) {
            return self.value(original);
        }
        match self.kernel.values[value.0].0 {
            Expression::Literal(bits) => self.literal(self.kernel.scalar(value), bits),
            _ => format!("v{}", value.0),
        }
    }

    pub(super) fn list(&mut self, values: &[Value]) -> String {
        values.iter().map(|&value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn place(&mut self, place: &Place) -> String {
        let root = match place.root {
            Root::Value(value) => self.value(value),
            Root::Variable(id) => self.variable_name(id.0),
            Root::Element(buffer, index) => {
                format!("{}[{}]", self.buffer_name(buffer.0), self.value(index))
            }
            Root::Table(id) => format!("table{}.value", id.0),
            Root::Uniforms => "uniforms".to_owned(),
        };
        place.path.iter().fold(root, |text, step| match *step {
            Step::Field(position) => format!("{text}.f{position}"),
            Step::Index(index) => format!("{text}.e[{}]", self.value(index)),
        })
    }

    /// How a value is computed.
    pub(super) fn expression(&mut self, value: Value) -> String {
        let kernel = self.kernel;
        match &kernel.values[value.0].0 {
            Expression::Literal(_) | Expression::Previous => self.value(value),
            Expression::Unary(op, a) => self.unary(*op, *a, kernel.scalar(value)),
            Expression::Binary(op, a, b) => self.binary(*op, *a, *b),
            Expression::Call(function, operands) => self.call(*function, operands),
            Expression::Select(condition, a, b) => {
                format!("{} ? {} : {}", self.value(*condition), self.value(*a), self.value(*b))
            }
            Expression::Load(place) => self.place(place),
            Expression::Coordinate(coordinate, axis) => self.dialect.coordinate(*coordinate, *axis),
        }
    }

    fn unary(&mut self, op: UnaryOp, a: Value, result: Scalar) -> String {
        let (long, a) = (usize::from(self.kernel.scalar(a).bits() == 64), self.value(a));
        let function = match op {
            UnaryOp::Negate => return format!("-{a}"),
            UnaryOp::Not => return format!("!{a}"),
            UnaryOp::Convert => return format!("({}){a}", self.scalar_type(result)),
            UnaryOp::LeadingZeros => self.spelling.leading_zeros[long],
            UnaryOp::CountOnes => self.spelling.count_ones[long],
            UnaryOp::Bitcast => self.dialect.bitcast(result),
            UnaryOp::HalfToFloat | UnaryOp::FloatToHalf => {
                self.define(self.spelling.half_conversions.to_owned());
                if result == Scalar::F32 { "half_to_float" } else { "float_to_half" }
            }
        };
        format!("{function}({a})")
    }

    fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> String {
        let (scalar, a, b) = (self.kernel.scalar(a), self.value(a), self.value(b));
        let symbol = match op {
            BinaryOp::MulHigh => return format!("{}({a}, {b})", self.spelling.multiply_high),
            BinaryOp::Div if self.rounds_through_f64(scalar) => {
                return format!("(float)((double){a} / (double){b})");
            }
            BinaryOp::Add => "+",
            BinaryOp::Sub => "-",
            BinaryOp::Mul => "*",
            BinaryOp::Div => "/",
            BinaryOp::Rem => "%",
            BinaryOp::And => "&",
            BinaryOp::Or => "|",
            BinaryOp::Xor => "^",
            BinaryOp::Shl => "<<",
            BinaryOp::Shr => ">>",
            BinaryOp::Eq => "==",
            BinaryOp::Ne => "!=",
            BinaryOp::Lt => "<",
            BinaryOp::Le => "<=",
        };
        let may_overflow = matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl);
        if may_overflow && (scalar.is_signed() || scalar.bits() < 32) {
            // Only unsigned words wrap in C, and narrower types are promoted to a signed one.
            let word = if scalar.bits() == 64 { "u64" } else { "u32" };
            return format!("({})(({word}){a} {symbol} ({word}){b})", self.scalar_type(scalar));
        }
        format!("{a} {symbol} {b}")
    }

    fn call(&mut self, function: Function, operands: &[Value]) -> String {
        let (scalar, operands) = (self.kernel.scalar(operands[0]), self.list(operands));
        if function == Function::Sqrt && self.rounds_through_f64(scalar) {
            return format!("(float)sqrt((double){operands})");
        }
        let (name, definition) = self.dialect.function(function, scalar);
        definition.into_iter().for_each(|definition| self.define(definition));
        format!("{name}({operands})")
    }

    fn rounds_through_f64(&self, scalar: Scalar) -> bool {
        scalar == Scalar::F32 && self.dialect == Dialect::OpenClDividingInF64 && !self.kernel.fast_math
    }
}
