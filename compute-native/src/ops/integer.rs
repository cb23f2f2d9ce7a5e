//! The operators and methods of integers.

use compute_core::KernelType;
use compute_ir::{FaultKind, Site};

use super::{BitOps, Cast, Checked, NumberOps, SignedOps, require};
use crate::{Signed, Unsigned};

/// Declares functions of a trait, or defines them as the integer's own methods.
macro_rules! own_methods {
    ($mode:ident integer) => {
        own_methods! { $mode
            count_ones() u32; count_zeros() u32; leading_zeros() u32; leading_ones() u32;
            trailing_zeros() u32; trailing_ones() u32; swap_bytes() Self; reverse_bits() Self;
            rotate_left(count: u32) Self; rotate_right(count: u32) Self;
            wrapping_shl(count: u32) Self; wrapping_shr(count: u32) Self;
            wrapping_neg() Self; wrapping_pow(exponent: u32) Self; abs_diff(b: Self) Self::Unsigned;
            saturating_add(b: Self) Self; saturating_sub(b: Self) Self; saturating_mul(b: Self) Self;
            overflowing_add(b: Self) (Self, bool); overflowing_sub(b: Self) (Self, bool);
            overflowing_mul(b: Self) (Self, bool);
            to_le_bytes() Self::Bytes; to_be_bytes() Self::Bytes;
        }
    };
    ($mode:ident unsigned) => {
        own_methods! { $mode
            is_power_of_two() bool; is_multiple_of(b: Self) bool;
            wrapping_add_signed(b: Self::Signed) Self; saturating_add_signed(b: Self::Signed) Self;
        }
    };
    (declare $($name:ident($($parameter:ident: $ty:ty),*) $output:ty;)*) => {
        $(fn $name(a: Self, $($parameter: $ty),*) -> $output;)*
    };
    (define $($name:ident($($parameter:ident: $ty:ty),*) $output:ty;)*) => {
        inlined!($(fn $name(a: Self $(, $parameter: $ty)*) -> $output = a.$name($($parameter),*);)*);
    };
}

#[diagnostic::on_unimplemented(
    message = "this needs an integer, not `{Self}`",
    note = "a generic type needs the bound `Integer`"
)]
pub trait IntegerOps: NumberOps + BitOps {
    type Signed: Signed + IntegerOps;
    type Unsigned: Unsigned;
    type Bytes: KernelType;

