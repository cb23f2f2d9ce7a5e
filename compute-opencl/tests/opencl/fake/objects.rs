//! The making and releasing of the fake's objects.
//!
//! A program's bytes are its binary: the ledger's format byte, then the source. A kernel's are its
//! arguments, and a buffer's its contents.

use std::ffi::{CStr, c_char, c_void};
use std::slice;

use opencl_sys::*;

use super::{create, enter};
use crate::wrappers::ledger::Work;

type ContextCallback = Option<unsafe extern "system" fn(*const c_char, *const c_void, usize, *mut c_void)>;
type BuildCallback = Option<unsafe extern "system" fn(cl_program, *mut c_void)>;

crate::fake_functions! {
    install_creators(Api) through create;

    fn clCreateContext(
        ledger, _: *const cl_context_properties, _: cl_uint, _: *const cl_device_id, _: ContextCallback,
        _: *mut c_void; code: *mut cl_int
    ) -> cl_context {
        Ok(ledger.create("context", Vec::new()))
    }
    fn clCreateCommandQueue(ledger, context: cl_context, _: cl_device_id, _: cl_bitfield; code: *mut cl_int)
    -> cl_command_queue {
        ledger.get("context", context.addr())?;
        Ok(ledger.create("queue", Vec::new()))
    }
    fn clCreateBuffer(
        ledger, context: cl_context, _: cl_mem_flags, size: usize, _: *mut c_void; code: *mut cl_int
    ) -> cl_mem {
        ledger.get("context", context.addr())?;
        ledger.allocate("memory", size)
    }
    fn clEnqueueMapBuffer(
        ledger, queue: cl_command_queue, buffer: cl_mem, blocking: cl_bool, _: cl_map_flags, offset: usize,
        len: usize, _: cl_uint, _: *const cl_event, _: *mut cl_event; code: *mut cl_int
    ) -> *mut c_void {
        ledger.containing("memory", buffer.addr() + offset, len)?;
        ledger.require(blocking == CL_TRUE, "a map blocks")?;
        ledger.finish(queue.addr())?;
        ledger.allocate("mapping", len)
    }
    fn clCreateProgramWithSource(
        ledger, _: cl_context, _: cl_uint, source: *mut *const c_char, _: *const usize; code: *mut cl_int
    ) -> cl_program {
        Ok(ledger.create("program", [&[ledger.binary_format], CStr::from_ptr(*source).to_bytes()].concat()))
    }
    fn clCreateProgramWithBinary(
        ledger, _: cl_context, _: cl_uint, _: *const cl_device_id, len: *const usize, bytes: *mut *const u8,
        _: *mut cl_int; code: *mut cl_int
    ) -> cl_program {
        let binary = slice::from_raw_parts(*bytes, *len);
        let is_valid = binary.first() == Some(&ledger.binary_format);
        is_valid.then(|| ledger.create("program", binary.to_vec())).ok_or(CL_INVALID_BINARY)
    }
    fn clCreateKernel(ledger, program: cl_program, name: *const c_char; code: *mut cl_int) -> cl_kernel {
        if ledger.get("program", program.addr())?[1..] != *CStr::from_ptr(name).to_bytes() {
            return Err(CL_INVALID_KERNEL_NAME);
        }
        ledger.allocate("kernel", size_of::<cl_mem>() + 1)
    }
}

crate::fake_functions! {
    install(Api) through enter;

    fn clBuildProgram(
        ledger, program: cl_program, _: cl_uint, _: *const cl_device_id, _: *const c_char, _: BuildCallback,
        _: *mut c_void
    ) -> cl_int {
        let source = String::from_utf8_lossy(ledger.get("program", program.addr())?);
        if source.contains("error") { Err(CL_BUILD_PROGRAM_FAILURE) } else { Ok(()) }
    }
    fn clEnqueueUnmapMemObject(
        ledger, queue: cl_command_queue, buffer: cl_mem, mapped: *mut c_void, _: cl_uint, _: *const cl_event,
        _: *mut cl_event
    ) -> cl_int {
        ledger.get("memory", buffer.addr())?;
        ledger.release_idle("mapping", mapped.addr())?;
        ledger.enqueue(queue.addr(), Work::Reach(buffer.addr()))
    }

    fn clReleaseContext(ledger, context: cl_context) -> cl_int { ledger.release("context", context.addr()) }
    fn clReleaseMemObject(ledger, buffer: cl_mem) -> cl_int { ledger.release("memory", buffer.addr()) }
    fn clReleaseProgram(ledger, program: cl_program) -> cl_int { ledger.release("program", program.addr()) }
    fn clReleaseKernel(ledger, kernel: cl_kernel) -> cl_int { ledger.release("kernel", kernel.addr()) }
    fn clReleaseEvent(ledger, event: cl_event) -> cl_int { ledger.release("event", event.addr()) }
    fn clReleaseCommandQueue(ledger, queue: cl_command_queue) -> cl_int {
        ledger.release_idle("queue", queue.addr())
    }
}
