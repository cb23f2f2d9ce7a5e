//! Ownership of OpenCL's counted objects.

use std::fmt;

use opencl_sys::{_cl_command_queue, _cl_context, _cl_event, _cl_kernel, _cl_mem, _cl_program, Api};

use crate::Driver;
use crate::driver::Outcome;

/// A kind of object, with the function that releases one.
pub(crate) trait Counted {
    const RELEASE: unsafe fn(&Api, *mut Self) -> Outcome;
}

macro_rules! counted {
    ($($object:ty: $release:ident),*) => {$(
        impl Counted for $object {
            const RELEASE: unsafe fn(&Api, *mut Self) -> Outcome = Api::$release;
        }
    )*};
}

counted!(_cl_context: clReleaseContext, _cl_command_queue: clReleaseCommandQueue, _cl_mem: clReleaseMemObject);
counted!(_cl_program: clReleaseProgram, _cl_kernel: clReleaseKernel, _cl_event: clReleaseEvent);

/// One reference to an object. The driver keeps the object until queued work is done with it.
pub(crate) struct Owned<T: Counted> {
    pub(crate) driver: Driver,
    pub(crate) raw: *mut T,
}

// SAFETY: every call is thread-safe, but for setting a kernel's arguments, which `Kernel` locks.
unsafe impl<T: Counted> Send for Owned<T> {}
// SAFETY: as above.
unsafe impl<T: Counted> Sync for Owned<T> {}

impl<T: Counted> Owned<T> {
    /// # Safety
    ///
    /// The caller holds a reference to `raw` from this driver, and gives it up.
    pub(crate) unsafe fn new(driver: Driver, raw: *mut T) -> Self {
        Self { driver, raw }
    }
}

impl<T: Counted> fmt::Debug for Owned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Pointer::fmt(&self.raw, f)
    }
}

impl<T: Counted> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this is the reference that `new` was given.
        let _ = unsafe { T::RELEASE(self.driver.0, self.raw) };
    }
}
