//! The search on each system, and the table on a fake driver.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::path::Path;
use std::ptr;

use compute_loader::{Host, Os};
use opencl_sys::*;

#[test]
fn each_system_starts_with_the_name_that_needs_no_sdk() {
    for (os, name) in [
        (Os::Linux, "libOpenCL.so.1"),
        (Os::Windows, "OpenCL.dll"),
        (Os::MacOs, "/System/Library/Frameworks/OpenCL.framework/OpenCL"),
    ] {
        assert_eq!(candidates(&Host::described(os))[0], Path::new(name));
    }
}

#[test]
fn the_override_replaces_the_search() {
    let host = Host::described(Os::Linux).with_variable("COMPUTE_OPENCL_LIBRARY", "/my/cl.so");
    assert_eq!(candidates(&host), [Path::new("/my/cl.so")]);
}

#[test]
fn a_driver_with_one_function_works() {
    extern "system" fn finish(_: cl_command_queue) -> cl_int {
        CL_INVALID_COMMAND_QUEUE
    }
    // SAFETY: `finish` has the signature of `clFinish`, and does not read its argument.
    unsafe {
        let api =
            Api::from_lookup(|name| if name == c"clFinish" { finish as *const c_void } else { ptr::null() });
        assert_eq!(api.clFinish(ptr::null_mut()), Ok(CL_INVALID_COMMAND_QUEUE));
        assert_eq!(api.clFlush(ptr::null_mut()), Err(MissingSymbol { name: "clFlush" }));
    }
}

#[test]
fn only_status_codes_have_error_names() {
    assert_eq!(error_name(0), Some("CL_SUCCESS"));
    // `CL_BUILD_ERROR` is -2 as well.
    assert_eq!(error_name(-2), Some("CL_DEVICE_NOT_AVAILABLE"));
    assert_eq!(error_name(-1000), Some("CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR"));
    assert_eq!(error_name(-1001), Some("CL_PLATFORM_NOT_FOUND_KHR"));
    assert_eq!(error_name(CL_RUNNING), None);
}

#[test]
fn constants_have_the_types_they_are_used_as() {
    let flags: cl_mem_flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    let queries: [cl_device_info; 2] = [CL_DEVICE_NAME, CL_DEVICE_UUID_KHR];
    let properties: [cl_context_properties; 2] = [CL_CONTEXT_PLATFORM, CL_GL_CONTEXT_KHR];
    assert_eq!((flags, queries, properties), (0x21, [0x102B, 0x106A], [0x1084, 0x2008]));
}
