//! The raw CUDA driver API, NVRTC and part of cuBLAS, loaded at run time.
//!
//! Building needs no toolkit and nothing is linked. One binary serves CUDA 12 and 13: functions go
//! by their exact symbol names (`cuMemAlloc_v2`), in the forms that CUDA 12.0 has, and one that
//! the installed library lacks fails only its own call. C enums are integer newtypes, so a code
//! from a newer library is harmless.
//!
//! ```
//! use cuda_sys::driver::{Api, CUresult};
//!
//! extern "system" fn no_device(_flags: u32) -> CUresult {
//!     CUresult::CUDA_ERROR_NO_DEVICE
//! }
//!
//! // `cuda_sys::driver::load()` gives the real table.
//! let fake = Api { cuInit: Some(no_device), ..Api::default() };
//! // SAFETY: neither call takes a pointer.
//! unsafe {
//!     assert_eq!(fake.cuInit(0), Ok(CUresult::CUDA_ERROR_NO_DEVICE));
//!     assert_eq!(fake.cuCtxSynchronize().unwrap_err().name, "cuCtxSynchronize");
//! }
//! ```
//!
//! Left out are the functions that CUDA 12.0 deprecates, the per-thread-stream variants, and the
//! GL, EGL and Direct3D headers.

pub mod cublas;
pub mod driver;
pub mod nvrtc;
mod toolkit;

pub use compute_loader::{LoadError, MissingSymbol};
