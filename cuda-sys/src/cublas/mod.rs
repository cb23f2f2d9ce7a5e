//! The part of cuBLAS that matrix products need: handles, `gemm`, `gemv` and `gbmv`.
#![allow(unsafe_code)]

mod generated;

use std::path::PathBuf;

use compute_loader::{Host, Library, LoadError, Loader};

use crate::toolkit::Component;
pub use generated::*;

static LOADER: Loader<Api> = Loader::new(Library {
    name: "cuBLAS",
    variable: "COMPUTE_CUBLAS_LIBRARY",
    install: "the CUDA toolkit or, in an active virtual environment, the wheel nvidia-cublas (nvidia-cublas-cu12 for a CUDA 12 driver)",
    marker: c"cublasCreate_v2",
    // On Linux the library's own run path finds cuBLASLt.
    companions: &["cublasLt64_"],
});

const CUBLAS: Component = Component { stem: "cublas", dll_suffix: "", wheel: "cublas" };

/// Opens the newest major version installed, once in a process.
pub fn load() -> Result<&'static Api, LoadError> {
    // SAFETY: a library installed or named as cuBLAS has the signatures of `cublas_api.h`.
    unsafe { LOADER.first(&Host::current(), |host| CUBLAS.search(host, None)) }
}

/// Every installed cuBLAS, in the order of [`nvrtc::load_all`](crate::nvrtc::load_all). One that
/// is newer than the driver loads, but cannot create a handle.
pub fn load_all(driver_major: Option<u32>) -> impl Iterator<Item = &'static Api> {
    // SAFETY: as in `load`; these functions are the same in versions 12 and 13.
    unsafe { LOADER.all(&Host::current(), &|host| CUBLAS.search(host, driver_major)) }
}

/// The files that [`load_all`] tries on `host`; `COMPUTE_CUBLAS_LIBRARY` alone if it is set.
pub fn candidates(host: &Host, driver_major: Option<u32>) -> Vec<PathBuf> {
    LOADER.candidates(host, |host| CUBLAS.search(host, driver_major))
}
