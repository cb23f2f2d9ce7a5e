//! A function of a program, and its launch.

use std::ptr::{self, null, null_mut};
use std::sync::{Mutex, PoisonError};

use opencl_sys::{_cl_kernel, CL_KERNEL_NUM_ARGS, CL_KERNEL_WORK_GROUP_SIZE};

use crate::buffer::AllocationId;
use crate::driver::call;
use crate::handle::Owned;
use crate::info::Info;
use crate::{Allocation, Error, Grid, GroupLimits, Program, Queue, Result};

/// One argument of a launch.
pub type Argument<'a> = compute_core::Argument<'a, Allocation>;

/// A kernel. Threads can share it, and each launch has its own arguments.
#[derive(Debug)]
pub struct Kernel {
    handle: Owned<_cl_kernel>,
    program: Program,
    parameters: usize,
    /// Arguments are state of the driver's kernel, from when they are set until the enqueue.
    /// Each entry is the buffer that a parameter has, which the next launch need not set again.
    bound: Mutex<Box<[Option<AllocationId>]>>,
}

impl Kernel {
    pub(crate) fn new(program: Program, handle: Owned<_cl_kernel>) -> Result<Self> {
        // SAFETY: `ask` passes room with its size.
        let count = Info::ask(|size, room, needed| unsafe {
            call!(handle.driver, clGetKernelInfo(handle.raw, CL_KERNEL_NUM_ARGS, size, room, needed))
        });
        let parameters = count?.u32()? as usize;
        Ok(Self { parameters, handle, program, bound: Mutex::new(vec![None; parameters].into()) })
    }

    /// The largest work-group that it and the device allow (`clGetKernelWorkGroupInfo`).
    pub fn group_limits(&self) -> Result<GroupLimits> {
        let (kernel, device) = (&self.handle, self.program.context().device());
        // SAFETY: `ask` passes room with its size.
        let size = Info::ask(|size, room, needed| unsafe {
            call!(
                kernel.driver,
                clGetKernelWorkGroupInfo(
                    kernel.raw,
                    device.raw,
                    CL_KERNEL_WORK_GROUP_SIZE,
                    size,
                    room,
                    needed
                )
            )
        });
        let ([threads], [across, down, _]) = (size?.limits(), device.max_group_extents()?);
        Ok(GroupLimits { threads, per_axis: [across, down] })
    }

    /// Queues a launch (`clEnqueueNDRangeKernel`). An empty grid does nothing.
    ///
    /// # Safety
    ///
    /// The arguments have the types of the kernel's parameters. With them and this grid the kernel
    /// stays inside its buffers, has no race, and leaves valid elements behind.
    #[inline]
    pub unsafe fn launch(&self, queue: &Queue, grid: Grid, arguments: &[Argument<'_>]) -> Result<()> {
        // A driver cannot be left to check this: it would follow another vendor's handle as its own.
        if self.program.context().raw() != queue.context().raw() {
            return Err(Error::invalid("launch a kernel", "it and the queue are of different contexts"));
        }
        if arguments.len() != self.parameters {
            let (found, expected) = (arguments.len(), self.parameters);
            return Err(Error::LengthMismatch {
                operation: "launch a kernel".into(),
                what: "the list of arguments".into(),
                found,
                expected,
            });
        }
        let (driver, kernel, local) =
            (self.handle.driver, self.handle.raw, grid.group_size.map(|size| size as usize));
        // A size that does not fit is one that the driver refuses.
        let global = [0, 1, 2].map(|axis| local[axis].saturating_mul(grid.groups[axis] as usize));
        let axes = if global[1..] == [1, 1] { 1 } else { 3 };

        let mut bound = self.bound.lock().unwrap_or_else(PoisonError::into_inner);
        for ((position, argument), bound) in (0..).zip(arguments).zip(bound.iter_mut()) {
            let handle = |buffer: &Allocation| {
                buffer
                    .handle_on(queue)
                    .map(|handle| (Some(buffer.id), size_of_val(handle), ptr::from_ref(handle).cast()))
            };
            // SAFETY: only the handle is taken, for a kernel that the caller vouches for.
            let (id, size, value) =
                unsafe { argument.either(handle, |bytes| Ok((None, bytes.len(), bytes.as_ptr().cast()))) }?;
            if id.is_none() || *bound != id {
                *bound = None;
                // SAFETY: the value goes with its size, and the lock is held.
                unsafe { call!(driver, clSetKernelArg(kernel, position, size, value))? };
            }
            *bound = id;
        }
        if grid.is_empty() {
            return Ok(());
        }
        // SAFETY: the caller's promise, and queue and kernel share a context.
        unsafe {
            call!(
                driver,
                clEnqueueNDRangeKernel(
                    queue.raw(),
                    kernel,
                    axes,
                    null(),
                    global.as_ptr(),
                    local.as_ptr(),
                    0,
                    null(),
                    null_mut()
                )
            )
        }
    }
}
