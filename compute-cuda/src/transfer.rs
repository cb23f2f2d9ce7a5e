//! CUDA's side of staged transfers.

use std::ops::Range;
use std::ptr::{self, NonNull};
use std::sync::Arc;

use compute_core::{Byte, Link, Slot};
use cuda_sys::driver::{CUdeviceptr, CUevent_flags, CUevent_st};

use crate::context::Handle;
use crate::driver::call;
use crate::pinned::Pinned;
use crate::queue::Stream;
use crate::{ByteSize, Queue, Result};

/// Some bytes of device memory, on their way to or from the host.
pub(crate) struct Transfer<'a> {
    queue: &'a Queue,
    start: CUdeviceptr,
}

impl<'a> Transfer<'a> {
    /// # Safety
    ///
    /// From `start` on, memory of `queue` has as many bytes as are transferred.
    pub(crate) unsafe fn new(queue: &'a Queue, start: CUdeviceptr) -> Self {
        Self { queue, start }
    }

    /// # Safety
    ///
    /// The host has as many bytes as `range`, and leaves them alone until the copy is done.
    pub(crate) unsafe fn enqueue(&self, host: *mut Byte, range: Range<usize>, to_host: bool) -> Result<()> {
        let (context, stream) = (self.queue.context(), self.queue.raw());
        let (device, len) = (self.start + range.start as CUdeviceptr, range.len());
        // SAFETY: the caller's promise.
        unsafe {
            match to_host {
                true => call!(context, cuMemcpyDtoHAsync_v2(host.cast(), device, len, stream)),
                false => call!(context, cuMemcpyHtoDAsync_v2(device, host.cast(), len, stream)),
            }
        }
    }

    /// # Safety
    ///
    /// As for [`Link::start_upload`].
    unsafe fn start(&self, slot: &mut PinnedSlot, range: Range<usize>, to_host: bool) -> Result<()> {
        // After a failure, the copy may be queued with no event behind it.
        slot.signal = Some(Signal::IdleStream);
        // SAFETY: the caller's promise, and the event and the stream are alive and of one context.
        unsafe {
            self.enqueue(slot.address().as_ptr(), range, to_host)?;
            call!(self.queue.context(), cuEventRecord(slot.event.0, self.queue.raw()))?;
        }
        slot.signal = Some(Signal::Event);
        Ok(())
    }
}

// SAFETY: each copy has the length of its range, and the direct ones wait for the stream.
unsafe impl Link for Transfer<'_> {
    type Slot = PinnedSlot;

    fn new_slot(&self, size: ByteSize) -> Result<PinnedSlot> {
        let (context, mut event) = (self.queue.context(), ptr::null_mut());
        let memory = Pinned::new(context, size)?;
        // SAFETY: the output outlives the call.
        unsafe { call!(context, cuEventCreate(&mut event, CUevent_flags::CU_EVENT_DISABLE_TIMING.0))? };
        Ok(PinnedSlot {
            memory,
            stream: Arc::clone(&self.queue.0.stream),
            event: Handle(event),
            signal: None,
        })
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
        // SAFETY: an upload only reads, and the wait comes before the return even after a failure.
        unsafe { self.enqueue(from.as_ptr().cast_mut(), 0..from.len(), false) }.and(self.synchronize())
    }

    fn download_directly(&self, to: &mut [Byte]) -> Result<()> {
        // SAFETY: the wait comes before the return, even after a failure.
        unsafe { self.enqueue(to.as_mut_ptr(), 0..to.len(), true) }.and(self.synchronize())
    }

    fn synchronize(&self) -> Result<()> {
        self.queue.synchronize()
    }
}

pub(crate) struct PinnedSlot {
    memory: Pinned,
    stream: Arc<Stream>,
    event: Handle<CUevent_st>,
    signal: Option<Signal>,
}

/// What shows that the transfer in flight is done.
enum Signal {
    Event,
    IdleStream,
}

// SAFETY: the memory lives until the drop, and each signal comes after the transfer's last access.
unsafe impl Slot for PinnedSlot {
    fn address(&self) -> NonNull<Byte> {
        self.memory.host_address()
    }

    fn wait(&mut self) -> Result<()> {
        match self.signal {
            None => {}
            Some(Signal::IdleStream) => self.stream.synchronize()?,
            // SAFETY: the event lives as long as the slot.
            Some(Signal::Event) => unsafe { call!(self.stream.context, cuEventSynchronize(self.event.0))? },
        }
        self.signal = None;
        Ok(())
    }
}

impl Drop for PinnedSlot {
    fn drop(&mut self) {
        let _ = self.wait().or_else(|_| self.stream.synchronize());
        // SAFETY: nothing else has the event.
        let _ = unsafe { call!(self.stream.context, cuEventDestroy_v2(self.event.0)) };
    }
}
