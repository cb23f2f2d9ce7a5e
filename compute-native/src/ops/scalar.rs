//! The operators that several families of types share.

use compute_core::Element;
use compute_ir::Site;

use super::{Cast, CastFrom, Checked};

#[diagnostic::on_unimplemented(
    message = "a kernel's operators and methods work on numbers and `bool`, not on `{Self}`",
    note = "work on the fields or elements; a generic type needs a bound such as `Number` or `Float`"
)]
pub trait ScalarOps: Element + Cast {
    fn equal(a: Self, b: Self) -> bool;
    fn less(a: Self, b: Self) -> bool;
    fn at_most(a: Self, b: Self) -> bool;
    inlined! {
        fn unequal(a: Self, b: Self) -> bool = !Self::equal(a, b);
        fn greater(a: Self, b: Self) -> bool = Self::less(b, a);
        fn at_least(a: Self, b: Self) -> bool = Self::at_most(b, a);
    }
}

#[diagnostic::on_unimplemented(message = "this operator needs an integer or a `bool`, not `{Self}`")]
pub trait BitOps: ScalarOps {
    fn and(a: Self, b: Self) -> Self;
    fn or(a: Self, b: Self) -> Self;
    fn xor(a: Self, b: Self) -> Self;
    fn complement(a: Self) -> Self;
}

#[diagnostic::on_unimplemented(
    message = "this needs a number, not `{Self}`",
    note = "a generic type needs the bound `Number`, `Integer` or `Float`"
)]
pub trait NumberOps: ScalarOps + CastFrom {
    fn plus(a: Self, b: Self) -> Self;
    fn minus(a: Self, b: Self) -> Self;
    fn times(a: Self, b: Self) -> Self;
    fn quotient(a: Self, b: Self, site: &'static Site) -> Checked<Self>;
    fn remainder(a: Self, b: Self, site: &'static Site) -> Checked<Self>;
    fn div_euclid(a: Self, b: Self, site: &'static Site) -> Checked<Self>;
    fn rem_euclid(a: Self, b: Self, site: &'static Site) -> Checked<Self>;
    fn min(a: Self, b: Self) -> Self;
    fn max(a: Self, b: Self) -> Self;
    inlined! {
        fn clamp(a: Self, low: Self, high: Self) -> Self = {
            let raised = if Self::less(a, low) { low } else { a };
            if Self::less(high, raised) { high } else { raised }
        };
    }
}

#[diagnostic::on_unimplemented(
    message = "this needs a signed integer or a float, not `{Self}`",
    note = "an unsigned integer has `wrapping_neg`; a generic type needs the bound `Signed` or `Float`"
)]
pub trait SignedOps: NumberOps {
    fn negated(a: Self) -> Self;
    fn abs(a: Self) -> Self;
    fn signum(a: Self) -> Self;
}

macro_rules! primitives {
    (compare $($ty:ty)*) => {$(
        impl ScalarOps for $ty {
            inlined! {
                fn equal(a: Self, b: Self) -> bool = a == b;
                fn less(a: Self, b: Self) -> bool = PartialOrd::lt(&a, &b);
                fn at_most(a: Self, b: Self) -> bool = a <= b;
            }
        }
    )*};
    ($($ty:ty)*) => {$(
        primitives!(compare $ty);

        impl BitOps for $ty {
            inlined! {
                fn and(a: Self, b: Self) -> Self = a & b;
                fn or(a: Self, b: Self) -> Self = a | b;
                fn xor(a: Self, b: Self) -> Self = a ^ b;
                fn complement(a: Self) -> Self = !a;
            }
        }
    )*};
}

primitives!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
primitives!(compare f32 f64);

/// A scalar, or a reference to one, which Rust's operators and methods also accept.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot use `{Self}` as the `{T}` of this operation",
    note = "operands are numbers or `bool`s of one type: convert with `as`, or work on the fields or elements",
    note = "a generic type needs a bound such as `Number` or `Float`"
)]
pub trait Operand<T> {
    fn get(this: Self) -> T;
}

macro_rules! operands {
    ($($ty:ty, [$($star:tt)*];)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: ScalarOps> Operand<T> for $ty {
            inlined!(fn get(this: Self) -> T = $($star)* this;);
        }
    )*};
}

operands!(T, []; &T, [*]; &&T, [**]; &&&T, [***]; &&mut T, [**];);

#[inline(always)]
pub fn operand<T>(value: impl Operand<T>) -> T {
    Operand::get(value)
}
