//! Kernels in a crate of their own, which knows `compute` by another name.
#![forbid(unsafe_code)]

use gpu::prelude::*;

/// The prime 2^64 − 2^32 + 1.
pub const MODULUS: u64 = 0xffff_ffff_0000_0001;

/// A number below [`MODULUS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Element)]
#[element(crate = gpu)]
pub struct Residue(pub u64);

#[kernel(crate = gpu)]
fn reduce(wide: u128) -> Residue {
    Residue((wide % MODULUS as u128) as u64)
}

/// The product in the field.
#[kernel(crate = gpu)]
pub fn multiply(a: Residue, b: Residue) -> Residue {
    reduce(a.0 as u128 * b.0 as u128)
}

/// A polynomial at `x`, with the highest coefficient first.
#[kernel(crate = gpu)]
pub fn horner<T: Number, const N: usize>(coefficients: &[T; N], x: T) -> T {
    let mut sum = T::ZERO;
    for coefficient in coefficients {
        sum = sum * x + coefficient;
    }
    sum
}

/// Takes an item's own element from a table. It fails in this file if the table is short.
#[kernel(crate = gpu)]
pub fn take(at: Item, out: &mut u32, table: &[u32]) {
    *out = table[at.index()];
}
