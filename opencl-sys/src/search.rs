//! Where the OpenCL library is looked for.
#![allow(unsafe_code)]

use std::path::PathBuf;

use compute_loader::{Host, Library, LoadError, Loader, Os};

use crate::Api;

static LOADER: Loader<Api> = Loader::new(Library {
    name: "OpenCL",
    variable: "COMPUTE_OPENCL_LIBRARY",
    install: "your GPU's driver and an ICD loader (on Debian: ocl-icd-libopencl1, and pocl-opencl-icd to run on the CPU)",
    marker: c"clGetPlatformIDs",
    companions: &[],
});

/// Opens the first of the [`candidates`] that loads, once in a process.
pub fn load() -> Result<&'static Api, LoadError> {
    // SAFETY: a library installed or named as OpenCL has the signatures of the Khronos headers.
    unsafe { LOADER.first(&Host::current(), search) }
}

/// The files that [`load`] tries on `host`, in order; `COMPUTE_OPENCL_LIBRARY` alone if it is set.
pub fn candidates(host: &Host) -> Vec<PathBuf> {
    LOADER.candidates(host, search)
}

fn search(host: &Host) -> Vec<PathBuf> {
    let (names, in_conda): (&[&str], _) = match host.os() {
        // The name without a version comes only with a development package.
        Os::Linux => (&["libOpenCL.so.1", "libOpenCL.so"], "lib/libOpenCL.so.1"),
        Os::MacOs => (&["/System/Library/Frameworks/OpenCL.framework/OpenCL"], "lib/libOpenCL.dylib"),
        Os::Windows => (&["OpenCL.dll"], "Library/bin/OpenCL.dll"),
    };
    let conda = host.variable("CONDA_PREFIX").map(|prefix| host.join(&prefix, in_conda));
    names.iter().map(PathBuf::from).chain(conda).collect()
}
