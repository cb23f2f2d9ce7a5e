//! What a device must do for the facade.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::any::Any;
use std::ops::Range;
use std::ptr::NonNull;

use compute_ir::Kernel;
use compute_ir::item::{Grid, GroupLimits};

use crate::{Byte, ByteSize, DeviceInfo, Error, KernelStatistics, Result};

/// One device with one in-order queue.
///
/// Every method may be called from any thread. Work takes effect in the order of the calls, and
/// none is given an empty range.
///
/// # Safety
///
/// The facade builds its safe interface on these methods, so each must do what it says: a
/// download that succeeds has written every byte, no host slice is used after the call, and a
/// compiled kernel does what its IR says.
pub unsafe trait Backend: Send + Sync + 'static {
    /// What the device is and what it can do.
    fn info(&self) -> &DeviceInfo;

    /// Allocates memory that nothing has written, aligned for a device's widest access.
    fn allocate(&self, layout: Layout) -> Result<Box<dyn Memory>>;

    /// Allocates host memory that [`copy`](Self::copy) and kernels can use in place, if the device can.
    fn allocate_mapped(&self, size: ByteSize) -> Result<Mapped> {
        Err(self.info().lacks(format!("a way to map {size} of host memory")))
    }

    /// Queues the zeroing of a region.
    ///
    /// # Safety
    ///
    /// This backend allocated each region's memory, the range is inside it, and no other thread
    /// is using bytes that the call writes, or writing bytes that it reads.
    unsafe fn zero(&self, region: Region<'_>) -> Result<()>;

    /// Queues a copy between two regions of one length.
    ///
    /// # Safety
    ///
    /// As for [`zero`](Self::zero), and the regions do not overlap.
    unsafe fn copy(&self, from: Region<'_>, to: Region<'_>) -> Result<()>;

    /// Queues a write of host bytes, and is done with them on return.
    ///
    /// # Safety
    ///
    /// As for [`zero`](Self::zero), and the lengths are equal.
    unsafe fn upload(&self, from: &[Byte], to: Region<'_>) -> Result<()>;

    /// Reads a region, after all that was queued before.
    ///
    /// # Safety
    ///
    /// As for [`upload`](Self::upload).
    unsafe fn download(&self, from: Region<'_>, to: &mut [Byte]) -> Result<()>;

    /// Waits for all that was queued.
    fn synchronize(&self) -> Result<()>;

    /// Compiles a kernel. It is never called on a backend whose memory has a
    /// [`host_address`](Memory::host_address), where the kernel's Rust runs.
    fn compile(&self, kernel: &Kernel) -> Result<Box<dyn CompiledKernel>> {
        Err(self.info().lacks(format!("a compiler, which kernel `{}` needs", kernel.name())))
    }

    /// How many kernels were compiled, and how many came from the disk cache.
    fn kernel_statistics(&self) -> KernelStatistics {
        KernelStatistics::default()
    }
}

/// One allocation. Dropping it frees the memory once queued work is done with it.
pub trait Memory: Any + Send + Sync {
    /// Where the memory is, if the host can use it directly at any time.
    fn host_address(&self) -> Option<NonNull<u8>> {
        None
    }
}

/// Host memory that a device can use in place. The host may use bytes that no queued work does.
pub struct Mapped {
    /// The memory, for the device.
    pub memory: Box<dyn Memory>,
    /// Where it is on the host, for as long as `memory` lives.
    pub host: NonNull<Byte>,
}

// SAFETY: the pointer is into memory that this value owns, and using it takes `unsafe`.
unsafe impl Send for Mapped {}
// SAFETY: as above.
unsafe impl Sync for Mapped {}

/// Some bytes of one allocation.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    /// The allocation.
    pub memory: &'a dyn Memory,
    /// The distance in bytes from its start.
    pub offset: usize,
    /// The length in bytes.
    pub len: usize,
}

impl Region<'_> {
    /// The bytes' positions in the allocation.
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.len
    }
}

impl dyn Memory {
    /// The backend's own type for this memory.
    #[inline]
    pub fn downcast<M: Memory>(&self) -> Result<&M> {
        let foreign = || Error::invalid("use memory", "it belongs to another backend");
        (self as &dyn Any).downcast_ref().ok_or_else(foreign)
    }
}

/// A kernel that is ready to launch on the queue of the backend that compiled it.
pub trait CompiledKernel: Send + Sync {
    /// The largest group that it can be launched with.
    fn group_limits(&self) -> GroupLimits;

    /// Queues a launch with the parameters that [`Kernel`] describes.
    ///
    /// # Safety
    ///
    /// The arguments match the kernel's parameters, and with them and this grid the kernel stays
    /// inside its buffers and has no race.
    unsafe fn launch(&self, grid: Grid, buffers: &[&dyn Memory], uniforms: &[Byte]) -> Result<()>;
}
