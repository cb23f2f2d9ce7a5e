//! The operators and methods of `f16` and `bf16`: each is done in `f32`, and rounded once.

use compute_ir::Site;
use half::{bf16, f16};

use super::float::with_float_functions;
use super::{Cast, Checked, FloatOps, NumberOps, ScalarOps, SignedOps};

#[inline(always)]
fn single(half: impl Cast) -> f32 {
    Cast::cast(half)
}

macro_rules! in_f32 {
    ($ops:ident: $($name:ident($($operand:ident),+))*) => {
        inlined!($(fn $name($($operand: Self),+) -> Self = Cast::cast(<f32 as $ops>::$name($(single($operand)),+));)*);
    };
    ($($functions:tt)*) => { in_f32!(FloatOps: $($functions)*); };
}

macro_rules! dividing {
    ($($name:ident)*) => {
        inlined!($(fn $name(a: Self, b: Self, site: &'static Site) -> Checked<Self> =
            Ok(Cast::cast(NumberOps::$name(single(a), single(b), site)?));)*);
    };
}

macro_rules! halves {
    ($($ty:ty),*) => {$(
        impl ScalarOps for $ty {
            inlined! {
                fn equal(a: Self, b: Self) -> bool = single(a) == single(b);
                fn less(a: Self, b: Self) -> bool = single(a) < single(b);
                fn at_most(a: Self, b: Self) -> bool = single(a) <= single(b);
            }
        }

        impl NumberOps for $ty {
            in_f32!(NumberOps: plus(a, b) minus(a, b) times(a, b) min(a, b) max(a, b));
            dividing!(quotient remainder div_euclid rem_euclid);
        }

        impl SignedOps for $ty {
            in_f32!(SignedOps: negated(a) abs(a) signum(a));
        }

        impl FloatOps for $ty {
            type Bits = u16;

            with_float_functions!(in_f32);
            inlined! {
                fn powi(a: Self, exponent: i32) -> Self = Cast::cast(FloatOps::powi(single(a), exponent));
                fn to_bits(a: Self) -> u16 = a.to_bits();
                fn from_bits(bits: u16) -> Self = <$ty>::from_bits(bits);
                fn is_sign_negative(a: Self) -> bool = a.is_sign_negative();
            }
        }
    )*};
}

halves!(f16, bf16);
