//! Indexing and ranges that give a fault where Rust panics.
#![allow(unsafe_code)]

use compute_core::Fault;
use compute_ir::{FaultKind, Site};

use super::{Checked, Mode, fail, require};
use crate::View;

/// Called as a method, so that it looks through references as `[]` does.
pub trait Indexed {
    type Index;
    type Element;

    fn kernel_index(
        &self,
        index: Self::Index,
        mode: Mode<'_>,
        site: &'static Site,
    ) -> Checked<&Self::Element>;
}

pub trait IndexedMut: Indexed {
    fn kernel_index_mut(
        &mut self,
        index: Self::Index,
        mode: Mode<'_>,
        site: &'static Site,
    ) -> Checked<&mut Self::Element>;
}

#[inline(always)]
fn check(index: usize, len: usize, mode: Mode<'_>, site: &'static Site) -> Checked<usize> {
    if let Some((failed, last)) = mode.failed.zip(len.checked_sub(1)) {
        failed.set(failed.get() | (index > last));
        return Ok(index.min(last));
    }
    if index < len {
        return Ok(index);
    }
    fail(Fault { kind: FaultKind::IndexOutOfRange, site, index: index as u64, len: len as u64 })
}

impl<T> Indexed for [T] {
    type Index = usize;
    type Element = T;

    #[inline(always)]
    fn kernel_index(&self, index: usize, mode: Mode<'_>, site: &'static Site) -> Checked<&T> {
        let index = check(index, self.len(), mode, site)?;
        // SAFETY: `check` gives an index below the length.
        Ok(unsafe { self.get_unchecked(index) })
    }
}

impl<T> IndexedMut for [T] {
    #[inline(always)]
    fn kernel_index_mut(&mut self, index: usize, mode: Mode<'_>, site: &'static Site) -> Checked<&mut T> {
        let index = check(index, self.len(), mode, site)?;
        // SAFETY: `check` gives an index below the length.
        Ok(unsafe { self.get_unchecked_mut(index) })
    }
}

impl<T, const N: usize> Indexed for View<'_, T, N> {
    type Index = [usize; N];
    type Element = T;

    #[inline(always)]
    fn kernel_index(&self, index: [usize; N], mode: Mode<'_>, site: &'static Site) -> Checked<&T> {
        let mut flat = 0usize;
        for (axis, extent) in self.shape().iter().enumerate() {
            // It can wrap only on the way to an empty axis, whose check then fails.
            flat = flat.wrapping_mul(*extent).wrapping_add(check(index[axis], *extent, mode, site)?);
        }
        // SAFETY: each index is below its extent, and a view has the product of those as its length.
        Ok(unsafe { self.elements().get_unchecked(flat) })
    }
}

/// The argument of `step_by`.
#[inline(always)]
pub fn step(step: usize, site: &'static Site) -> Checked<usize> {
    require(step != 0, FaultKind::ZeroStep, site)?;
    Ok(step)
}

#[diagnostic::on_unimplemented(
    message = "a kernel cannot loop over a range of `{Self}`",
    note = "use an integer of at most 64 bits, or `while`"
)]
pub trait Bound {}

macro_rules! bounds {
    ($($ty:ty)*) => { $(impl Bound for $ty {})* };
}

bounds!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// The start of a range.
#[inline(always)]
pub fn bound<T: Bound>(bound: T) -> T {
    bound
}
