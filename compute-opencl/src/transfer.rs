//! OpenCL's side of staged transfers.
//!
//! OpenCL has no call that pins memory, but drivers pin a mapped `CL_MEM_ALLOC_HOST_PTR` buffer,
//! and recognise its address in a read or a write.

use std::ops::Range;
use std::ptr::{NonNull, null, null_mut};
use std::sync::Arc;

use compute_core::{Byte, Link, Slot};
use opencl_sys::{
    _cl_event, _cl_mem, CL_MAP_READ, CL_MAP_WRITE, CL_MEM_ALLOC_HOST_PTR, CL_MEM_READ_WRITE, CL_TRUE,
    cl_bool, cl_event,
};

use crate::driver::{call, create};
use crate::handle::Owned;
use crate::queue::Commands;
use crate::{ByteSize, Error, Queue, Result};

/// A transfer up to this size has nothing to overlap with, so a flush or an event only delays it.
pub(crate) const LARGEST_SMALL_COPY: usize = 64 << 10;

/// Some bytes of a buffer, on their way to or from the host.
pub(crate) struct Transfer<'a> {
    pub(crate) queue: &'a Queue,
    pub(crate) buffer: &'a Owned<_cl_mem>,
    pub(crate) offset: usize,
}

impl Transfer<'_> {
    /// Blocks unless it is given somewhere to put an event.
    ///
    /// # Safety
    ///
    /// The host has as many bytes as `range`, and leaves them alone until the copy is done.
    unsafe fn enqueue(
        &self,
        host: *mut Byte,
        range: Range<usize>,
        to_host: bool,
        event: *mut cl_event,
    ) -> Result<()> {
        let (driver, queue, buffer) = (self.queue.driver(), self.queue.raw(), self.buffer.raw);
        let (blocking, offset, len) =
            (cl_bool::from(event.is_null()), self.offset + range.start, range.len());
        // SAFETY: the caller's promise. The driver checks the buffer's side.
        let enqueue = || unsafe {
            match to_host {
                true => call!(
                    driver,
                    clEnqueueReadBuffer(queue, buffer, blocking, offset, len, host.cast(), 0, null(), event)
                ),
                false => call!(
                    driver,
                    clEnqueueWriteBuffer(queue, buffer, blocking, offset, len, host.cast(), 0, null(), event)
                ),
            }
        };
        if event.is_null() { self.queue.0.commands.waiting(enqueue) } else { enqueue() }
    }

    /// # Safety
    ///
    /// As for [`Link::start_upload`].
    unsafe fn start(&self, slot: &mut PinnedSlot, range: Range<usize>, to_host: bool) -> Result<()> {
        let (driver, is_small, mut event) =
            (self.queue.driver(), range.len() <= LARGEST_SMALL_COPY, null_mut());
        // SAFETY: the caller's promise, and the slot takes over the event's reference.
        unsafe {
            if is_small && to_host {
                return self.enqueue(slot.bytes.as_ptr(), range, true, null_mut());
            }
            self.enqueue(slot.bytes.as_ptr(), range, to_host, &mut event)?;
            slot.in_flight = Some(Owned::new(driver, event));
            if is_small { Ok(()) } else { call!(driver, clFlush(self.queue.raw())) }
        }
    }
}

// SAFETY: each copy has the length of its range, and the direct ones block.
unsafe impl Link for Transfer<'_> {
    type Slot = PinnedSlot;

    fn new_slot(&self, size: ByteSize) -> Result<PinnedSlot> {
        let (driver, queue, context) =
            (self.queue.driver(), self.queue.0.commands.aside.raw, self.queue.context().raw());
        let (flags, access) = (CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, CL_MAP_READ | CL_MAP_WRITE);
        // SAFETY: no host memory is lent, the new reference is ours, and all of the buffer is mapped.
        let (buffer, mapped) = unsafe {
            let buffer =
                Owned::new(driver, create!(driver, clCreateBuffer(context, flags, size.0, null_mut()))?);
            let mapped = create!(
                driver,
                clEnqueueMapBuffer(queue, buffer.raw, CL_TRUE, access, 0, size.0, 0, null(), null_mut())
            )?;
            (buffer, mapped)
        };
        let bytes = NonNull::new(mapped.cast())
            .ok_or_else(|| Error::invalid("pin memory", "the driver gave a null address"))?;
        Ok(PinnedSlot { in_flight: None, buffer, bytes, commands: Arc::clone(&self.queue.0.commands) })
    }

    unsafe fn start_upload(&self, from: &mut PinnedSlot, to: Range<usize>) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.start(from, to, false) }
    }

    unsafe fn start_download(&self, from: Range<usize>, to: &mut PinnedSlot) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.start(to, from, true) }
    }

    fn upload_directly(&self, from: &[Byte]) -> Result<()> {
        // SAFETY: an upload only reads, and with no event it blocks.
        unsafe { self.enqueue(from.as_ptr().cast_mut(), 0..from.len(), false, null_mut()) }
    }

    fn download_directly(&self, to: &mut [Byte]) -> Result<()> {
        // SAFETY: with no event it blocks.
        unsafe { self.enqueue(to.as_mut_ptr(), 0..to.len(), true, null_mut()) }
    }

    fn synchronize(&self) -> Result<()> {
        self.queue.synchronize()
    }
}

pub(crate) struct PinnedSlot {
    in_flight: Option<Owned<_cl_event>>,
    buffer: Owned<_cl_mem>,
    bytes: NonNull<Byte>,
    commands: Arc<Commands>,
}

// SAFETY: it owns its mapping, which any thread may use.
unsafe impl Send for PinnedSlot {}

// SAFETY: the buffer stays mapped until the drop, and an event completes after its copy.
unsafe impl Slot for PinnedSlot {
    fn address(&self) -> NonNull<Byte> {
        self.bytes
    }

    fn wait(&mut self) -> Result<()> {
        let Some(event) = &self.in_flight else { return Ok(()) };
        // SAFETY: the list has one live event.
        let waited = unsafe { call!(event.driver, clWaitForEvents(1, &event.raw)) };
        if waited.is_err() {
            // An idle queue shows that the slot is free, but its bytes cannot be trusted.
            let _ = self.commands.finish();
            return self.commands.waiting(|| waited);
        }
        self.in_flight = None;
        Ok(())
    }
}

impl Drop for PinnedSlot {
    fn drop(&mut self) {
        // The driver does not know that a copy from the mapping needs this buffer.
        let _ = self.wait();
        let (queue, mapped) = (&self.commands.aside, self.bytes.as_ptr().cast());
        // SAFETY: this is the buffer's mapping, and the device is done with it or is lost.
        let _ = unsafe {
            call!(
                queue.driver,
                clEnqueueUnmapMemObject(queue.raw, self.buffer.raw, mapped, 0, null(), null_mut())
            )
        };
    }
}
