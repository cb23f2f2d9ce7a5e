//! NVRTC, the run-time compiler. It comes with the toolkit or as a wheel, not with the driver.
#![allow(unsafe_code)]

mod generated;

use std::path::PathBuf;

use compute_loader::{Host, Library, LoadError, Loader};

use crate::toolkit::Component;
pub use generated::*;

static LOADER: Loader<Api> = Loader::new(Library {
    name: "NVRTC",
    variable: "COMPUTE_NVRTC_LIBRARY",
    install: "the CUDA toolkit or, in an active virtual environment, the wheel nvidia-cuda-nvrtc (nvidia-cuda-nvrtc-cu12 for a CUDA 12 driver)",
    marker: c"nvrtcVersion",
    companions: &["libnvrtc-builtins.", "nvrtc-builtins64_"],
});

const NVRTC: Component = Component { stem: "nvrtc", dll_suffix: "0_0", wheel: "cuda_nvrtc" };

/// Opens the newest major version installed, once in a process.
pub fn load() -> Result<&'static Api, LoadError> {
    // SAFETY: a library installed or named as NVRTC has the signatures of `nvrtc.h`.
    unsafe { LOADER.first(&Host::current(), |host| NVRTC.search(host, None)) }
}

/// Every installed NVRTC, each opened only when the iterator reaches it: those of the driver's
/// major version, then older ones, then newer ones. If there is none, [`load`] says why.
pub fn load_all(driver_major: Option<u32>) -> impl Iterator<Item = &'static Api> {
    // SAFETY: as in `load`; the versions differ in which functions they have, not in signatures.
    unsafe { LOADER.all(&Host::current(), &|host| NVRTC.search(host, driver_major)) }
}

/// The files that [`load_all`] tries on `host`; `COMPUTE_NVRTC_LIBRARY` alone if it is set.
pub fn candidates(host: &Host, driver_major: Option<u32>) -> Vec<PathBuf> {
    LOADER.candidates(host, |host| NVRTC.search(host, driver_major))
}
