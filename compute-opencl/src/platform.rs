//! Vendors' drivers, and the listing of their devices.

use std::ptr;
use std::sync::{Mutex, PoisonError};

use opencl_sys::{
    _cl_platform_id, CL_DEVICE_NOT_FOUND, CL_DEVICE_TYPE_ALL, CL_PLATFORM_NAME, CL_PLATFORM_NOT_FOUND_KHR,
    CL_PLATFORM_VERSION, cl_int, cl_platform_info, cl_uint,
};

use crate::driver::call;
use crate::info::Info;
use crate::{Device, Driver, Error, Result};

/// Real drivers race when two threads make the first listing.
static LISTING: Mutex<()> = Mutex::new(());

/// One vendor's driver.
#[derive(Clone, Copy, Debug)]
pub struct Platform {
    pub(crate) driver: Driver,
    pub(crate) raw: *mut _cl_platform_id,
}

// SAFETY: a platform lives as long as the process, and any thread may use it.
unsafe impl Send for Platform {}
// SAFETY: as above.
unsafe impl Sync for Platform {}

impl Driver {
    /// Every platform, which may be none (`clGetPlatformIDs`).
    pub fn platforms(self) -> Result<Vec<Platform>> {
        // SAFETY: `list` passes room with its length.
        let raws = list(CL_PLATFORM_NOT_FOUND_KHR, |len, room, count| unsafe {
            call!(self, clGetPlatformIDs(len, room, count))
        })?;
        Ok(raws.into_iter().map(|raw| Platform { driver: self, raw }).collect())
    }

    /// The devices of every platform. A broken platform does not hide those of the others.
    pub fn devices(self) -> Result<Vec<Device>> {
        Ok(self
            .platforms()?
            .into_iter()
            .flat_map(|platform| platform.devices().unwrap_or_default())
            .collect())
    }
}

impl Platform {
    /// Every device, which may be none (`clGetDeviceIDs`).
    pub fn devices(self) -> Result<Vec<Device>> {
        // SAFETY: `list` passes room with its length.
        let raws = list(CL_DEVICE_NOT_FOUND, |len, room, count| unsafe {
            call!(self.driver, clGetDeviceIDs(self.raw, CL_DEVICE_TYPE_ALL, len, room, count))
        })?;
        Ok(raws.into_iter().map(|raw| Device { platform: self, raw }).collect())
    }

    /// The name.
    pub fn name(self) -> Result<String> {
        self.text(CL_PLATFORM_NAME)
    }

    /// The OpenCL version, followed by the vendor's own.
    pub fn version(self) -> Result<String> {
        self.text(CL_PLATFORM_VERSION)
    }

    fn text(self, name: cl_platform_info) -> Result<String> {
        // SAFETY: `ask` passes room with its size.
        Info::ask(|size, room, needed| unsafe {
            call!(self.driver, clGetPlatformInfo(self.raw, name, size, room, needed))
        })
        .map(Info::text)
    }
}

/// Asks for the count, then for the handles. The code `none` means an empty list.
fn list<T>(
    none: cl_int,
    query: impl Fn(cl_uint, *mut *mut T, *mut cl_uint) -> Result<()>,
) -> Result<Vec<*mut T>> {
    let (_alone, mut count) = (LISTING.lock().unwrap_or_else(PoisonError::into_inner), 0);
    match query(0, ptr::null_mut(), &mut count) {
        Err(Error::Driver(error)) if error.code == none => return Ok(Vec::new()),
        result => result?,
    }
    let mut handles = vec![ptr::null_mut::<T>(); count as usize];
    if count > 0 {
        query(count, handles.as_mut_ptr(), ptr::null_mut())?;
    }
    handles.retain(|handle| !handle.is_null());
    Ok(handles)
}
