//! `as`, also for generic types and 16-bit floats.
#![allow(unsafe_code)]

use half::{bf16, f16};

use crate::math::{bf16_bits_to_f32, f16_bits_to_f32, f32_to_bf16_bits, f32_to_f16_bits};

/// A type that `as` converts from. It widens itself, without loss, to a type that [`CastFrom`] takes.
pub trait Cast: Sized {
    fn cast<To: CastFrom>(value: Self) -> To;
}

/// A type that `as` converts to.
#[diagnostic::on_unimplemented(
    message = "a kernel can cast only to a number, not to `{Self}`",
    note = "for a `bool`, compare with zero; a generic type needs the bound `Number`"
)]
pub trait CastFrom: Sized {
    fn from_u32(value: u32) -> Self;
    fn from_u64(value: u64) -> Self;
    fn from_u128(value: u128) -> Self;
    fn from_i32(value: i32) -> Self;
    fn from_i64(value: i64) -> Self;
    fn from_i128(value: i128) -> Self;
    fn from_f32(value: f32) -> Self;
    fn from_f64(value: f64) -> Self;
}

/// `To::from(value)`.
#[inline(always)]
pub fn convert<To: CastFrom + From<Value>, Value: Cast>(value: Value) -> To {
    Cast::cast(value)
}

macro_rules! widen {
    ($($via:ident: $($ty:ty)*;)*) => {$($(
        impl Cast for $ty {
            inlined!(fn cast<To: CastFrom>(value: Self) -> To = To::$via(value as _););
        }
    )*)*};
}

widen! {
    from_u32: bool u8 u16 u32;
    from_u64: u64 usize;
    from_u128: u128;
    from_i32: i8 i16 i32;
    from_i64: i64 isize;
    from_i128: i128;
    from_f32: f32;
    from_f64: f64;
}

macro_rules! cast_from {
    ($ty:ty, $value:ident => $from_integer:expr, $from_float:expr) => {
        impl CastFrom for $ty {
            inlined! {
                fn from_u32($value: u32) -> Self = $from_integer;
                fn from_u64($value: u64) -> Self = $from_integer;
                fn from_u128($value: u128) -> Self = $from_integer;
                fn from_i32($value: i32) -> Self = $from_integer;
                fn from_i64($value: i64) -> Self = $from_integer;
                fn from_i128($value: i128) -> Self = $from_integer;
                fn from_f32($value: f32) -> Self = $from_float;
                fn from_f64($value: f64) -> Self = $from_float;
            }
        }
    };
}

/// The same as `as`, which compilers do one lane at a time.
macro_rules! saturate {
    ($value:ident) => {{
        // Halving keeps the upper bound a power of two that both float types hold exactly.
        let bound = Self::MAX / 2 + 1;
        let (below, above) = ($value <= Self::MIN as _, $value * 0.5 >= bound as _);
        let inside = if below || above || $value.is_nan() { 0.0 } else { $value };
        // SAFETY: the value is finite, and its whole part is within the integer's range.
        let truncated = unsafe { inside.to_int_unchecked() };
        if above {
            Self::MAX
        } else if below {
            Self::MIN
        } else {
            truncated
        }
    }};
}

macro_rules! integers {
    ($($ty:ty)*) => {$(cast_from!($ty, value => value as Self, saturate!(value));)*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
cast_from!(f32, value => value as Self, value as Self);
cast_from!(f64, value => value as Self, value as Self);

macro_rules! halves {
    ($($ty:ty: $widen:ident $round:ident),*) => {$(
        impl Cast for $ty {
            inlined!(fn cast<To: CastFrom>(value: Self) -> To = To::from_f32($widen(value.to_bits())););
        }

        cast_from!($ty, value => Self::from_bits($round(value as f32)), Self::from_bits($round(value as f32)));
    )*};
}

halves!(f16: f16_bits_to_f32 f32_to_f16_bits, bf16: bf16_bits_to_f32 f32_to_bf16_bits);
