//! What the algorithms need of `f32` and `f64`, so that each is written once.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Shl, Shr, Sub};

/// Both alternatives are computed first, which leaves the vectoriser no control flow to remove.
pub(super) use std::hint::select_unpredictable as select;

/// The unsigned integer as wide as a [`Float`].
pub(super) trait Word:
    Copy
    + Eq
    + From<u32>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;

    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;

    #[inline(always)]
    fn has_bit(self, position: u32) -> bool {
        self & (Self::from(1) << position) != Self::from(0)
    }
}

/// An IEEE 754 binary format. Every required method is one SIMD instruction or a bit mask.
pub(super) trait Float:
    'static
    + Copy
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    type Bits: Word;

    /// Stored bits of the significand, without the implicit one.
    const FRACTION_BITS: u32;
    const EXPONENT_BIAS: u32;
    const ZERO: Self;
    const HALF: Self;
    const ONE: Self;
    const TWO: Self;
    const EPSILON: Self;
    const MIN_POSITIVE: Self;
    const INFINITY: Self;
    const NAN: Self;

    /// Rounds a constant to this precision.
    fn of(constant: f64) -> Self;
    fn from_bits(bits: Self::Bits) -> Self;
    fn to_bits(self) -> Self::Bits;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn round_ties_even(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    fn mul_add(self, factor: Self, addend: Self) -> Self;

    /// Adding this to a small number rounds it to an integer, and leaves that in the low bits.
    #[inline(always)]
    fn integer_shifter() -> Self {
        Self::of(1.5) / Self::EPSILON
    }

    /// 2 to the power of an integer in the range of normal exponents.
    #[inline(always)]
    fn power_of_two(exponent: Self) -> Self {
        let biased = exponent + (Self::integer_shifter() + Self::of(Self::EXPONENT_BIAS.into()));
        Self::from_bits(biased.to_bits() << Self::FRACTION_BITS)
    }

    /// Multiplies by 2 to the power of an integer up to twice the range of normal exponents.
    /// Two factors let the result overflow, or become subnormal, by ordinary rounding.
    #[inline(always)]
    fn scale(self, exponent: Self) -> Self {
        let biases = Self::of((2 * Self::EXPONENT_BIAS).into());
        let both = (exponent + (Self::integer_shifter() + biases)).to_bits();
        let first = both >> 1;
        self * Self::from_bits(first << Self::FRACTION_BITS)
            * Self::from_bits(both.wrapping_sub(first) << Self::FRACTION_BITS)
    }

    /// Unlike `min`, keeps a NaN in `self`.
    #[inline(always)]
    fn at_most(self, limit: Self) -> Self {
        select(self > limit, limit, self)
    }

    /// Unlike `max`, keeps a NaN in `self`.
    #[inline(always)]
    fn at_least(self, limit: Self) -> Self {
        select(self < limit, limit, self)
    }

    /// Negates if the sign bit of `other` is set.
    #[inline(always)]
    fn times_sign_of(self, other: Self) -> Self {
        Self::from_bits(self.to_bits() ^ (other.to_bits() & (-Self::ZERO).to_bits()))
    }
}

/// Implements trait methods by the inherent ones of the same name.
macro_rules! forward {
    ($(fn $name:ident(self $(, $argument:ident)*) -> $output:ty;)+) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: Self)*) -> $output {
            self.$name($($argument),*)
        }
    )+};
}

macro_rules! implement {
    ($float:ident, $word:ident) => {
        impl Word for $word {
            const BITS: u32 = $word::BITS;

            forward! {
                fn wrapping_add(self, other) -> Self;
                fn wrapping_sub(self, other) -> Self;
            }
        }

        impl Float for $float {
            type Bits = $word;

            const FRACTION_BITS: u32 = $float::MANTISSA_DIGITS - 1;
            const EXPONENT_BIAS: u32 = $float::MAX_EXP as u32 - 1;
            const ZERO: Self = 0.0;
            const HALF: Self = 0.5;
            const ONE: Self = 1.0;
            const TWO: Self = 2.0;
            const EPSILON: Self = $float::EPSILON;
            const MIN_POSITIVE: Self = $float::MIN_POSITIVE;
            const INFINITY: Self = $float::INFINITY;
            const NAN: Self = $float::NAN;

            #[inline(always)]
            fn of(constant: f64) -> Self {
                constant as $float
            }

            #[inline(always)]
            fn from_bits(bits: $word) -> Self {
                $float::from_bits(bits)
            }

            forward! {
                fn to_bits(self) -> $word;
                fn abs(self) -> Self;
                fn sqrt(self) -> Self;
                fn round_ties_even(self) -> Self;
                fn copysign(self, sign) -> Self;
                fn mul_add(self, factor, addend) -> Self;
            }
        }
    };
}

implement!(f32, u32);
implement!(f64, u64);
