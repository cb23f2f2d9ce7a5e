//! CUDA as a backend of the `compute` crate.

use std::sync::Arc;

use compute_core::{Backend, DeviceInfo, DeviceKind, Gpu, GpuBackend, KernelStatistics, Limits, Mapped};
use compute_ir::Dialect;

use crate::{
    Argument, ByteSize, Compiler, Context, Device, Driver, Error, Grid, GroupLimits, Kernel, Program, Queue,
    Result,
};

/// What every GPU and driver allow a launch to pass.
const MAX_ARGUMENTS: ByteSize = ByteSize(4096);

/// A backend for each device that an installed NVRTC can compile for, or why there is none.
pub fn discover() -> Result<Vec<Arc<dyn Backend>>> {
    let (mut backends, mut refusal) = (Vec::new(), None);
    for (ordinal, device) in Driver::load()?.devices()?.into_iter().enumerate() {
        match Compiler::for_device(device).and_then(|compiler| for_device(device, ordinal, compiler)) {
            Ok(backend) => backends.push(backend),
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    let no_device = || Error::Unavailable { what: "CUDA", reason: "the driver lists no device".to_owned() };
    if backends.is_empty() { Err(refusal.unwrap_or_else(no_device)) } else { Ok(backends) }
}

/// The backend of one device, which is known as `cuda:ordinal`.
pub fn for_device(device: Device, ordinal: usize, compiler: Compiler) -> Result<Arc<dyn Backend>> {
    let (memory, max_group_size) = (device.memory()?, device.max_group_size()?);
    let info = DeviceInfo {
        backend: "cuda",
        ordinal,
        name: device.name()?,
        kind: DeviceKind::Gpu,
        compute_units: device.compute_units()?,
        memory,
        shares_host_memory: device.shares_host_memory()?,
        limits: Limits {
            max_allocation: memory,
            max_arguments: MAX_ARGUMENTS,
            max_group_size,
            f64: true,
            atomics_64: true,
        },
        uuid: device.uuid().ok(),
    };
    Ok(Arc::new(GpuBackend::new(Cuda { device, compiler }, info)))
}

/// NVRTC's options for a kernel printed as [`Dialect::Cuda`].
pub fn options(kernel: &compute_ir::Kernel) -> &'static [&'static str] {
    // Division, square root and subnormals are exact by default, but products are fused.
    if kernel.fast_math() { &["--use_fast_math"] } else { &["--fmad=false"] }
}

struct Cuda {
    device: Device,
    compiler: Compiler,
}

// SAFETY: the kernel is printed from its IR, and launched on the queue that it was compiled for.
unsafe impl Gpu for Cuda {
    type Buffer = crate::Allocation;
    type Queue = Queue;
    type Kernel = Kernel;

    fn open(&self) -> Result<Queue> {
        Queue::new(&Context::new(self.device)?)
    }

    fn allocate_mapped(queue: &Queue, size: ByteSize) -> Option<Result<Mapped>> {
        Some(crate::Allocation::mapped(queue, size))
    }

    fn synchronize(queue: &Queue) -> Result<()> {
        queue.synchronize()
    }

    fn compile(&self, queue: &Queue, ir: &compute_ir::Kernel) -> Result<(Kernel, GroupLimits)> {
        let source = compute_ir::print(ir, Dialect::Cuda);
        let kernel = Program::build(queue.context(), &self.compiler, &source, options(ir))?
            .kernel(&ir.entry_name())?;
        kernel.group_limits().map(|limits| (kernel, limits))
    }

    #[inline]
    unsafe fn launch(kernel: &Kernel, queue: &Queue, grid: Grid, arguments: &[Argument<'_>]) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { kernel.launch(queue, grid, arguments) }
    }

    fn kernel_statistics(queue: &Queue) -> KernelStatistics {
        queue.context().cache().statistics()
    }
}
