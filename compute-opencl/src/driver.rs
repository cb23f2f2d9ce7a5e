//! The OpenCL library, and its codes as errors.

use compute_core::DriverError;
use opencl_sys::{
    Api, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_SUCCESS, MissingSymbol, cl_int,
};

use crate::{Error, Result};

/// Calls a function that returns a code.
macro_rules! call {
    ($driver:expr, $function:ident($($argument:expr),* $(,)?)) => {
        $crate::driver::check(stringify!($function), $driver.0.$function($($argument),*))
    };
}

/// Calls a function that returns an object, and its code through a last argument.
macro_rules! create {
    ($driver:expr, $function:ident($($argument:expr),* $(,)?)) => {{
        let mut code = 0;
        let created = $driver.0.$function($($argument,)* &mut code);
        $crate::driver::check(stringify!($function), created.map(|_| code)).map(|()| created.unwrap_or(std::ptr::null_mut()))
    }};
}
pub(crate) use {call, create};

/// What a call through the function table gives.
pub(crate) type Outcome = std::result::Result<cl_int, MissingSymbol>;

/// The OpenCL library: usually the ICD loader, which reaches every vendor's driver.
#[derive(Clone, Copy, Debug)]
pub struct Driver(pub(crate) &'static Api);

impl Driver {
    /// Loads the installed library.
    pub fn load() -> Result<Self> {
        opencl_sys::load()
            .map(Self)
            .map_err(|error| Error::Unavailable { what: "OpenCL", reason: error.to_string() })
    }

    /// Uses a table of the caller's, such as a fake driver for tests.
    ///
    /// # Safety
    ///
    /// Each function in the table does what the OpenCL specification says it does.
    pub unsafe fn from_api(api: &'static Api) -> Self {
        Self(api)
    }
}

#[inline]
pub(crate) fn check(call: &'static str, outcome: Outcome) -> Result<()> {
    if outcome == Ok(CL_SUCCESS) { Ok(()) } else { Err(error(call, outcome)) }
}

#[cold]
fn error(call: &'static str, failure: Outcome) -> Error {
    match failure {
        Ok(code) => Error::Driver(DriverError {
            call,
            code,
            description: opencl_sys::error_name(code).unwrap_or("not a standard code").to_owned(),
            out_of_memory: matches!(code, CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_OUT_OF_HOST_MEMORY),
        }),
        Err(missing) => Error::Unsupported {
            by: "the OpenCL library".to_owned(),
            what: format!("the function `{}`", missing.name),
        },
    }
}
