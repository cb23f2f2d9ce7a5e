//! Mapped memory for a device that has none: the host sees the device's writes only after a wait.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex};

use compute::backend::{Backend, Mapped, Memory, Region};
use compute::{ByteSize, Result};
use compute_core::{bytes_of, bytes_of_mut};

/// The host's writes are found in blocks of this size. No two buffers share one.
const BLOCK: usize = 16 << 10;

pub struct Shadow {
    backend: Arc<dyn Backend>,
    mapping: Mutex<Option<Mapping>>,
}

struct Mapping {
    on_device: Arc<dyn Memory>,
    host: Vec<u8>,
    /// What `host` held when the two sides last agreed.
    agreed: Vec<u8>,
}

struct Shared(Arc<dyn Memory>);

impl Memory for Shared {}

/// The inner backend's memory.
pub fn unwrap(memory: &dyn Memory) -> &dyn Memory {
    memory.downcast::<Shared>().map_or(memory, |shared| &*shared.0)
}

impl Shadow {
    pub fn new(backend: &Arc<dyn Backend>) -> Arc<Self> {
        Arc::new(Self { backend: Arc::clone(backend), mapping: Mutex::new(None) })
    }

    pub fn is_mapped(&self) -> bool {
        self.mapping.lock().unwrap().is_some()
    }

    pub fn map(&self, ByteSize(size): ByteSize) -> Result<Mapped> {
        let on_device: Arc<dyn Memory> =
            self.backend.allocate(Layout::from_size_align(size, 16).unwrap())?.into();
        // SAFETY: the range is all of a new allocation.
        unsafe { self.backend.zero(Region { memory: &*on_device, offset: 0, len: size })? };
        let mut host = vec![0u8; size];
        let mapped = Mapped {
            memory: Box::new(Shared(Arc::clone(&on_device))),
            host: NonNull::new(host.as_mut_ptr().cast()).unwrap(),
        };
        *self.mapping.lock().unwrap() = Some(Mapping { on_device, agreed: host.clone(), host });
        Ok(mapped)
    }

    /// Sends the device what the host has written. A write under queued work spoils its result.
    pub fn push(&self) -> Result<()> {
        let Some(Mapping { on_device, host, agreed }) = &mut *self.mapping.lock().unwrap() else {
            return Ok(());
        };
        for (number, (now, before)) in host
            .chunks(BLOCK)
            .zip(agreed.chunks_mut(BLOCK))
            .enumerate()
            .filter(|(_, (now, before))| now != before)
        {
            // SAFETY: the block is inside the allocation, and one thread uses the device.
            unsafe {
                self.backend.upload(
                    bytes_of(now),
                    Region { memory: &**on_device, offset: number * BLOCK, len: now.len() },
                )?
            };
            before.copy_from_slice(now);
        }
        Ok(())
    }

    pub fn pull(&self) -> Result<()> {
        self.push()?;
        let Some(Mapping { on_device, host, agreed }) = &mut *self.mapping.lock().unwrap() else {
            return Ok(());
        };
        // SAFETY: the two have one size, any bytes are valid, and one thread uses the device.
        unsafe {
            self.backend
                .download(Region { memory: &**on_device, offset: 0, len: host.len() }, bytes_of_mut(host))?
        };
        agreed.copy_from_slice(host);
        Ok(())
    }
}
