//! Device memory.

use std::ops::Range;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU64, Ordering};

use compute_core::{Byte, DriverError, Link, Memory, TypedBuffer, checked_copy, checked_range, checked_span};
use opencl_sys::{_cl_mem, CL_MEM_READ_WRITE, CL_OUT_OF_RESOURCES, cl_command_queue, cl_mem};

use crate::driver::{call, create};
use crate::handle::Owned;
use crate::transfer::{LARGEST_SMALL_COPY, Transfer};
use crate::{ByteSize, Error, Queue, RawBuffer, Result};

/// Drivers fill fastest with a pattern as wide as their widest store.
const ZEROS: u128 = 0;
/// NVIDIA's driver has hung, or lost the device, on a fill of 2 GiB or more.
const LARGEST_FILL: usize = 1 << 30;

/// Elements in a device's memory.
pub type Buffer<T> = TypedBuffer<T, Allocation>;

/// Bytes in a device's memory (`clCreateBuffer`), which only the queue that they were made for can use.
#[derive(Debug)]
pub struct Allocation {
    handle: Owned<_cl_mem>,
    queue: Queue,
    size: ByteSize,
    pub(crate) id: AllocationId,
}

/// Unlike a handle, it is never used again for another allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AllocationId(u64);

impl Allocation {
    /// The handle, for work on `queue`. Work on any other would not be ordered with that.
    #[inline]
    pub(crate) fn handle_on(&self, queue: &Queue) -> Result<&cl_mem> {
        if self.queue == *queue {
            Ok(&self.handle.raw)
        } else {
            Err(Error::invalid("use a buffer", "it belongs to another queue"))
        }
    }

    fn transfer(&self, operation: &'static str, offset: usize, len: usize) -> Result<Option<Transfer<'_>>> {
        checked_span(operation, offset, len, self.size.0)?;
        Ok((len > 0).then_some(Transfer { queue: &self.queue, buffer: &self.handle, offset }))
    }

    fn fill(&self, queue: cl_command_queue, range: Range<usize>, pattern_size: usize) -> Result<()> {
        let (buffer, pattern) = (self.handle.raw, std::ptr::from_ref(&ZEROS).cast());
        range.clone().step_by(LARGEST_FILL).try_for_each(|start| {
            let len = LARGEST_FILL.min(range.end - start);
            // SAFETY: the pattern has at least that size, and the driver checks the range.
            unsafe {
                call!(
                    self.queue.driver(),
                    clEnqueueFillBuffer(
                        queue,
                        buffer,
                        pattern,
                        pattern_size,
                        start,
                        len,
                        0,
                        null(),
                        null_mut()
                    )
                )
            }
        })
    }

    /// Drivers allocate at the first use. This is one, so that a full device says so here. A
    /// migration would do too, but crashes NVIDIA's driver where several threads share a queue.
    fn claim(&self) -> Result<()> {
        let aside = &self.queue.0.commands.aside;
        // SAFETY: the queue is alive.
        match self.fill(aside.raw, 0..1, 1).and_then(|()| unsafe { call!(aside.driver, clFinish(aside.raw)) })
        {
            Err(Error::Driver(error)) if error.out_of_memory || error.code == CL_OUT_OF_RESOURCES => {
                Err(Error::Driver(DriverError { out_of_memory: true, ..error }))
            }
            claimed => claimed,
        }
    }
}

// SAFETY: all work is on one in-order queue, and a read waits for it and copies every byte.
unsafe impl RawBuffer for Allocation {
    type Queue = Queue;

    fn allocate(queue: &Queue, size: ByteSize) -> Result<Self> {
        let (driver, context) = (queue.driver(), queue.context().raw());
        // SAFETY: no host memory is lent, and the new reference is ours. OpenCL has no empty buffer.
        let handle = unsafe {
            Owned::new(
                driver,
                create!(driver, clCreateBuffer(context, CL_MEM_READ_WRITE, size.0.max(1), null_mut()))?,
            )
        };
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let allocation = Self {
            handle,
            queue: queue.clone(),
            size,
            id: AllocationId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
        };
        allocation.claim().map(|()| allocation)
    }

    fn zero(&self, range: Range<usize>) -> Result<()> {
        let Range { start, end } = checked_range("zero", range, self.size.0)?;
        let (queue, width) = (self.queue.raw(), size_of_val(&ZEROS));
        let wide_start = start.next_multiple_of(width).min(end);
        let wide_end = (end - end % width).max(wide_start);
        self.fill(queue, start..wide_start, 1)?;
        self.fill(queue, wide_start..wide_end, width)?;
        self.fill(queue, wide_end..end, 1)
    }

    fn write(&self, offset: usize, from: &[Byte]) -> Result<()> {
        let Some(link) = self.transfer("write", offset, from.len())? else { return Ok(()) };
        self.queue
            .0
            .staging
            .as_ref()
            .map_or_else(|| link.upload_directly(from), |staging| staging.upload(&link, from))
    }

    fn read(&self, offset: usize, to: &mut [Byte]) -> Result<()> {
        match (self.transfer("read", offset, to.len())?, &self.queue.0.staging) {
            (None, _) => Ok(()),
            (Some(link), None) => link.download_directly(to),
            (Some(link), Some(staging)) => {
                // An event tells of its own copy, and not of a failure before it.
                staging.download(&link, to).and(if to.len() > LARGEST_SMALL_COPY {
                    self.queue.synchronize()
                } else {
                    Ok(())
                })
            }
        }
    }

    fn copy_from(&self, offset: usize, source: &Self, range: Range<usize>) -> Result<()> {
        let (queue, from, to) = (&self.queue, *source.handle_on(&self.queue)?, self.handle.raw);
        match checked_copy(offset, self.size, range.clone(), source.size, from == to)? {
            0 => Ok(()),
            // SAFETY: both ranges are inside their buffers, and apart.
            len => unsafe {
                call!(
                    queue.driver(),
                    clEnqueueCopyBuffer(
                        queue.raw(),
                        from,
                        to,
                        range.start,
                        offset,
                        len,
                        0,
                        null(),
                        null_mut()
                    )
                )
            },
        }
    }
}

impl Memory for Allocation {}
