//! The bounds that generic kernels are written with.

use std::fmt::{Debug, Display};
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use half::{bf16, f16};

use crate::ops::{IntegerOps, MathOps, NumberOps, SignedOps, UnsignedOps};

/// Any integer or float. In a kernel, `as` converts to and from it.
pub trait Number:
    NumberOps
    + Debug
    + Display
    + Default
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
{
    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;
    /// The least finite value.
    const MIN: Self;
    /// The greatest finite value.
    const MAX: Self;
}

/// A number that can be negative.
pub trait Signed: Number + SignedOps + Neg<Output = Self> {}

/// Any integer.
pub trait Integer: Number + IntegerOps {
    /// The width.
    const BITS: u32;
}

/// An unsigned integer.
pub trait Unsigned: Integer + UnsignedOps {}

/// `f16`, `bf16`, `f32` or `f64`.
pub trait Float: Signed + MathOps {
    /// The distance from 1 to the next larger value.
    const EPSILON: Self;
    /// +∞.
    const INFINITY: Self;
    /// −∞.
    const NEG_INFINITY: Self;
    /// Not a number.
    const NAN: Self;
}

macro_rules! numbers {
    ($zero:expr, $one:expr, $kind:ident [$($constant:ident: $constant_type:ty),*] $sign:ident:) => {};
    ($zero:expr, $one:expr, $kind:ident [$($constant:ident: $constant_type:ty),*] $sign:ident: $ty:ident $($rest:ident)*) => {
        impl Number for $ty {
            const ZERO: Self = $zero;
            const ONE: Self = $one;
            const MIN: Self = $ty::MIN;
            const MAX: Self = $ty::MAX;
        }

        impl $kind for $ty {
            $(const $constant: $constant_type = $ty::$constant;)*
        }

        impl $sign for $ty {}

        numbers!($zero, $one, $kind [$($constant: $constant_type),*] $sign: $($rest)*);
    };
}

numbers!(0, 1, Integer [BITS: u32] Unsigned: u8 u16 u32 u64 u128 usize);
numbers!(0, 1, Integer [BITS: u32] Signed: i8 i16 i32 i64 i128 isize);
numbers!(0.0, 1.0, Float [EPSILON: Self, INFINITY: Self, NEG_INFINITY: Self, NAN: Self] Signed: f32 f64);
numbers!(Self::ZERO, Self::ONE, Float [EPSILON: Self, INFINITY: Self, NEG_INFINITY: Self, NAN: Self] Signed: f16 bf16);
