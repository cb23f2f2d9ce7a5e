//! A function of a module, and its launch.

use std::ffi::c_void;
use std::ptr;

use cuda_sys::driver::{CUfunc_st, CUfunction_attribute};
use smallvec::SmallVec;

use crate::context::Handle;
use crate::driver::call;
use crate::{Allocation, Error, Grid, GroupLimits, Program, Queue, Result};

/// One argument of a launch.
pub type Argument<'a> = compute_core::Argument<'a, Allocation>;

/// A kernel. It keeps its program loaded.
#[derive(Debug)]
pub struct Kernel {
    pub(crate) program: Program,
    pub(crate) raw: Handle<CUfunc_st>,
}

impl Kernel {
    /// The largest block that its registers allow (`cuFuncGetAttribute`).
    pub fn group_limits(&self) -> Result<GroupLimits> {
        let (attribute, mut threads) = (CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0);
        // SAFETY: the function is alive, and the output outlives the call.
        unsafe { call!(self.program.context(), cuFuncGetAttribute(&mut threads, attribute, self.raw.0))? };
        Ok(GroupLimits { threads: threads as u32, per_axis: [threads as u32; 2] })
    }

    /// Queues a launch (`cuLaunchKernel`). An empty grid does nothing.
    ///
    /// # Safety
    ///
    /// The arguments match the kernel's parameters in number and type. With them and this grid the
    /// kernel stays inside its buffers, has no race, and leaves valid elements behind.
    #[inline]
    pub unsafe fn launch(&self, queue: &Queue, grid: Grid, arguments: &[Argument<'_>]) -> Result<()> {
        let context = self.program.context();
        if !context.is(queue.context()) {
            return Err(Error::invalid("launch a kernel", "it and the queue are of different contexts"));
        }
        let mut parameters = SmallVec::<[*const c_void; 16]>::new();
        for argument in arguments {
            let address = |buffer: &Allocation| Ok(ptr::from_ref(buffer.address_on(queue)?).cast());
            // SAFETY: only the address is taken, for a kernel that the caller vouches for.
            parameters
                .push(unsafe { argument.either::<Result<_>>(address, |bytes| Ok(bytes.as_ptr().cast())) }?);
        }
        if grid.is_empty() {
            return Ok(());
        }
        let Grid { groups: [x, y, z], group_size: [width, height, depth] } = grid;
        let parameters = parameters.as_mut_ptr().cast();
        // SAFETY: the caller's promise. The driver copies the arguments before it returns.
        unsafe {
            call!(
                context,
                cuLaunchKernel(
                    self.raw.0,
                    x,
                    y,
                    z,
                    width,
                    height,
                    depth,
                    0,
                    queue.raw(),
                    parameters,
                    ptr::null_mut()
                )
            )
        }
    }
}
