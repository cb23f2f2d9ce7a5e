//! The driver API, which comes with NVIDIA's GPU driver.
//!
//! A CUDA 12.0 driver has everything here but `cuFuncGetName` (12.3), and `cuFuncGetParamInfo` and
//! `cuKernelGetParamInfo` (12.4).
#![allow(unsafe_code)]

mod generated;

use std::path::{Path, PathBuf};

use compute_loader::{Host, Library, LoadError, Loader, Os};

use crate::toolkit;
pub use generated::*;

static LOADER: Loader<Api> = Loader::new(Library {
    name: "the CUDA driver",
    variable: "COMPUTE_CUDA_LIBRARY",
    install: "NVIDIA's GPU driver, version 525 or later",
    marker: c"cuInit",
    companions: &[],
});

/// Opens the first of the [`candidates`] that loads, once in a process.
///
/// The toolkit's link stub loads too. Its `cuInit` gives [`CUresult::CUDA_ERROR_STUB_LIBRARY`],
/// and [`Api::library`] then says which file is to blame.
pub fn load() -> Result<&'static Api, LoadError> {
    // SAFETY: in a library installed or named as the driver, an exact symbol has one signature.
    unsafe { LOADER.first(&Host::current(), search) }
}

/// The files that [`load`] tries on `host`, in order; `COMPUTE_CUDA_LIBRARY` alone if it is set.
pub fn candidates(host: &Host) -> Vec<PathBuf> {
    LOADER.candidates(host, search)
}

fn search(host: &Host) -> Vec<PathBuf> {
    const NAME: &str = "libcuda.so.1";
    match host.os() {
        _ if !toolkit::supports(host) => Vec::new(),
        Os::Windows => vec!["nvcuda.dll".into()],
        _ => vec![
            NAME.into(),
            host.join(Path::new(toolkit::WSL), NAME),
            host.join(Path::new(toolkit::CONTAINER), NAME),
            // Last, because it is often the toolkit's link stub.
            "libcuda.so".into(),
        ],
    }
}
