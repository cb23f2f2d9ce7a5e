//! Which symbols the tables ask for, and how they treat a library that is older or newer.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr;

use compute_loader::Table;
use cuda_sys::driver::{self, CUdeviceptr, CUresult};
use cuda_sys::{MissingSymbol, nvrtc};

fn symbols<T: Table>() -> Vec<String> {
    let mut names = Vec::new();
    // SAFETY: every address is null.
    unsafe {
        T::fill(None, &mut |name| {
            names.push(name.to_string_lossy().into_owned());
            ptr::null()
        });
    }
    names
}

#[test]
fn the_driver_is_asked_for_the_forms_of_cuda_12_0() {
    let names = symbols::<driver::Api>();
    for (wanted, other) in [
        ("cuMemAlloc_v2", "cuMemAlloc"),
        ("cuCtxCreate_v2", "cuCtxCreate_v4"),
        ("cuEventElapsedTime", "cuEventElapsedTime_v2"),
        ("cuMemPrefetchAsync", "cuMemPrefetchAsync_v2"),
        ("cuGraphInstantiateWithFlags", "cuGraphInstantiate"),
        ("cuFuncGetParamInfo", "cuParamSetSize"),
    ] {
        assert!(names.iter().any(|name| name == wanted), "{wanted} is absent");
        assert!(names.iter().all(|name| name != other), "{other} is present");
    }
}

#[test]
fn nvrtc_is_not_asked_for_what_version_13_dropped() {
    let names = symbols::<nvrtc::Api>();
    assert!(names.iter().any(|name| name == "nvrtcGetCUBIN"));
    assert!(names.iter().all(|name| !name.contains("NVVM")));
}

#[test]
fn an_absent_function_fails_only_its_own_call() {
    extern "system" fn free(address: CUdeviceptr) -> CUresult {
        CUresult((address >> 32) as u32)
    }
    // SAFETY: `free` has the signature of `cuMemFree_v2`, and frees nothing.
    unsafe {
        let api = driver::Api::from_lookup(|name| {
            if name == c"cuMemFree_v2" { free as *const c_void } else { ptr::null() }
        });
        assert_eq!(api.cuInit(0), Err(MissingSymbol { name: "cuInit" }));
        assert_eq!(api.cuMemFree_v2(2 << 32), Ok(CUresult::CUDA_ERROR_OUT_OF_MEMORY));
    }
}

#[test]
fn an_unknown_code_survives_and_prints() {
    assert_eq!(format!("{:?}", CUresult(34)), "CUDA_ERROR_STUB_LIBRARY");
    assert_eq!(format!("{:?}", CUresult(123_456)), "CUresult(123456)");
}
