//! Borrowed ranges of a buffer, and the traits that let a function take either.

use std::marker::PhantomData;

use super::{Buffer, Extent};
use crate::{Element, Error, Result};

/// A range of a [`Buffer`], to read. It is to a device what `&[T]` is to the host.
#[derive(Clone, Copy)]
pub struct Slice<'a, T> {
    /// Nothing writes these elements during `'a`.
    extent: Extent<'a>,
    element: PhantomData<&'a [T]>,
}

/// A range of a [`Buffer`], to read and write. It is to a device what `&mut [T]` is to the host.
pub struct SliceMut<'a, T> {
    /// Nothing else uses these elements during `'a`.
    extent: Extent<'a>,
    element: PhantomData<&'a mut [T]>,
}

macro_rules! borrowed {
    ($($slice:ident),*) => {$(
        impl<'a, T: Element> $slice<'a, T> {
            #[inline]
            pub(super) fn new(extent: Extent<'a>) -> Self {
                Self { extent, element: PhantomData }
            }

            #[inline]
            pub(super) fn extent(&self) -> Extent<'a> {
                self.extent
            }

            #[doc(hidden)]
            #[inline]
            pub fn __extent(&self) -> Extent<'_> {
                self.extent
            }

            /// The same elements as chunks, for the parameter `label` of `kernel`.
            #[doc(hidden)]
            #[inline]
            pub fn __chunked<Part: Element, const N: usize>(self, kernel: &str, label: &str) -> Result<$slice<'a, [Part; N]>>
            where
                T: ChunkOf<Part, N>,
            {
                let ragged = || Error::invalid(
                    format!("launch `{kernel}`"),
                    format!("`{label}` has length {}, which is not a multiple of its chunk of {N}", self.extent.len()),
                );
                self.extent.regrouped(size_of::<[Part; N]>()).map($slice::new).ok_or_else(ragged)
            }
        }
    )*};
}

borrowed!(Slice, SliceMut);

mod sealed {
    pub trait Source {}
    pub trait Chunk<Part, const N: usize> {}
}

/// A [`Buffer`], a [`Slice`] or a [`SliceMut`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not on a device",
    note = "make a buffer with `Buffer::from_slice(&device, …)?`"
)]
pub trait Readable: sealed::Source {
    /// What it holds.
    type Element: Element;

    /// All of it.
    fn as_slice(&self) -> Slice<'_, Self::Element>;
}

/// A [`Buffer`] or a [`SliceMut`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be written on a device",
    note = "pass `&mut buffer` or `&mut buffer.slice_mut(…)?`"
)]
pub trait Writable: Readable {
    /// All of it.
    fn as_slice_mut(&mut self) -> SliceMut<'_, Self::Element>;
}

macro_rules! sources {
    ($($source:ty $(: $writable:ident)?),*) => {$(
        impl<T> sealed::Source for $source {}

        impl<T: Element> Readable for $source {
            type Element = T;

            #[inline]
            fn as_slice(&self) -> Slice<'_, T> {
                Slice::new(self.extent())
            }
        }

        $(impl<T: Element> $writable for $source {
            #[inline]
            fn as_slice_mut(&mut self) -> SliceMut<'_, T> {
                SliceMut::new(self.extent())
            }
        })?
    )*};
}

sources!(Buffer<T>: Writable, SliceMut<'_, T>: Writable, Slice<'_, T>);

/// What a buffer may hold for a kernel's `&[Part; N]`: the parts, or whole chunks.
#[diagnostic::on_unimplemented(
    message = "this needs a buffer of `{Part}` or of `[{Part}; {N}]`, not of `{Self}`"
)]
pub trait ChunkOf<Part, const N: usize>: sealed::Chunk<Part, N> {}

impl<T, const N: usize> sealed::Chunk<T, N> for T {}
impl<T, const N: usize> sealed::Chunk<T, N> for [T; N] {}
impl<T, const N: usize> ChunkOf<T, N> for T {}
impl<T, const N: usize> ChunkOf<T, N> for [T; N] {}
