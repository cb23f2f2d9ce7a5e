//! Host memory that the device can reach.

use std::ptr::{self, NonNull};

use compute_core::Byte;
use cuda_sys::driver::{CU_MEMHOSTALLOC_DEVICEMAP, CUdeviceptr};

use crate::driver::call;
use crate::{ByteSize, Context, Error, Result};

/// Page-locked host memory (`cuMemHostAlloc`). Its owner waits for the device before dropping it.
#[derive(Debug)]
pub(crate) struct Pinned {
    context: Context,
    bytes: NonNull<Byte>,
}

// SAFETY: it owns its memory, gives it out only as a pointer, and any thread may free it.
unsafe impl Send for Pinned {}
// SAFETY: as above.
unsafe impl Sync for Pinned {}

impl Pinned {
    pub(crate) fn new(context: &Context, size: ByteSize) -> Result<Self> {
        let mut host = ptr::null_mut();
        // SAFETY: the output outlives the call.
        unsafe { call!(context, cuMemHostAlloc(&mut host, size.0, CU_MEMHOSTALLOC_DEVICEMAP))? };
        let bytes = NonNull::new(host.cast())
            .ok_or_else(|| Error::invalid("pin memory", "the driver gave a null address"))?;
        Ok(Self { context: context.clone(), bytes })
    }

    pub(crate) fn host_address(&self) -> NonNull<Byte> {
        self.bytes
    }

    /// Where kernels find it.
    pub(crate) fn device_address(&self) -> Result<CUdeviceptr> {
        let mut address = 0;
        // SAFETY: the memory was allocated as mapped, and the output outlives the call.
        unsafe {
            call!(self.context, cuMemHostGetDevicePointer_v2(&mut address, self.bytes.as_ptr().cast(), 0))?
        };
        Ok(address)
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        // SAFETY: the device is done with it or is lost, and nothing else has it.
        let _ = unsafe { call!(self.context, cuMemFreeHost(self.bytes.as_ptr().cast())) };
    }
}
