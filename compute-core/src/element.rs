//! The types that kernels compute with and buffers hold.
#![allow(unsafe_code)]

use compute_ir::{Scalar, Type};
use half::{bf16, f16};

/// A type that a kernel can compute with: an [`Element`], or a tuple or array of such types.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot hold a value of type `{Self}`",
    label = "not a number, `bool`, tuple, array or struct of those",
    note = "put `#[derive(Clone, Copy, Element)]` on a struct; for a reference, use the value with `*`"
)]
pub trait KernelType: Copy + Send + Sync + 'static {
    /// The type in the IR.
    fn ir_type() -> Type;

    /// Appends the bits of each scalar inside, in order of declaration.
    fn push_scalars(&self, bits: &mut Vec<u128>);
}

/// A type that a buffer can hold, and that a launch can pass by value.
///
/// Integers, floats, `bool` and arrays of elements are elements. Derive it for a struct.
///
/// # Safety
///
/// [`KernelType::ir_type`] gives the type's size and the true type and offset of every field, and
/// any valid values of the fields, zero among them, make a valid value.
#[diagnostic::on_unimplemented(
    message = "a buffer cannot hold, and a launch cannot pass, a `{Self}`",
    label = "not a number, `bool`, array or struct of those",
    note = "use a struct with `#[derive(Clone, Copy, Element)]`; a function that only other kernels call is a `#[kernel(helper)]`"
)]
pub unsafe trait Element: KernelType {}

macro_rules! scalars {
    ($($($ty:ty)+: $scalar:expr, $bits:expr;)*) => {$($(
        impl KernelType for $ty {
            fn ir_type() -> Type {
                let scalar: fn(u32) -> Scalar = $scalar;
                scalar(8 * size_of::<Self>() as u32).into()
            }

            fn push_scalars(&self, bits: &mut Vec<u128>) {
                let to_bits: fn(Self) -> u128 = $bits;
                bits.push(to_bits(*self));
            }
        }

        // SAFETY: it is one scalar of the stated type, and zero is a value of it.
        unsafe impl Element for $ty {}
    )+)*};
}

scalars! {
    u8 u16 u32 u64 usize: |bits| Scalar::integer(bits, false), |x| x as u128;
    i8 i16 i32 i64 i128 isize: |bits| Scalar::integer(bits, true), |x| x as u128;
    u128: |_| Scalar::U128, |x| x;
    bool: |_| Scalar::Bool, u128::from;
    f16: |_| Scalar::F16, |x| x.to_bits().into();
    bf16: |_| Scalar::BF16, |x| x.to_bits().into();
    f32: |_| Scalar::F32, |x| x.to_bits().into();
    f64: |_| Scalar::F64, |x| x.to_bits().into();
}

impl<T: KernelType, const N: usize> KernelType for [T; N] {
    fn ir_type() -> Type {
        const { assert!(N > 0, "a kernel cannot hold an array of length zero") };
        Type::array(T::ir_type(), N)
    }

    fn push_scalars(&self, bits: &mut Vec<u128>) {
        self.iter().for_each(|element| element.push_scalars(bits));
    }
}

// SAFETY: an array is its elements, with no gap.
unsafe impl<T: Element, const N: usize> Element for [T; N] {}

macro_rules! tuples {
    () => { tuples!(@one); };
    ($first:ident $($rest:ident)*) => { tuples!(@one $first $($rest)*); tuples!($($rest)*); };
    (@one $($part:ident)*) => {
        impl<$($part: KernelType),*> KernelType for ($($part,)*) {
            fn ir_type() -> Type {
                Type::tuple([$($part::ir_type()),*])
            }

            #[allow(non_snake_case, unused_variables)]
            fn push_scalars(&self, bits: &mut Vec<u128>) {
                let ($($part,)*) = self;
                $($part.push_scalars(bits);)*
            }
        }
    };
}

tuples!(A B C D E F G H I J K L);
