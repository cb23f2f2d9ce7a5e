//! A context of one device.

use std::ptr;
use std::sync::Arc;

use opencl_sys::{_cl_context, CL_CONTEXT_PLATFORM, cl_context, cl_context_properties};

use crate::driver::create;
use crate::handle::Owned;
use crate::{Device, Driver, KernelCache, Result};

/// What a device's queues, buffers and programs belong to. Clones share it.
#[derive(Clone, Debug)]
pub struct Context(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    handle: Owned<_cl_context>,
    device: Device,
    cache: KernelCache,
}

impl Context {
    /// Creates a context (`clCreateContext`), with the default kernel cache.
    pub fn new(device: Device) -> Result<Self> {
        Self::with_cache(device, KernelCache::default())
    }

    /// The same, with programs cached in `cache`.
    pub fn with_cache(device: Device, cache: KernelCache) -> Result<Self> {
        let platform = device.platform.raw.expose_provenance() as cl_context_properties;
        let (driver, properties) = (device.driver(), [CL_CONTEXT_PLATFORM, platform, 0]);
        // SAFETY: the properties end in zero, there is one device, and the new reference is ours.
        let handle = unsafe {
            Owned::new(
                driver,
                create!(driver, clCreateContext(properties.as_ptr(), 1, &device.raw, None, ptr::null_mut()))?,
            )
        };
        Ok(Self(Arc::new(Shared { handle, device, cache })))
    }

    /// The device.
    pub fn device(&self) -> Device {
        self.0.device
    }

    /// Where its programs are cached.
    pub fn cache(&self) -> &KernelCache {
        &self.0.cache
    }

    #[inline]
    pub(crate) fn driver(&self) -> Driver {
        self.0.handle.driver
    }

    #[inline]
    pub(crate) fn raw(&self) -> cl_context {
        self.0.handle.raw
    }
}
