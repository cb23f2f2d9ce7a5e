//! Raw OpenCL 1.0 to 3.0, with the ICD, UUID, PCI and GL-sharing extensions, loaded at run time.
//!
//! Building needs no header and nothing is linked. Names are those of the C API, and each constant
//! has the type that it is used as.
//!
//! ```
//! use opencl_sys::{Api, CL_PLATFORM_NOT_FOUND_KHR, CL_SUCCESS, MissingSymbol, cl_uint};
//!
//! fn platforms(api: &Api) -> Result<cl_uint, MissingSymbol> {
//!     let mut count = 0;
//!     // SAFETY: no list is asked for, and `count` outlives the call.
//!     let code = unsafe { api.clGetPlatformIDs(0, std::ptr::null_mut(), &mut count) }?;
//!     assert!(matches!(code, CL_SUCCESS | CL_PLATFORM_NOT_FOUND_KHR));
//!     Ok(count)
//! }
//!
//! match opencl_sys::load() {
//!     Ok(api) => println!("{} platforms", platforms(api)?),
//!     Err(error) => println!("{error}"),
//! }
//! assert_eq!(platforms(&Api::default()).unwrap_err().name, "clGetPlatformIDs");
//! # Ok::<(), MissingSymbol>(())
//! ```
//!
//! An ICD loader need not export the functions whose names end in `KHR`. To reach them, give
//! [`Api::from_lookup`] a closure that calls `clGetExtensionFunctionAddressForPlatform`.
//!
//! The host vector types, such as `cl_float4`, are left out: their definitions depend on the C
//! compiler, and no function takes one.

mod generated;
mod search;

pub use compute_loader::{LoadError, MissingSymbol};
pub use generated::*;
pub use search::{candidates, load};
