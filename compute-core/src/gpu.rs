//! A [`Backend`] made from a driver's safe wrapper.
#![allow(unsafe_code)]

use std::alloc::Layout;
use std::sync::{Mutex, OnceLock, PoisonError};

use compute_ir::Kernel;
use compute_ir::item::{Grid, GroupLimits};
use smallvec::SmallVec;

use crate::{
    Argument, Backend, Byte, ByteSize, CompiledKernel, DeviceInfo, KernelStatistics, Mapped, Memory,
    RawBuffer, Region, Result,
};

/// A device of a driver that has [`RawBuffer`]s and a compiler.
///
/// # Safety
///
/// A kernel that `compile` gives does what its IR says, in order with the other work of the queue.
pub unsafe trait Gpu: Send + Sync + 'static {
    /// The driver's memory.
    type Buffer: RawBuffer<Queue = Self::Queue> + Memory;
    /// The driver's in-order queue.
    type Queue: Clone + Send + Sync;
    /// The driver's compiled kernel.
    type Kernel: Send + Sync;

    /// Makes a context, and a queue in it.
    fn open(&self) -> Result<Self::Queue>;

    /// Allocates a buffer of `queue` in host memory, where the driver has such a thing.
    fn allocate_mapped(queue: &Self::Queue, size: ByteSize) -> Option<Result<Mapped>>;

    /// Waits for all that is queued.
    fn synchronize(queue: &Self::Queue) -> Result<()>;

    /// Compiles a kernel for `queue`, and gives the largest group that it can have.
    fn compile(&self, queue: &Self::Queue, kernel: &Kernel) -> Result<(Self::Kernel, GroupLimits)>;

    /// Queues a launch.
    ///
    /// # Safety
    ///
    /// As for [`CompiledKernel::launch`].
    unsafe fn launch(
        kernel: &Self::Kernel,
        queue: &Self::Queue,
        grid: Grid,
        arguments: &[Argument<'_, Self::Buffer>],
    ) -> Result<()>;

    /// The counts of the queue's kernel cache.
    fn kernel_statistics(queue: &Self::Queue) -> KernelStatistics;
}

/// The backend of a [`Gpu`]. It opens the device at its first use, since a context costs a good
/// part of a second and of a gigabyte, and most devices that a program lists it never uses.
pub struct GpuBackend<G: Gpu> {
    gpu: G,
    info: DeviceInfo,
    queue: OnceLock<G::Queue>,
    opening: Mutex<()>,
}

impl<G: Gpu> GpuBackend<G> {
    /// A backend that has not opened its device.
    pub fn new(gpu: G, info: DeviceInfo) -> Self {
        Self { gpu, info, queue: OnceLock::new(), opening: Mutex::new(()) }
    }

    /// A failure is not kept: another process may free the device.
    fn queue(&self) -> Result<&G::Queue> {
        let _alone = self.opening.lock().unwrap_or_else(PoisonError::into_inner);
        match self.queue.get() {
            Some(queue) => Ok(queue),
            None => self.gpu.open().map(|queue| self.queue.get_or_init(|| queue)),
        }
    }
}

// SAFETY: `RawBuffer` makes the same promises, and all buffers belong to the one queue.
unsafe impl<G: Gpu> Backend for GpuBackend<G> {
    fn info(&self) -> &DeviceInfo {
        &self.info
    }

    fn allocate(&self, layout: Layout) -> Result<Box<dyn Memory>> {
        Ok(Box::new(G::Buffer::allocate(self.queue()?, ByteSize(layout.size()))?))
    }

    fn allocate_mapped(&self, size: ByteSize) -> Result<Mapped> {
        G::allocate_mapped(self.queue()?, size)
            .unwrap_or_else(|| Err(self.info.lacks("mapped memory".to_owned())))
    }

    unsafe fn zero(&self, region: Region<'_>) -> Result<()> {
        region.memory.downcast::<G::Buffer>()?.zero(region.range())
    }

    unsafe fn copy(&self, from: Region<'_>, to: Region<'_>) -> Result<()> {
        to.memory.downcast::<G::Buffer>()?.copy_from(to.offset, from.memory.downcast()?, from.range())
    }

    unsafe fn upload(&self, from: &[Byte], to: Region<'_>) -> Result<()> {
        to.memory.downcast::<G::Buffer>()?.write(to.offset, from)
    }

    unsafe fn download(&self, from: Region<'_>, to: &mut [Byte]) -> Result<()> {
        from.memory.downcast::<G::Buffer>()?.read(from.offset, to)
    }

    fn synchronize(&self) -> Result<()> {
        self.queue.get().map_or(Ok(()), G::synchronize)
    }

    fn compile(&self, kernel: &Kernel) -> Result<Box<dyn CompiledKernel>> {
        let queue = self.queue()?.clone();
        let (kernel, limits) = self.gpu.compile(&queue, kernel)?;
        Ok(Box::new(Launcher::<G> { kernel, queue, limits }))
    }

    fn kernel_statistics(&self) -> KernelStatistics {
        self.queue.get().map(G::kernel_statistics).unwrap_or_default()
    }
}

struct Launcher<G: Gpu> {
    kernel: G::Kernel,
    queue: G::Queue,
    limits: GroupLimits,
}

impl<G: Gpu> CompiledKernel for Launcher<G> {
    fn group_limits(&self) -> GroupLimits {
        self.limits
    }

    unsafe fn launch(&self, grid: Grid, buffers: &[&dyn Memory], uniforms: &[Byte]) -> Result<()> {
        let mut arguments = SmallVec::<[Argument<'_, G::Buffer>; 16]>::new();
        for buffer in buffers {
            arguments.push(Argument::buffer(buffer.downcast()?));
        }
        arguments.push(Argument::bytes(uniforms));
        // SAFETY: the caller's promise.
        unsafe { G::launch(&self.kernel, &self.queue, grid, &arguments) }
    }
}
