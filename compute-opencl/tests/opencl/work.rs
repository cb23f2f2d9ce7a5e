//! Allocations, transfers and launches, where OpenCL has rules of its own.

use std::ffi::c_void;
use std::ptr;
use std::sync::Mutex;

use compute_opencl::{Allocation, Buffer, ByteSize, Context, Grid, Program, Queue, RawBuffer, Result};
use opencl_sys::{
    Api, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES, CL_SUCCESS, cl_command_queue, cl_context,
    cl_event, cl_int, cl_mem, cl_mem_flags, cl_uint,
};

use crate::fake;
use crate::wrappers::ledger::{ledger, with_ledger};
use crate::wrappers::{SOURCE, assert_fails_with, fill, fill_kernel, no_cache, open};

#[test]
fn only_a_device_with_its_own_memory_is_staged() -> Result<()> {
    [false, true].into_iter().try_for_each(|shares_host_memory| {
        with_ledger(|| {
            ledger().shares_host_memory = shares_host_memory;
            let _buffer = Buffer::from_slice(&open()?, &[1u8; 100])?;
            assert_eq!(ledger().live("mapping").is_empty(), shares_host_memory);
            Ok(())
        })
    })
}

#[test]
fn a_driver_that_allocates_late_runs_out_at_the_allocation() -> Result<()> {
    with_ledger(|| {
        let queue = open()?;
        for code in [CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES] {
            ledger().broken = Some(("clEnqueueFillBuffer", code));
            assert!(Allocation::allocate(&queue, ByteSize(8)).unwrap_err().is_out_of_memory());
        }
        Ok(())
    })
}

#[test]
fn no_fill_is_as_large_as_two_gibibytes() -> Result<()> {
    static FILLS: Mutex<Vec<(usize, usize)>> = Mutex::new(Vec::new());
    let mut api = fake::api();
    fn enter(_: &str, body: impl FnOnce(()) -> cl_int) -> cl_int {
        body(())
    }
    fn create(_: &str, body: impl FnOnce(()) -> cl_mem) -> cl_mem {
        body(())
    }
    crate::fake_functions! {
        record_fills(Api) through enter;
        fn clEnqueueFillBuffer(
            _, _: cl_command_queue, _: cl_mem, _: *const c_void, _: usize, offset: usize, len: usize,
            _: cl_uint, _: *const cl_event, _: *mut cl_event
        ) -> cl_int {
            FILLS.lock().unwrap().push((offset, len));
            CL_SUCCESS
        }
        fn clReleaseMemObject(_, _: cl_mem) -> cl_int { CL_SUCCESS }
    }
    crate::fake_functions! {
        allocate_nothing(Api) through create;
        fn clCreateBuffer(_, _: cl_context, _: cl_mem_flags, _: usize, _: *mut c_void, code: *mut cl_int)
        -> cl_mem {
            code.write(CL_SUCCESS);
            ptr::dangling_mut()
        }
    }
    record_fills(&mut api);
    allocate_nothing(&mut api);

    const GIB: usize = 1 << 30;
    with_ledger(|| {
        let queue = Queue::new(&Context::with_cache(fake::device(api)?, no_cache())?)?;
        Allocation::allocate(&queue, ByteSize(3 * GIB))?.zero(1..2 * GIB + 37)
    })?;
    assert_eq!(
        *FILLS.lock().unwrap(),
        [(0, 1), (1, 15), (16, GIB), (GIB + 16, GIB), (2 * GIB + 16, 16), (2 * GIB + 32, 5)]
    );
    Ok(())
}

#[test]
fn a_launch_in_another_context_or_with_too_few_arguments_never_reaches_the_driver() -> Result<()> {
    with_ledger(|| {
        let (own, other) = (open()?, open()?);
        let kernel = fill_kernel(&own)?;
        assert_fails_with(fill(&kernel, &other, &Buffer::zeros(&other, 1)?, 1), &["different contexts"]);
        // SAFETY: a wrong count is refused.
        let launched = unsafe { kernel.launch(&own, Grid { groups: [1; 3], group_size: [1; 3] }, &[]) };
        assert_fails_with(launched, &["length 0, where 2"]);
        assert_eq!(ledger().count_calls("clSetKernelArg"), 0);
        Ok(())
    })
}

#[test]
fn a_failure_that_the_driver_reports_once_fails_every_later_read() -> Result<()> {
    with_ledger(|| {
        let queue = open()?;
        let buffers = [Buffer::<u8>::zeros(&queue, 1)?, Buffer::zeros(&queue, 100_000)?];
        ledger().broken = Some(("clFinish", CL_OUT_OF_RESOURCES));
        assert!(!queue.synchronize().unwrap_err().is_out_of_memory());
        ledger().broken = None;
        buffers
            .iter()
            .for_each(|buffer| assert_fails_with(buffer.to_vec(), &["lost", "CL_OUT_OF_RESOURCES"]));
        Ok(())
    })
}

#[test]
fn an_option_with_white_space_is_refused() -> Result<()> {
    with_ledger(|| {
        assert_fails_with(Program::build(open()?.context(), SOURCE, &["-D A"]), &["\"-D A\"", "white space"]);
        Ok(())
    })
}
