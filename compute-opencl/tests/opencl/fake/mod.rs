//! An OpenCL library with one GPU, which has only the functions that the crate needs.

mod info;
mod objects;
mod work;

use std::ptr;

use compute_opencl::{Context, Device, Driver, Program, Result};
use opencl_sys::{Api, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_SUCCESS, cl_int};

use crate::wrappers::ledger::{Ledger, Outcome, call};

pub const ALLOCATE: &str = "clCreateBuffer";
pub const OUT_OF_MEMORY: i32 = CL_MEM_OBJECT_ALLOCATION_FAILURE;
/// The functions whose failure the crate works around.
pub const DISPENSABLE: &[&str] = &["clEnqueueMapBuffer", "clGetProgramInfo", "clReleaseEvent"];

pub fn api() -> Api {
    let mut api = Api::default();
    for install in [info::install, objects::install_creators, objects::install, work::install] {
        install(&mut api);
    }
    api
}

pub fn driver(api: Api) -> Driver {
    // SAFETY: the fake keeps to the specification.
    unsafe { Driver::from_api(Box::leak(Box::new(api))) }
}

pub fn device(api: Api) -> Result<Device> {
    Ok(driver(api).platforms()?[0].devices()?[0])
}

pub fn build(context: &Context, source: &str) -> Result<Program> {
    Program::build(context, source, &[])
}

/// A call that returns its code.
fn enter(name: &'static str, body: impl FnOnce(&mut Ledger) -> Outcome) -> cl_int {
    call(name, body).err().unwrap_or(CL_SUCCESS)
}

/// A call that returns an object.
///
/// # Safety
///
/// `code` can be written.
unsafe fn create<T>(
    name: &'static str,
    code: *mut cl_int,
    body: impl FnOnce(&mut Ledger) -> Outcome<*mut T>,
) -> *mut T {
    let created = call(name, body);
    // SAFETY: the caller's promise.
    unsafe { code.write(created.err().unwrap_or(CL_SUCCESS)) };
    created.unwrap_or(ptr::null_mut())
}
