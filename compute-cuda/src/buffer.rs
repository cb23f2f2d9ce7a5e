//! Device memory.

use std::ops::Range;

use compute_core::{Byte, Mapped, Memory, TypedBuffer, checked_copy, checked_range, checked_span};
use cuda_sys::driver::CUdeviceptr;

use crate::driver::call;
use crate::pinned::Pinned;
use crate::transfer::Transfer;
use crate::{ByteSize, Error, Queue, RawBuffer, Result};

/// Elements in a GPU's memory.
pub type Buffer<T> = TypedBuffer<T, Allocation>;

/// Bytes in a GPU's memory (`cuMemAlloc_v2`), which only the queue that they were made for can use.
#[derive(Debug)]
pub struct Allocation {
    queue: Queue,
    address: CUdeviceptr,
    size: ByteSize,
    /// The memory, if it is on the host and only mapped at `address`.
    pinned: Option<Pinned>,
}

impl Allocation {
    /// Host memory that kernels can use in place.
    pub(crate) fn mapped(queue: &Queue, size: ByteSize) -> Result<Mapped> {
        let pinned = Pinned::new(queue.context(), size)?;
        let (host, address) = (pinned.host_address(), pinned.device_address()?);
        Ok(Mapped {
            host,
            memory: Box::new(Self { queue: queue.clone(), address, size, pinned: Some(pinned) }),
        })
    }

    /// The address, for work on `queue`. Work on any other would not be ordered with the free.
    #[inline]
    pub(crate) fn address_on(&self, queue: &Queue) -> Result<&CUdeviceptr> {
        if self.queue == *queue {
            Ok(&self.address)
        } else {
            Err(Error::invalid("use a buffer", "it belongs to another queue"))
        }
    }

    fn at(&self, offset: usize) -> CUdeviceptr {
        self.address + offset as CUdeviceptr
    }

    fn transfer(&self, operation: &'static str, offset: usize, len: usize) -> Result<Option<Transfer<'_>>> {
        checked_span(operation, offset, len, self.size.0)?;
        // SAFETY: that many bytes from there are inside the allocation, which outlives the transfer.
        Ok((len > 0).then(|| unsafe { Transfer::new(&self.queue, self.at(offset)) }))
    }
}

// SAFETY: all work is on one stream, and a read waits for it and copies every byte.
unsafe impl RawBuffer for Allocation {
    type Queue = Queue;

    fn allocate(queue: &Queue, size: ByteSize) -> Result<Self> {
        let mut address = 0;
        // SAFETY: the output outlives the call. The driver refuses a size of zero.
        unsafe { call!(queue.context(), cuMemAlloc_v2(&mut address, size.0.max(1)))? };
        Ok(Self { queue: queue.clone(), address, size, pinned: None })
    }

    fn zero(&self, range: Range<usize>) -> Result<()> {
        match checked_range("zero", range, self.size.0)? {
            range if range.is_empty() => Ok(()),
            // SAFETY: the range is inside the allocation.
            range => unsafe {
                call!(
                    self.queue.context(),
                    cuMemsetD8Async(self.at(range.start), 0, range.len(), self.queue.raw())
                )
            },
        }
    }

    fn write(&self, offset: usize, from: &[Byte]) -> Result<()> {
        self.transfer("write", offset, from.len())?
            .map_or(Ok(()), |link| self.queue.0.staging.upload(&link, from))
    }

    fn read(&self, offset: usize, to: &mut [Byte]) -> Result<()> {
        self.transfer("read", offset, to.len())?
            .map_or(Ok(()), |link| self.queue.0.staging.download(&link, to))
    }

    fn copy_from(&self, offset: usize, source: &Self, range: Range<usize>) -> Result<()> {
        let same = *source.address_on(&self.queue)? == self.address;
        let len = checked_copy(offset, self.size, range.clone(), source.size, same)?;
        let host = |pinned: &Pinned, offset| pinned.host_address().as_ptr().wrapping_add(offset);
        let (to, from) = (self.at(offset), source.at(range.start));
        // SAFETY: both ranges are inside their allocations, which wait for the queue, and are apart.
        unsafe {
            match (&source.pinned, &self.pinned) {
                _ if len == 0 => Ok(()),
                (Some(pinned), _) => {
                    Transfer::new(&self.queue, to).enqueue(host(pinned, range.start), 0..len, false)
                }
                (None, Some(pinned)) => {
                    Transfer::new(&self.queue, from).enqueue(host(pinned, offset), 0..len, true)
                }
                (None, None) => {
                    call!(self.queue.context(), cuMemcpyDtoDAsync_v2(to, from, len, self.queue.raw()))
                }
            }
        }
    }
}

impl Memory for Allocation {}

impl Drop for Allocation {
    fn drop(&mut self) {
        // `cuMemFree` is allowed not to wait for work that still uses the memory.
        let _ = self.queue.synchronize();
        if self.pinned.is_none() {
            // SAFETY: the only queue that could use it is idle or lost.
            let _ = unsafe { call!(self.queue.context(), cuMemFree_v2(self.address)) };
        }
    }
}
