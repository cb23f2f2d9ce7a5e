//! One interface over every library, so that each row's work is written once.

mod cubecl;
mod cudarc;
mod ocl;
mod ours;
mod rayon;

use anyhow::Result;

use self::cubecl::Cubecl;
use self::cudarc::Cudarc;
use self::ocl::Ocl;
use self::ours::Ours;
use self::rayon::Rayon;
use crate::contender::Contender;
use crate::host_array::HostArray;
use crate::options::Scale;
use crate::value::Value;
use crate::workloads::Workload;

/// Each method is the library's own fastest usual way to do the thing.
pub trait Library {
    type Buffer<T: Value>;

    /// A buffer whose contents are not to be read before they are written.
    fn allocate<T: Value>(&self, len: usize) -> Result<Self::Buffer<T>>;

    /// May return before the device has the data.
    fn write<T: Value>(&self, buffer: &mut Self::Buffer<T>, data: &[T]) -> Result<()>;

    fn read<T: Value>(&self, buffer: &Self::Buffer<T>, out: &mut [T]) -> Result<()>;

    fn synchronize(&self) -> Result<()>;

    /// Does what can be done once for all launches of `workload` on these buffers.
    ///
    /// # Safety
    ///
    /// There must be `workload.inputs` inputs, and every buffer must hold `workload.len` written
    /// elements. Each launch must be given these same buffers.
    unsafe fn bind<I: Value, O: Value, P: Value>(
        &self,
        workload: &Workload<I, O, P>,
        buffers: &Buffers<Self, I, O>,
    ) -> Result<Launch<'_, Self, I, O>>;

    fn to_vec<T: Value>(&self, buffer: &Self::Buffer<T>, len: usize) -> Result<Vec<T>> {
        let mut out = vec![T::zeroed(); len];
        self.read(buffer, &mut out)?;
        Ok(out)
    }

    fn upload<T: Value>(&self, data: &[T]) -> Result<Self::Buffer<T>> {
        let mut buffer = self.allocate(data.len())?;
        self.write(&mut buffer, data)?;
        self.synchronize()?;
        Ok(buffer)
    }

    /// Reads into poisoned memory, for a check.
    fn download<T: Value>(&self, buffer: &Self::Buffer<T>, len: usize) -> Result<HostArray<T>> {
        let mut out = HostArray::random(len);
        self.read(buffer, &mut out)?;
        Ok(out)
    }
}

/// A library that exposes the driver's device-to-device copy.
pub trait DeviceCopy: Library {
    fn copy<T: Value>(&self, from: &Self::Buffer<T>, to: &mut Self::Buffer<T>) -> Result<()>;
}

/// The memory that a kernel works on.
pub struct Buffers<L: Library + ?Sized, I: Value, O: Value> {
    pub output: L::Buffer<O>,
    pub inputs: Vec<L::Buffer<I>>,
}

/// Queues a kernel once.
pub type Launch<'a, L, I, O> = Box<dyn FnMut(&mut Buffers<L, I, O>) -> Result<()> + 'a>;

/// How a binding to a driver launches its kernels.
#[derive(Clone, Copy)]
pub enum Launcher {
    Wrapper,
    RawCall,
}

pub enum Opened {
    Ours(Ours),
    Cudarc(Cudarc),
    Ocl(Ocl),
    Cubecl(Cubecl),
    Rayon(Rayon),
}

/// Evaluates `$body` with `$library` as the [`Library`] inside an [`Opened`].
macro_rules! with_library {
    ($opened:expr, |$library:ident| $body:expr) => {
        match $opened {
            $crate::libraries::Opened::Ours($library) => $body,
            $crate::libraries::Opened::Cudarc($library) => $body,
            $crate::libraries::Opened::Ocl($library) => $body,
            $crate::libraries::Opened::Cubecl($library) => $body,
            $crate::libraries::Opened::Rayon($library) => $body,
        }
    };
}
pub(crate) use with_library;

impl Opened {
    /// Gives `None` if the machine has no device for `contender`.
    pub fn open(contender: Contender, scale: Scale) -> Result<Option<Self>> {
        use Contender as C;
        let launcher = match contender {
            C::RawCuda | C::RawOpenCl => Launcher::RawCall,
            _ => Launcher::Wrapper,
        };
        Ok(match contender {
            C::OursCuda => Ours::cuda()?.map(Self::Ours),
            C::OursOpenCl => Ours::opencl(scale)?.map(Self::Ours),
            C::OursCpu => Some(Self::Ours(Ours::cpu())),
            C::Cudarc | C::RawCuda | C::CopyCuda => Cudarc::open(launcher)?.map(Self::Cudarc),
            C::Ocl | C::RawOpenCl | C::CopyOpenCl => Ocl::open(launcher, scale)?.map(Self::Ocl),
            C::Cubecl => Cubecl::open()?.map(Self::Cubecl),
            C::Rayon => Some(Self::Rayon(Rayon::PARALLEL)),
            C::Serial => Some(Self::Rayon(Rayon::SERIAL)),
        })
    }

    pub fn device_name(&self) -> String {
        with_library!(self, |library| library.device_name())
    }
}

/// A contender whose device is open.
pub struct Entrant {
    pub contender: Contender,
    pub library: Opened,
}
