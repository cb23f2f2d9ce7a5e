//! The math functions of every float type.

use half::{bf16, f16};

use super::{Cast, FloatOps, Mode};
use crate::math::Transcendental;

/// The first functions are those that the system's library is faster at, one value at a time.
macro_rules! math {
    ([$($common:ident($($a:ident),+))*] [$($rare:ident($($b:ident),+))*]) => {
        #[diagnostic::on_unimplemented(
            message = "this needs a float, not `{Self}`",
            note = "convert with `as f32`; a generic type needs the bound `Float`"
        )]
        pub trait MathOps: FloatOps {
            $(fn $common($($a: Self,)+ mode: Mode<'_>) -> Self;)*
            $(fn $rare($($b: Self,)+ mode: Mode<'_>) -> Self;)*
            fn log(a: Self, base: Self, mode: Mode<'_>) -> Self;
            inlined!(fn sin_cos(a: Self, mode: Mode<'_>) -> (Self, Self) = (Self::sin(a, mode), Self::cos(a, mode)););
        }

        math!(f32 [$($common($($a),+))*] [$($rare($($b),+))*]);
        math!(f64 [$($common($($a),+))*] [$($rare($($b),+))*]);
        math!(f16 in f32: $($common($($a),+))* $($rare($($b),+))* log(a, base));
        math!(bf16 in f32: $($common($($a),+))* $($rare($($b),+))* log(a, base));
    };
    ($ty:ident [$($common:ident($($a:ident),+))*] [$($rare:ident($($b:ident),+))*]) => {
        impl MathOps for $ty {
            inlined! {
                $(fn $common($($a: Self,)+ mode: Mode<'_>) -> Self =
                    if mode.system_math { $ty::$common($($a),+) } else { Transcendental::$common($($a),+) };)*
                $(fn $rare($($b: Self,)+ _: Mode<'_>) -> Self = Transcendental::$rare($($b),+);)*
                fn log(a: Self, base: Self, mode: Mode<'_>) -> Self = MathOps::ln(a, mode) / MathOps::ln(base, mode);
            }
        }
    };
    ($ty:ident in f32: $($name:ident($($operand:ident),+))*) => {
        impl MathOps for $ty {
            inlined!($(fn $name($($operand: Self,)+ mode: Mode<'_>) -> Self =
                Cast::cast(<f32 as MathOps>::$name($(Cast::cast($operand),)+ mode));)*);
        }
    };
}

math! {
    [cos(a) exp(a) exp2(a) ln(a) log2(a) powf(a, b) sin(a) tan(a)]
    [acos(a) acosh(a) asin(a) asinh(a) atan(a) atan2(y, x) atanh(a) cbrt(a) cosh(a) erf(a) exp_m1(a)
     hypot(a, b) ln_1p(a) log10(a) sinh(a) tanh(a)]
}
