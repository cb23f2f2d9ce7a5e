//! A device's primary context, which every call binds for itself.

use std::sync::{Arc, OnceLock};
use std::{fmt, ptr};

use compute_core::DriverError;
use cuda_sys::driver::{Api, CUcontext, CUctx_st};

use crate::driver::{Outcome, call};
use crate::{Device, Error, KernelCache, Result};

/// After one of these codes, the context fails every call until the process ends.
const PERMANENT: [i32; 14] = [214, 226, 700, 702, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911];

/// A driver's handle, which the driver lets any thread use.
pub(crate) struct Handle<T>(pub(crate) *mut T);

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.0, f)
    }
}

// SAFETY: the pointer is never followed here, and the driver API is thread-safe.
unsafe impl<T> Send for Handle<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for Handle<T> {}

/// The primary context of a device, shared with other libraries in the process. Clones share it.
#[derive(Clone, Debug)]
pub struct Context(Arc<Retained>);

#[derive(Debug)]
struct Retained {
    device: Device,
    raw: Handle<CUctx_st>,
    cache: KernelCache,
    /// The first permanent failure.
    lost: OnceLock<DriverError>,
}

impl Context {
    /// Retains the primary context (`cuDevicePrimaryCtxRetain`), with the default kernel cache.
    pub fn new(device: Device) -> Result<Self> {
        Self::with_cache(device, KernelCache::default())
    }

    /// The same, with programs cached in `cache`.
    pub fn with_cache(device: Device, cache: KernelCache) -> Result<Self> {
        let mut raw = ptr::null_mut();
        // SAFETY: the output outlives the call.
        unsafe { call!(device.driver, cuDevicePrimaryCtxRetain(&mut raw, device.raw))? };
        Ok(Self(Arc::new(Retained { device, raw: Handle(raw), cache, lost: OnceLock::new() })))
    }

    /// The device.
    pub fn device(&self) -> Device {
        self.0.device
    }

    /// Where its programs are cached.
    pub fn cache(&self) -> &KernelCache {
        &self.0.cache
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.0.raw.0 == other.0.raw.0
    }

    /// Makes a call with this context current. Another library's context is current again after it.
    #[inline]
    pub(crate) fn call(&self, name: &'static str, call: impl FnOnce(&Api) -> Outcome) -> Result<()> {
        let (driver, mut current) = (self.0.device.driver, ptr::null_mut());
        // SAFETY: the output outlives the call.
        unsafe { call!(driver, cuCtxGetCurrent(&mut current))? };
        let pushed = current != self.0.raw.0 && self.bind(current)?;
        let result = driver.call(name, call);
        if pushed {
            // SAFETY: it undoes the push, and the output outlives the call.
            let _ = unsafe { call!(driver, cuCtxPopCurrent_v2(&mut current)) };
        }
        result.map_err(|error| self.with_first_cause(error))
    }

    /// Gives whether the context was pushed. A thread that had none keeps it, to make its next call cheap.
    #[cold]
    fn bind(&self, current: CUcontext) -> Result<bool> {
        let (driver, own) = (self.0.device.driver, self.0.raw.0);
        // SAFETY: the context is retained.
        let bound = unsafe {
            if current.is_null() {
                call!(driver, cuCtxSetCurrent(own))
            } else {
                call!(driver, cuCtxPushCurrent_v2(own))
            }
        };
        bound.map(|()| !current.is_null()).map_err(|error| self.with_first_cause(error))
    }

    #[cold]
    fn with_first_cause(&self, error: Error) -> Error {
        if let Error::Driver(cause) = &error
            && PERMANENT.contains(&cause.code)
        {
            self.0.lost.get_or_init(|| cause.clone());
        }
        self.0.lost.get().cloned().map_or(error, Error::DeviceLost)
    }
}

impl Drop for Retained {
    fn drop(&mut self) {
        // SAFETY: it was retained once, and everything made in it held this value, so is gone.
        let _ = unsafe { call!(self.device.driver, cuDevicePrimaryCtxRelease_v2(self.device.raw)) };
    }
}
