//! The typed buffer and the kernel arguments of `compute-opencl` and `compute-cuda`.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

use crate::{
    Byte, ByteSize, Element, Error, Result, bytes_of, bytes_of_mut, checked_range, checked_span,
    download_to_vec,
};

/// Device memory as bytes, which belongs to one in-order queue.
///
/// A range that is not inside the memory is an error, and an empty one does nothing.
///
/// # Safety
///
/// A read that succeeds has written all the host's bytes, with what the work before it left.
pub unsafe trait RawBuffer: Sized {
    /// The driver's queue.
    type Queue;

    /// Memory that nothing has written. The size may be zero.
    fn allocate(queue: &Self::Queue, size: ByteSize) -> Result<Self>;

    /// Queues the zeroing of some bytes.
    fn zero(&self, range: Range<usize>) -> Result<()>;

    /// Queues a write, and is done with `from` on return.
    fn write(&self, offset: usize, from: &[Byte]) -> Result<()>;

    /// Reads, after all that was queued before.
    fn read(&self, offset: usize, to: &mut [Byte]) -> Result<()>;

    /// Queues a copy from memory of the same queue, to bytes that it does not overlap.
    fn copy_from(&self, offset: usize, source: &Self, range: Range<usize>) -> Result<()>;
}

/// Checks the two ranges of [`RawBuffer::copy_from`], and gives their length. `same` says whether
/// source and target are one allocation.
pub fn checked_copy(
    offset: usize,
    size: ByteSize,
    range: Range<usize>,
    source_size: ByteSize,
    same: bool,
) -> Result<usize> {
    let from = checked_range("copy", range, source_size.0)?;
    let to = checked_span("copy", offset, from.len(), size.0)?;
    if same && from.start < to.end && to.start < from.end {
        return Err(Error::invalid("copy", format!("the bytes {from:?} and {to:?} overlap")));
    }
    Ok(from.len())
}

/// Elements in a device's memory, all of which have been written.
#[derive(Debug)]
pub struct TypedBuffer<T, R> {
    raw: R,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Element, R: RawBuffer> TypedBuffer<T, R> {
    /// A buffer of zeros.
    pub fn zeros(queue: &R::Queue, len: usize) -> Result<Self> {
        let size = ByteSize::of::<T>(len)?;
        let raw = R::allocate(queue, size)?;
        raw.zero(0..size.0)?;
        Ok(Self { raw, len, element: PhantomData })
    }

    /// A copy of `elements`.
    pub fn from_slice(queue: &R::Queue, elements: &[T]) -> Result<Self> {
        let raw = R::allocate(queue, ByteSize(size_of_val(elements)))?;
        raw.write(0, bytes_of(elements))?;
        Ok(Self { raw, len: elements.len(), element: PhantomData })
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no element.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Overwrites the elements from `start` on.
    pub fn write(&mut self, start: usize, from: &[T]) -> Result<()> {
        self.raw.write(self.offset("write", start, from.len())?, bytes_of(from))
    }

    /// Reads the elements from `start` on.
    pub fn read(&self, start: usize, to: &mut [T]) -> Result<()> {
        let offset = self.offset("read", start, to.len())?;
        // SAFETY: the bytes come from whole elements of the same type.
        self.raw.read(offset, unsafe { bytes_of_mut(to) })
    }

    /// Reads all elements.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        // SAFETY: every element was written when the buffer was made.
        unsafe { download_to_vec(self.len, |to| self.raw.read(0, to)) }
    }

    /// The buffer as the argument of a kernel.
    pub fn argument(&self) -> Argument<'_, R> {
        Argument::buffer(&self.raw)
    }

    fn offset(&self, operation: &'static str, start: usize, len: usize) -> Result<usize> {
        Ok(checked_span(operation, start, len, self.len)?.start * size_of::<T>())
    }
}

/// One argument of a hand-written kernel.
#[derive(Debug)]
pub struct Argument<'a, R>(Passed<'a, R>);

#[derive(Debug)]
enum Passed<'a, R> {
    Buffer(&'a R),
    Value(&'a [Byte]),
}

impl<'a, R> Argument<'a, R> {
    /// The address of some memory.
    #[inline]
    pub fn buffer(buffer: &'a R) -> Self {
        Self(Passed::Buffer(buffer))
    }

    /// A copy of a value.
    #[inline]
    pub fn value<T: Element>(value: &'a T) -> Self {
        Self::bytes(bytes_of(slice::from_ref(value)))
    }

    /// A copy of the value with these bytes.
    #[inline]
    pub fn bytes(bytes: &'a [Byte]) -> Self {
        Self(Passed::Value(bytes))
    }

    /// Gives the memory to `buffer`, or the bytes to `value`.
    ///
    /// # Safety
    ///
    /// The memory may be that of a typed buffer, which must keep holding valid elements.
    #[inline]
    pub unsafe fn either<T>(
        &self,
        buffer: impl FnOnce(&'a R) -> T,
        value: impl FnOnce(&'a [Byte]) -> T,
    ) -> T {
        match self.0 {
            Passed::Buffer(memory) => buffer(memory),
            Passed::Value(bytes) => value(bytes),
        }
    }
}
