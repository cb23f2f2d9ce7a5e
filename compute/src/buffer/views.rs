//! A buffer as a run of chunks, and as an array with several axes.

use std::iter::FusedIterator;

use super::{Extent, Slice};
use crate::kernel::Argument;
use crate::{Element, Error, Result, View};

/// The chunks of a buffer or a slice, each a `Slice` or a `SliceMut`. The last may be shorter.
pub struct Chunks<'a, S> {
    rest: Extent<'a>,
    size: usize,
    wrap: fn(Extent<'a>) -> S,
}

impl<'a, S> Chunks<'a, S> {
    pub(super) fn new(whole: Extent<'a>, size: usize, wrap: fn(Extent<'a>) -> S) -> Result<Self> {
        if size == 0 {
            return Err(Error::invalid("make chunks", "their length is 0"));
        }
        Ok(Self { rest: whole, size, wrap })
    }
}

impl<S> Iterator for Chunks<'_, S> {
    type Item = S;

    fn next(&mut self) -> Option<S> {
        let (left, len) = (self.rest.len(), self.rest.len().min(self.size));
        let chunk = self.rest.part(0..len);
        self.rest = self.rest.part(len..left);
        (len > 0).then(|| (self.wrap)(chunk))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let chunks = self.rest.len().div_ceil(self.size);
        (chunks, Some(chunks))
    }
}

impl<S> ExactSizeIterator for Chunks<'_, S> {}
impl<S> FusedIterator for Chunks<'_, S> {}

/// A slice with a row-major shape, which is what a kernel's [`View`] parameter takes.
#[derive(Clone, Copy, Debug)]
pub struct Shaped<'a, T: Element, const N: usize> {
    /// Its length is the product of `shape`.
    elements: Slice<'a, T>,
    shape: [usize; N],
}

impl<'a, T: Element, const N: usize> Shaped<'a, T, N> {
    pub(super) fn new(elements: Slice<'a, T>, shape: [usize; N]) -> Result<Self> {
        View::<T, N>::check_shape(elements.len(), shape).map(|()| Self { elements, shape })
    }

    /// The extent of each axis.
    pub fn shape(&self) -> [usize; N] {
        self.shape
    }

    /// The elements themselves, if they are on the CPU.
    #[inline]
    pub fn as_host(&self) -> Result<View<'a, T, N>> {
        View::new(self.elements.as_host()?, self.shape)
    }

    #[doc(hidden)]
    #[inline]
    pub fn __argument(&self) -> Argument<'_> {
        Argument::View(self.elements.extent(), &self.shape)
    }
}
