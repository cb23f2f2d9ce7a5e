//! The methods of floats.

use super::Builder;
use crate::kernel::Expression;
use crate::operation::BinaryOp;
use crate::{Function, Scalar, Value};

macro_rules! functions {
    ($($name:ident($($operand:ident),+) $function:ident),* $(,)?) => {$(
        #[doc = concat!("A float's `", stringify!($name), "`.")]
        pub fn $name(&mut self, $($operand: Value),+) -> Value {
            self.call(Function::$function, [$($operand),+])
        }
    )*};
}

impl Builder {
    functions! {
        acos(a) Acos, acosh(a) Acosh, asin(a) Asin, asinh(a) Asinh, atan(a) Atan, atan2(y, x) Atan2,
        atanh(a) Atanh, cbrt(a) Cbrt, ceil(a) Ceil, copysign(a, sign) Copysign, cos(a) Cos,
        cosh(a) Cosh, erf(a) Erf, exp(a) Exp, exp2(a) Exp2, exp_m1(a) Expm1, floor(a) Floor,
        hypot(a, b) Hypot, ln(a) Log, ln_1p(a) Log1p, log10(a) Log10, log2(a) Log2,
        mul_add(a, b, c) Fma, powf(a, b) Pow, round(a) Round, round_ties_even(a) Rint, sin(a) Sin,
        sinh(a) Sinh, sqrt(a) Sqrt, tan(a) Tan, tanh(a) Tanh, trunc(a) Trunc,
    }

    /// Calls a function of the device's math library.
    pub fn call<const N: usize>(&mut self, function: Function, operands: [Value; N]) -> Value {
        self.in_f32(operands, |b, operands| {
            b.charge(8);
            b.emit(Expression::Call(function, operands.to_vec()), b.ty(operands[0]).clone())
        })
    }

    /// `a.fract()`.
    pub fn fract(&mut self, a: Value) -> Value {
        let whole = self.trunc(a);
        self.sub(a, whole)
    }

    /// `a.recip()`.
    pub fn recip(&mut self, a: Value) -> Value {
        let one = self.like(a, 1);
        self.binary(BinaryOp::Div, one, a)
    }

    /// `a.log(base)`.
    pub fn log(&mut self, a: Value, base: Value) -> Value {
        self.in_f32([a, base], |b, operands| {
            let [a, base] = operands.map(|operand| b.ln(operand));
            b.binary(BinaryOp::Div, a, base)
        })
    }

    /// `a.sin_cos()`.
    pub fn sin_cos(&mut self, a: Value) -> Value {
        let pair = [self.sin(a), self.cos(a)];
        self.tuple(&pair)
    }

    /// `a.to_degrees()`.
    pub fn to_degrees(&mut self, a: Value) -> Value {
        self.scale(a, 1f32.to_degrees(), 1f64.to_degrees())
    }

    /// `a.to_radians()`.
    pub fn to_radians(&mut self, a: Value) -> Value {
        self.scale(a, 1f32.to_radians(), 1f64.to_radians())
    }

    /// `a.powi(exponent)`, by repeated squaring.
    pub fn powi(&mut self, a: Value, exponent: Value) -> Value {
        self.in_f32([a], |b, [a]| {
            let magnitude = b.unsigned_abs(exponent);
            let power = b.pow(a, magnitude);
            let (negative, inverse) = (b.is_negative(exponent), b.recip(power));
            b.select(negative, inverse, power)
        })
    }

    /// `a.is_nan()`.
    pub fn is_nan(&mut self, a: Value) -> Value {
        self.ne(a, a)
    }

    /// `a.is_finite()`.
    pub fn is_finite(&mut self, a: Value) -> Value {
        let (magnitude, infinity) = (self.abs(a), self.float(self.scalar(a), f64::INFINITY));
        self.lt(magnitude, infinity)
    }

    /// `a.is_infinite()`.
    pub fn is_infinite(&mut self, a: Value) -> Value {
        let (magnitude, infinity) = (self.abs(a), self.float(self.scalar(a), f64::INFINITY));
        self.eq(magnitude, infinity)
    }

    /// `a.is_sign_negative()`.
    pub fn is_sign_negative(&mut self, a: Value) -> Value {
        let bits = self.to_bits(a);
        let signed = self.cast_signed(bits);
        self.is_negative(signed)
    }

    /// `a.is_sign_positive()`.
    pub fn is_sign_positive(&mut self, a: Value) -> Value {
        let negative = self.is_sign_negative(a);
        self.not(negative)
    }

    pub(super) fn float_signum(&mut self, a: Value) -> Value {
        let (nan, one) = (self.is_nan(a), self.like(a, 1));
        let sign = self.copysign(one, a);
        self.select(nan, a, sign)
    }

    fn scale(&mut self, a: Value, single: f32, double: f64) -> Value {
        self.in_f32([a], |b, [a]| {
            let scalar = b.scalar(a);
            let factor = b.float(scalar, if scalar == Scalar::F64 { double } else { single.into() });
            b.mul(a, factor)
        })
    }
}
