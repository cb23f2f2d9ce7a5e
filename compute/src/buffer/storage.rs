//! A block of a device's pool, which reads as zeros until it is written.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use compute_core::{Block, Memory, Region};

use super::mirror::{Locked, MirrorId};
use crate::{ByteSize, Device, Element, Error, Result};

/// Rounding all lesser alignments up to this lets blocks be reused across element types.
const DEVICE_ALIGNMENT: usize = 16;

pub(crate) struct Storage {
    device: Device,
    /// Goes back to the pool in `drop`, or to the caller of `into_block`.
    block: ManuallyDrop<Block>,
    size: usize,
    /// Whether the block still holds stale bytes. They are zeroed at the first use that could see
    /// them, so that a buffer whose first use overwrites it is never zeroed at all.
    stale: AtomicBool,
    zeroing: Mutex<()>,
    pub(super) mirror: MirrorId,
}

impl Storage {
    /// Room for `len` elements. Even none get a block, so that each has memory to pass to a kernel.
    #[inline]
    pub(super) fn allocate<T: Element>(device: &Device, len: usize) -> Result<Self> {
        const { assert!(size_of::<T>() > 0, "a buffer cannot hold a type of size zero") };
        let ByteSize(size) = ByteSize::of::<T>(len)?;
        let align =
            if device.engine.holds_vecs { align_of::<T>() } else { align_of::<T>().max(DEVICE_ALIGNMENT) };
        let layout = Layout::from_size_align(size.max(1), align);
        let layout = layout
            .map_err(|error| Error::invalid(format!("allocate {}", ByteSize(size)), error.to_string()))?;
        Ok(Self::new(device, device.engine.pool.allocate(layout)?, size, size > 0))
    }

    /// Takes over a block whose first `size` bytes are written.
    pub(super) fn adopt(device: &Device, block: Block, size: usize) -> Self {
        device.engine.pool.adopt(&block);
        Self::new(device, block, size, false)
    }

    /// Takes the block out of the pool for good.
    pub(super) fn into_block(self) -> Block {
        let mut this = ManuallyDrop::new(self);
        // SAFETY: `this` is never used or dropped again, and its other fields own nothing.
        let (device, block) = unsafe { (std::ptr::read(&this.device), ManuallyDrop::take(&mut this.block)) };
        device.engine.pool.disown(&block);
        block
    }

    #[inline]
    pub(super) fn device(&self) -> &Device {
        &self.device
    }

    #[inline]
    pub(super) fn memory(&self) -> &dyn Memory {
        &*self.block.memory
    }

    #[inline]
    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// All of the buffer, in the device's own memory.
    #[inline]
    pub(super) fn region(&self) -> Region<'_> {
        Region { memory: self.memory(), offset: 0, len: self.size }
    }

    /// The device's mirrors, if the buffer has one.
    #[inline]
    pub(super) fn mirrors(&self) -> Option<Locked<'_>> {
        self.mirror.get().and_then(|_| self.device.engine.mirrors.lock())
    }

    /// Zeroes the bytes if they are stale.
    #[inline]
    pub(super) fn settle(&self) -> Result<()> {
        if self.stale.load(Ordering::Acquire) { self.zero() } else { Ok(()) }
    }

    /// Notes that work which writes every byte has been queued.
    #[inline]
    pub(super) fn mark_written(&self) {
        self.stale.store(false, Ordering::Release);
    }

    #[inline]
    fn new(device: &Device, block: Block, size: usize, stale: bool) -> Self {
        Self {
            device: device.clone(),
            block: ManuallyDrop::new(block),
            size,
            stale: stale.into(),
            zeroing: Mutex::new(()),
            mirror: MirrorId::default(),
        }
    }

    #[cold]
    fn zero(&self) -> Result<()> {
        let (_alone, engine) =
            (self.zeroing.lock().unwrap_or_else(PoisonError::into_inner), &self.device.engine);
        if self.stale.load(Ordering::Acquire) {
            // SAFETY: the range is the buffer's, and any other user of it is waiting for the lock.
            engine.pool.retrying(|| unsafe { engine.backend.zero(self.region()) })?;
            self.mark_written();
        }
        Ok(())
    }
}

impl Drop for Storage {
    #[inline]
    fn drop(&mut self) {
        if let Some(mut mirrors) = self.mirrors() {
            mirrors.release(self);
        }
        // SAFETY: the block is not used after this.
        self.device.engine.pool.release(unsafe { ManuallyDrop::take(&mut self.block) });
    }
}
