//! Elements on a device.
#![allow(unsafe_code)]

mod extent;
mod fill;
mod methods;
mod mirror;
mod refused;
mod slice;
mod storage;
mod views;

use std::any::Any;
use std::marker::PhantomData;

use compute_core::Block;
use compute_native::HostMemory;

use crate::{Device, Element, Result};
pub use extent::Extent;
pub(crate) use mirror::{Locked, Mirrors};
pub use refused::Refused;
pub use slice::{ChunkOf, Readable, Slice, SliceMut, Writable};
use storage::Storage;
pub use views::{Chunks, Shaped};

/// A fixed number of elements in a device's memory.
///
/// A buffer is to a device what `Box<[T]>` is to the host: it owns its elements, [`Slice`] and
/// [`SliceMut`] borrow ranges of them, and the borrow checker keeps a writer alone. Writes and
/// launches may return before the device has done them; a read waits for all that came before.
///
/// ```
/// use compute::prelude::*;
///
/// let device = Device::best()?;
/// let mut buffer = Buffer::from_slice(&device, &[1u8, 2, 3, 4, 5])?;
/// let (mut front, back) = buffer.split_at_mut(2)?;
/// front.copy_from(&back.slice(1..)?)?;
/// buffer.slice_mut(3..)?.fill(0)?;
/// assert_eq!(buffer.to_device(&Device::cpu())?.into_vec()?, [4, 5, 3, 0, 0]);
/// # Ok::<(), compute::Error>(())
/// ```
///
/// Memory comes from the device's pool, and goes back there when the buffer is dropped.
pub struct Buffer<T> {
    /// Holds valid values of `T` once it is settled.
    storage: Storage,
    element: PhantomData<T>,
}

impl<T: Element> Buffer<T> {
    /// A buffer of zeros. On a GPU they cost nothing if the first use overwrites them all.
    #[inline]
    pub fn zeros(device: &Device, len: usize) -> Result<Self> {
        let buffer = Self::stale(device, len)?;
        // Zeroing on the CPU waits for rayon, which must not happen under a lock that its jobs take.
        if buffer.extent().host_address().is_some() {
            buffer.storage.settle()?;
        }
        Ok(buffer)
    }

    /// A buffer of `len` copies of `value`.
    pub fn filled(device: &Device, len: usize, value: T) -> Result<Self> {
        let mut buffer = Self::stale(device, len)?;
        buffer.fill(value).map(|()| buffer)
    }

    /// A copy of `elements`.
    pub fn from_slice(device: &Device, elements: &[T]) -> Result<Self> {
        let mut buffer = Self::stale(device, elements.len())?;
        buffer.write(elements).map(|()| buffer)
    }

    /// The elements of a `Vec`. On the CPU they stay where they are. An error hands the `Vec` back.
    pub fn from_vec(device: &Device, elements: Vec<T>) -> Result<Self, Refused<Vec<T>>> {
        let size = size_of_val(&*elements);
        if !device.engine.holds_vecs || size == 0 {
            return Self::from_slice(device, &elements).map_err(|error| Refused::new(error, elements));
        }
        let memory = HostMemory::from_vec(elements).expect("a `Vec` with bytes in it has an allocation");
        let block = Block { layout: memory.layout(), memory: Box::new(memory) };
        Ok(Self { storage: Storage::adopt(device, block, size), element: PhantomData })
    }

    /// The elements as a `Vec`. On the CPU they stay where they are. An error hands the buffer back.
    pub fn into_vec(self) -> Result<Vec<T>, Refused<Self>> {
        let len = self.len();
        if !self.device().engine.holds_vecs || len == 0 {
            return self.to_vec().map_err(|error| Refused::new(error, self));
        }
        let memory: Box<dyn Any> = self.storage.into_block().memory;
        let memory = memory.downcast::<HostMemory>().expect("the CPU's memory is host memory");
        // SAFETY: on the CPU a buffer has the alignment of `T`, and is written when it is made.
        Ok(unsafe { memory.into_vec(len) })
    }

    #[inline]
    fn stale(device: &Device, len: usize) -> Result<Self> {
        Ok(Self { storage: Storage::allocate::<T>(device, len)?, element: PhantomData })
    }

    #[inline]
    fn extent(&self) -> Extent<'_> {
        Extent::whole::<T>(&self.storage)
    }
}
