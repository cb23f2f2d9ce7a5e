//! The operators and methods of `f32` and `f64`.

use compute_ir::Site;

use super::{Checked, NumberOps, SignedOps};
use crate::Unsigned;

/// Gives `$then` the exact functions from floats to a float.
macro_rules! with_float_functions {
    ($then:ident) => {
        $then! {
            ceil(a) copysign(a, sign) floor(a) fract(a) mul_add(a, b, c) recip(a) round(a)
            round_ties_even(a) sqrt(a) to_degrees(a) to_radians(a) trunc(a)
        }
    };
}
pub(super) use with_float_functions;

macro_rules! declare {
    ($($name:ident($($operand:ident),+))*) => { $(fn $name($($operand: Self),+) -> Self;)* };
}

#[diagnostic::on_unimplemented(
    message = "this needs a float, not `{Self}`",
    note = "convert with `as f32`; a generic type needs the bound `Float`"
)]
pub trait FloatOps: SignedOps {
    type Bits: Unsigned;

    with_float_functions!(declare);
    fn powi(a: Self, exponent: i32) -> Self;
    fn to_bits(a: Self) -> Self::Bits;
    fn from_bits(bits: Self::Bits) -> Self;
    fn is_sign_negative(a: Self) -> bool;
    inlined! {
        fn is_nan(a: Self) -> bool = Self::unequal(a, a);
        fn is_finite(a: Self) -> bool = Self::less(Self::abs(a), Self::from_f32(f32::INFINITY));
        fn is_infinite(a: Self) -> bool = Self::equal(Self::abs(a), Self::from_f32(f32::INFINITY));
        fn is_sign_positive(a: Self) -> bool = !Self::is_sign_negative(a);
    }
}

macro_rules! define {
    ($($name:ident($($operand:ident),+))*) => {
        inlined!($(fn $name($($operand: Self),+) -> Self = Self::$name($($operand),+);)*);
    };
}

macro_rules! floats {
    ($($ty:ty: $bits:ty),*) => {$(
        impl NumberOps for $ty {
            inlined! {
                fn plus(a: Self, b: Self) -> Self = a + b;
                fn minus(a: Self, b: Self) -> Self = a - b;
                fn times(a: Self, b: Self) -> Self = a * b;
                fn quotient(a: Self, b: Self, _: &'static Site) -> Checked<Self> = Ok(a / b);
                fn remainder(a: Self, b: Self, _: &'static Site) -> Checked<Self> = Ok(a % b);
                fn div_euclid(a: Self, b: Self, _: &'static Site) -> Checked<Self> = Ok(a.div_euclid(b));
                fn rem_euclid(a: Self, b: Self, _: &'static Site) -> Checked<Self> = Ok(a.rem_euclid(b));
                // Rust may give either of two zeros. Here, as on GPUs, −0 is the lesser.
                fn min(a: Self, b: Self) -> Self = if a == b { Self::from_bits(a.to_bits() | b.to_bits()) } else { a.min(b) };
                fn max(a: Self, b: Self) -> Self = if a == b { Self::from_bits(a.to_bits() & b.to_bits()) } else { a.max(b) };
            }
        }

        impl SignedOps for $ty {
            inlined! {
                fn negated(a: Self) -> Self = -a;
                fn abs(a: Self) -> Self = a.abs();
                fn signum(a: Self) -> Self = a.signum();
            }
        }

        impl FloatOps for $ty {
            type Bits = $bits;

            with_float_functions!(define);
            inlined! {
                fn to_bits(a: Self) -> $bits = a.to_bits();
                fn from_bits(bits: $bits) -> Self = <$ty>::from_bits(bits);
                fn is_sign_negative(a: Self) -> bool = a.is_sign_negative();
                // Rust leaves the order of the products open. This is the order on every device.
                fn powi(a: Self, exponent: i32) -> Self = {
                    let (mut power, mut square, mut rest) = (1.0, a, exponent.unsigned_abs());
                    while rest != 0 {
                        power = if rest & 1 == 1 { power * square } else { power };
                        (square, rest) = (square * square, rest >> 1);
                    }
                    if exponent < 0 { 1.0 / power } else { power }
                };
            }
        }
    )*};
}

floats!(f32: u32, f64: u64);
