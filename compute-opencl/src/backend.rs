//! OpenCL as a backend of the `compute` crate.

use std::sync::Arc;

use compute_core::{Backend, DeviceInfo, Gpu, GpuBackend, KernelStatistics, Limits, Mapped};
use compute_ir::Dialect;

use crate::{
    Argument, ByteSize, Context, Device, DeviceKind, Driver, Error, Grid, GroupLimits, Kernel, Program,
    Queue, Result, Version,
};

const OLDEST: Version = Version { major: 1, minor: 2 };
/// PoCL keeps the arrays of a whole group on one thread's stack, and does not check their size.
const CPU_GROUP_STACK: usize = 1 << 20;

/// A backend for each device of the installed library, or why there is none.
pub fn discover() -> Result<Vec<Arc<dyn Backend>>> {
    for_driver(Driver::load()?)
}

/// A backend for each device that has OpenCL 1.2 and a compiler, or why there is none.
pub fn for_driver(driver: Driver) -> Result<Vec<Arc<dyn Backend>>> {
    let (mut backends, mut refusals) = (Vec::new(), String::new());
    for device in driver.devices()? {
        match for_device(device, backends.len()) {
            Ok(backend) => backends.push(backend),
            Err(error) => refusals += &format!(" ({error})"),
        }
    }
    if !backends.is_empty() {
        return Ok(backends);
    }
    let library = driver.0.library.map_or("the library".into(), |path| path.display().to_string());
    let reason = format!(
        "{library} loaded, but lists no usable device{refusals}; install the OpenCL driver of your \
         GPU's maker, or PoCL for the CPU (Debian's pocl-opencl-icd)"
    );
    Err(Error::Unavailable { what: "OpenCL", reason })
}

fn for_device(device: Device, ordinal: usize) -> Result<Arc<dyn Backend>> {
    if device.version()? < OLDEST || !device.can_compile()? {
        return Err(Error::Unsupported { by: device.name()?, what: "OpenCL 1.2 with a compiler".to_owned() });
    }
    let limits = Limits {
        max_allocation: device.max_allocation()?,
        max_arguments: device.max_arguments()?,
        max_group_size: device.max_group_size()?,
        f64: device.has_extension("cl_khr_fp64")?,
        atomics_64: device.has_extension("cl_khr_int64_base_atomics")?
            && device.has_extension("cl_khr_int64_extended_atomics")?,
    };
    let info = DeviceInfo {
        backend: "opencl",
        ordinal,
        name: device.name()?,
        kind: device.kind()?,
        compute_units: device.compute_units()?,
        memory: device.memory()?,
        shares_host_memory: device.shares_host_memory(),
        limits,
        uuid: device.uuid().ok().flatten(),
    };
    let opencl = OpenCl { device, rounds_division: device.can_round_division()?, info: info.clone() };
    Ok(Arc::new(GpuBackend::new(opencl, info)))
}

struct OpenCl {
    device: Device,
    rounds_division: bool,
    info: DeviceInfo,
}

struct Compiled {
    kernel: Kernel,
    /// PoCL compiles on its own threads as a launch starts, and crashes if the process exits
    /// meanwhile. On a CPU little is lost by waiting, as the host's cores are doing the work.
    waits: bool,
}

impl OpenCl {
    fn dialect_and_options(&self, kernel: &compute_ir::Kernel) -> Result<(Dialect, &'static [&'static str])> {
        // `-cl-fast-relaxed-math` would let the compiler assume that no NaN reaches an index's check.
        Ok(if kernel.fast_math() {
            (Dialect::OpenCl, &["-cl-std=CL1.2", "-w", "-cl-mad-enable", "-cl-denorms-are-zero"])
        } else if self.rounds_division {
            (Dialect::OpenCl, &["-cl-std=CL1.2", "-w", "-cl-fp32-correctly-rounded-divide-sqrt"])
        } else if self.info.limits.f64 || !kernel.needs_exact_division() {
            (Dialect::OpenClDividingInF64, &["-cl-std=CL1.2", "-w"])
        } else {
            let what = format!(
                "correctly rounded division, which kernel `{}` needs unless it is `fast_math`",
                kernel.name()
            );
            return Err(self.info.lacks(what));
        })
    }
}

// SAFETY: the kernel is printed from its IR, and launched on the queue that it was compiled for.
unsafe impl Gpu for OpenCl {
    type Buffer = crate::Allocation;
    type Queue = Queue;
    type Kernel = Compiled;

    fn open(&self) -> Result<Queue> {
        Queue::new(&Context::new(self.device)?)
    }

    /// A kernel must not use a buffer while the host has it mapped.
    fn allocate_mapped(_: &Queue, _: ByteSize) -> Option<Result<Mapped>> {
        None
    }

    fn synchronize(queue: &Queue) -> Result<()> {
        queue.synchronize()
    }

    fn compile(&self, queue: &Queue, ir: &compute_ir::Kernel) -> Result<(Compiled, GroupLimits)> {
        let is_cpu = self.info.kind == DeviceKind::Cpu;
        let (private, (dialect, options)) = (ir.private_size(), self.dialect_and_options(ir)?);
        if is_cpu && private > CPU_GROUP_STACK {
            let (operation, what) = (
                format!("launch `{}` on {}", ir.name(), self.info.id()),
                "the size in bytes of an item's arrays",
            );
            return Err(Error::TooLarge {
                operation,
                what,
                value: private as u128,
                limit: CPU_GROUP_STACK as u128,
            });
        }
        let kernel = Program::build(queue.context(), &compute_ir::print(ir, dialect), options)?
            .kernel(&ir.entry_name())?;
        let mut limits = kernel.group_limits()?;
        if is_cpu {
            limits.threads = limits.threads.min((CPU_GROUP_STACK / private.max(1)) as u32);
        }
        Ok((Compiled { kernel, waits: is_cpu }, limits))
    }

    #[inline]
    unsafe fn launch(
        compiled: &Compiled,
        queue: &Queue,
        grid: Grid,
        arguments: &[Argument<'_>],
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { compiled.kernel.launch(queue, grid, arguments)? };
        if compiled.waits { queue.synchronize() } else { Ok(()) }
    }

    fn kernel_statistics(queue: &Queue) -> KernelStatistics {
        queue.context().cache().statistics()
    }
}
