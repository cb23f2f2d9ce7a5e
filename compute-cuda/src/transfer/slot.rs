//! Pinned host memory, and how it learns that its transfer is done.

use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use compute_core::{Byte, Slot};
use cuda_sys::driver::{CU_MEMHOSTALLOC_DEVICEMAP, CUdeviceptr, CUevent_flags, CUevent_st};

use crate::context::Handle;
use crate::driver::call;
use crate::queue::Stream;
use crate::{ByteSize, Error, Queue, Result};

/// The flag has a cache line of its own, after the slot's bytes.
const FLAG_ROOM: usize = 128;
/// After this the driver is asked, which also notices a kernel that failed and will never signal.
const LONGEST_POLL: Duration = Duration::from_micros(50);

pub(crate) struct PinnedSlot {
    stream: Arc<Stream>,
    bytes: NonNull<Byte>,
    size: usize,
    /// The device's address for `bytes`, where it can reach host memory.
    mapped: Option<CUdeviceptr>,
    event: Handle<CUevent_st>,
    signal: Option<Signal>,
}

// SAFETY: it owns its memory, and the driver lets any thread use and free that.
unsafe impl Send for PinnedSlot {}

/// What shows that the transfer in flight is done.
#[derive(Clone, Copy)]
enum Signal {
    Flag,
    Event,
    IdleStream,
}

/// A slot as a kernel sees it.
#[derive(Clone, Copy)]
pub(super) struct Mapping {
    pub(super) bytes: CUdeviceptr,
    pub(super) flag: CUdeviceptr,
}

impl PinnedSlot {
    pub(super) fn new(stream: &Arc<Stream>, size: ByteSize) -> Result<Self> {
        let (context, size) = (&stream.context, size.0.next_multiple_of(FLAG_ROOM));
        let (mut host, mut device) = (ptr::null_mut(), 0);
        // SAFETY: the output outlives the call.
        unsafe { call!(context, cuMemHostAlloc(&mut host, size + FLAG_ROOM, CU_MEMHOSTALLOC_DEVICEMAP))? };
        let bytes = NonNull::new(host.cast())
            .ok_or_else(|| Error::invalid("pin memory", "the driver gave a null address"))?;
        // SAFETY: the memory was just allocated as mapped, and the output outlives the call.
        let mapped = unsafe { call!(context, cuMemHostGetDevicePointer_v2(&mut device, host, 0)) }
            .ok()
            .map(|()| device);
        let mut slot = Self {
            stream: Arc::clone(stream),
            bytes,
            size,
            mapped,
            event: Handle(ptr::null_mut()),
            signal: None,
        };
        // SAFETY: the output outlives the call.
        unsafe {
            call!(context, cuEventCreate(&mut slot.event.0, CUevent_flags::CU_EVENT_DISABLE_TIMING.0))?
        };
        Ok(slot)
    }

    pub(super) fn mapping(&self) -> Option<Mapping> {
        self.mapped.map(|bytes| Mapping { bytes, flag: bytes + self.size as CUdeviceptr })
    }

    /// Queues a kernel whose last act is to set the flag.
    pub(super) fn signalled_by_flag(&mut self, enqueue: impl FnOnce() -> Result<()>) -> Result<()> {
        self.flag().store(0, Ordering::Release);
        self.in_flight(Signal::Flag, enqueue)
    }

    /// Queues a copy, and an event after it.
    pub(super) fn signalled_by_event(
        &mut self,
        queue: &Queue,
        enqueue: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let event = self.event.0;
        self.in_flight(Signal::Event, || {
            enqueue()?;
            // SAFETY: the event and the stream are alive, and of one context.
            unsafe { call!(queue.context(), cuEventRecord(event, queue.raw())) }
        })
    }

    fn in_flight(&mut self, signal: Signal, enqueue: impl FnOnce() -> Result<()>) -> Result<()> {
        let queued = enqueue();
        // After a failure, part of the work may be queued with no signal behind it.
        self.signal = Some(if queued.is_ok() { signal } else { Signal::IdleStream });
        queued
    }

    fn flag(&self) -> &AtomicU32 {
        // SAFETY: the aligned word after the bytes is ours, and the device writes it whole.
        unsafe { AtomicU32::from_ptr(self.bytes.add(self.size).cast().as_ptr()) }
    }

    fn poll_flag(&self) -> bool {
        let is_set = || self.flag().load(Ordering::Acquire) != 0;
        let mut start = None;
        while !is_set() {
            if start.get_or_insert_with(Instant::now).elapsed() > LONGEST_POLL {
                return false;
            }
        }
        true
    }
}

// SAFETY: the memory lives until the drop, and each signal comes after the transfer's last access.
unsafe impl Slot for PinnedSlot {
    fn address(&self) -> NonNull<Byte> {
        self.bytes
    }

    fn wait(&mut self) -> Result<()> {
        match self.signal {
            None => {}
            Some(Signal::Flag) if self.poll_flag() => {}
            Some(Signal::Flag | Signal::IdleStream) => self.stream.synchronize()?,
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
        let context = &self.stream.context;
        // SAFETY: the device is done with both, or is lost, and nothing else has them.
        unsafe {
            if !self.event.0.is_null() {
                let _ = call!(context, cuEventDestroy_v2(self.event.0));
            }
            let _ = call!(context, cuMemFreeHost(self.bytes.as_ptr().cast()));
        }
    }
}
