//! The fake's lists and properties.

use std::ffi::c_void;
use std::ptr;

use opencl_sys::*;

use super::enter;
use crate::wrappers::functions::{give, give_all};
use crate::wrappers::ledger::{Ledger, Outcome};

/// # Safety
///
/// These are the last three arguments of a query.
unsafe fn answer(value: &[u8], size: usize, room: *mut c_void, needed: *mut usize) -> Outcome {
    if !room.is_null() && size < value.len() {
        return Err(CL_INVALID_VALUE);
    }
    // SAFETY: the room has been checked.
    unsafe { give_all(room.cast(), value).and(give(needed, value.len())) }
}

fn device_property(ledger: &Ledger, name: cl_device_info) -> Outcome<Vec<u8>> {
    Ok(match name {
        CL_DEVICE_NAME => ledger.name.clone(),
        CL_DEVICE_VERSION => b"OpenCL 1.2 fake\0".into(),
        CL_DRIVER_VERSION => b"1.0\0".into(),
        CL_DEVICE_EXTENSIONS => b"cl_khr_fp64_not cl_khr_int64_base_atomics \0".into(),
        CL_DEVICE_TYPE => CL_DEVICE_TYPE_GPU.to_ne_bytes().into(),
        CL_DEVICE_SINGLE_FP_CONFIG => CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT.to_ne_bytes().into(),
        CL_DEVICE_AVAILABLE | CL_DEVICE_COMPILER_AVAILABLE => CL_TRUE.to_ne_bytes().into(),
        CL_DEVICE_HOST_UNIFIED_MEMORY => cl_bool::from(ledger.shares_host_memory).to_ne_bytes().into(),
        CL_DEVICE_MAX_COMPUTE_UNITS => 8u32.to_ne_bytes().into(),
        CL_DEVICE_GLOBAL_MEM_SIZE => (1u64 << 30).to_ne_bytes().into(),
        CL_DEVICE_MAX_MEM_ALLOC_SIZE => (1u64 << 28).to_ne_bytes().into(),
        CL_DEVICE_MAX_PARAMETER_SIZE | CL_DEVICE_MAX_WORK_GROUP_SIZE => 1024usize.to_ne_bytes().into(),
        CL_DEVICE_MAX_WORK_ITEM_SIZES => [1024usize, 1024, 64].map(usize::to_ne_bytes).concat(),
        _ => return Err(CL_INVALID_VALUE),
    })
}

crate::fake_functions! {
    install(Api) through enter;

    fn clGetPlatformIDs(_, _: cl_uint, list: *mut cl_platform_id, count: *mut cl_uint) -> cl_int {
        give(list, ptr::dangling_mut()).and(give(count, 1))
    }
    fn clGetDeviceIDs(
        _, _: cl_platform_id, _: cl_device_type, _: cl_uint, list: *mut cl_device_id, count: *mut cl_uint
    ) -> cl_int {
        give(list, ptr::dangling_mut()).and(give(count, 1))
    }
    fn clGetPlatformInfo(_, _: cl_platform_id, _: cl_uint, size: usize, room: *mut c_void, needed: *mut usize)
    -> cl_int {
        answer(b"Fake\0", size, room, needed)
    }
    fn clGetDeviceInfo(
        ledger, _: cl_device_id, name: cl_uint, size: usize, room: *mut c_void, needed: *mut usize
    ) -> cl_int {
        answer(&device_property(ledger, name)?, size, room, needed)
    }
    fn clGetProgramBuildInfo(
        ledger, _: cl_program, _: cl_device_id, _: cl_uint, size: usize, room: *mut c_void, needed: *mut usize
    ) -> cl_int {
        answer(&ledger.log, size, room, needed)
    }
    fn clGetProgramInfo(
        ledger, program: cl_program, name: cl_uint, size: usize, room: *mut c_void, needed: *mut usize
    ) -> cl_int {
        let binary = ledger.get("program", program.addr())?;
        match name {
            CL_PROGRAM_BINARY_SIZES => answer(&binary.len().to_ne_bytes(), size, room, needed),
            CL_PROGRAM_BINARIES => give_all(*room.cast::<*mut u8>(), binary),
            _ => Err(CL_INVALID_VALUE),
        }
    }
    fn clGetKernelInfo(_, _: cl_kernel, _: cl_uint, size: usize, room: *mut c_void, needed: *mut usize)
    -> cl_int {
        answer(&2u32.to_ne_bytes(), size, room, needed)
    }
    fn clGetKernelWorkGroupInfo(
        _, _: cl_kernel, _: cl_device_id, _: cl_uint, size: usize, room: *mut c_void, needed: *mut usize
    ) -> cl_int {
        answer(&1024usize.to_ne_bytes(), size, room, needed)
    }
}
