//! CUDA's side of staged transfers.
//!
//! A small transfer is a kernel that reads or writes the pinned slot in place. That keeps a round
//! trip on one engine, where handing over to a copy engine and back costs microseconds each time.

mod slot;

use std::ops::Range;

use compute_core::{Byte, Link, Slot};
use cuda_sys::driver::CUdeviceptr;

use crate::driver::call;
use crate::{Argument, ByteSize, Compiler, Grid, Kernel, Program, Queue, Result};
pub(crate) use slot::PinnedSlot;

/// What one block copies in one round of 16 bytes a thread.
const LARGEST_SMALL_COPY: usize = 16 << 10;

const COPIER: &str = r#"
extern "C" __global__ void copy(char* to, const char* from, unsigned len, bool to_host, volatile unsigned* done) {
    unsigned wide = ((unsigned long long)to | (unsigned long long)from) % 16 == 0 ? len / 16 : 0;
    for (unsigned i = threadIdx.x; i < wide; i += blockDim.x) ((uint4*)to)[i] = ((const uint4*)from)[i];
    for (unsigned i = 16 * wide + threadIdx.x; i < len; i += blockDim.x) to[i] = from[i];
    __syncthreads();
    if (threadIdx.x != 0) return;
    if (to_host) __threadfence_system();
    *done = 1;
}"#;

/// Some bytes of device memory, on their way to or from the host.
pub(crate) struct Transfer<'a> {
    queue: &'a Queue,
    start: CUdeviceptr,
}

impl<'a> Transfer<'a> {
    /// # Safety
    ///
    /// From `start` on, memory of `queue` has as many bytes as are transferred.
    pub(crate) unsafe fn new(queue: &'a Queue, start: CUdeviceptr) -> Self {
        Self { queue, start }
    }

    /// # Safety
    ///
    /// As for [`Link::start_upload`].
    unsafe fn start(&self, slot: &mut PinnedSlot, range: Range<usize>, to_host: bool) -> Result<()> {
        let (device, len) = (self.start + range.start as CUdeviceptr, range.len());
        let small = slot
            .mapping()
            .filter(|_| len <= LARGEST_SMALL_COPY)
            .and_then(|mapping| Some((mapping, self.copier()?)));
        let Some((mapping, copier)) = small else {
            let host = slot.address().as_ptr();
            // SAFETY: the caller keeps both sides large enough, and the slot alone until its event.
            return slot
                .signalled_by_event(self.queue, || unsafe { self.enqueue(host, device, len, to_host) });
        };
        let ([to, from], len) =
            (if to_host { [mapping.bytes, device] } else { [device, mapping.bytes] }, len as u32);
        let arguments = [
            Argument::value(&to),
            Argument::value(&from),
            Argument::value(&len),
            Argument::value(&to_host),
            Argument::value(&mapping.flag),
        ];
        let grid = Grid { groups: [1; 3], group_size: [len.div_ceil(16).next_multiple_of(32), 1, 1] };
        // SAFETY: as above, and the arguments are those of `COPIER`.
        slot.signalled_by_flag(|| unsafe { copier.launch(self.queue, grid, &arguments) })
    }

    /// # Safety
    ///
    /// Both sides have `len` bytes, and the host's are left alone until the copy is done.
    unsafe fn enqueue(&self, host: *mut Byte, device: CUdeviceptr, len: usize, to_host: bool) -> Result<()> {
        let (context, stream) = (self.queue.context(), self.queue.raw());
        // SAFETY: the caller's promise.
        unsafe {
            match to_host {
                true => call!(context, cuMemcpyDtoHAsync_v2(host.cast(), device, len, stream)),
                false => call!(context, cuMemcpyHtoDAsync_v2(device, host.cast(), len, stream)),
            }
        }
    }

    /// Without NVRTC, small transfers use the copy engine too.
    fn copier(&self) -> Option<&Kernel> {
        let context = self.queue.context();
        let compiler = || self.queue.0.compiler.map_or_else(|| Compiler::for_device(context.device()), Ok);
        let build = || Program::build(context, &compiler()?, COPIER, &[])?.kernel("copy");
        self.queue.0.copier.get_or_init(|| build().ok()).as_ref()
    }
}

// SAFETY: each copy has the length of its range, and the direct ones wait for the stream.
unsafe impl Link for Transfer<'_> {
    type Slot = PinnedSlot;

    fn new_slot(&self, size: ByteSize) -> Result<PinnedSlot> {
        PinnedSlot::new(&self.queue.0.stream, size)
    }

    unsafe fn start_upload(&self, from: &mut PinnedSlot, to: Range<usize>) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.start(from, to, false) }
    }

    unsafe fn start_download(&self, from: Range<usize>, to: &mut PinnedSlot) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { self.start(to, from, true) }
    }

    fn upload_directly(&self, from: &[Byte]) -> Result<()> {
        // SAFETY: an upload only reads, and the wait comes before the return even after a failure.
        unsafe { self.enqueue(from.as_ptr().cast_mut(), self.start, from.len(), false) }
            .and(self.synchronize())
    }

    fn download_directly(&self, to: &mut [Byte]) -> Result<()> {
        // SAFETY: the wait comes before the return, even after a failure.
        unsafe { self.enqueue(to.as_mut_ptr(), self.start, to.len(), true) }.and(self.synchronize())
    }

    fn synchronize(&self) -> Result<()> {
        self.queue.synchronize()
    }
}
