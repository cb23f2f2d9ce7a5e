//! The driver library, and its codes as errors.

use std::ffi::CStr;
use std::ptr;

use compute_core::{DriverError, decode_text};
use cuda_sys::MissingSymbol;
use cuda_sys::driver::{self, Api, CUresult};

use crate::{Device, Error, Result, Version};

/// Calls a driver function through a [`Driver`] or a [`Context`](crate::Context).
macro_rules! call {
    ($through:expr, $function:ident($($argument:expr),* $(,)?)) => {
        $through.call(stringify!($function), |api| api.$function($($argument),*))
    };
}
pub(crate) use call;

/// What a call through a function table gives.
pub(crate) type Outcome<Code = CUresult> = std::result::Result<Code, MissingSymbol>;

/// An initialised CUDA driver.
#[derive(Clone, Copy, Debug)]
pub struct Driver(pub(crate) &'static Api);

impl Driver {
    /// Loads the installed driver, and calls `cuInit`.
    pub fn load() -> Result<Self> {
        let api = driver::load().map_err(|error| unavailable(error.to_string()))?;
        // SAFETY: the table was filled from the real driver.
        unsafe { Self::from_api(api) }
    }

    /// Uses a table of the caller's, such as a fake driver for tests.
    ///
    /// # Safety
    ///
    /// Each function in the table does what the driver API says it does.
    pub unsafe fn from_api(api: &'static Api) -> Result<Self> {
        // SAFETY: zero is the only valid set of flags.
        let Err(error) = (unsafe { call!(Self(api), cuInit(0)) }) else { return Ok(Self(api)) };
        let library = api.library.map_or("the library".into(), |path| path.display().to_string());
        let advice = match &error {
            Error::Driver(error) if error.code == CUresult::CUDA_ERROR_STUB_LIBRARY.0 as i32 => {
                "it is the toolkit's link stub; install NVIDIA's GPU driver, or set COMPUTE_CUDA_LIBRARY to its libcuda.so.1"
            }
            _ => "check that `nvidia-smi` lists a GPU, and that CUDA_VISIBLE_DEVICES does not hide it",
        };
        Err(unavailable(format!("{library} loaded, but {error}: {advice}")))
    }

    /// The newest CUDA version that the driver supports (`cuDriverGetVersion`).
    pub fn version(self) -> Result<Version> {
        let mut version = 0;
        // SAFETY: the output outlives the call.
        unsafe { call!(self, cuDriverGetVersion(&mut version))? };
        Ok(Version { major: version as u32 / 1000, minor: version as u32 % 1000 / 10 })
    }

    /// Every device, in the driver's order (`cuDeviceGet`).
    pub fn devices(self) -> Result<Vec<Device>> {
        let mut count = 0;
        // SAFETY: the output outlives the call.
        unsafe { call!(self, cuDeviceGetCount(&mut count))? };
        let device = |ordinal| {
            let mut raw = 0;
            // SAFETY: the output outlives the call.
            unsafe { call!(self, cuDeviceGet(&mut raw, ordinal)) }.map(|()| Device { driver: self, raw })
        };
        (0..count).map(device).collect()
    }

    #[inline]
    pub(crate) fn call(self, name: &'static str, call: impl FnOnce(&Api) -> Outcome) -> Result<()> {
        match call(self.0) {
            Ok(CUresult::CUDA_SUCCESS) => Ok(()),
            failure => Err(self.error(name, failure)),
        }
    }

    #[cold]
    fn error(self, call: &'static str, failure: Outcome) -> Error {
        let code = match failure {
            Ok(code) => code,
            Err(missing) => return lacks("the CUDA driver", missing),
        };
        let (mut description, mut text) = (format!("{code:?}"), ptr::null());
        // SAFETY: the output outlives the call, and is null or a string that is never freed.
        unsafe {
            if self.0.cuGetErrorString(code, &mut text).is_ok() && !text.is_null() {
                description = format!("{description}: {}", decode_text(CStr::from_ptr(text).to_bytes()));
            }
        }
        let out_of_memory = code == CUresult::CUDA_ERROR_OUT_OF_MEMORY;
        Error::Driver(DriverError { call, code: code.0 as i32, description, out_of_memory })
    }
}

pub(crate) fn lacks(library: &str, missing: MissingSymbol) -> Error {
    Error::Unsupported {
        by: library.to_owned(),
        what: format!("the function `{}`; it may be too old", missing.name),
    }
}

fn unavailable(reason: String) -> Error {
    Error::Unavailable { what: "CUDA", reason }
}
