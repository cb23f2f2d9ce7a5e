//! A device, as a value.

mod engine;
mod faults;
mod selection;

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::{fmt, ptr};

use compute_core::{Backend, DeviceInfo};

use crate::{ByteSize, DeviceKind, KernelStatistics, Limits, PoolStatistics, Result, Uuid};
pub(crate) use engine::Engine;
use engine::EngineRef;
pub(crate) use faults::{Checks, HandleId};

/// Somewhere that buffers live and kernels run: the CPU, an OpenCL device or a CUDA device.
///
/// ```
/// use compute::{Device, DeviceKind};
///
/// let best = Device::best()?;
/// assert!(Device::all().contains(&best));
/// assert_eq!("cpu".parse::<Device>()?, Device::cpu());
/// assert_eq!(Device::find(|device| device.kind() == DeviceKind::Cpu)?.kind(), DeviceKind::Cpu);
/// # Ok::<(), compute::Error>(())
/// ```
///
/// Work on a device runs in the order in which it was issued, from whatever thread. Cloning is
/// cheap. All values for one device are equal, and share its queue, its pool and its kernels.
/// `Display` prints the name that selects it, such as `cuda:0`.
#[derive(Clone)]
pub struct Device {
    pub(crate) engine: EngineRef,
    /// The same for clones alone. It keeps a kernel's failure from unrelated users of the device.
    pub(crate) handle: HandleId,
}

impl Device {
    /// A device for a backend of your own.
    pub fn from_backend(backend: Arc<dyn Backend>) -> Self {
        Self { engine: EngineRef::Counted(Arc::new(Engine::new(backend))), handle: HandleId::new() }
    }

    /// The name that the maker gave it.
    pub fn name(&self) -> &str {
        &self.info().name
    }

    /// `cpu`, `opencl` or `cuda`.
    pub fn backend_name(&self) -> &'static str {
        self.info().backend
    }

    /// The kind of processor.
    pub fn kind(&self) -> DeviceKind {
        self.info().kind
    }

    /// The number of cores or multiprocessors.
    pub fn compute_units(&self) -> u32 {
        self.info().compute_units
    }

    /// All of its memory.
    pub fn memory(&self) -> ByteSize {
        self.info().memory
    }

    /// What it can do.
    pub fn limits(&self) -> Limits {
        self.info().limits
    }

    /// An identifier that is the same through CUDA and OpenCL, where the driver tells one.
    pub fn uuid(&self) -> Option<Uuid> {
        self.info().uuid
    }

    /// Waits for all work so far, and reports a kernel that failed.
    pub fn synchronize(&self) -> Result<()> {
        self.engine.mirrors.synchronize(&*self.engine.backend)?;
        self.report_faults()
    }

    /// How much memory buffers hold, and how much is kept for new ones.
    pub fn pool_statistics(&self) -> PoolStatistics {
        self.engine.pool.statistics()
    }

    /// Frees the memory that is kept for new buffers, for other libraries or processes to use.
    pub fn trim_pool(&self) -> Result<()> {
        self.engine.pool.trim()
    }

    /// How many kernels this process has compiled for it, and how many came from the disk cache.
    pub fn kernel_statistics(&self) -> KernelStatistics {
        self.engine.backend.kernel_statistics()
    }

    #[inline]
    pub(crate) fn report_faults(&self) -> Result<()> {
        self.engine.faults.report(&self.engine, self.handle)
    }

    pub(crate) fn info(&self) -> &DeviceInfo {
        self.engine.backend.info()
    }

    fn of(engine: &'static Engine) -> Self {
        Self { engine: EngineRef::BuiltIn(engine), handle: HandleId::new() }
    }
}

impl PartialEq for Device {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq::<Engine>(&*self.engine, &*other.engine)
    }
}

impl Eq for Device {}

impl Hash for Device {
    fn hash<H: Hasher>(&self, state: &mut H) {
        ptr::hash::<Engine, H>(&*self.engine, state);
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.info().id())
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.name())
    }
}