    own_methods!(declare integer);
    fn shift_left<Count: IntegerOps>(a: Self, count: Count) -> Self;
    fn shift_right<Count: IntegerOps>(a: Self, count: Count) -> Self;
    fn ilog2(a: Self, site: &'static Site) -> Checked<u32>;
    fn from_le_bytes(bytes: Self::Bytes) -> Self;
    inlined! {
        fn from_be_bytes(bytes: Self::Bytes) -> Self = Self::swap_bytes(Self::from_le_bytes(bytes));
        fn cast_signed(a: Self) -> Self::Signed = Cast::cast(a);
        fn cast_unsigned(a: Self) -> Self::Unsigned = Cast::cast(a);
        fn unsigned_abs(a: Self) -> Self::Unsigned = Self::abs_diff(a, Self::from_u32(0));
        fn is_negative(a: Self) -> bool = Self::less(a, Self::from_u32(0));
        fn is_positive(a: Self) -> bool = Self::less(Self::from_u32(0), a);
    }
}

#[diagnostic::on_unimplemented(
    message = "this needs an unsigned integer, not `{Self}`",
    note = "a generic type needs the bound `Unsigned`"
)]
pub trait UnsignedOps: IntegerOps {
    own_methods!(declare unsigned);
    fn next_power_of_two(a: Self) -> Self;
    fn div_ceil(a: Self, b: Self, site: &'static Site) -> Checked<Self>;
    fn widening_mul(a: Self, b: Self) -> (Self, Self);
    inlined! {
        fn carrying_add(a: Self, b: Self, carry: bool) -> (Self, bool) = {
            let (partial, first) = Self::overflowing_add(a, b);
            let (sum, second) = Self::overflowing_add(partial, Cast::cast(carry));
            (sum, first | second)
        };
        fn borrowing_sub(a: Self, b: Self, borrow: bool) -> (Self, bool) = {
            let (partial, first) = Self::overflowing_sub(a, b);
            let (difference, second) = Self::overflowing_sub(partial, Cast::cast(borrow));
            (difference, first | second)
        };
        fn carrying_mul(a: Self, b: Self, carry: Self) -> (Self, Self) = add_to_pair(Self::widening_mul(a, b), carry);
        fn carrying_mul_add(a: Self, b: Self, carry: Self, addend: Self) -> (Self, Self) =
            add_to_pair(Self::carrying_mul(a, b, carry), addend);
    }
}

#[inline(always)]
fn add_to_pair<T: IntegerOps>((low, high): (T, T), addend: T) -> (T, T) {
    let (low, carry) = T::overflowing_add(low, addend);
    (low, T::plus(high, Cast::cast(carry)))
}

macro_rules! dividing {
    ($($name:ident $method:ident),*) => {
        inlined!($(fn $name(a: Self, b: Self, site: &'static Site) -> Checked<Self> = {
            require(b != 0, FaultKind::DivisionByZero, site)?;
            Ok(a.$method(b))
        };)*);
    };
}

macro_rules! integer {
    ($ty:ty, $unsigned:ty, $signed:ty) => {
        impl NumberOps for $ty {
            inlined! {
                fn plus(a: Self, b: Self) -> Self = a.wrapping_add(b);
                fn minus(a: Self, b: Self) -> Self = a.wrapping_sub(b);
                fn times(a: Self, b: Self) -> Self = a.wrapping_mul(b);
                fn min(a: Self, b: Self) -> Self = Ord::min(a, b);
                fn max(a: Self, b: Self) -> Self = Ord::max(a, b);
            }
            dividing!(quotient wrapping_div, remainder wrapping_rem);
            dividing!(div_euclid wrapping_div_euclid, rem_euclid wrapping_rem_euclid);
        }

        impl IntegerOps for $ty {
            type Signed = $signed;
            type Unsigned = $unsigned;
            type Bytes = [u8; size_of::<$ty>()];

            own_methods!(define integer);
            inlined! {
                fn shift_left<Count: IntegerOps>(a: Self, count: Count) -> Self = a.wrapping_shl(Cast::cast(count));
                fn shift_right<Count: IntegerOps>(a: Self, count: Count) -> Self = a.wrapping_shr(Cast::cast(count));
                fn from_le_bytes(bytes: Self::Bytes) -> Self = <$ty>::from_le_bytes(bytes);
                fn ilog2(a: Self, site: &'static Site) -> Checked<u32> = {
                    require(a > 0, FaultKind::LogarithmOfNonPositive, site)?;
                    Ok(a.ilog2())
                };
            }
        }
    };
}

macro_rules! widths {
    ($($unsigned:ty, $signed:ty, $full_product:expr;)*) => {$(
        integer!($unsigned, $unsigned, $signed);
        integer!($signed, $unsigned, $signed);

        impl UnsignedOps for $unsigned {
            own_methods!(define unsigned);
            dividing!(div_ceil div_ceil);
            inlined! {
                fn next_power_of_two(a: Self) -> Self = a.checked_next_power_of_two().unwrap_or(0);
                fn widening_mul(a: Self, b: Self) -> (Self, Self) = $full_product(a, b);
            }
        }

        impl SignedOps for $signed {
            inlined! {
                fn negated(a: Self) -> Self = a.wrapping_neg();
                fn abs(a: Self) -> Self = a.wrapping_abs();
                fn signum(a: Self) -> Self = a.signum();
            }
        }
    )*};
}

widths! {
    u8, i8, product_in::<_, u16>;
    u16, i16, product_in::<_, u32>;
    u32, i32, product_in::<_, u64>;
    u64, i64, product_in::<_, u128>;
    usize, isize, product_in::<_, u128>;
    u128, i128, product_by_words;
}

#[inline(always)]
fn product_in<T: IntegerOps, Wide: IntegerOps>(a: T, b: T) -> (T, T) {
    let product = Wide::times(Cast::cast(a), Cast::cast(b));
    (Cast::cast(product), Cast::cast(Wide::shift_right(product, 8 * size_of::<T>())))
}

#[inline(always)]
fn product_by_words(a: u128, b: u128) -> (u128, u128) {
    let word = u128::from(u64::MAX);
    let ([a0, a1], [b0, b1]) = ([a & word, a >> 64], [b & word, b >> 64]);
    let left = a0 * b1 + ((a0 * b0) >> 64);
    let right = a1 * b0 + (left & word);
    (a.wrapping_mul(b), a1 * b1 + (left >> 64) + (right >> 64))
}
