//! Math functions that the compiler can vectorise.
//!
//! A call to `f32::exp` keeps a loop scalar. The functions here have no calls, branches or table
//! look-ups, so a plain loop over them becomes SIMD code:
//!
//! ```
//! use compute_native::math::Transcendental;
//!
//! let mut values = [1.0f32, 8.0, 0.25];
//! for value in &mut values {
//!     *value = Transcendental::log2(*value);
//! }
//! assert_eq!(values, [0.0, 3.0, -2.0]);
//! ```
//!
//! They are built on `mul_add`, so they give the same bits at every SIMD level, the sign and
//! payload of a NaN aside. For the same reason they are fast only in code compiled with fused
//! multiply-add: on x86-64, in a function that enables at least `avx2` and `fma`.

mod coefficients;
mod erf;
mod exponential;
mod float;
mod half;
mod hyperbolic;
mod inverse_trigonometric;
mod logarithm;
mod polynomial;
mod power;
mod quadrant;
mod root;
#[cfg(test)]
mod tests;
mod trigonometric;
mod wide;

pub use self::half::{bf16_bits_to_f32, f16_bits_to_f32, f32_to_bf16_bits, f32_to_f16_bits};

/// Declares the trait and both implementations from one list of functions and their modules.
macro_rules! transcendental {
    ($($(#[$doc:meta])* $module:ident::$name:ident($($argument:ident),+);)+) => {
        /// Vectorisable counterparts of the math methods of `f32` and `f64`.
        ///
        /// Each error bound, in units in the last place (ULP), holds over the whole domain,
        /// subnormals included. NaN, infinities and signed zeros behave as in C. No function takes
        /// `self`, so none collides with a method of the standard library.
        pub trait Transcendental: Copy {
            $($(#[$doc])* fn $name($($argument: Self),+) -> Self;)+
        }

        transcendental!(f32 => $($module::$name($($argument),+))+);
        transcendental!(f64 => $($module::$name($($argument),+))+);
    };
    ($float:ty => $($module:ident::$name:ident($($argument:ident),+))+) => {
        impl Transcendental for $float {
            $(
                #[inline(always)]
                fn $name($($argument: Self),+) -> Self {
                    $module::$name($($argument),+)
                }
            )+
        }
    };
}

transcendental! {
    /// `e` to the power `x`, within 2 ULP.
    exponential::exp(x);
    /// 2 to the power `x`, within 2 ULP, and exact for integers.
    exponential::exp2(x);
    /// `exp(x) - 1`, within 2 ULP even near zero.
    exponential::exp_m1(x);
    /// The natural logarithm, within 2 ULP.
    logarithm::ln(x);
    /// The base-2 logarithm, within 2 ULP, and exact for powers of two.
    logarithm::log2(x);
    /// The base-10 logarithm, within 2 ULP, and exact for powers of ten.
    logarithm::log10(x);
    /// `ln(1 + x)`, within 2 ULP even near zero.
    logarithm::ln_1p(x);
    /// The sine of `x` radians, within 2 ULP however large `x` is.
    trigonometric::sin(x);
    /// The cosine of `x` radians, within 2 ULP. Nearly free beside the sine of the same `x`.
    trigonometric::cos(x);
    /// The tangent of `x` radians, within 4 ULP.
    trigonometric::tan(x);
    /// The arcsine, in `[-π/2, π/2]`, within 4 ULP.
    inverse_trigonometric::asin(x);
    /// The arccosine, in `[0, π]`, within 4 ULP.
    inverse_trigonometric::acos(x);
    /// The arctangent, in `[-π/2, π/2]`, within 4 ULP.
    inverse_trigonometric::atan(x);
    /// The angle of the point `(x, y)`, in `[-π, π]`, within 4 ULP.
    inverse_trigonometric::atan2(y, x);
    /// The hyperbolic sine, within 4 ULP.
    hyperbolic::sinh(x);
    /// The hyperbolic cosine, within 4 ULP.
    hyperbolic::cosh(x);
    /// The hyperbolic tangent, within 4 ULP.
    hyperbolic::tanh(x);
    /// The inverse hyperbolic sine, within 4 ULP.
    hyperbolic::asinh(x);
    /// The inverse hyperbolic cosine, within 4 ULP.
    hyperbolic::acosh(x);
    /// The inverse hyperbolic tangent, within 4 ULP.
    hyperbolic::atanh(x);
    /// The cube root, within 2 ULP, and exact for perfect cubes.
    root::cbrt(x);
    /// `sqrt(x² + y²)` without overflow or underflow on the way, within 2 ULP.
    root::hypot(x, y);
    /// `x` to the power `y`, within 2 ULP.
    power::powf(x, y);
    /// The error function, within 4 ULP.
    erf::erf(x);
}
