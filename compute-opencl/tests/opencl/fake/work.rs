//! The fake's commands. A flush starts nothing: work runs only when it is waited for.

use std::ffi::c_void;
use std::slice;

use opencl_sys::*;

use super::enter;
use crate::wrappers::functions::give;
use crate::wrappers::ledger::{Ledger, Outcome, Work};

fn inside(ledger: &mut Ledger, buffer: cl_mem, offset: usize, len: usize) -> Outcome<usize> {
    let owner = ledger.containing("memory", buffer.addr() + offset, len)?;
    ledger.require(owner == buffer.addr(), "the offset is inside the buffer")?;
    Ok(owner + offset)
}

/// # Safety
///
/// As for [`Ledger::enqueue`], and `event` is null or can be written.
unsafe fn transfer(
    ledger: &mut Ledger,
    queue: cl_command_queue,
    copy: Work,
    blocking: cl_bool,
    event: *mut cl_event,
) -> Outcome {
    // SAFETY: the caller's promise.
    unsafe {
        ledger.enqueue(queue.addr(), copy)?;
        if !event.is_null() {
            give(event, ledger.create("event", Vec::new()))?;
            ledger.enqueue(queue.addr(), Work::Reach((*event).addr()))?;
        }
    }
    if blocking == CL_TRUE { ledger.finish(queue.addr()) } else { Ok(()) }
}

crate::fake_functions! {
    install(Api) through enter;

    fn clFlush(ledger, queue: cl_command_queue) -> cl_int { ledger.get("queue", queue.addr()).map(drop) }
    fn clFinish(ledger, queue: cl_command_queue) -> cl_int { ledger.finish(queue.addr()) }
    fn clWaitForEvents(ledger, count: cl_uint, events: *const cl_event) -> cl_int {
        let events = slice::from_raw_parts(events, count as usize);
        events.iter().try_for_each(|event| ledger.wait("event", event.addr()))
    }

    fn clEnqueueWriteBuffer(
        ledger, queue: cl_command_queue, buffer: cl_mem, blocking: cl_bool, offset: usize, len: usize,
        host: *const c_void, _: cl_uint, _: *const cl_event, event: *mut cl_event
    ) -> cl_int {
        let to = inside(ledger, buffer, offset, len)?;
        transfer(ledger, queue, Work::Copy { to, from: host.expose_provenance(), len }, blocking, event)
    }
    fn clEnqueueReadBuffer(
        ledger, queue: cl_command_queue, buffer: cl_mem, blocking: cl_bool, offset: usize, len: usize,
        host: *mut c_void, _: cl_uint, _: *const cl_event, event: *mut cl_event
    ) -> cl_int {
        let from = inside(ledger, buffer, offset, len)?;
        transfer(ledger, queue, Work::Copy { to: host.expose_provenance(), from, len }, blocking, event)
    }
    fn clEnqueueCopyBuffer(
        ledger, queue: cl_command_queue, source: cl_mem, target: cl_mem, from: usize, to: usize, len: usize,
        _: cl_uint, _: *const cl_event, _: *mut cl_event
    ) -> cl_int {
        let (to, from) = (inside(ledger, target, to, len)?, inside(ledger, source, from, len)?);
        ledger.enqueue(queue.addr(), Work::Copy { to, from, len })
    }
    fn clEnqueueFillBuffer(
        ledger, queue: cl_command_queue, buffer: cl_mem, pattern: *const c_void, width: usize, offset: usize,
        len: usize, _: cl_uint, _: *const cl_event, _: *mut cl_event
    ) -> cl_int {
        let pattern = slice::from_raw_parts(pattern.cast::<u8>(), width);
        ledger.require(offset.is_multiple_of(width) && len.is_multiple_of(width), "it fills whole patterns")?;
        ledger.require(pattern.iter().all(|&byte| byte == pattern[0]), "the fake fills with one byte")?;
        let to = inside(ledger, buffer, offset, len)?;
        ledger.enqueue(queue.addr(), Work::Fill { to, byte: pattern[0], len })
    }

    fn clSetKernelArg(
        ledger, kernel: cl_kernel, position: cl_uint, size: usize, value: *const c_void
    ) -> cl_int {
        let (buffer, byte) = ledger.get("kernel", kernel.addr())?.split_at_mut(size_of::<cl_mem>());
        let argument = if position == 0 { buffer } else { byte };
        let value = slice::from_raw_parts(value.cast(), size);
        (argument.len() == size).then(|| argument.copy_from_slice(value)).ok_or(CL_INVALID_ARG_SIZE)
    }
    fn clEnqueueNDRangeKernel(
        ledger, queue: cl_command_queue, kernel: cl_kernel, axes: cl_uint, _: *const usize,
        global: *const usize, _: *const usize, _: cl_uint, _: *const cl_event, _: *mut cl_event
    ) -> cl_int {
        let arguments = ledger.get("kernel", kernel.addr())?;
        let buffer = arguments.as_ptr().cast::<cl_mem>().read_unaligned();
        let byte = arguments[size_of::<cl_mem>()];
        let len = slice::from_raw_parts(global, axes as usize).iter().product();
        let to = inside(ledger, buffer, 0, len)?;
        ledger.enqueue(queue.addr(), Work::Fill { to, byte, len })
    }
}
