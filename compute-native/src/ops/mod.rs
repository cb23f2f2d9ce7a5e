//! What a kernel's operators and methods mean on the CPU.
//!
//! `#[kernel]` rewrites `a + b` to `NumberOps::plus(a, b)`, and so on. They differ from Rust's own
//! only in that they never depend on the build profile, return a [`Fault`] where Rust panics, and
//! vectorise. No function takes `self`, so none competes with a method of the standard library.
#![allow(missing_docs, reason = "each function is the operator or method of the same name")]

/// Defines functions of a trait that are always inlined, so that they take on the SIMD level of
/// the loop that they are in.
macro_rules! inlined {
    ($(fn $name:ident$(<$generic:ident: $bound:path>)?($($parameter:tt: $ty:ty),*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name$(<$generic: $bound>)?($($parameter: $ty),*) -> $output {
            $body
        }
    )*};
}

mod call;
mod cast;
mod float;
mod halves;
mod index;
mod integer;
mod mode;
mod scalar;
mod transcendental;
mod unrolling;

use compute_core::Fault;
use compute_ir::{FaultKind, Site};

pub use call::{Call, Calling};
pub use cast::{Cast, CastFrom, convert};
pub use float::FloatOps;
pub use index::{Indexed, IndexedMut, bound, step};
pub use integer::{IntegerOps, UnsignedOps};
pub use mode::{Mode, Traits};
pub use scalar::{BitOps, NumberOps, Operand, ScalarOps, SignedOps, operand};
pub use transcendental::MathOps;
pub use unrolling::{copies, unroll, with_round};

/// A value, or what the item did that makes Rust panic.
pub type Checked<T> = Result<T, Fault>;

#[inline(always)]
fn require(holds: bool, kind: FaultKind, site: &'static Site) -> Checked<()> {
    if holds { Ok(()) } else { fail(Fault { kind, site, index: 0, len: 0 }) }
}

#[inline(always)]
fn fail<T>(fault: Fault) -> Checked<T> {
    // Calling a cold function is how stable Rust marks a path as unlikely.
    #[cold]
    #[inline(always)]
    fn unlikely() {}
    unlikely();
    Err(fault)
}
