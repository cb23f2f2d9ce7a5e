//! The methods that a buffer shares with its slices.

use std::ops::RangeBounds;
use std::{fmt, slice};

use compute_core::{bytes_of, bytes_of_mut, checked_range, download_to_vec};

use super::{Buffer, Chunks, Extent, Readable, Shaped, Slice, SliceMut, fill};
use crate::{Device, Element, Error, Result};

/// `$life` is how long a borrow of the elements may last.
macro_rules! reading {
    ($($source:ty, $name:literal, $life:lifetime;)*) => {$(
        #[allow(clippy::needless_lifetimes, clippy::extra_unused_lifetimes)]
        impl<'a, T: Element> $source {
            /// The number of elements.
            #[inline]
            pub fn len(&self) -> usize {
                self.extent().len()
            }

            /// Whether there is no element.
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// Where the elements are.
            pub fn device(&self) -> &$life Device {
                self.extent().device()
            }

            /// A range of the elements.
            #[inline]
            pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Slice<$life, T>> {
                part(self.extent(), range).map(Slice::new)
            }

            /// The first `mid` elements, and the rest.
            pub fn split_at(&self, mid: usize) -> Result<(Slice<$life, T>, Slice<$life, T>)> {
                Ok((self.slice(..mid)?, self.slice(mid..)?))
            }

            /// The elements, `len` at a time.
            pub fn chunks(&self, len: usize) -> Result<Chunks<$life, Slice<$life, T>>> {
                Chunks::new(self.extent(), len, Slice::new)
            }

            /// The elements as a row-major array, for a kernel's [`View`](crate::View) parameter.
            pub fn view<const N: usize>(&self, shape: [usize; N]) -> Result<Shaped<$life, T, N>> {
                Shaped::new(Slice::new(self.extent()), shape)
            }

            /// Copies the elements to a host slice of the same length, after all earlier work.
            pub fn read(&self, to: &mut [T]) -> Result<()> {
                same_length("read a buffer", "the host's slice", to.len(), self.len())?;
                // SAFETY: the sizes agree, the bytes are those of elements, and this borrow bars writers.
                unsafe { self.extent().download(bytes_of_mut(to)) }
            }

            /// Copies the elements to a new `Vec`, after all earlier work.
            pub fn to_vec(&self) -> Result<Vec<T>> {
                // SAFETY: as in `read`, and a download that succeeds writes every byte.
                unsafe { download_to_vec(self.len(), |to| self.extent().download(to)) }
            }

            /// Copies the elements to a new buffer on any device, this one included.
            pub fn to_device(&self, device: &Device) -> Result<Buffer<T>> {
                let mut copy = Buffer::stale(device, self.len())?;
                copy.copy_from(self).map(|()| copy)
            }

            /// The elements themselves, if they are on the CPU.
            #[inline]
            pub fn as_host(&self) -> Result<&$life [T]> {
                // SAFETY: that many valid, aligned elements are there, and the borrow bars writers.
                Ok(unsafe { slice::from_raw_parts(self.extent().settled_on_host()?.cast().as_ptr(), self.len()) })
            }
        }

        impl<'a, T: Element> fmt::Debug for $source {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}<{}> of length {} on {}", $name, std::any::type_name::<T>(), self.len(), self.device())
            }
        }
    )*};
}

reading! {
    Buffer<T>, "Buffer", '_;
    Slice<'a, T>, "Slice", 'a;
    SliceMut<'a, T>, "SliceMut", '_;
}

macro_rules! writing {
    ($($target:ty),*) => {$(
        impl<T: Element> $target {
            /// A range of the elements, to write.
            #[inline]
            pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<SliceMut<'_, T>> {
                part(self.extent(), range).map(SliceMut::new)
            }

            /// The first `mid` elements and the rest, to write.
            pub fn split_at_mut(&mut self, mid: usize) -> Result<(SliceMut<'_, T>, SliceMut<'_, T>)> {
                Ok((SliceMut::new(part(self.extent(), ..mid)?), SliceMut::new(part(self.extent(), mid..)?)))
            }

            /// The elements, `len` at a time, to write.
            pub fn chunks_mut(&mut self, len: usize) -> Result<Chunks<'_, SliceMut<'_, T>>> {
                Chunks::new(self.extent(), len, SliceMut::new)
            }

            /// Overwrites the elements from a host slice of the same length.
            pub fn write(&mut self, from: &[T]) -> Result<()> {
                same_length("write a buffer", "the host's slice", from.len(), self.len())?;
                // SAFETY: type and length agree, and this borrow is the only one.
                unsafe { self.extent().upload(bytes_of(from)) }
            }

            /// Sets every element.
            pub fn fill(&mut self, value: T) -> Result<()> {
                fill::fill(SliceMut::new(self.extent()), value)
            }

            /// Overwrites the elements from a buffer or a slice of the same length, on any device.
            pub fn copy_from(&mut self, source: &impl Readable<Element = T>) -> Result<()> {
                let source = source.as_slice();
                same_length("copy to a buffer", "the source", source.len(), self.len())?;
                // SAFETY: type and length agree, this borrow is the only one, and that one bars writers.
                unsafe { self.extent().copy_from(source.extent()) }
            }

            /// The elements themselves, to write, if they are on the CPU.
            #[inline]
            pub fn as_host_mut(&mut self) -> Result<&mut [T]> {
                // SAFETY: that many valid, aligned elements are there, and this borrow is the only one.
                Ok(unsafe { slice::from_raw_parts_mut(self.extent().settled_on_host()?.cast().as_ptr(), self.len()) })
            }
        }
    )*};
}

writing!(Buffer<T>, SliceMut<'_, T>);

#[inline]
fn part(whole: Extent<'_>, range: impl RangeBounds<usize>) -> Result<Extent<'_>> {
    Ok(whole.part(checked_range("slice a buffer", range, whole.len())?))
}

#[inline]
fn same_length(operation: &str, what: &str, found: usize, expected: usize) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    Err(Error::LengthMismatch { operation: operation.to_owned(), what: what.to_owned(), found, expected })
}
