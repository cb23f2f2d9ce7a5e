//! What the code that the macros generate refers to. It is not for direct use, and may change.
#![allow(missing_docs)]

use std::marker::PhantomData;
use std::slice;

pub use compute_core::{KernelType, constant};
pub use compute_ir::item::{Definition, Role};
use compute_ir::item::{Plan, Variant};
pub use compute_ir::trace::{Adaptor, Term, Tracer};
pub use compute_ir::{AtomicOp, Builder, Dialect, Field, Site, Type};
pub use compute_native::ops::{Call, Calling};
pub use compute_native::{Cost, attempt_items, ops, run_items};

pub use super::{Argument, Launch};
pub use crate::{Atomic, ChunkOf, Element, Readable, Result, Shaped, Slice, SliceMut, Writable};
use crate::{AtomicElement, Error, Item, View};

/// Carries a type from a kernel's CPU half, where rustc infers it, to its IR half.
pub struct Slot<T>(PhantomData<fn(T) -> T>);

impl<T> Slot<T> {
    #[inline(always)]
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self(PhantomData)
    }

    #[inline(always)]
    pub fn is(self, value: T) -> T {
        value
    }
}

impl<T> Clone for Slot<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<T> {}

pub fn type_in<T: KernelType>(_: Slot<T>) -> Type {
    T::ir_type()
}

/// Accepts only what the IR can store, which a reference is not.
#[inline(always)]
pub fn value<T: KernelType>(value: T) -> T {
    value
}

pub fn element<T: Element>() {}

/// What the derive needs of a field's type. One function gives both, so a wrong type is one error.
pub struct FieldType<T> {
    pub describe: fn(&str, usize) -> Field,
    pub push_scalars: fn(&T, &mut Vec<u128>),
}

pub fn field<T: Element>() -> FieldType<T> {
    FieldType {
        describe: |name, offset| Field { name: name.to_owned(), ty: T::ir_type(), offset },
        push_scalars: T::push_scalars,
    }
}

/// Gives the second closure its signature, and the first a position where it can have an attribute.
#[inline(always)]
pub fn halves<Cpu, Ir: Fn(&Tracer, &[Term]) -> Term>(cpu: Cpu, ir: Ir) -> (Cpu, Ir) {
    (cpu, ir)
}

#[diagnostic::on_unimplemented(
    message = "a kernel can call only `#[kernel]` functions",
    label = "not a `#[kernel]` function",
    note = "put `#[kernel]` on it; for a `const fn` of constants, write `const {{ … }}` around the call"
)]
pub trait KernelFunction {}

/// Stands in for a callee that has no type of its name.
pub struct PlainFunction;

impl PlainFunction {
    pub const __TRAITS: ops::Traits = ops::Traits::NONE;

    pub fn __halves<Cpu, Ir>(_: impl Calling) -> (Cpu, Ir)
    where
        for<'never> Self: KernelFunction,
    {
        unreachable!("the bound never holds")
    }
}

/// `DEREFS` is this type's own constant if `T` has `Deref`, and otherwise that of [`NoDeref`].
pub struct DerefProbe<T>(PhantomData<T>);

impl<T: std::ops::Deref> DerefProbe<T> {
    pub const DEREFS: bool = true;
}

pub trait NoDeref {
    const DEREFS: bool = false;
}

impl<T> NoDeref for DerefProbe<T> {}

/// A type whose methods the tracer knows, or a reference to one.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot call this method on `{Self}`",
    note = "write it as a `#[kernel]` function, and call that"
)]
pub trait BuiltIn {}

impl<T> BuiltIn for [T] {}
impl<T, const N: usize> BuiltIn for [T; N] {}
impl<T, const N: usize> BuiltIn for View<'_, T, N> {}
impl<const N: usize> BuiltIn for Item<N> {}
impl<T: AtomicElement> BuiltIn for Atomic<T> {}
impl<T: BuiltIn + ?Sized> BuiltIn for &T {}
impl<T: BuiltIn + ?Sized> BuiltIn for &mut T {}

#[inline(always)]
pub fn built_in<T: BuiltIn + ?Sized>(receiver: &T) -> &T {
    receiver
}

#[diagnostic::on_unimplemented(
    message = "a kernel cannot loop over `{Self}`",
    note = "write a range, an array, a slice, or `.iter()` on one of those"
)]
pub trait Iterable {}

impl<T> Iterable for &[T] {}
impl<T> Iterable for &mut [T] {}
impl<T> Iterable for slice::IterMut<'_, T> {}
impl<T, const N: usize> Iterable for [T; N] {}
impl<T, const N: usize> Iterable for &[T; N] {}
impl<T, const N: usize> Iterable for &mut [T; N] {}

#[inline(always)]
pub fn iterable<T: Iterable>(sequence: T) -> T {
    sequence
}

/// The result of a kernel that was called as a plain function.
#[inline(always)]
pub fn or_panic<T>(result: ops::Checked<T>) -> T {
    match result {
        Ok(value) => value,
        Err(fault) => panic!("{fault}"),
    }
}

/// The result of a launch on the CPU.
#[inline]
pub fn finish(kernel: &'static str, result: ops::Checked<()>) -> Result<()> {
    result.map_err(|fault| Error::Kernel { kernel, fault })
}

pub fn source(definition: Definition, dialect: Dialect) -> String {
    compute_ir::print(&Plan::new(definition).build(Variant::ALL[0]), dialect)
}
