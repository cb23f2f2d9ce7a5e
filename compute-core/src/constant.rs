//! The constants that a kernel may name.

use std::slice;

use compute_ir::Type;
use compute_ir::trace::{Term, Tracer};

use crate::KernelType;

/// A value, or a reference to a table.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot use a constant of type `{Self}`",
    note = "write a number, `bool`, tuple, array, slice, or a struct with `#[derive(Clone, Copy, Element)]`"
)]
pub trait Constant {
    /// Puts the constant into the kernel that is being traced.
    fn trace(&self, tracer: &Tracer) -> Term;
}

/// Puts a constant into the kernel that is being traced.
pub fn constant(tracer: &Tracer, value: &impl Constant) -> Term {
    value.trace(tracer)
}

#[diagnostic::do_not_recommend]
impl<T: KernelType> Constant for T {
    fn trace(&self, tracer: &Tracer) -> Term {
        table(tracer, T::ir_type(), slice::from_ref(self))
    }
}

impl<T: KernelType> Constant for &[T] {
    fn trace(&self, tracer: &Tracer) -> Term {
        tracer.borrow(table(tracer, Type::array(T::ir_type(), self.len()), self))
    }
}

impl<T: KernelType, const N: usize> Constant for &[T; N] {
    fn trace(&self, tracer: &Tracer) -> Term {
        self.as_slice().trace(tracer)
    }
}

fn table<T: KernelType>(tracer: &Tracer, ty: Type, values: &[T]) -> Term {
    let mut scalars = Vec::new();
    values.iter().for_each(|value| value.push_scalars(&mut scalars));
    tracer.constant(ty, &scalars)
}
